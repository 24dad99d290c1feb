#include "analyzer/cli/cache_options.h"

#include "analyzer/base/message.h"
#include "analyzer/cli/run_options.h"

bool open_cache(const Arguments *arguments, Engines engines, RunnerOptions *options)
{
    const char *folder = option_value(arguments, RUN_CACHE);
    if (!folder) {
        return true;
    }
    if (!*folder) {
        return show_error("--cache takes a folder, not an empty name");
    }
    Texts paths = {0};
    for (size_t i = 0; i < arguments->option_count; i++) {
        if (arguments->options[i].option == RUN_CACHE_KEY) {
            VECTOR_PUSH(&paths, text_printf("%s", arguments->options[i].value));
        }
    }
    options->cache = cache_open(folder, engines, options->validate, paths);
    return options->cache != NULL;
}
