/* The commits that a bad revision has and a good one lacks, read from git as a Graph. Whatever
 * fails has said why. */
#ifndef ANALYZER_BISECT_RANGE_H
#define ANALYZER_BISECT_RANGE_H

#include "analyzer/bisect/search.h"
#include "analyzer/git/revision.h"
#include "reports/interner.h"

typedef struct {
    Repository repository;
    Revision good, bad;
    Graph graph;
    Interner hashes; /* numbered as the graph's commits are */
} Range;

/* In the user's repository. GOOD must be an ancestor of BAD. Close it whatever the result. */
bool range_open(Range *range, const char *good, const char *bad, bool first_parent);
void range_close(Range *range);

/* The caller frees what these two return. */
char *range_subject(const Range *range, size_t commit);
/* The hash of the latest commit that this one and GOOD share, or NULL, without a message. */
char *range_fork(const Range *range, size_t commit);

#endif
