/* The engines for `run`'s --tool options. */
#ifndef ANALYZER_CLI_TOOL_OPTIONS_H
#define ANALYZER_CLI_TOOL_OPTIONS_H

#include "analyzer/cli/engines.h"

/* Whether a --tool option has this name, which --target may then list. */
bool is_tool_name(const Arguments *arguments, const char *name);
/* Appends an engine for each, and describes them in `tools`. False after a message. */
bool add_tools(ChosenEngines *chosen, const Arguments *arguments);

#endif
