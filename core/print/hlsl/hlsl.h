/* The HLSL target, for shader model 6. It writes what both DXC and glslang take wherever there is
 * such a form, and keeps to HLSL 2021's rules. docs/reference/languages.md says what the host must
 * know.
 */
#ifndef CORE_PRINT_HLSL_HLSL_H
#define CORE_PRINT_HLSL_HLSL_H

#include "core/ir/ir.h"
#include "core/shaderstat.h"

void hlsl_compile(Module *module, const Settings *settings, Output *output);

#endif
