#include "reports/history/rows.h"

#include <stdlib.h>

#include "reports/history/cells.h"
#include "reports/history/lists.h"

typedef struct {
    History *history;
    DistinctRows *rows;
    Bytes hash, previous_hash; /* the first as text, the second as it was stored */
    bool was_packed;
    Digest digest; /* of `previous_hash` */
} Reader;

RowKey history_key(const History *history, uint32_t key)
{
    RowKey names;
    memcpy(&names, interned(&history->catalog.keys, key), sizeof names);
    return names;
}

/* Neighbours mostly have the same input. */
static Digest input_digest(Reader *reader, StoredHash hash)
{
    Bytes *previous = &reader->previous_hash;
    if (!hash.text.size) {
        return NO_DIGEST;
    }
    if (hash.text.size != previous->count || hash.is_packed != reader->was_packed ||
        memcmp(hash.text.bytes, previous->items, previous->count) != 0) {
        reader->digest = digest_of(stored_hash_text(hash, &reader->hash));
        reader->was_packed = hash.is_packed;
        previous->count = 0;
        bytes_append(previous, hash.text.bytes, hash.text.size);
    }
    return reader->digest;
}

static bool add_row(Reader *reader, uint64_t key, uint64_t version, Span bytes)
{
    DistinctRows *rows = reader->rows;
    const uint32_t row = (uint32_t)rows->rows.count;
    if (key == rows->first_row.count) {
        VECTOR_PUSH(&rows->first_row, row);
    }
    if (key >= rows->key_count || key + 1 != rows->first_row.count ||
        version != row - rows->first_row.items[key]) {
        return false;
    }
    const Cells cells = cells_read(bytes, rows->name_count);
    VECTOR_PUSH(&rows->rows, (DistinctRow){(uint32_t)key, cells.collection, cells.status,
                                           input_digest(reader, cells.input_hash)});
    bytes_append(&rows->figures, cells.rest.bytes, cells.rest.size);
    VECTOR_PUSH(&rows->first_figure, rows->figures.count);
    return !cells.damaged;
}

bool history_read_rows(History *history, DistinctRows *rows)
{
    history_read_catalog(history);
    *rows = (DistinctRows){.key_count = history->catalog.keys.starts.count,
                           .name_count = history->catalog.names.starts.count};
    VECTOR_PUSH(&rows->first_figure, 0);
    VECTOR_RESERVE(&rows->figures, 1); /* so that there is an address, even of nothing */
    Reader reader = {.history = history, .rows = rows};
    sqlite3_stmt *query =
        sql_query(history, "SELECT key, version, cells FROM versions ORDER BY key, version", NULL);
    while (sql_next(history, query)) {
        if (!add_row(&reader, (uint64_t)sqlite3_column_int64(query, 0),
                     (uint64_t)sqlite3_column_int64(query, 1), sql_blob(query, 2))) {
            history_damaged(history);
        }
    }
    if (rows->first_row.count != rows->key_count) {
        history_damaged(history);
    }
    VECTOR_PUSH(&rows->first_row, (uint32_t)rows->rows.count);
    free(reader.hash.items);
    free(reader.previous_hash.items);
    return !history->error;
}

void distinct_rows_free(DistinctRows *rows)
{
    free(rows->figures.items);
    free(rows->first_figure.items);
    free(rows->rows.items);
    free(rows->first_row.items);
}

static Span figures_of(const DistinctRows *rows, uint32_t row)
{
    const size_t *first = &rows->first_figure.items[row];
    return (Span){rows->figures.items + first[0], first[1] - first[0]};
}

void distinct_row_figures(const DistinctRows *rows, uint32_t row, const uint32_t *slot_of_name,
                          double *figures)
{
    cells_spread(figures_of(rows, row), rows->name_count, slot_of_name, figures);
}

double distinct_row_figure(const DistinctRows *rows, uint32_t row, Name metric)
{
    Cells cells = {.rest = figures_of(rows, row), .name_count = rows->name_count};
    Name found = EMPTY_NAME;
    for (double figure = 0; cells_next_figure(&cells, &found, &figure);) {
        if (found == metric) {
            return figure;
        }
    }
    return NAN;
}

bool history_read_run(History *history, const DistinctRows *rows, const RecordedRun *run,
                      uint32_t *row_of_key)
{
    if (!read_versions_of(history, run)) {
        return false;
    }
    const uint64_t *keys = history->file->keys.items;
    const uint64_t *versions = history->file->numbers.items;
    const uint32_t *first = rows->first_row.items;
    memset(row_of_key, 0xff, rows->key_count * sizeof *row_of_key);
    for (size_t i = 0, count = run->row_count; i < count; i++) {
        const uint64_t key = keys[i];
        if (versions[i] >= first[key + 1] - first[key]) {
            return history_damaged(history);
        }
        row_of_key[key] = first[key] + (uint32_t)versions[i];
    }
    return true;
}

static bool has_column(const RecordedRun *run, const char *metric)
{
    for (size_t i = 0; i < run->columns.count; i++) {
        if (strcmp(run->columns.items[i], metric) == 0) {
            return true;
        }
    }
    return false;
}

bool history_read_noisy(History *history, const RecordedRun *run, const char *metric,
                        double *value_of_key)
{
    const size_t key_count = history->catalog.keys.starts.count;
    memset(value_of_key, 0xff, key_count * sizeof *value_of_key); /* which is a NAN */
    bool whole = false;
    if (has_column(run, metric) && read_figures(history, run, metric, NO_ROUND, &whole)) {
        const uint64_t *keys = history->file->keys.items;
        const uint64_t *codes = history->file->numbers.items;
        const bool are_whole = whole;
        for (size_t i = 0, count = run->row_count; i < count; i++) {
            value_of_key[keys[i]] = figure_of(codes[i], are_whole);
        }
    }
    return !history->error;
}
