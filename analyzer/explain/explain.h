/* The sections of an explanation, in the order that they are shown. docs/reference/explain.md
 * describes each. What a side cannot tell is said in its section, and is no failure. Whatever fails
 * has said why.
 */
#ifndef ANALYZER_EXPLAIN_EXPLAIN_H
#define ANALYZER_EXPLAIN_EXPLAIN_H

#include "analyzer/explain/diff.h"
#include "analyzer/explain/side.h"

typedef struct {
    Sheet sheet;
    const Catalog *catalog;
    const Side *sides; /* the base and the head, or only one */
    size_t side_count;
    RowKey key; /* of the row that is explained */
} Explanation;

/* What the user asks of the row. NULL allows any. */
typedef struct {
    const char *entry, *stage, *target, *variant;
} RowChoice;

/* metrics.c. Sets the key to the allowed row that fared worst, and shows its metrics. */
bool explain_metrics(Explanation *explanation, RowChoice choice);

/* passes.c, for two sides. The second takes what the first sets. */
bool explain_input(const Explanation *explanation, bool *is_shown);
bool explain_passes(const Explanation *explanation, bool input_is_shown);

/* temporaries.c */
void explain_temporaries(const Explanation *explanation);

/* reproducer.c. Without a folder, it only says how to get one. */
bool explain_reproducer(const Explanation *explanation, const char *folder);

/* explain.c. All of the above, and the output's diff. */
bool explain_shader(Explanation *explanation, RowChoice choice, const char *extract);

#endif
