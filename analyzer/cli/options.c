#include "analyzer/cli/options.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analyzer/base/words.h"
#include "analyzer/corpus/corpus.h"
#include "analyzer/engine/choices.h"
#include "analyzer/engine/msl_bindings.h"
#include "core/base/arena.h"
#include "reports/timing.h"

enum { MAX_JOBS = CPU_SETSIZE, DEFAULT_TIMEOUT = 60 };

bool parse_count(const char *option, const char *text, int most, size_t *count)
{
    char *end = NULL;
    const long number = strtol(text, &end, 10);
    *count = (size_t)number;
    return (!*end && number >= 1 && number <= most) ||
           show_error("%s takes a number from 1 to %d, not '%s'", option, most, text);
}

bool parse_repeat(const char *text, size_t *count)
{
    return parse_count("--repeat", text ? text : "1", TIMING_MAX_ROUNDS, count);
}

static bool parse_jobs(const char *text, size_t *jobs)
{
    if (!text) {
        cpu_set_t cores;
        const bool known = sched_getaffinity(0, sizeof cores, &cores) == 0;
        *jobs = known ? (size_t)CPU_COUNT(&cores) : MAX_JOBS; /* it fails for more than that */
        return true;
    }
    return parse_count("-j", text, MAX_JOBS, jobs);
}

static bool parse_timeout(const char *text, double *seconds)
{
    if (!text) {
        *seconds = DEFAULT_TIMEOUT;
        return true;
    }
    char *end = NULL;
    *seconds = strtod(text, &end);
    return (!*end && *seconds > 0 && isfinite(*seconds)) ||
           show_error("--timeout takes seconds above 0, such as 10 or 0.5, not '%s'", text);
}

bool read_runner_options(const Arguments *arguments, size_t jobs, size_t timeout,
                         RunnerOptions *options)
{
    return parse_jobs(option_value(arguments, jobs), &options->jobs) &&
           parse_timeout(option_value(arguments, timeout), &options->timeout);
}

bool read_settings(const Arguments *arguments, size_t set, size_t msl_bind, size_t verify,
                   Settings *settings)
{
    *settings = (Settings){.verify = option_value(arguments, verify) != NULL};
    for (size_t i = 0; i < arguments->option_count; i++) {
        const GivenOption *given = &arguments->options[i];
        if ((given->option == set && !parse_setting(given->value, settings)) ||
            (given->option == msl_bind && !parse_msl_bindings(given->value, settings))) {
            return false;
        }
    }
    return true;
}

static bool is_same_file(const char *first, const char *second)
{
    struct stat one;
    struct stat other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && S_ISREG(one.st_mode) &&
           one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

bool output_spares(const char *path, const char *input)
{
    return !path || !input || !is_same_file(path, input) ||
           show_error("%s is an input, and -o would replace it", path);
}

bool output_spares_corpora(const char *path, char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!output_spares(path, corpus_path(words[i]))) {
            return false;
        }
    }
    return true;
}

/* Such a name is a slip, and may well be that of a shader or a corpus, which would be lost. */
bool check_run_file_name(const char *path)
{
    return !path ||
           !ends_with_any(path, WORDS(".spv", ".spvasm", ".zst", ".tzst", ".tar", ".tgz", ".gz",
                                      ".xz", ".bz2", ".lz4", ".zip", ".foz")) ||
           show_error("the result is plain CSV or JSON, so the name %s would mislead", path);
}

bool open_result(OutputFile *output, const char *path, const Arguments *arguments)
{
    return output_spares_corpora(path, arguments->operands, arguments->operand_count) &&
           output_open(output, path);
}
