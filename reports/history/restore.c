#include "reports/history/restore.h"

#include <stdlib.h>

#include "reports/history/cells.h"
#include "reports/history/lists.h"
#include "reports/history/rows.h"

typedef struct {
    History *history;
    Table *table;
    uint32_t *column_of_name; /* counted from 1 */
    Bytes hash;
} Restorer;

static Name name_of_text(Table *table, const char *text)
{
    return intern_text(&table->catalog->names, text);
}

static Name own_name(const Restorer *restorer, Name stored)
{
    return stored == EMPTY_NAME
               ? EMPTY_NAME
               : name_of_text(restorer->table, name_text(&restorer->history->catalog, stored));
}

static Digest digest_of_stored(Restorer *restorer, StoredHash hash)
{
    return hash.text.size ? digest_of(stored_hash_text(hash, &restorer->hash)) : NO_DIGEST;
}

static bool add_row(Restorer *restorer, RowKey stored, Span bytes)
{
    Table *table = restorer->table;
    Cells cells = cells_read(bytes, restorer->history->catalog.names.starts.count);
    Name metric = EMPTY_NAME;
    for (double figure = 0; cells_next_figure(&cells, &metric, &figure);) {
        const uint32_t column = restorer->column_of_name[metric];
        if (!column) {
            return false;
        }
        column_set(&table->columns.items[column - 1], (uint32_t)table->rows.count, figure);
    }
    RowKey key;
    key.shader = own_name(restorer, stored.shader);
    key.entry = own_name(restorer, stored.entry);
    key.stage = own_name(restorer, stored.stage);
    key.target = own_name(restorer, stored.target);
    key.variant = own_name(restorer, stored.variant);
    TableRow row = {.status = cells.status, .collection = own_name(restorer, cells.collection)};
    row.message = own_name(restorer, cells.message);
    row.input_hash = digest_of_stored(restorer, cells.input_hash);
    row.output_hash = digest_of_stored(restorer, cells.output_hash);
    if (table->verbatim) {
        VerbatimCells verbatim = {.file = own_name(restorer, cells.file)};
        verbatim.input_hash =
            name_of_text(table, stored_hash_text(cells.input_hash, &restorer->hash));
        verbatim.output_hash =
            name_of_text(table, stored_hash_text(cells.output_hash, &restorer->hash));
        VECTOR_PUSH(&table->verbatim_cells, verbatim);
    }
    return !cells.damaged && table_add(table, key, row);
}

static void restore_rows(History *history, const RecordedRun *run, Table *table)
{
    const Interner *names = &history->catalog.names;
    Restorer restorer = {.history = history, .table = table};
    restorer.column_of_name = allocated(calloc(names->starts.count, sizeof(uint32_t)));
    for (uint32_t i = 0; i < run->columns.count; i++) {
        const char *text = run->columns.items[i];
        const Name name = interner_find_text(names, text);
        if (name != UINT32_MAX) {
            restorer.column_of_name[name] = i + 1;
        }
        VECTOR_PUSH(&table->columns, (Column){.name = allocated(strdup(text))});
    }
    const HistoryFile *file = history->file;
    for (size_t i = 0; i < run->row_count && !history->error; i++) {
        const uint32_t key = (uint32_t)file->keys.items[i];
        sqlite3_stmt *query =
            sql_query(history, "SELECT cells FROM versions WHERE key = ? AND version = ?",
                      WITH(SQL_INTEGER(key), SQL_INTEGER(file->numbers.items[i])));
        if (!sql_next(history, query) ||
            !add_row(&restorer, history_key(history, key), sql_blob(query, 0))) {
            history_damaged(history);
        }
    }
    free(restorer.column_of_name);
    free(restorer.hash.items);
}

static void restore_figures(History *history, const RecordedRun *run, const char *metric,
                            size_t round, Column *column)
{
    bool whole = false;
    const bool read = read_figures(history, run, metric, round, &whole);
    for (uint32_t row = 0; read && row < run->row_count; row++) {
        const double figure = figure_of(history->file->numbers.items[row], whole);
        if (!isnan(figure)) {
            column_set(column, row, figure);
        }
    }
}

/* A row that has no sample at all has an empty cell. */
static void spell_samples(Table *table)
{
    Bytes cell = {0};
    for (uint32_t row = 0; row < table->verbatim_cells.count; row++) {
        bool any = false;
        cell.count = 0;
        for (size_t round = 0; round < table->time_rounds.count; round++) {
            const double sample = column_value(&table->time_rounds.items[round], row);
            char digits[sizeof "9007199254740992"] = "";
            if (!isnan(sample)) {
                snprintf(digits, sizeof digits, "%.0f", sample);
                any = true;
            }
            bytes_append(&cell, TIME_SAMPLE_SEPARATOR, round > 0);
            bytes_append(&cell, digits, strlen(digits));
        }
        table->verbatim_cells.items[row].time_samples =
            any ? intern(&table->catalog->names, cell.items, cell.count) : EMPTY_NAME;
    }
    free(cell.items);
}

bool history_restore(History *history, const RecordedRun *run, Table *table)
{
    if (!read_versions_of(history, run)) {
        return false;
    }
    restore_rows(history, run, table);
    for (size_t i = 0; i < table->columns.count; i++) {
        Column *column = &table->columns.items[i];
        if (is_noisy_column(column->name)) {
            restore_figures(history, run, column->name, NO_ROUND, column);
        }
    }
    for (size_t round = 0; round < run->round_count; round++) {
        VECTOR_PUSH(&table->time_rounds, (Column){0});
        restore_figures(history, run, metric_info(METRIC_TIME_NS)->column, round + 1,
                        &table->time_rounds.items[round]);
    }
    spell_samples(table);
    run_info_assign(&table->info, run->info);
    table->stated_seconds = run->stated_seconds;
    table->has_samples_column = run->round_count > 0;
    return !history->error;
}
