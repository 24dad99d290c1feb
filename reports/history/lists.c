#include "reports/history/lists.h"

#include <stdlib.h>

/* Each is stored as the step from the one before, which is mostly 1. */
void pack_keys(History *history, Numbers *keys, Bytes *packed)
{
    int64_t previous = 0;
    for (size_t i = 0; i < keys->count; i++) {
        const int64_t key = (int64_t)keys->items[i];
        keys->items[i] = fold_sign(key - previous);
        previous = key;
    }
    pack_numbers(&history->file->packer, keys, packed);
}

static bool unpack_keys(History *history, Span packed, size_t count)
{
    HistoryFile *file = history->file;
    if (count && count == file->keys.count && packed.size == file->packed_keys.count &&
        memcmp(packed.bytes, file->packed_keys.items, packed.size) == 0) {
        return true;
    }
    const size_t key_count = history->catalog.keys.starts.count;
    if (count > key_count || !unpack_numbers(&file->packer, packed, count, &file->keys)) {
        return false;
    }
    uint64_t key = 0;
    for (size_t i = 0; i < count; i++) {
        key += (uint64_t)unfold_sign(file->keys.items[i]);
        if (key >= key_count) {
            return false;
        }
        file->keys.items[i] = key;
    }
    file->packed_keys.count = 0;
    bytes_append(&file->packed_keys, packed.bytes, packed.size);
    return true;
}

static bool read_keys_of(History *history, const RecordedRun *run)
{
    history_read_catalog(history);
    sqlite3_stmt *query =
        sql_query(history, "SELECT keys FROM runs WHERE id = ?", WITH(SQL_INTEGER(run->id)));
    return (sql_next(history, query) && unpack_keys(history, sql_blob(query, 0), run->row_count)) ||
           history_damaged(history);
}

static bool read_numbers(History *history, sqlite3_stmt *query, const RecordedRun *run)
{
    HistoryFile *file = history->file;
    return (read_keys_of(history, run) && sql_next(history, query) &&
            unpack_numbers(&file->packer, sql_blob(query, 0), run->row_count, &file->numbers)) ||
           history_damaged(history);
}

bool read_versions_of(History *history, const RecordedRun *run)
{
    return read_numbers(
        history,
        sql_query(history, "SELECT versions FROM runs WHERE id = ?", WITH(SQL_INTEGER(run->id))),
        run);
}

void write_figures(History *history, int64_t run, const char *metric, size_t round,
                   const Column *figures, size_t row_count)
{
    bool whole = true;
    for (uint32_t row = 0; row < row_count; row++) {
        whole &= is_whole(column_value(figures, row));
    }
    Numbers *numbers = &history->file->numbers;
    numbers->count = 0;
    for (uint32_t row = 0; row < row_count; row++) {
        VECTOR_PUSH(numbers, figure_code(column_value(figures, row), whole));
    }
    Bytes packed = {0};
    pack_numbers(&history->file->packer, numbers, &packed);
    sql_execute(history, "INSERT INTO lists VALUES (?, ?, ?, ?, ?)",
                WITH(SQL_INTEGER(run), SQL_TEXT(metric), SQL_INTEGER(round), SQL_INTEGER(whole),
                     SQL_BLOB(&packed)));
    free(packed.items);
}

bool read_figures(History *history, const RecordedRun *run, const char *metric, size_t round,
                  bool *whole)
{
    sqlite3_stmt *query = sql_query(
        history, "SELECT list, whole FROM lists WHERE run = ? AND metric = ? AND round = ?",
        WITH(SQL_INTEGER(run->id), SQL_TEXT(metric), SQL_INTEGER(round)));
    const bool read = read_numbers(history, query, run);
    *whole = read && sqlite3_column_int(query, 1);
    return read;
}
