/* The engine for one --tool: an outside command, run once for each entry point. Its rows have the
 * keys that a built-in target's would. docs/reference/tools.md describes the rest. */
#ifndef ANALYZER_ENGINE_TOOL_H
#define ANALYZER_ENGINE_TOOL_H

#include "analyzer/engine/engine.h"

typedef struct {
    const char *name, *command;
    double timeout;
    bool keep_text;    /* results carry the output */
    bool reproducible; /* rows have no counter that differs from run to run */
} ToolOptions;

/* False after a message, as when the program is not found. It copies what it needs. */
bool tool_engine_new(const ToolOptions *options, Engine *engine);

#endif
