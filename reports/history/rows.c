#include "reports/history/rows.h"

#include <stdlib.h>

#include "reports/history/cells.h"
#include "reports/history/lists.h"

typedef struct {
    History *history;
    DistinctRows *rows;
    uint32_t *column_of_name; /* counted from 1 */
    Bytes hash, previous_hash;
    Digest digest; /* of `previous_hash` */
} Reader;

RowKey history_key(const History *history, uint32_t key)
{
    RowKey names;
    memcpy(&names, interned(&history->catalog.keys, key), sizeof names);
    return names;
}

static Column *column_of(Reader *reader, Name metric)
{
    DistinctRows *rows = reader->rows;
    if (!reader->column_of_name[metric]) {
        char *name = allocated(strdup(name_text(&reader->history->catalog, metric)));
        VECTOR_PUSH(&rows->columns, (Column){.name = name});
        reader->column_of_name[metric] = (uint32_t)rows->columns.count;
    }
    return &rows->columns.items[reader->column_of_name[metric] - 1];
}

/* Neighbours mostly have the same input. */
static Digest input_digest(Reader *reader, StoredHash hash)
{
    const char *text = stored_hash_text(hash, &reader->hash);
    const Bytes previous = reader->previous_hash;
    if (!previous.items || strcmp(text, (const char *)previous.items) != 0) {
        reader->digest = *text ? digest_of(text) : NO_DIGEST;
        reader->previous_hash = reader->hash;
        reader->hash = previous;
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
    Cells cells = cells_read(bytes, reader->history->catalog.names.starts.count);
    VECTOR_PUSH(&rows->rows, (DistinctRow){(uint32_t)key, cells.collection, cells.status,
                                           input_digest(reader, cells.input_hash)});
    Name metric = EMPTY_NAME;
    for (double figure = 0; cells_next_figure(&cells, &metric, &figure);) {
        column_set(column_of(reader, metric), row, figure);
    }
    return !cells.damaged;
}

bool history_read_rows(History *history, DistinctRows *rows)
{
    history_read_catalog(history);
    *rows = (DistinctRows){.key_count = history->catalog.keys.starts.count};
    Reader reader = {.history = history, .rows = rows};
    reader.column_of_name =
        allocated(calloc(history->catalog.names.starts.count, sizeof *reader.column_of_name));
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
    free(reader.column_of_name);
    free(reader.hash.items);
    free(reader.previous_hash.items);
    return !history->error;
}

void distinct_rows_free(DistinctRows *rows)
{
    for (size_t i = 0; i < rows->columns.count; i++) {
        column_free(&rows->columns.items[i]);
    }
    free(rows->columns.items);
    free(rows->rows.items);
    free(rows->first_row.items);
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
    for (size_t i = 0; i < run->row_count; i++) {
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
    for (size_t key = 0; key < key_count; key++) {
        value_of_key[key] = NAN;
    }
    bool whole = false;
    if (has_column(run, metric) && read_figures(history, run, metric, NO_ROUND, &whole)) {
        const uint64_t *keys = history->file->keys.items;
        const uint64_t *codes = history->file->numbers.items;
        for (size_t i = 0; i < run->row_count; i++) {
            value_of_key[keys[i]] = figure_of(codes[i], whole);
        }
    }
    return !history->error;
}
