/* The lowerings for WGSL's own rules. Each raises OUTCOME_UNSUPPORTED, naming the feature, for what
 * WGSL cannot say. docs/reference/languages.md describes what they mean for the host program. */
#ifndef CORE_LOWER_WGSL_LOWER_WGSL_H
#define CORE_LOWER_WGSL_LOWER_WGSL_H

#include "core/lower/lower.h"

/* Where the resources go that WebGPU needs and Vulkan does not. Its bindings end at 999. */
#define SAMPLER_BINDING_OFFSET 500
#define PUSH_CONSTANT_GROUP 0
#define PUSH_CONSTANT_BINDING 999

/* Refuses stages, execution modes and kinds of variable that WGSL lacks. */
void wgsl_check_features(Module *module);

/* Splits combined samplers, types textures and samplers by their use, and gives image operations
 * the operands that WGSL takes. Needs lower_reference_arguments. */
void wgsl_lower_textures(Module *module);

/* Gives buffers types that WGSL lays out as SPIR-V did, and atomic types where atomics are used. */
void wgsl_lower_layout(Module *module);

/* Gives every resource a binding of its own. */
void wgsl_assign_bindings(Module *module);

/* Barriers, and the ordering of atomics. */
void wgsl_lower_effects(Module *module);

/* Makes inputs the entry point's parameters, and outputs its result. Needs lower_kills,
 * which adds returns. */
void wgsl_lower_interface(Module *module);

/* Folds or hides the constants on which a WGSL compiler's own evaluation would report an error. */
void wgsl_lower_constants(Module *module);

/* Gives a way out, never taken, to each loop that has none. Needs lower_exits. */
void wgsl_lower_endless_loops(Module *module);

/* Refuses barriers that a WGSL compiler would. Needs lower_exits. */
void wgsl_check_uniformity(Module *module);

/* WGSL's name for a built-in that lowering has let through. */
const char *wgsl_builtin_name(SpvBuiltIn builtin);

/* WGSL's name for a storage format, or NULL. */
const char *wgsl_format_name(SpvImageFormat format);

#endif
