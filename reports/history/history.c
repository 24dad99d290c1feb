#include "reports/history/history.h"

#include <stdlib.h>

#include "reports/history/file.h"
#include "reports/timing.h"

uint32_t history_find(const History *history, const char *hash)
{
    return interner_find_text(&history->hashes, hash);
}

const RecordedRun *history_run_of(const History *history, const char *hash)
{
    const uint32_t commit = history_find(history, hash);
    const uint32_t run = commit == NO_COMMIT ? NO_RUN : history->commits.items[commit].run;
    return run == NO_RUN ? NULL : &history->runs.items[run];
}

static uint32_t know_commit(History *history, const char *hash, size_t length)
{
    const uint32_t number = intern(&history->hashes, hash, length);
    if (number == history->commits.count) {
        VECTOR_PUSH(&history->commits, (KnownCommit){.hash = allocated(strndup(hash, length)),
                                                     .subject = allocated(strdup("")),
                                                     .run = NO_RUN});
    }
    return number;
}

/* The length of the next of the words that `rest` holds, to which it is moved. Zero at the end. */
static size_t next_word(const char **rest)
{
    *rest += strspn(*rest, " ");
    return strcspn(*rest, " ");
}

static void read_commits(History *history)
{
    sqlite3_stmt *query = sql_query(
        history, "SELECT hash, parents, subject, author_date, commit_date FROM commits", NULL);
    while (sql_next(history, query)) {
        const char *hash = sql_text(query, 0);
        const uint32_t number = know_commit(history, hash, strlen(hash));
        const char *parents = sql_text(query, 1);
        for (size_t length = 0; (length = next_word(&parents)) > 0; parents += length) {
            const uint32_t parent = know_commit(history, parents, length);
            VECTOR_PUSH(&history->commits.items[number].parents, parent);
        }
        KnownCommit *commit = &history->commits.items[number];
        free(commit->subject);
        commit->subject = allocated(strdup(sql_text(query, 2)));
        commit->author_date = sqlite3_column_int64(query, 3);
        commit->commit_date = sqlite3_column_int64(query, 4);
    }
}

static void read_facts(History *history, RecordedRun *run)
{
    for (size_t i = 0; i < RUN_INFO_FIELD_COUNT; i++) {
        sqlite3_stmt *query =
            sql_query(history, "SELECT value FROM facts WHERE run = ? AND name = ?",
                      WITH(SQL_INTEGER(run->id), SQL_TEXT(run_info_name(i))));
        *run_info_field(&run->info, i) =
            allocated(strdup(sql_next(history, query) ? sql_text(query, 0) : ""));
    }
}

static void read_runs(History *history)
{
    sqlite3_stmt *query = sql_query(
        history,
        "SELECT id, hash, row_count, round_count, stated_seconds, columns FROM runs ORDER BY id",
        NULL);
    while (sql_next(history, query)) {
        RecordedRun run = {.id = sqlite3_column_int64(query, 0),
                           .commit = history_find(history, sql_text(query, 1)),
                           .row_count = (size_t)sqlite3_column_int64(query, 2),
                           .round_count = (size_t)sqlite3_column_int64(query, 3),
                           .stated_seconds = sqlite3_column_double(query, 4)};
        if (run.commit == NO_COMMIT || run.round_count > TIMING_MAX_ROUNDS) {
            history_damaged(history);
            return;
        }
        const char *columns = sql_text(query, 5);
        for (size_t length = 0; (length = next_word(&columns)) > 0; columns += length) {
            VECTOR_PUSH(&run.columns, allocated(strndup(columns, length)));
        }
        read_facts(history, &run);
        history->commits.items[run.commit].run = (uint32_t)history->runs.count;
        VECTOR_PUSH(&history->runs, run);
    }
}

bool history_open(History *history, const char *path, HistoryAccess access)
{
    *history = (History){.path = path};
    catalog_init(&history->catalog);
    file_open(history, access);
    read_commits(history);
    read_runs(history);
    if (access == HISTORY_READ && !history->runs.count) {
        history_fail(history, "no run is recorded in it");
    }
    return !history->error;
}

void history_close(History *history)
{
    file_close(history);
    for (size_t i = 0; i < history->commits.count; i++) {
        free(history->commits.items[i].hash);
        free(history->commits.items[i].subject);
        free(history->commits.items[i].parents.items);
    }
    for (size_t i = 0; i < history->runs.count; i++) {
        run_info_free(&history->runs.items[i].info);
        texts_free(&history->runs.items[i].columns);
    }
    free(history->commits.items);
    free(history->runs.items);
    free(history->error);
    interner_free(&history->hashes);
    catalog_free(&history->catalog);
}

static void read_names(History *history)
{
    sqlite3_stmt *query = sql_query(history, "SELECT id, text FROM names ORDER BY id", NULL);
    while (sql_next(history, query)) {
        const char *text = sql_text(query, 1);
        if (intern_text(&history->catalog.names, text) != sqlite3_column_int64(query, 0)) {
            history_damaged(history);
        }
    }
}

static Name name_at(History *history, sqlite3_stmt *query, int column)
{
    const uint64_t name = (uint64_t)sqlite3_column_int64(query, column);
    if (name >= history->catalog.names.starts.count) {
        history_damaged(history);
    }
    return (Name)name;
}

static void read_keys(History *history)
{
    sqlite3_stmt *query = sql_query(
        history, "SELECT id, shader, entry, stage, target, variant FROM keys ORDER BY id", NULL);
    while (sql_next(history, query)) {
        const RowKey key = {name_at(history, query, 1), name_at(history, query, 2),
                            name_at(history, query, 3), name_at(history, query, 4),
                            name_at(history, query, 5)};
        if (intern(&history->catalog.keys, &key, sizeof key) != sqlite3_column_int64(query, 0)) {
            history_damaged(history);
        }
    }
}

bool history_read_catalog(History *history)
{
    if (!history->file->has_catalog) {
        history->file->has_catalog = true;
        read_names(history);
        read_keys(history);
    }
    return !history->error;
}
