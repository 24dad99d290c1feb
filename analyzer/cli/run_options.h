/* The options of `run`, by their place in its table. */
#ifndef ANALYZER_CLI_RUN_OPTIONS_H
#define ANALYZER_CLI_RUN_OPTIONS_H

#include "analyzer/cli/selection_options.h"

enum {
    RUN_OUTPUT,
    RUN_JOBS,
    RUN_TARGET,
    RUN_TOOL,
    RUN_SELECTION,
    RUN_SELECTION_LAST = RUN_SELECTION + SELECT_OPTION_COUNT - 1,
    RUN_SHARD,
    RUN_PRE,
    RUN_PRE_INPUT,
    RUN_SET,
    RUN_MSL_BIND,
    RUN_DEVICE,
    RUN_EMIT,
    RUN_VALIDATE,
    RUN_TIMEOUT,
    RUN_VERIFY,
    RUN_CACHE,
    RUN_CACHE_KEY,
    RUN_REPEAT,
    RUN_REPRODUCIBLE,
};

static inline bool is_selection_option(size_t option)
{
    return option >= RUN_SELECTION && option <= RUN_SELECTION_LAST;
}

#endif
