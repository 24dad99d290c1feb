/* Which files of a corpus are inputs of a step before the targets, and where they lie.
 *
 * A corpus's inputs are its shader sources or, if it has none, its modules, so that a source and
 * what was built from it are not both run. Patterns replace that rule. A source is read by the step
 * from its own place, among its includes, so an archive's sources are unpacked. */
#ifndef ANALYZER_CORPUS_INPUTS_H
#define ANALYZER_CORPUS_INPUTS_H

#include "reports/filter.h"

typedef struct {
    const char *root; /* the folder that is, or holds, its corpus; it cannot pass for an option */
    bool is_source;
    size_t prefix_length; /* a source's path from the root is the rest of its name */
} InputPlace;

/* All zero follows the rule above. */
typedef struct {
    Filters patterns;
    bool prefers_modules; /* sources are not looked for, unless by a pattern */

    Texts roots;
    Interner names;
    VECTOR(InputPlace) places; /* for each name */
} Inputs;

/* By its extension. One that only other sources include has none of these. */
bool has_source_name(const char *name);

/* For a shader that a reading of the corpora has offered. */
InputPlace input_place(const Inputs *inputs, const char *name);
void inputs_free(Inputs *inputs);

#endif
