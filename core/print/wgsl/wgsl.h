/* WGSL: its lowerings, placement, and its printer. */
#ifndef CORE_PRINT_WGSL_WGSL_H
#define CORE_PRINT_WGSL_WGSL_H

#include "core/ir/ir.h"
#include "core/shaderstat.h"

void wgsl_compile(Module *module, const Settings *settings, Output *output);

#endif
