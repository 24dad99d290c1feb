/* Puts a history's recorded commits in git's order, from the parents that the history holds, and
 * finds what each is judged against. Dates decide only where ancestry says nothing. */
#ifndef REPORTS_TREND_LINEAGE_H
#define REPORTS_TREND_LINEAGE_H

#include "reports/history/history.h"
#include "reports/trend/trend.h"

typedef struct {
    uint32_t from, to; /* among the history's commits, both included; NO_COMMIT for an open end */
    size_t last;       /* the most commits to keep */
} CommitRange;

/* A branch that a commit merges: its last recorded commit, and the last that it shares with the
 * commit's base. */
typedef struct {
    size_t tip, fork;
} Branch;

typedef struct {
    const RecordedRun *run;
    VECTOR(size_t) parents; /* the nearest recorded ancestors, the base first */
    VECTOR(Branch) merged;
} Ancestry;

/* By the places of the trend's commits. */
typedef VECTOR(Ancestry) Lineage;

/* Lists the trend's commits. */
Lineage lineage_of(const History *history, CommitRange range, Trend *trend);
void lineage_free(Lineage *lineage);

#endif
