/* What the commands that run a corpus in checkouts have in common. Whatever fails has said why. */
#ifndef ANALYZER_CLI_CHECKOUT_OPTIONS_H
#define ANALYZER_CLI_CHECKOUT_OPTIONS_H

#include "analyzer/cli/command.h"
#include "analyzer/git/measure.h"

#define BUILD_OPTION                                                                               \
    {                                                                                              \
        "build", 0, "COMMAND", "run this line of sh in each checkout first"                        \
    }
#define PROGRAM_OPTION                                                                             \
    {                                                                                              \
        "program", 0, "PATH",                                                                      \
            "the shaderstat to run there (default: " OWN_PROGRAM ", or this one)"                  \
    }
#define MERGE_BASE_OPTION                                                                          \
    {                                                                                              \
        "merge-base", 0, NULL, "compare with the commit where HEAD forked from BASE"               \
    }
#define ROUNDS_OPTION                                                                              \
    {                                                                                              \
        "repeat", 0, "N", "time N runs of each side, in turns"                                     \
    }

/* Takes the words after "--", less --repeat. `rounds` becomes the count given there or as `repeat`
 * (which may be NULL), and 0 without either. free(words->items) ends it, whatever the result. */
bool read_run_words(const Arguments *arguments, const char *repeat, RunWords *words,
                    size_t *rounds);

#endif
