/* The SQLite file behind a History, for this folder alone. A fault goes into the history's `error`;
 * from then on nothing is executed and no query gives a row, so callers check once, at their end.
 *
 * These are the tables of version 1. No run depends on another, so reading one costs the same
 * wherever it lies.
 *
 *   commits   Recorded commits, and those that link them, which have no subject. Parents have
 *             spaces between them, and dates are seconds since 1970.
 *   runs      One for each recorded commit. `columns` names its metrics. `keys` and `versions` are
 *             lists, as in packing.h, that give its rows in order; a key is stored as the signed
 *             step from the one before.
 *   facts     What produced each run, under the keys of a run file.
 *   names     Each name and message once, from 1. The empty text is 0.
 *   keys      Each row key once, as ids of names.
 *   versions  Each distinct row of a key once, from 0, as in cells.h. Those of a replaced run stay.
 *   lists     The noisy metrics as round 0, and the samples of time_ns as rounds 1 and up.
 */
#ifndef REPORTS_HISTORY_FILE_H
#define REPORTS_HISTORY_FILE_H

#include <sqlite3.h>

#include "reports/history/history.h"
#include "reports/history/packing.h"

/* In `lists`, the round of a metric's own values. Those of --repeat count from 1 there. */
#define NO_ROUND 0

typedef struct HistoryFile {
    sqlite3 *database;
    int folder;   /* locked while the file is new; else -1 */
    bool is_ours; /* opening made the file, and nothing has been saved in it */
    VECTOR(sqlite3_stmt *) statements;
    VECTOR(const char *) statement_texts;

    bool has_catalog;
    Packer packer;
    Numbers numbers;
    /* The keys of the run that was read last, which the next one mostly shares. */
    Bytes packed_keys;
    Numbers keys;
} HistoryFile;

/* Begins the transaction. A file that has no tables yet gets them, if it is opened for writing. */
bool file_open(History *history, HistoryAccess access);
void file_close(History *history);

/* These keep the first fault, and return false. */
bool history_fail(History *history, const char *format, ...) PRINTF_LIKE(2);
bool history_damaged(History *history);

typedef struct {
    int type; /* SQLITE_INTEGER and so on; zero ends a list */
    int64_t integer;
    double real;
    const void *bytes; /* borrowed; NULL is SQL's NULL */
    size_t size;
} SqlValue;

#define SQL_INTEGER(value) ((SqlValue){.type = SQLITE_INTEGER, .integer = (int64_t)(value)})
#define SQL_REAL(value) ((SqlValue){.type = SQLITE_FLOAT, .real = (value)})
#define SQL_TEXT(text) ((SqlValue){.type = SQLITE_TEXT, .bytes = (text)})
#define SQL_BLOB(vector)                                                                           \
    ((SqlValue){.type = SQLITE_BLOB, .bytes = (vector)->items, .size = (vector)->count})
#define WITH(...) ((const SqlValue[]){__VA_ARGS__, {0}})

/* `sql` is a literal, and is prepared once. `values` may be NULL. */
sqlite3_stmt *sql_query(History *history, const char *sql, const SqlValue *values);
bool sql_next(History *history, sqlite3_stmt *query);
bool sql_execute(History *history, const char *sql, const SqlValue *values);

/* Of a query's present row. The text is never NULL. */
const char *sql_text(sqlite3_stmt *query, int column);
Span sql_blob(sqlite3_stmt *query, int column);

#endif
