/* The history's file: what it keeps, and what becomes of it when a writer is killed or fails. */
#include <errno.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "reports/history/add.h"
#include "reports/history/restore.h"
#include "reports/history/rows.h"
#include "reports/import/import.h"
#include "tests/support/sandbox.h"

#define PATH "history.db"

/* Asserts nothing, since child processes call it. */
static bool record(const char *hash, const char *run)
{
    Catalog catalog;
    Table table;
    catalog_init(&catalog);
    table_init(&table, &catalog, run);
    table.verbatim = true;
    char *error = table_import(&table);
    History history;
    const bool recorded = history_open(&history, PATH, HISTORY_WRITE) && !error &&
                          history_add_commit(&history, &(CommitFacts){hash, "", hash, 1, 1}) &&
                          history_add_run(&history, hash, &table) && history_save(&history);
    history_close(&history);
    free(error);
    table_free(&table);
    catalog_free(&catalog);
    return recorded;
}

static void record_text_as(const char *hash, const char *text)
{
    write_file("run.csv", text);
    assert_true(record(hash, "run.csv"));
}

/* Each run as "HASH=TOTAL ", the total being that of all its figures; or else the error. */
static char *contents(void)
{
    History history;
    char *text = sandbox_text("%s", "");
    history_open(&history, PATH, HISTORY_READ);
    for (size_t i = 0; i < history.runs.count; i++) {
        Catalog catalog;
        Table table;
        catalog_init(&catalog);
        table_init(&table, &catalog, PATH);
        history_restore(&history, &history.runs.items[i], &table);
        double total = 0;
        for (size_t column = 0; column < table.columns.count; column++) {
            for (uint32_t row = 0; row < table.rows.count; row++) {
                total += column_value(&table.columns.items[column], row);
            }
        }
        text = sandbox_text("%s%s=%.0f ", text,
                            history.commits.items[history.runs.items[i].commit].hash, total);
        table_free(&table);
        catalog_free(&catalog);
    }
    text = history.error ? sandbox_text("%s", history.error) : text;
    history_close(&history);
    return text;
}

static void change_with_sql(const char *sql)
{
    sqlite3 *database = NULL;
    assert_int_equal(sqlite3_open(PATH, &database), SQLITE_OK);
    assert_int_equal(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(database);
}

static void equal_rows_are_stored_once_whatever_their_order_and_times(void **state)
{
    (void)state;
    record_text_as("a", "shader,bytes,loops,time_ns\nx,1,2,100\ny,3,4,200\n");
    record_text_as("b", "shader,bytes,loops,time_ns\nx,9,2,101\ny,3,4,201\nz,5,6,\n");
    record_text_as("c", "time_ns,loops,bytes,shader\n2.5,4,3,y\n-7,2,1,x\n");
    History history;
    DistinctRows rows;
    assert_true(history_open(&history, PATH, HISTORY_READ));
    assert_true(history_read_rows(&history, &rows));
    assert_int_equal(rows.key_count, 3);
    assert_int_equal(rows.rows.count, 4);
    const uint32_t wanted[3][3] = {{0, 2, NO_ROW}, {1, 2, 3}, {0, 2, NO_ROW}};
    for (size_t i = 0; i < 3; i++) {
        uint32_t row_of_key[3];
        assert_true(history_read_run(&history, &rows, &history.runs.items[i], row_of_key));
        assert_memory_equal(row_of_key, wanted[i], sizeof row_of_key);
    }
    uint32_t *slots = calloc(rows.name_count, sizeof *slots);
    slots[interner_find(&history.catalog.names, "bytes", strlen("bytes"))] = 1;
    double figures[2] = {0};
    distinct_row_figures(&rows, 1, slots, figures);
    free(slots);
    assert_true(figures[1] == 9);
    double times[3];
    assert_true(history_read_noisy(&history, &history.runs.items[2], "time_ns", times));
    assert_true(times[0] == -7 && times[1] == 2.5 && isnan(times[2]));
    assert_true(history_read_noisy(&history, &history.runs.items[1], "time_ns", times));
    assert_true(times[0] == 101 && times[1] == 201 && isnan(times[2]));
    distinct_rows_free(&rows);
    history_close(&history);
}

static int writes_left;
static bool dies_at_last_write;

static ssize_t write_until_stopped(int descriptor, const void *bytes, size_t size, off_t offset)
{
    if (writes_left-- > 0) {
        return pwrite(descriptor, bytes, size, offset);
    }
    if (dies_at_last_write) {
        raise(SIGKILL);
    }
    errno = ENOSPC;
    return -1;
}

/* Whether a writer that is allowed so many writes gets to its end. */
static bool record_within(int writes, bool dies, const char *hash, const char *run)
{
    const pid_t child = fork();
    if (child == 0) {
        writes_left = writes;
        dies_at_last_write = dies;
        sqlite3_vfs *system = sqlite3_vfs_find(NULL);
        system->xSetSystemCall(system, "pwrite", (sqlite3_syscall_ptr)write_until_stopped);
        system->xSetSystemCall(system, "pwrite64", (sqlite3_syscall_ptr)write_until_stopped);
        _exit(!record(hash, run));
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(status == 0 || (dies ? WTERMSIG(status) == SIGKILL : WEXITSTATUS(status) == 1));
    return status == 0;
}

static void write_two_runs(void)
{
    write_file("old.csv", "shader,bytes,time_ns\nx,1,10\ny,2,20\n");
    write_file("new.csv", "shader,bytes,time_ns\nx,100,1000\nz,200,2000\n");
}

static void a_writer_that_is_killed_at_any_write_loses_nothing(void **state)
{
    (void)state;
    write_two_runs();
    int writes = 0;
    for (; !record_within(writes, true, "a", "old.csv"); writes++) {
        assert_contains(contents(), "no run is recorded");
    }
    assert_true(writes > 5);
    for (writes = 0; !record_within(writes, true, "a", "new.csv"); writes++) {
        assert_string_equal(contents(), "a=33 ");
    }
    assert_true(writes > 5);
    assert_string_equal(contents(), "a=3300 ");
    assert_false(file_exists(PATH "-journal"));
}

static void a_full_disk_leaves_no_empty_history_and_harms_none(void **state)
{
    (void)state;
    write_two_runs();
    int writes = 0;
    for (; !record_within(writes, false, "a", "old.csv"); writes++) {
        assert_false(file_exists(PATH));
        assert_false(file_exists(PATH "-journal"));
    }
    assert_true(writes > 5);
    for (writes = 0; !record_within(writes, false, "b", "new.csv"); writes++) {
        assert_string_equal(contents(), "a=33 ");
    }
    assert_string_equal(contents(), "a=33 b=3300 ");
}

/* The first to come makes the file and fails, so it removes it from under those that wait. */
static void writers_that_wait_for_a_failing_one_all_get_in(void **state)
{
    (void)state;
    enum { WRITERS = 6 };
    write_two_runs();
    pid_t children[WRITERS];
    for (int round = 0; round < 5; round++) {
        unlink(PATH);
        for (int i = 0; i < WRITERS; i++) {
            children[i] = fork();
            if (children[i] == 0) {
                const char hash[] = {(char)('a' + i), '\0'};
                _exit(i == 0 ? record(hash, "missing.csv") : !record(hash, "old.csv"));
            }
        }
        for (int i = 0; i < WRITERS; i++) {
            int status = 0;
            assert_int_equal(waitpid(children[i], &status, 0), children[i]);
            assert_int_equal(status, 0);
        }
        assert_int_equal(strlen(contents()), (WRITERS - 1) * strlen("b=33 "));
    }
}

static void check_refused(const char *cause)
{
    assert_shell("cp " PATH " before");
    assert_contains(contents(), cause);
    assert_false(record("b", "new.csv"));
    assert_shell("cmp " PATH " before && rm before " PATH " && test \"$(echo " PATH "*)\" = '" PATH
                 "*'");
}

static void other_files_are_refused_and_left_as_they_were(void **state)
{
    (void)state;
    write_two_runs();
    assert_contains(contents(), "No such file");
    assert_false(file_exists(PATH));
    write_file(PATH, "\n");
    check_refused("not a history");
    write_file(PATH, sandbox_text("shader,bytes\n%5000s,1\n", "x"));
    check_refused("not a history");
    change_with_sql("PRAGMA journal_mode = WAL; CREATE TABLE runs (id)");
    check_refused("another program's");
    assert_true(record("a", "old.csv"));
    change_with_sql("PRAGMA user_version = 2");
    check_refused("format version is 2");
}

static void damage_is_an_error(void **state)
{
    (void)state;
    static const char *const damages[] = {
        "DELETE FROM versions WHERE key = 1",
        "DELETE FROM names WHERE id = 2",
        "DELETE FROM keys WHERE id = 1",
        "DELETE FROM commits",
        "DELETE FROM lists",
        "UPDATE keys SET shader = 99",
        "UPDATE runs SET row_count = 1",
        "UPDATE runs SET row_count = -1",
        "UPDATE runs SET columns = 'time_ns'",
        "UPDATE runs SET versions = keys",
        "UPDATE runs SET keys = x''",
        "UPDATE lists SET list = substr(list, 1, length(list) - 1)",
        "UPDATE versions SET cells = x''",
        "UPDATE versions SET cells = x'01' || substr(cells, 2)",
        "UPDATE versions SET cells = substr(cells, 1, length(cells) - 1)",
    };
    write_two_runs();
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        unlink(PATH);
        assert_true(record("a", "old.csv"));
        change_with_sql(damages[i]);
        assert_contains(sandbox_text("%s: %s", damages[i], contents()), "is damaged");
    }
}

static void a_history_that_lacks_its_last_byte_is_damaged(void **state)
{
    (void)state;
    write_two_runs();
    assert_true(record("a", "old.csv"));
    assert_shell("truncate -s -1 " PATH);
    check_refused("is damaged");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(equal_rows_are_stored_once_whatever_their_order_and_times),
        SANDBOX_TEST(a_writer_that_is_killed_at_any_write_loses_nothing),
        SANDBOX_TEST(a_full_disk_leaves_no_empty_history_and_harms_none),
        SANDBOX_TEST(writers_that_wait_for_a_failing_one_all_get_in),
        SANDBOX_TEST(other_files_are_refused_and_left_as_they_were),
        SANDBOX_TEST(damage_is_an_error),
        SANDBOX_TEST(a_history_that_lacks_its_last_byte_is_damaged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
