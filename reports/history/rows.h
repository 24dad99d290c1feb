/* Reads many runs of a history quickly, in any order. Each distinct row is read once, and a run is
 * then a row number for each key. What changed between two runs is where their numbers differ:
 * equal numbers mean rows that are equal in all but their noisy metrics, which are read apart.
 *
 * Keys and names are those of the history's catalog. They and the rows may include some that only a
 * replaced run had. */
#ifndef REPORTS_HISTORY_ROWS_H
#define REPORTS_HISTORY_ROWS_H

#include "reports/history/history.h"
#include "reports/history/packing.h"

typedef struct {
    uint32_t key;
    Name collection;
    Status status;
    Digest input_hash;
} DistinctRow;

typedef struct {
    VECTOR(DistinctRow) rows;
    /* As they are stored, since two versions of a row then share a cache line or two. */
    Bytes figures;
    VECTOR(size_t) first_figure; /* of each row, and then the end */
    size_t key_count, name_count;
    VECTOR(uint32_t) first_row; /* of each key, and then the count: a key's rows lie together */
} DistinctRows;

/* Reads the catalog too. Free them whatever the result. */
bool history_read_rows(History *history, DistinctRows *rows);
void distinct_rows_free(DistinctRows *rows);
/* Puts each figure that is not noisy in figures[slot_of_name[its metric]], and leaves the rest. */
void distinct_row_figures(const DistinctRows *rows, uint32_t row, const uint32_t *slot_of_name,
                          double *figures);
/* Just one of them, or NAN. */
double distinct_row_figure(const DistinctRows *rows, uint32_t row, Name metric);
RowKey history_key(const History *history, uint32_t key);

/* Each fills an array that has a place for every key, with NO_ROW or NAN where the run has none. */
bool history_read_run(History *history, const DistinctRows *rows, const RecordedRun *run,
                      uint32_t *row_of_key);
/* For a metric of which is_noisy_column holds. The run need not have it. */
bool history_read_noisy(History *history, const RecordedRun *run, const char *metric,
                        double *value_of_key);

#endif
