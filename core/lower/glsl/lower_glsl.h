/* The lowerings for GLSL's own rules. Each raises OUTCOME_UNSUPPORTED, naming the feature, for what
 * GLSL cannot say. docs/reference/languages.md describes what they mean for the host program. */
#ifndef CORE_LOWER_GLSL_LOWER_GLSL_H
#define CORE_LOWER_GLSL_LOWER_GLSL_H

#include "core/lower/lower.h"

/* Before dead code goes, which an output with only an initial value would be taken for. */
void glsl_store_initial_outputs(Module *module);

/* lower_reference_arguments, but leaving as arguments the textures and samplers that can be. */
void glsl_lower_arguments(Module *module);

/* Declares a second variable at the same binding for a combined sampler that is used as another
 * type, and gives image operations the operands and results that GLSL has. */
void glsl_lower_textures(Module *module);

/* Computes as numbers the buffer addresses that point into a block. */
void glsl_lower_addresses(Module *module);

/* If some buffer fits none of GLSL's packings, pads and retypes them all to fit the scalar one. */
void glsl_lower_layout(Module *module);

/* Takes apart the loads and stores of what GLSL has no value for: blocks, and arrays whose size is
 * not declared. */
void glsl_lower_interface(Module *module);

/* Mentions the sample's index if the inputs that asked for each sample have gone as dead code. */
void glsl_keep_sample_rate(Module *module);

/* Marks the logical copies between types that are printed as one, which lower_composites then
 * leaves. */
void glsl_keep_copies_of_twins(Module *module);

/* Leaves the barriers that GLSL has and only relaxed atomics, and moves what an access says of
 * coherence and uniformity to where GLSL says it. */
void glsl_lower_effects(Module *module);

/* Gives operations the signs and shapes that GLSL's functions have. Needs lower_signedness. */
void glsl_lower_operations(Module *module);

/* Refuses calls that GLSL allows only at the top of `main`, and gives a `return` to a function that
 * has a result but none. Needs lower_exits. */
void glsl_lower_functions(Module *module);

#endif
