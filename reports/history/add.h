/* Adds to a history that is open for writing. Nothing is kept until history_save, and the history's
 * lists of commits and runs stay as they were when it was opened. */
#ifndef REPORTS_HISTORY_ADD_H
#define REPORTS_HISTORY_ADD_H

#include "reports/history/history.h"

typedef struct {
    const char *hash;
    const char *parents; /* their hashes, with spaces between */
    const char *subject; /* NULL for a commit that only links recorded ones */
    int64_t author_date, commit_date;
} CommitFacts;

bool history_add_commit(History *history, const CommitFacts *commit);
/* Replaces any earlier run of the commit, which must have been added. The table is read with
 * `verbatim` set, and has rows. */
bool history_add_run(History *history, const char *hash, const Table *table);
/* The history can then only be closed. */
bool history_save(History *history);

#endif
