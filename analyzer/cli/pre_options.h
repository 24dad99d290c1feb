/* The options of the step before the targets, for the commands that have them. */
#ifndef ANALYZER_CLI_PRE_OPTIONS_H
#define ANALYZER_CLI_PRE_OPTIONS_H

#include "analyzer/cli/command.h"
#include "analyzer/runner/pre_step.h"

#define PRE_OPTION                                                                                 \
    {                                                                                              \
        "pre", 0, "COMMAND", "first turn each {input}, a source or a module, into SPIR-V {output}" \
    }
#define PRE_INPUT_OPTION                                                                           \
    {                                                                                              \
        "pre-input", 0, "LIST", "globs for the files that --pre takes; may be repeated"            \
    }

/* `pre` is the index of --pre in the command's table, and --pre-input follows it. Says why it
 * fails. free(options->patterns.items) ends it either way. */
bool read_pre_options(const Arguments *arguments, size_t pre, const RunnerOptions *runner,
                      PreOptions *options);
/* Whether -o `path`, which may be NULL, is not named as a source is, and so cannot replace one. */
bool output_spares_sources(const char *path, const PreOptions *options);

/* Reads the options from the words of `run`, for a run file: no step if it had none, and else the
 * --pre that it records, or failing that the last. A command is never run on a file's word alone.
 */
bool read_recorded_step(const Arguments *run, const Table *recorded, const RunnerOptions *runner,
                        PreOptions *options);

#endif
