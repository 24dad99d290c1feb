#include "analyzer/bisect/bisect.h"

#include <stdlib.h>

#include "analyzer/base/message.h"

typedef struct {
    const Range *range;
    Trials *trials;
    CommitState *states;
    Extent extent;
} Bisection;

static void show_commit(const Range *range, const char *role, size_t commit)
{
    char *subject = range_subject(range, commit);
    show_note("%s %s %s", role, interned(&range->hashes, (uint32_t)commit), subject);
    free(subject);
}

static CommitState take_step(void *context, size_t commit, size_t suspects)
{
    const Bisection *bisection = context;
    char *role = text_printf("%zu commit%s left; trying", suspects, plural(suspects));
    show_commit(bisection->range, role, commit);
    free(role);
    const CommitState state = trials_try(bisection->trials, commit, bisection->extent);
    if (state == COMMIT_UNTESTED) {
        show_error("the search cannot go on without that commit");
    }
    return state;
}

static CommitNumbers search(Bisection *bisection)
{
    return search_graph(&bisection->range->graph, bisection->states,
                        (Oracle){take_step, bisection});
}

static bool stays_as_found(Bisection *bisection, size_t commit)
{
    const CommitState found = bisection->states[commit];
    if (found == COMMIT_SKIPPED || trials_are_certain(bisection->trials, commit)) {
        return true;
    }
    show_commit(bisection->range, "confirming", commit);
    bisection->states[commit] = trials_try(bisection->trials, commit, WHOLE_CORPUS);
    return bisection->states[commit] == found;
}

/* The answer rests on the one candidate that is bad, and on the parents of all being good. */
static bool confirm(Bisection *bisection, const CommitNumbers *candidates)
{
    bool holds = stays_as_found(bisection, candidates->items[candidates->count - 1]);
    for (size_t i = 0; holds && i < candidates->count; i++) {
        const CommitNumbers *parents = &bisection->range->graph.items[candidates->items[i]].parents;
        for (size_t j = 0; holds && j < parents->count; j++) {
            holds = bisection->states[parents->items[j]] != COMMIT_GOOD ||
                    stays_as_found(bisection, parents->items[j]);
        }
    }
    return holds;
}

static CommitNumbers search_by_counts(Bisection *bisection)
{
    const CommitNumbers candidates = search(bisection);
    if (!candidates.count || confirm(bisection, &candidates)) {
        return candidates;
    }
    show_commit(bisection->range, "the affected shaders alone led to",
                candidates.items[candidates.count - 1]);
    show_note("other shaders move in between, so the search starts again on the whole corpus");
    free(candidates.items);
    for (size_t commit = 0; commit < bisection->range->graph.count; commit++) {
        if (bisection->states[commit] != COMMIT_SKIPPED &&
            !trials_are_certain(bisection->trials, commit)) {
            bisection->states[commit] = COMMIT_UNTESTED;
        }
    }
    bisection->extent = WHOLE_CORPUS;
    return search(bisection);
}

/* Near the limit, noise could make any commit seem to be the first, but not also make it
 * significantly slower than its parent. */
static CommitNumbers search_by_time(Bisection *bisection)
{
    CommitNumbers candidates = search(bisection);
    if (candidates.count != 1) {
        return candidates;
    }
    const size_t culprit = candidates.items[0];
    if (confirm(bisection, &candidates)) {
        show_commit(bisection->range, "timing against its parent:", culprit);
        if (trials_show_worsening(bisection->trials, culprit)) {
            return candidates;
        }
    }
    show_commit(bisection->range, "the steps led to", culprit);
    show_error("timing it afresh does not bear that out; try more rounds with --repeat, or a "
               "limit of about half the slowdown");
    candidates.count = 0;
    return candidates;
}

static size_t announce(const Bisection *bisection, const CommitNumbers *candidates)
{
    if (candidates->count == 1) {
        show_commit(bisection->range, "the first bad commit is", candidates->items[0]);
        fputs(trials_breakage(bisection->trials, candidates->items[0]), stderr);
        return candidates->items[0];
    }
    if (candidates->count) {
        show_error("skipped commits hide the first bad one, which may be any of these %zu:",
                   candidates->count);
    }
    for (size_t i = 0; i < candidates->count; i++) {
        show_commit(bisection->range, " ", candidates->items[i]);
    }
    return NO_COMMIT;
}

size_t find_culprit(const Range *range, const TrialOptions *options)
{
    Bisection bisection = {range, trials_open(range, options), NULL, AFFECTED_SHADERS};
    if (!bisection.trials) {
        return NO_COMMIT;
    }
    bisection.states = allocated(calloc(range->graph.count, sizeof *bisection.states));
    bisection.states[range->graph.count - 1] = COMMIT_BAD;
    const CommitNumbers candidates =
        (gate_judges_time(&options->gate) ? search_by_time : search_by_counts)(&bisection);
    const size_t culprit = announce(&bisection, &candidates);
    free(candidates.items);
    free(bisection.states);
    trials_close(bisection.trials);
    return culprit;
}
