/* The options that choose shaders, which every command that has them spells alike. */
#ifndef ANALYZER_CLI_SELECTION_OPTIONS_H
#define ANALYZER_CLI_SELECTION_OPTIONS_H

#include "analyzer/cli/command.h"
#include "analyzer/corpus/selection.h"

enum { SELECT_NAME, SELECT_ONLY, SELECT_STAGE, SELECT_SAMPLE, SELECT_SEED, SELECT_OPTION_COUNT };

/* Rows of a command's table, from the index `first` on. */
#define SELECTION_OPTIONS(first)                                                                   \
    [(first) +                                                                                     \
        SELECT_NAME] = {"name", 0, "LIST", "only the shaders that match one of these globs"},      \
        [(first) + SELECT_ONLY] = {"only", 0, "FILE",                                              \
                                   "only the shaders that FILE names, one on each line"},          \
        [(first) +                                                                                 \
            SELECT_STAGE] = {"stage", 0, "LIST", "only these stages, such as vertex,fragment"},    \
        [(first) +                                                                                 \
            SELECT_SAMPLE] = {"sample", 0, "N|P%", "only N of the shaders, or about P percent"},   \
        [(first) + SELECT_SEED] = {"seed", 0, "S", "which sample to draw (default: 0)"}

/* On failure it says why. Free the selection either way. */
bool read_selection(const Arguments *arguments, size_t first, Selection *selection);

#endif
