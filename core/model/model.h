/* The register model: estimates of what a driver's compiler makes of a shader. docs/model.md
 * describes the machine and what is counted. */
#ifndef CORE_MODEL_MODEL_H
#define CORE_MODEL_MODEL_H

#include "core/ir/ir.h"

/* Inlines, promotes, scalarises and folds the entry point, as selection needs it. */
void model_prepare(Module *module);

/* Fills in the output's counts and hash, and its text if the settings ask for a listing. */
void model_compile(Module *module, const Settings *settings, Output *output);

#endif
