/* The engine of shaderstat's own compiler. */
#ifndef ANALYZER_ENGINE_BUILTIN_H
#define ANALYZER_ENGINE_BUILTIN_H

#include "analyzer/engine/engine.h"

typedef struct {
    bool targets[TARGET_COUNT];
    Settings settings;
    bool keep_text; /* results carry the output, or the model's listing */
} BuiltinOptions;

Engine builtin_engine_new(const BuiltinOptions *options);
Status outcome_status(Outcome outcome);

#endif
