/* The engines that `run`'s options ask for. Whatever fails has said why. */
#ifndef ANALYZER_CLI_ENGINES_H
#define ANALYZER_CLI_ENGINES_H

#include "analyzer/cli/run_options.h"
#include "analyzer/engine/engine.h"

typedef struct {
    VECTOR(Engine) list; /* in the order of a shader's rows */
    char *settings;      /* for the run's provenance */
    char *tools;         /* likewise, or NULL */
    Engine vulkan;       /* a copy of the one in the list, or all zero */
} ChosenEngines;

/* Free them whatever the result. */
bool engines_choose(ChosenEngines *chosen, const Arguments *arguments);
void engines_free(ChosenEngines *chosen);

#endif
