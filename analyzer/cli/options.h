/* Options that several commands share. Whatever fails has said why. */
#ifndef ANALYZER_CLI_OPTIONS_H
#define ANALYZER_CLI_OPTIONS_H

#include "analyzer/base/output_file.h"
#include "analyzer/cli/command.h"
#include "analyzer/runner/runner.h"

#define RUN_FILE_OPTION                                                                            \
    {                                                                                              \
        "output", 'o', "FILE", "write here, as JSON if it ends in .json, else as CSV"              \
    }
#define JOBS_OPTION                                                                                \
    {                                                                                              \
        "jobs", 'j', "N", "how many workers to use (default: one for each core)"                   \
    }
#define TIMEOUT_OPTION                                                                             \
    {                                                                                              \
        "timeout", 0, "SECONDS", "time allowed for each step on a shader (default: 60)"            \
    }
#define SET_OPTION                                                                                 \
    {                                                                                              \
        "set", 0, "KEY=VALUE", "change a setting; may be repeated"                                 \
    }
#define MSL_BIND_OPTION                                                                            \
    {                                                                                              \
        "msl-bind", 0, "LIST", "MSL's index for a resource, as in 0.2=buffer:5; may be repeated"   \
    }
#define VERIFY_OPTION                                                                              \
    {                                                                                              \
        "verify", 0, NULL, "check the compiler's own IR after every pass"                          \
    }

/* Each size_t is the index of that option in the command's table. */
bool read_runner_options(const Arguments *arguments, size_t jobs, size_t timeout,
                         RunnerOptions *options);
bool read_settings(const Arguments *arguments, size_t set, size_t msl_bind, size_t verify,
                   Settings *settings);

/* A whole number from 1 to `most`. */
bool parse_count(const char *option, const char *text, int most, size_t *count);
/* The value of --repeat; 1 if `text` is NULL. */
bool parse_repeat(const char *text, size_t *count);

/* Whether -o `path` leaves `input` alone. Either may be NULL. */
bool output_spares(const char *path, const char *input);
bool output_spares_corpora(const char *path, char *const *words, size_t count);
/* Refuses the name of a shader, an archive or a compressed file. It may be NULL. */
bool check_run_file_name(const char *path);
/* Like output_open, but refuses to replace one of the operands. */
bool open_result(OutputFile *output, const char *path, const Arguments *arguments);

#endif
