/* Tries the commits of a range: checks one out, builds and runs it, and judges the result.
 *
 * A commit is judged against GOOD or, if its branch forked before GOOD, against that fork: else
 * whatever the branch had not yet received would count against it. Each step is told on standard
 * error, and whatever fails has said why. */
#ifndef ANALYZER_BISECT_TRIAL_H
#define ANALYZER_BISECT_TRIAL_H

#include "analyzer/bisect/affected.h"
#include "analyzer/bisect/range.h"
#include "analyzer/git/measure.h"

typedef struct {
    Gate gate;
    Build build;
    RunWords words;
    size_t rounds;     /* for each side, if the gate judges time */
    size_t list_limit; /* how many rows are named when the gate is shown */
} TrialOptions;

typedef enum { AFFECTED_SHADERS, WHOLE_CORPUS } Extent;

typedef struct Trials Trials;

/* Borrows both. NULL unless both ends of the range can be measured, and BAD breaks the gate. */
Trials *trials_open(const Range *range, const TrialOptions *options);
void trials_close(Trials *trials);

/* COMMIT_UNTESTED is an error that ends the search. */
CommitState trials_try(Trials *trials, size_t commit, Extent extent);
/* Whether a commit's last trial was of counts, on the whole corpus, and so needs no confirming. */
bool trials_are_certain(const Trials *trials, size_t commit);
/* Whether a commit is worse at all than its parent by the rules: in time, significantly. */
bool trials_show_worsening(Trials *trials, size_t commit);

/* What broke at a commit that was last found bad, as lines for a terminal. */
const char *trials_breakage(const Trials *trials, size_t commit);

#endif
