/* The Metal Shading Language, version 3. docs/reference/languages.md says what the host program
 * must know. */
#ifndef CORE_PRINT_MSL_MSL_H
#define CORE_PRINT_MSL_MSL_H

#include "core/ir/ir.h"
#include "core/shaderstat.h"

void msl_compile(Module *module, const Settings *settings, Output *output);

#endif
