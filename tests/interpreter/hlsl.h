/* What a round trip through HLSL and glslang cannot keep of a module's interface.
 *
 * Three shapes still show a difference that is none: the third tessellation coordinate of a quad,
 * which the interpreter does not hold at 0; more than four clip distances, after the pass that
 * splits them; and the size of a storage cube array. */
#ifndef TESTS_INTERPRETER_HLSL_H
#define TESTS_INTERPRETER_HLSL_H

#include "core/ir/ir.h"

/* Gives the round trip back the decorations that glslang has ignored, and takes from the original
 * the modes that HLSL states in the other tessellation stage. */
void align_hlsl_interface(Module *original, Module *round_trip);

#endif
