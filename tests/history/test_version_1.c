/* A history of format version 1, which every later release must read and add to. The file is never
 * made again: a new version gets a file of its own. */
#include "reports/history/rows.h"
#include "tests/support/git.h"

#define FIRST "845961f5a012f0a39aba7846a334288980216d77"
#define BETWEEN "a28a8bec0f51951e5231be8d91c64743d596e163"
#define LAST "99ad3ae7572232cc69b7a74ee5dc0ebbd0b44b0a"

static void copy_history(void)
{
    assert_shell("cp '%s' old.db", repository_path("tests/reports/data/history-v1.db"));
}

static void its_commits_and_rounds_are_known(void **state)
{
    (void)state;
    copy_history();
    History history;
    assert_true(history_open(&history, "old.db", HISTORY_READ));
    assert_int_equal(history.runs.count, 2);
    assert_non_null(history_run_of(&history, LAST));
    const KnownCommit *last = &history.commits.items[history_find(&history, LAST)];
    assert_string_equal(last->subject, "Spill <less>");
    assert_int_equal(last->author_date, 1700000240);
    assert_int_equal(last->commit_date, 1700000300);
    const KnownCommit *between = &history.commits.items[last->parents.items[0]];
    assert_string_equal(between->hash, BETWEEN);
    assert_int_equal(between->run, NO_RUN);
    assert_string_equal(history.commits.items[between->parents.items[0]].hash, FIRST);

    const RecordedRun *first = history_run_of(&history, FIRST);
    DistinctRows rows;
    assert_true(history_read_rows(&history, &rows));
    assert_int_equal(rows.key_count, 7);
    assert_int_equal(rows.rows.count, 8);
    assert_int_equal(first->round_count, 3);
    distinct_rows_free(&rows);
    history_close(&history);
}

static void check_runs(const char *path)
{
    const char *first = run_shaderstat("recall " FIRST " --history %s", path).out;
    assert_contains(first, "\nlit/a.spv,lit,main,fragment,wgsl,,ok,,0123456789abcdef,0xAB,"
                           "lit/a.wgsl,70000,300,");
    assert_contains(first, ",gain,peak_rss_kb,time_samples_ns,");
    assert_contains(first, ",-1.5,,70000|71000|72000,");
    assert_contains(first, "\nlit/b.spv,lit,,,model,simd8,ok,,,,,9,");
    assert_contains(first, ",4,,,2.5,9||11,");
    assert_contains(first, "\nc.spv,.,,,wgsl,,unsupported,ray query,");
    assert_contains(first, "\"\"settings\"\":\"\"bake=needed\"\"");
    assert_contains(first, "\"\"date\"\":\"\"2023-11-14T22:15:00Z\"\"");
    const char *last = run_shaderstat("recall " LAST " --history %s", path).out;
    assert_contains(last, "\nd.spv,.,,,wgsl,,invalid,");
    assert_contains(last, "\ne.spv,.,,,wgsl,,failed,");
    assert_contains(last, "\nf.spv,.,,,wgsl,,crashed,");
    assert_contains(last, "\ng.spv,.,,,wgsl,,timeout,");
    assert_contains(run_shaderstat("compare 8459 99AD --history %s --format csv", path).out,
                    "\n,model,simd8,spills,1,4,1,-75,");
}

static void its_rows_are_known_also_after_more_is_recorded(void **state)
{
    (void)state;
    copy_history();
    check_runs("old.db");
    git_start();
    git_commit("New");
    write_file("../run.csv", "shader,target,variant,spills\nlit/b.spv,model,simd8,2\n");
    assert_int_equal(run_shaderstat("record ../run.csv --history ../old.db").status, 0);
    check_runs("../old.db");
    assert_contains(run_shaderstat("compare 99ad HEAD --history ../old.db --format csv").out,
                    "\n,model,simd8,spills,1,1,2,100,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(its_commits_and_rounds_are_known),
        SANDBOX_TEST(its_rows_are_known_also_after_more_is_recorded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
