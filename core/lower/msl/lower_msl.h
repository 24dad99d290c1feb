/* The lowerings for Metal's own rules. Each raises OUTCOME_UNSUPPORTED, naming the feature, for
 * what MSL cannot say. docs/reference/languages.md describes what they mean for the host program.
 */
#ifndef CORE_LOWER_MSL_LOWER_MSL_H
#define CORE_LOWER_MSL_LOWER_MSL_H

#include "core/lower/lower.h"

/* Refuses stages, execution modes and kinds of variable that MSL lacks. */
void msl_check_features(Module *module);

/* Barriers, the ordering of atomics, volatile structs, and the initial values of workgroup
 * variables. Marks the buffers that any access treats as coherent IS_COHERENT. */
void msl_lower_effects(Module *module);

/* Computes the subgroup masks, and what needs them, from the invocation's lane. */
void msl_lower_subgroups(Module *module);

/* Splits combined samplers, and leaves the operands that Metal's textures take. */
void msl_lower_textures(Module *module);

/* Gives buffers types that Metal lays out as SPIR-V did. */
void msl_lower_layout(Module *module);

/* Leaves one input variable that is a struct, one for each built-in input, and the outputs as the
 * entry point's result. */
void msl_lower_interface(Module *module);

/* Has the arithmetic on signed scalars that may overflow, which C++ leaves undefined, work on
 * unsigned ones. Needs lower_signedness and lower_to_statements. */
void msl_lower_overflow(Module *module);

/* The attribute of a built-in that lowering has let through. */
const char *msl_builtin_attribute(SpvBuiltIn builtin);

/* Whether a load or store must go through a volatile pointer. */
bool msl_is_volatile(const Node *access);

/* Whether fragments that cover one pixel must access memory one after another. */
bool msl_is_interlocked(const Entry *entry);

#endif
