/* Finds where a history turns from good to bad, asking about as few commits as it can. It knows
 * nothing of Git or of shaders: it is a function of a graph and an oracle.
 *
 * It halves the main line first, and enters a branch only if that branch's merge is where the main
 * line turns. So whatever the oracle answers, the culprit is bad, none of its parents is, and it
 * is on the way by which the fault reached the last commit. No commit is asked about twice. */
#ifndef ANALYZER_BISECT_SEARCH_H
#define ANALYZER_BISECT_SEARCH_H

#include <stdbool.h>
#include <stdint.h>

#include "reports/memory.h"

#define NO_COMMIT SIZE_MAX

typedef VECTOR(size_t) CommitNumbers;

typedef struct {
    CommitNumbers parents; /* those inside the graph, in Git's order */
    bool follows_good;     /* the good commit is one of its ancestors */
} GraphCommit;

/* What the bad commit has and the good one lacks. Parents come before their children, so the bad
 * commit is the last. */
typedef VECTOR(GraphCommit) Graph;

void graph_free(Graph *graph);
/* The parent on the main line, which is the line that leads to the good commit and need not go by
 * first parents. NO_COMMIT if that parent is outside the graph. */
size_t main_parent(const Graph *graph, size_t commit);

typedef enum {
    COMMIT_UNTESTED, /* from an oracle, this ends the search */
    COMMIT_GOOD,
    COMMIT_BAD,
    COMMIT_SKIPPED, /* it cannot be judged */
} CommitState;

typedef struct {
    /* `suspects` counts the commits that may still be the culprit. */
    CommitState (*judge)(void *context, size_t commit, size_t suspects);
    void *context;
} Oracle;

/* `states` has one for each commit, and holds what is known before and after. The last commit is
 * bad. Returns the commits that may be the culprit, in order: one, unless skipped commits hide it,
 * or none if the oracle gave up. The last of them is bad, and the others are skipped. */
CommitNumbers search_graph(const Graph *graph, CommitState *states, Oracle oracle);

#endif
