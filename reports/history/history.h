/* The runs of many commits, in one SQLite file. file.h describes its tables.
 *
 * An open history is one transaction: a reader sees no writer's half-done work, and a writer's work
 * is kept whole or not at all. After the first fault every call returns false, and `error` says
 * why. */
#ifndef REPORTS_HISTORY_HISTORY_H
#define REPORTS_HISTORY_HISTORY_H

#include "reports/table.h"

#define HISTORY_VERSION 1
#define NO_RUN UINT32_MAX
#define NO_COMMIT UINT32_MAX

/* A recorded commit, one that lies between recorded ones, or a parent of either. Of such a parent
 * only the hash may be known: it then has no parents here, and its dates are zero. */
typedef struct {
    char *hash;
    char *subject;                    /* empty unless it was recorded */
    int64_t author_date, commit_date; /* seconds since 1970 */
    VECTOR(uint32_t) parents;         /* among the history's commits, in git's order */
    uint32_t run;                     /* among the history's runs, or NO_RUN */
} KnownCommit;

typedef struct {
    int64_t id; /* greater if it was recorded later */
    uint32_t commit;
    RunInfo info; /* no field is NULL */
    size_t row_count;
    size_t round_count; /* of --repeat, or zero */
    double stated_seconds;
    Texts columns; /* its metrics, noisy ones too, in its file's order */
} RecordedRun;

typedef struct {
    const char *path;
    char *error;                 /* names the file; NULL while all is well */
    VECTOR(KnownCommit) commits; /* in no order */
    VECTOR(RecordedRun) runs;    /* in the order of recording; a commit has at most one */
    /* The names and row keys of all runs, once history_read_catalog has been called. */
    Catalog catalog;
    Interner hashes; /* numbered as `commits` */
    struct HistoryFile *file;
} History;

/* Reading never creates a file. Writing waits for other writers, and keeps them waiting. */
typedef enum { HISTORY_READ, HISTORY_WRITE } HistoryAccess;

/* Reads the commits and the list of runs, but no rows. Borrows `path`. Close it whatever the
 * result. One that is opened for reading has at least one run. */
bool history_open(History *history, const char *path, HistoryAccess access);
/* Drops what was added but not saved, and leaves no file that has no run. */
void history_close(History *history);

/* By a commit's full hash. NO_COMMIT if it is not known, and NULL if it is not recorded. */
uint32_t history_find(const History *history, const char *hash);
const RecordedRun *history_run_of(const History *history, const char *hash);
/* Does nothing the second time. */
bool history_read_catalog(History *history);

#endif
