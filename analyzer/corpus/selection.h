/* Chooses which shaders of a corpus are taken. It stands between the corpus reader and whatever
 * takes them, and passes on those that meet every kind of condition that was given, or a sample of
 * those. Whatever fails has said why. */
#ifndef ANALYZER_CORPUS_SELECTION_H
#define ANALYZER_CORPUS_SELECTION_H

#include <stdio.h>

#include "analyzer/corpus/apps.h"
#include "analyzer/corpus/outline.h"
#include "analyzer/corpus/sample.h"
#include "analyzer/corpus/shard.h"
#include "reports/filter.h"

/* All zero chooses every shader. */
typedef struct {
    char *description; /* of the conditions, for a run's provenance; NULL if there are none */
    Filters filters;
    const char *list_path;
    Interner listed;
    bool *found;       /* for each listed name */
    Shard shard;       /* divides those that are chosen */
    StageSet stages;   /* empty for all */
    Outliner outliner; /* if there are stages */
    bool samples;
    ShaderSample sample;
    Apps apps;      /* of all the shaders, so that no choice changes a collection */
    Inputs *inputs; /* if the shaders go to a step before the targets */
    ShaderVisitor next;
    size_t offered, chosen;
} Selection;

/* A shader must match one of the patterns, as in `compare --name`. */
void selection_add_patterns(Selection *selection, const char *list);
/* A shader must be in this file, which has a name on each line. Call it at most once. */
bool selection_read_list(Selection *selection, const char *path);
/* A shader must have an entry point of one of these stages, or be unreadable. Call it at most once.
 */
bool selection_set_stages(Selection *selection, const Texts *names);
/* Call it last, and at most once. See sample_open. */
bool selection_set_sample(Selection *selection, const char *size, const char *seed);
void selection_free(Selection *selection);

/* Like corpora_read, for the chosen shaders. Choosing none is an error, and a listed name that the
 * corpora lack a warning. */
bool selection_read_corpora(Selection *selection, char *const *operands, size_t count,
                            ShaderVisitor visitor, size_t *skipped);

/* For the module that a step made of a chosen input, since a source may be of any stage. If that
 * has none of the stages, the input is no longer chosen. */
bool selection_confirm(Selection *selection, const ShaderFile *module);

/* For each row of a chosen shader, after the reading. False if the row is of another stage; the
 * shader still keeps some row. Gives a Fossilize archive's module its app as its collection. */
bool selection_finish_row(const Selection *selection, Row *row);

/* Adds a line to such a list. False, without a message, for a name that no line can hold. */
bool write_listed_name(FILE *list, const char *name);

#endif
