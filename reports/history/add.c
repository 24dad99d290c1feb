#include "reports/history/add.h"

#include <stdlib.h>

#include "reports/history/cells.h"
#include "reports/history/lists.h"

typedef struct {
    Name name;
    const Column *column;
} SteadyMetric;

typedef struct {
    History *history;
    const Table *table;
    Name *stored_names; /* by the table's names; EMPTY_NAME until one is needed */
    VECTOR(SteadyMetric) metrics;
    char *columns;
    Bytes cells;
    int64_t run;
} Adder;

bool history_add_commit(History *history, const CommitFacts *commit)
{
    return sql_execute(history,
                       "INSERT INTO commits VALUES (?, ?, ?, ?, ?) ON CONFLICT (hash) DO UPDATE"
                       " SET subject = excluded.subject WHERE excluded.subject IS NOT NULL",
                       WITH(SQL_TEXT(commit->hash), SQL_TEXT(commit->parents),
                            SQL_TEXT(commit->subject), SQL_INTEGER(commit->author_date),
                            SQL_INTEGER(commit->commit_date)));
}

static Name store_text(History *history, const char *text)
{
    const size_t known = history->catalog.names.starts.count;
    const Name name = intern_text(&history->catalog.names, text);
    if (name == known) {
        sql_execute(history, "INSERT INTO names VALUES (?, ?)",
                    WITH(SQL_INTEGER(name), SQL_TEXT(text)));
    }
    return name;
}

static Name store_name(Adder *adder, Name name)
{
    if (name != EMPTY_NAME && adder->stored_names[name] == EMPTY_NAME) {
        adder->stored_names[name] =
            store_text(adder->history, name_text(adder->table->catalog, name));
    }
    return adder->stored_names[name];
}

static uint32_t store_key(Adder *adder, RowKey key)
{
    key.shader = store_name(adder, key.shader);
    key.entry = store_name(adder, key.entry);
    key.stage = store_name(adder, key.stage);
    key.target = store_name(adder, key.target);
    key.variant = store_name(adder, key.variant);
    Interner *keys = &adder->history->catalog.keys;
    const size_t known = keys->starts.count;
    const uint32_t number = intern(keys, &key, sizeof key);
    if (number == known) {
        sql_execute(adder->history, "INSERT INTO keys VALUES (?, ?, ?, ?, ?, ?)",
                    WITH(SQL_INTEGER(number), SQL_INTEGER(key.shader), SQL_INTEGER(key.entry),
                         SQL_INTEGER(key.stage), SQL_INTEGER(key.target),
                         SQL_INTEGER(key.variant)));
    }
    return number;
}

static int by_name(const void *first, const void *second, void *context)
{
    (void)context;
    return ORDER(((const SteadyMetric *)first)->name, ((const SteadyMetric *)second)->name);
}

/* Only a verbatim table keeps a column that has no figure. */
static bool has_figures(const Column *column)
{
    return column->narrow.count || column->wide.count;
}

static void list_metrics(Adder *adder)
{
    for (size_t i = 0; i < adder->table->columns.count; i++) {
        const Column *column = &adder->table->columns.items[i];
        if (has_figures(column)) {
            append_item(&adder->columns, " ", "%s", column->name);
        }
        if (has_figures(column) && !is_noisy_column(column->name)) {
            VECTOR_PUSH(&adder->metrics,
                        (SteadyMetric){store_text(adder->history, column->name), column});
        }
    }
    VECTOR_SORT(&adder->metrics, by_name, NULL);
}

static void encode_row(Adder *adder, uint32_t index)
{
    const Table *table = adder->table;
    const TableRow *row = &table->rows.items[index];
    const VerbatimCells *verbatim = &table->verbatim_cells.items[index];
    const Name collection = store_name(adder, row->collection);
    const Name message = store_name(adder, row->message);
    cells_begin(&adder->cells, row->status, collection, message, store_name(adder, verbatim->file));
    cells_add_hash(&adder->cells, name_text(table->catalog, verbatim->input_hash));
    cells_add_hash(&adder->cells, name_text(table->catalog, verbatim->output_hash));
    for (size_t i = 0; i < adder->metrics.count; i++) {
        const double figure = column_value(adder->metrics.items[i].column, index);
        if (!isnan(figure)) {
            cells_add_figure(&adder->cells, adder->metrics.items[i].name, figure);
        }
    }
    cells_end(&adder->cells);
}

/* The latest version is the likeliest. */
static uint64_t store_version(History *history, uint32_t key, const Bytes *cells)
{
    sqlite3_stmt *query = sql_query(
        history, "SELECT version, cells = ? FROM versions WHERE key = ? ORDER BY version DESC",
        WITH(SQL_BLOB(cells), SQL_INTEGER(key)));
    uint64_t count = 0;
    for (; sql_next(history, query); count++) {
        if (sqlite3_column_int(query, 1)) {
            const uint64_t version = (uint64_t)sqlite3_column_int64(query, 0);
            sqlite3_reset(query);
            return version;
        }
    }
    sql_execute(history, "INSERT INTO versions VALUES (?, ?, ?)",
                WITH(SQL_INTEGER(key), SQL_INTEGER(count), SQL_BLOB(cells)));
    return count;
}

static void store_rows(Adder *adder, const char *hash)
{
    History *history = adder->history;
    const Table *table = adder->table;
    Numbers keys = {0};
    Numbers versions = {0};
    for (uint32_t row = 0; row < table->rows.count; row++) {
        const uint32_t key = store_key(adder, table_key(table, row));
        encode_row(adder, row);
        VECTOR_PUSH(&keys, key);
        VECTOR_PUSH(&versions, store_version(history, key, &adder->cells));
    }
    Bytes packed_keys = {0};
    Bytes packed_versions = {0};
    pack_keys(history, &keys, &packed_keys);
    pack_numbers(&history->file->packer, &versions, &packed_versions);
    sql_execute(history, "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                WITH(SQL_TEXT(hash), SQL_INTEGER(table->rows.count),
                     SQL_INTEGER(table->time_rounds.count), SQL_REAL(table->stated_seconds),
                     SQL_TEXT(adder->columns ? adder->columns : ""), SQL_BLOB(&packed_keys),
                     SQL_BLOB(&packed_versions)));
    adder->run = sqlite3_last_insert_rowid(history->file->database);
    free(keys.items);
    free(versions.items);
    free(packed_keys.items);
    free(packed_versions.items);
}

static void store_facts(const Adder *adder)
{
    RunInfo info = adder->table->info;
    for (size_t i = 0; i < RUN_INFO_FIELD_COUNT; i++) {
        const char *value = *run_info_field(&info, i);
        if (*value) {
            sql_execute(adder->history, "INSERT INTO facts VALUES (?, ?, ?)",
                        WITH(SQL_INTEGER(adder->run), SQL_TEXT(run_info_name(i)), SQL_TEXT(value)));
        }
    }
}

static void store_noisy_figures(const Adder *adder)
{
    const Table *table = adder->table;
    for (size_t i = 0; i < table->columns.count; i++) {
        const Column *column = &table->columns.items[i];
        if (has_figures(column) && is_noisy_column(column->name)) {
            write_figures(adder->history, adder->run, column->name, NO_ROUND, column,
                          table->rows.count);
        }
    }
    for (size_t round = 0; round < table->time_rounds.count; round++) {
        write_figures(adder->history, adder->run, metric_info(METRIC_TIME_NS)->column, round + 1,
                      &table->time_rounds.items[round], table->rows.count);
    }
}

bool history_add_run(History *history, const char *hash, const Table *table)
{
    if (!history_read_catalog(history) ||
        !sql_execute(history, "DELETE FROM runs WHERE hash = ?", WITH(SQL_TEXT(hash)))) {
        return false;
    }
    Adder adder = {.history = history, .table = table};
    adder.stored_names = allocated(calloc(table->catalog->names.starts.count, sizeof(Name)));
    list_metrics(&adder);
    store_rows(&adder, hash);
    store_facts(&adder);
    store_noisy_figures(&adder);
    free(adder.stored_names);
    free(adder.metrics.items);
    free(adder.columns);
    free(adder.cells.items);
    return !history->error;
}

bool history_save(History *history)
{
    const bool saved = sql_execute(history, "COMMIT", NULL);
    history->file->is_ours &= !saved;
    return saved;
}
