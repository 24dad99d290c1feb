/* Puts runs into a history, each in a transaction of its own. Whatever fails has said why, and has
 * left the history as it was. */
#ifndef ANALYZER_RECORD_RECORD_H
#define ANALYZER_RECORD_RECORD_H

#include "analyzer/git/measure.h"
#include "reports/history/history.h"

typedef struct {
    const char *path; /* the history's */
    const Repository *repository;
    bool drops_targets; /* a run may replace one that has targets which it lacks */
} Recorder;

/* The table is read with `verbatim` set. */
bool record_run(const Recorder *recorder, const Revision *revision, const Table *table);

typedef struct {
    const char *range; /* as git rev-list takes it */
    bool first_parent;
    Build build;
    const RunWords *words;
} Filling;

/* Measures and records the commits that the history lacks, oldest first, and steps over those that
 * cannot be built or run. It fails if that leaves no commit of the range in the history. */
bool record_range(const Recorder *recorder, const Filling *filling);

/* Closes a history, and shows its error if it has one. Returns `done`, or then false. */
bool close_history(History *history, bool done);

#endif
