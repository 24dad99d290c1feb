/* The cache that `run`'s options ask for. */
#ifndef ANALYZER_CLI_CACHE_OPTIONS_H
#define ANALYZER_CLI_CACHE_OPTIONS_H

#include "analyzer/cli/command.h"
#include "analyzer/runner/runner.h"

/* Sets the options' `cache`, if there is to be one. False after a message. */
bool open_cache(const Arguments *arguments, Engines engines, RunnerOptions *options);

#endif
