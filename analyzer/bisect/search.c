#include "analyzer/bisect/search.h"

#include <stdlib.h>

typedef struct {
    bool leads_to_bad; /* it is the bad commit, or an ancestor */
    bool comes_of_bad; /* it is the bad commit, or a descendant */
    bool cleared;      /* it is good, or an ancestor of a good commit */
} Standing;

typedef struct {
    const Graph *graph;
    CommitState *states;
    size_t bad; /* the earliest that is known on the way */
    Standing *standings;
} Search;

void graph_free(Graph *graph)
{
    for (size_t i = 0; i < graph->count; i++) {
        free(graph->items[i].parents.items);
    }
    free(graph->items);
}

static const CommitNumbers *parents_of(const Search *search, size_t commit)
{
    return &search->graph->items[commit].parents;
}

/* A good commit that comes of the bad one has mended the fault, and so clears nobody. */
static void update_standings(Search *search)
{
    Standing *standings = search->standings;
    for (size_t commit = 0; commit < search->graph->count; commit++) {
        const CommitNumbers *parents = parents_of(search, commit);
        bool comes_of_bad = commit == search->bad;
        for (size_t i = 0; i < parents->count; i++) {
            comes_of_bad |= standings[parents->items[i]].comes_of_bad;
        }
        standings[commit] = (Standing){commit == search->bad, comes_of_bad,
                                       search->states[commit] == COMMIT_GOOD && !comes_of_bad};
    }
    for (size_t commit = search->graph->count; commit-- > 0;) {
        const CommitNumbers *parents = parents_of(search, commit);
        for (size_t i = 0; i < parents->count; i++) {
            standings[parents->items[i]].leads_to_bad |= standings[commit].leads_to_bad;
            standings[parents->items[i]].cleared |= standings[commit].cleared;
        }
    }
}

static bool is_suspect(const Search *search, size_t commit)
{
    return commit != NO_COMMIT && search->standings[commit].leads_to_bad &&
           !search->standings[commit].cleared;
}

static CommitNumbers list_suspects(const Search *search)
{
    CommitNumbers suspects = {0};
    for (size_t commit = 0; commit <= search->bad; commit++) {
        if (is_suspect(search, commit)) {
            VECTOR_PUSH(&suspects, commit);
        }
    }
    return suspects;
}

size_t main_parent(const Graph *graph, size_t commit)
{
    const GraphCommit *commits = graph->items;
    const CommitNumbers *parents = &commits[commit].parents;
    for (size_t i = 0; i < parents->count; i++) {
        if (commits[parents->items[i]].follows_good == commits[commit].follows_good) {
            return parents->items[i];
        }
    }
    return NO_COMMIT;
}

/* The middle of the longest stretch of the main line that is still to be judged. Commits that do
 * not build come in stretches too, and this leaps out of one where a neighbour would stay in it. */
static size_t halve_main_line(const Search *search)
{
    size_t longest = 0;
    size_t longest_start = NO_COMMIT;
    size_t length = 0;
    size_t start = NO_COMMIT;
    for (size_t commit = main_parent(search->graph, search->bad); is_suspect(search, commit);
         commit = main_parent(search->graph, commit)) {
        if (search->states[commit] == COMMIT_SKIPPED) {
            length = 0;
            continue;
        }
        if (length++ == 0) {
            start = commit;
        }
        if (length > longest) {
            longest = length;
            longest_start = start;
        }
    }
    for (size_t step = 0; step < longest / 2; step++) {
        longest_start = main_parent(search->graph, longest_start);
    }
    return longest_start;
}

static size_t last_unjudged(const Search *search, const CommitNumbers *commits)
{
    for (size_t i = commits->count; i-- > 0;) {
        const size_t commit = commits->items[i];
        const CommitState state = search->states[commit];
        if (commit != search->bad && state != COMMIT_GOOD && state != COMMIT_SKIPPED) {
            return commit;
        }
    }
    return NO_COMMIT;
}

/* After the main line come the tips of merged branches, each of which answers for its branch, and
 * then any parent that has been cleared only by a descendant. */
static size_t choose_commit(const Search *search, const CommitNumbers *suspects)
{
    size_t commit = halve_main_line(search);
    if (commit == NO_COMMIT) {
        commit = last_unjudged(search, suspects);
    }
    return commit == NO_COMMIT ? last_unjudged(search, parents_of(search, search->bad)) : commit;
}

CommitNumbers search_graph(const Graph *graph, CommitState *states, Oracle oracle)
{
    Search search = {graph, states, graph->count - 1,
                     allocated(calloc(graph->count, sizeof(Standing)))};
    CommitNumbers suspects = {0};
    for (;;) {
        update_standings(&search);
        free(suspects.items);
        suspects = list_suspects(&search);
        const size_t commit = choose_commit(&search, &suspects);
        if (commit == NO_COMMIT) {
            break;
        }
        if (states[commit] == COMMIT_UNTESTED) {
            states[commit] = oracle.judge(oracle.context, commit, suspects.count);
        }
        if (states[commit] == COMMIT_UNTESTED) {
            suspects.count = 0;
            break;
        }
        if (states[commit] == COMMIT_BAD) {
            search.bad = commit;
        }
    }
    free(search.standings);
    return suspects;
}
