#include "reports/history/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define APPLICATION_ID 0x53685374 /* "ShSt" */
#define PATIENCE_MINUTES 10
#define FOLDER_PATIENCE_MS 10000
#define FOLDER_POLL_MS 10
#define SMALLEST_PAGE 512

static const char SCHEMA[] =
    "CREATE TABLE commits (hash TEXT PRIMARY KEY, parents TEXT NOT NULL, subject TEXT,"
    " author_date INTEGER NOT NULL, commit_date INTEGER NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, hash TEXT NOT NULL UNIQUE,"
    " row_count INTEGER NOT NULL, round_count INTEGER NOT NULL, stated_seconds REAL NOT NULL,"
    " columns TEXT NOT NULL, keys BLOB NOT NULL, versions BLOB NOT NULL);"
    "CREATE TABLE facts (run INTEGER REFERENCES runs ON DELETE CASCADE, name TEXT,"
    " value TEXT NOT NULL, PRIMARY KEY (run, name)) WITHOUT ROWID;"
    "CREATE TABLE names (id INTEGER PRIMARY KEY, text TEXT NOT NULL);"
    "CREATE TABLE keys (id INTEGER PRIMARY KEY, shader INTEGER, entry INTEGER, stage INTEGER,"
    " target INTEGER, variant INTEGER);"
    "CREATE TABLE versions (key INTEGER, version INTEGER, cells BLOB NOT NULL,"
    " PRIMARY KEY (key, version)) WITHOUT ROWID;"
    "CREATE TABLE lists (run INTEGER REFERENCES runs ON DELETE CASCADE, metric TEXT,"
    " round INTEGER, whole INTEGER NOT NULL, list BLOB NOT NULL, PRIMARY KEY (run, metric, "
    "round));";

bool history_fail(History *history, const char *format, ...)
{
    if (!history->error) {
        va_list arguments;
        va_start(arguments, format);
        char *cause = text_vprintf(format, arguments);
        va_end(arguments);
        history->error = text_printf("%s: %s", history->path, cause);
        free(cause);
    }
    return false;
}

bool history_damaged(History *history)
{
    return history_fail(history, "the history is damaged");
}

static bool refuse_non_database(History *history)
{
    return history_fail(history, "not a history, which is an SQLite file that 'record' makes");
}

static bool check(History *history, int code)
{
    sqlite3 *database = history->file->database;
    switch (code) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE: return !history->error;
    case SQLITE_NOTADB: return refuse_non_database(history);
    case SQLITE_CORRUPT: return history_damaged(history);
    case SQLITE_BUSY:
        return history_fail(history, "another program has kept it locked for %d minutes",
                            PATIENCE_MINUTES);
    default: break;
    }
    if (sqlite3_extended_errcode(database) == SQLITE_READONLY_ROLLBACK) {
        return history_fail(history, "a 'record' was cut short; to undo its part, read the history "
                                     "once where it and its -journal file can be written");
    }
    return history_fail(history, "%s", sqlite3_errmsg(database));
}

static sqlite3_stmt *prepared(History *history, const char *sql)
{
    HistoryFile *file = history->file;
    for (size_t i = 0; i < file->statements.count; i++) {
        if (file->statement_texts.items[i] == sql) {
            sqlite3_reset(file->statements.items[i]);
            return file->statements.items[i];
        }
    }
    sqlite3_stmt *statement = NULL;
    if (check(history, sqlite3_prepare_v2(file->database, sql, -1, &statement, NULL))) {
        VECTOR_PUSH(&file->statements, statement);
        VECTOR_PUSH(&file->statement_texts, sql);
    }
    return statement;
}

static int bind(sqlite3_stmt *query, int place, const SqlValue *value)
{
    switch (value->type) {
    case SQLITE_INTEGER: return sqlite3_bind_int64(query, place, value->integer);
    case SQLITE_FLOAT: return sqlite3_bind_double(query, place, value->real);
    case SQLITE_TEXT: return sqlite3_bind_text(query, place, value->bytes, -1, SQLITE_STATIC);
    default: return sqlite3_bind_blob64(query, place, value->bytes, value->size, SQLITE_STATIC);
    }
}

sqlite3_stmt *sql_query(History *history, const char *sql, const SqlValue *values)
{
    sqlite3_stmt *query = history->error ? NULL : prepared(history, sql);
    for (int i = 0; query && values && values[i].type; i++) {
        check(history, bind(query, i + 1, &values[i]));
    }
    return query;
}

bool sql_next(History *history, sqlite3_stmt *query)
{
    const int code = history->error ? SQLITE_DONE : sqlite3_step(query);
    return check(history, code) && code == SQLITE_ROW;
}

bool sql_execute(History *history, const char *sql, const SqlValue *values)
{
    sql_next(history, sql_query(history, sql, values));
    return !history->error;
}

const char *sql_text(sqlite3_stmt *query, int column)
{
    const char *text = (const char *)sqlite3_column_text(query, column);
    return text ? text : "";
}

Span sql_blob(sqlite3_stmt *query, int column)
{
    const uint8_t *bytes = sqlite3_column_blob(query, column);
    return (Span){bytes, (size_t)sqlite3_column_bytes(query, column)};
}

static bool run_script(History *history, const char *sql)
{
    return !history->error &&
           check(history, sqlite3_exec(history->file->database, sql, NULL, NULL, NULL));
}

static int read_pragma(History *history, const char *sql)
{
    sqlite3_stmt *query = sql_query(history, sql, NULL);
    const int value = sql_next(history, query) ? sqlite3_column_int(query, 0) : 0;
    sqlite3_reset(query);
    return value;
}

static bool check_path(History *history, HistoryAccess access)
{
    struct stat status;
    if (stat(history->path, &status) != 0) {
        history->file->is_ours = errno == ENOENT && access == HISTORY_WRITE;
        return history->file->is_ours || history_fail(history, "%s", strerror(errno));
    }
    /* SQLite would take a file of one byte for an empty one, and write over it. */
    return (S_ISREG(status.st_mode) && (!status.st_size || status.st_size >= SMALLEST_PAGE)) ||
           refuse_non_database(history);
}

/* Even a reader asks for the right to write, to undo what a killed writer began; SQLite settles for
 * less where that is all there is. Changes wait in memory, so that readers wait for no more than
 * the commit. */
static bool begin(History *history, HistoryAccess access)
{
    sqlite3 **database = &history->file->database;
    const bool writes = access == HISTORY_WRITE;
    /* Some names, such as ":memory:" and "file:...", would otherwise mean no file of that name. */
    char *path = text_printf("%s%s", *history->path == '/' ? "" : "./", history->path);
    const int code = sqlite3_open_v2(
        path, database,
        SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (writes ? SQLITE_OPEN_CREATE : 0), NULL);
    free(path);
    if (code != SQLITE_OK) {
        history->file->is_ours = false;
        return history_fail(history, "cannot open it: %s",
                            strerror(sqlite3_system_errno(*database)));
    }
    sqlite3_busy_timeout(*database, PATIENCE_MINUTES * 60 * 1000);
    return run_script(history,
                      writes ? "PRAGMA foreign_keys = ON; PRAGMA cache_spill = OFF; BEGIN IMMEDIATE"
                             : "BEGIN");
}

static bool has_moved(sqlite3 *database)
{
    int moved = 0;
    sqlite3_file_control(database, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved;
}

static bool create_tables(History *history)
{
    char *script = text_printf("PRAGMA application_id = %d; PRAGMA user_version = %d; %s",
                               APPLICATION_ID, HISTORY_VERSION, SCHEMA);
    const bool created = run_script(history, script);
    free(script);
    return created;
}

/* SQLite takes the lost end of a last page for zeros. */
static bool has_whole_pages(History *history)
{
    const int page_size = read_pragma(history, "PRAGMA page_size");
    struct stat status;
    return page_size > 0 && stat(history->path, &status) == 0 && status.st_size % page_size == 0;
}

static bool check_format(History *history, HistoryAccess access)
{
    const int application = read_pragma(history, "PRAGMA application_id");
    const int version = read_pragma(history, "PRAGMA user_version");
    if (!application && !version && !read_pragma(history, "PRAGMA schema_version")) {
        return access == HISTORY_WRITE ? create_tables(history)
                                       : history_fail(history, "no run is recorded in it");
    }
    if (application != APPLICATION_ID) {
        return history_fail(history, "not a history, but another program's SQLite file");
    }
    if (version > HISTORY_VERSION) {
        return history_fail(history,
                            "its format version is %d, and this shaderstat reads up to %d: "
                            "use a newer shaderstat",
                            version, HISTORY_VERSION);
    }
    return (version == HISTORY_VERSION && has_whole_pages(history)) || history_damaged(history);
}

/* A writer that makes the file removes it again if it fails, and SQLite's locks do not protect
 * those that have it open by then. So until the file has contents, writers take turns by a lock on
 * its folder. Anything may hold that lock, so they do not wait for it long. */
static int lock_folder_of_new(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > 0) {
        return -1;
    }
    char *copy = allocated(strdup(path));
    const int folder = open(dirname(copy), O_RDONLY | O_CLOEXEC);
    free(copy);
    for (int waited = 0; folder >= 0 && waited < FOLDER_PATIENCE_MS &&
                         flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;) {
        waited += sqlite3_sleep(FOLDER_POLL_MS);
    }
    return folder;
}

bool file_open(History *history, HistoryAccess access)
{
    HistoryFile *file = history->file = allocated(calloc(1, sizeof *file));
    file->folder = access == HISTORY_WRITE ? lock_folder_of_new(history->path) : -1;
    return check_path(history, access) && begin(history, access) &&
           (!has_moved(file->database) ||
            history_fail(history, "it was moved or removed while in use; try again")) &&
           check_format(history, access);
}

/* Under the lock, since another writer may have found the file by now. */
static void remove_if_empty(sqlite3 *database)
{
    const char *path = sqlite3_db_filename(database, "main");
    struct stat status;
    if (sqlite3_exec(database, "PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE", NULL, NULL, NULL) ==
            SQLITE_OK &&
        !has_moved(database) && stat(path, &status) == 0 && status.st_size == 0) {
        unlink(path);
    }
}

void file_close(History *history)
{
    HistoryFile *file = history->file;
    for (size_t i = 0; i < file->statements.count; i++) {
        sqlite3_finalize(file->statements.items[i]);
    }
    if (file->is_ours) {
        sqlite3_exec(file->database, "ROLLBACK", NULL, NULL, NULL);
        remove_if_empty(file->database);
    }
    sqlite3_close(file->database);
    if (file->folder >= 0) {
        flock(file->folder, LOCK_UN); /* a child process may share the descriptor */
        close(file->folder);
    }
    packer_free(&file->packer);
    free((void *)file->statements.items);
    free((void *)file->statement_texts.items);
    free(file->numbers.items);
    free(file->packed_keys.items);
    free(file->keys.items);
    free(file);
}
