#include "analyzer/cli/pre_options.h"

#include <string.h>

#include "analyzer/cli/run_options.h"

static PreOptions gather(const Arguments *arguments, size_t pre, const RunnerOptions *runner)
{
    PreOptions options = {
        .command = option_value(arguments, pre), .jobs = runner->jobs, .timeout = runner->timeout};
    for (size_t i = 0; i < arguments->option_count; i++) {
        if (arguments->options[i].option == pre + 1) {
            VECTOR_PUSH(&options.patterns, arguments->options[i].value);
        }
    }
    return options;
}

bool read_pre_options(const Arguments *arguments, size_t pre, const RunnerOptions *runner,
                      PreOptions *options)
{
    *options = gather(arguments, pre, runner);
    for (size_t i = 0; i < arguments->option_count; i++) {
        const GivenOption *given = &arguments->options[i];
        if (given->option == pre && strcmp(given->value, options->command) != 0) {
            return show_error("there can be only one --pre; to chain commands, put them in a "
                              "script");
        }
    }
    return options->command || !options->patterns.count || show_error("--pre-input needs --pre");
}

bool output_spares_sources(const char *path, const PreOptions *options)
{
    return !path || !options->command || !has_source_name(path) ||
           show_error("the result is plain CSV or JSON, and %s is the name of a source", path);
}

bool read_recorded_step(const Arguments *run, const Table *recorded, const RunnerOptions *runner,
                        PreOptions *options)
{
    *options = gather(run, RUN_PRE, runner);
    const char *command = recorded->info.pre;
    if (!*command) {
        options->command = NULL;
        return true;
    }
    for (size_t i = 0; i < run->option_count; i++) {
        if (run->options[i].option == RUN_PRE && strcmp(run->options[i].value, command) == 0) {
            options->command = command;
        }
    }
    return options->command ||
           show_error("%s was made with --pre '%s', so give that after '--' too", recorded->path,
                      command);
}
