/* The register model: estimates of what a driver's compiler makes of a shader.
 * docs/reference/model.md describes the machine and what is counted. */
#ifndef CORE_MODEL_MODEL_H
#define CORE_MODEL_MODEL_H

#include "core/model/allocate.h"

/* Inlines, promotes, scalarises and folds the entry point, as selection needs it. */
void model_prepare(Module *module);

/* Sees the code after each pass over it, with its defs found. */
typedef void CodeObserver(const char *pass, const Program *program, void *context);

/* Selects and optimises a prepared module. `observer` may be NULL. */
Program *model_optimise(Module *module, const Settings *settings, CodeObserver *observer,
                        void *context);

typedef struct {
    const Program *optimised;
    Allocation *variants[MODEL_WIDTHS]; /* those that are kept, from the narrowest */
    uint32_t count;
} Generated;

/* The same, and then allocates each width that the stage can have, until one does not fit. */
Generated model_generate(Module *module, const Settings *settings);

/* Fills in the output's counts and hash, and its text if the settings ask for a listing. */
void model_compile(Module *module, const Settings *settings, Output *output);

#endif
