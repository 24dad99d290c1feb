/* Chooses, by name, which shaders of a corpus are run. It stands between the corpus reader and
 * whatever takes the shaders, and passes on those that meet every kind of condition that was given.
 * Whatever fails has said why. */
#ifndef ANALYZER_CORPUS_SELECTION_H
#define ANALYZER_CORPUS_SELECTION_H

#include <stdio.h>

#include "analyzer/corpus/corpus.h"
#include "analyzer/corpus/shard.h"
#include "reports/filter.h"

/* All zero chooses every shader. */
typedef struct {
    char *description; /* of the conditions, for a run's provenance; NULL if there are none */
    Filters filters;
    const char *list_path;
    Interner listed;
    bool *found; /* for each listed name */
    Shard shard; /* divides those that are chosen */
    ShaderVisitor next;
    size_t offered, chosen;
} Selection;

/* A shader must match one of the patterns, as in `compare --name`. */
void selection_add_patterns(Selection *selection, const char *list);
/* A shader must be in this file, which has a name on each line. Call it at most once. */
bool selection_read_list(Selection *selection, const char *path);
void selection_free(Selection *selection);

/* Like corpora_read, for the chosen shaders. Choosing none is an error, and a listed name that the
 * corpora lack a warning. */
bool selection_read_corpora(Selection *selection, char *const *operands, size_t count,
                            ShaderVisitor visitor, size_t *skipped);

/* Adds a line to such a list. False, without a message, for a name that no line can hold. */
bool write_listed_name(FILE *list, const char *name);

#endif
