/* Trends of small histories, made without git. A commit's hash here is any word. */
#include <stdlib.h>
#include <unistd.h>

#include "reports/history/add.h"
#include "reports/import/import.h"
#include "reports/render/sparkline.h"
#include "reports/trend/make.h"
#include "tests/support/noise.h"
#include "tests/support/sandbox.h"

#define BYTES "shader,bytes\n"
#define TIMES "shader,time_ns\n"

static History history;
static Trend trend;
static TrendOptions options;
static const char *machine, *settings, *version;
static int64_t date;

static void start(void)
{
    options = (TrendOptions){.range = {NO_COMMIT, NO_COMMIT, SIZE_MAX}, .cause_limit = 3};
    machine = settings = version = "";
    noise_seed(3);
    unlink("history.db");
    assert_true(history_open(&history, "history.db", HISTORY_WRITE));
}

/* Without rows the commit is known, but not recorded. */
static void add(const char *hash, const char *parents, const char *rows)
{
    date++;
    assert_true(
        history_add_commit(&history, &(CommitFacts){hash, parents, rows ? "" : NULL, date, date}));
    if (!rows) {
        return;
    }
    Catalog catalog;
    Table table;
    write_file("run.csv", rows);
    catalog_init(&catalog);
    table_init(&table, &catalog, "run.csv");
    table.verbatim = true;
    assert_null(table_import(&table));
    const RunInfo own = table.info;
    table.info.machine = machine;
    table.info.settings = settings;
    table.info.tool_version = version;
    assert_true(history_add_run(&history, hash, &table));
    table.info = own;
    table_free(&table);
    catalog_free(&catalog);
}

/* Adds a commit to a line whose hashes are a letter and a number. */
static void add_numbered(char line, int number, const char *rows)
{
    add(sandbox_text("%c%d", line, number), number ? sandbox_text("%c%d", line, number - 1) : "",
        rows);
}

static const char *timed(double level)
{
    return sandbox_text(TIMES "a,%.0f\n", 1e6 * level * exp(0.02 * noise_normal()));
}

static void reopen(void)
{
    assert_true(history_save(&history));
    history_close(&history);
    assert_true(history_open(&history, "history.db", HISTORY_READ));
}

static void make(void)
{
    trend_free(&trend);
    assert_null(trend_make(&trend, &history, &options));
}

static void finish(void)
{
    trend_free(&trend);
    trend = (Trend){0};
    history_close(&history);
}

static const char *hash_at(size_t place)
{
    return place == NO_BASE ? "" : trend.commits.items[place].hash;
}

/* Each commit, with its base and the unrecorded commits between. */
static const char *order(void)
{
    const char *text = "";
    for (size_t i = 0; i < trend.commits.count; i++) {
        const TrendCommit commit = trend.commits.items[i];
        text = sandbox_text(
            "%s%s%s<%s%s ", text, commit.side ? "*" : "", commit.hash, hash_at(commit.base),
            commit.base == NO_BASE || !commit.unrecorded ? ""
            : commit.unrecorded == UNKNOWN_GAP           ? "+?"
                                                         : sandbox_text("+%zu", commit.unrecorded));
    }
    return text;
}

static const char *steps(void)
{
    const char *text = "";
    for (size_t i = 0; i < trend.steps.count; i++) {
        const Step step = trend.steps.items[i];
        const Series *series = &trend.series.items[step.series];
        text = sandbox_text("%s%s %s%s; ", text, hash_at(step.commit), step.verdict,
                            series->noisy ? "" : sandbox_text(" %g>%g", step.base, step.head));
    }
    return text;
}

static const char *marks(void)
{
    const char *text = "";
    for (size_t i = 0; i < trend.marks.count; i++) {
        const Mark mark = trend.marks.items[i];
        text = sandbox_text("%s%s %s: %s\n", text, hash_at(mark.commit), mark_name(mark.kind),
                            mark.text);
    }
    return text;
}

static const char *values(size_t series)
{
    const char *text = "";
    for (size_t i = 0; i < trend.commits.count; i++) {
        const Point point = trend.series.items[series].points[i];
        text = sandbox_text("%s%g/%g ", text, point.value, point.total);
    }
    return text;
}

static void branches_are_judged_apart(void **state)
{
    (void)state;
    start();
    add("root", "", BYTES "a,10\nb,10\n");
    add("side", "root", BYTES "a,15\nb,10\n");
    add("main", "root", BYTES "a,12\nb,10\n");
    add("stray", "root", BYTES "a,10\nb,10\n");
    add("merge", "main side", BYTES "a,17\nb,11\n");
    add("skip", "merge", NULL);
    add("topic", "skip", BYTES "a,17\nb,12\n");
    add("join", "merge topic", NULL);
    add("last", "join", BYTES "a,17\nb,12\n");
    reopen();
    make();
    assert_string_equal(
        order(), "root< *stray<root main<root *side<root merge<main topic<merge+1 last<topic+1 ");
    assert_string_equal(steps(),
                        "main hurt 20>22; side hurt 20>25; merge hurt 27>28; topic hurt 28>29; ");
    assert_string_equal(marks(), "merge merge: merges the steps of a side branch\n");
    assert_string_equal(values(0), "20/20 20/20 22/22 25/25 28/28 29/29 29/29 ");

    options.range.last = 2;
    make();
    assert_string_equal(order(), "topic< last<topic+1 ");
    options.range =
        (CommitRange){history_find(&history, "main"), history_find(&history, "merge"), SIZE_MAX};
    make();
    assert_string_equal(order(), "main< *side< merge<main ");
    finish();
}

static void a_merge_that_undoes_a_change_is_a_step(void **state)
{
    (void)state;
    start();
    add("root", "", BYTES "a,10\n");
    add("main", "root", BYTES "a,8\n");
    add("side", "root", BYTES "a,10\n");
    add("merge", "main side", BYTES "a,10\n");
    reopen();
    make();
    assert_string_equal(steps(), "main helped 10>8; merge hurt 8>10; ");
    finish();
}

static void pieces_of_shallow_clones_go_by_date(void **state)
{
    (void)state;
    start();
    add("z", "unknown", BYTES "a,1\n");
    add("y", "other", BYTES "a,2\n");
    add("x", "y", BYTES "a,2\n");
    reopen();
    make();
    assert_string_equal(order(), "z< y<z+? x<y ");
    assert_contains(trend.notes.items[0], "by date");
    finish();
}

static void series_follow_the_shaders_in_common(void **state)
{
    (void)state;
    start();
#define HEADER "shader,status,input_hash,bytes\n"
    add_numbered('c', 0, HEADER "a,ok,a1,100\n");
    add_numbered('c', 1, HEADER "a,ok,a1,100\nb,ok,b1,300\n");
    add_numbered('c', 2, HEADER "a,ok,a2,140\nb,ok,b1,300\n");
    add_numbered('c', 3, HEADER "a,ok,a2,140\nb,failed,b1,\n");
    add_numbered('c', 4, HEADER "a,crashed,a2,\nb,failed,b1,\n");
    add_numbered('c', 5, HEADER "a,ok,a2,140\n");
    add_numbered('c', 6, HEADER "z,ok,f1,900\n");
    reopen();
    make();
    assert_string_equal(values(0), "100/100 100/400 110/440 110/140 nan/nan 110/140 110/900 ");
    assert_string_equal(steps(), "c2 hurt 400>440; ");
    assert_int_equal(trend.steps.items[0].changed_inputs, 1);
    assert_string_equal(marks(), "c1 corpus: 1 shader added: b\n"
                                 "c3 newly_failing: 1 row newly failing: b\n"
                                 "c4 newly_failing: 1 row newly failing: a\n"
                                 "c5 corpus: 1 shader removed: b\n"
                                 "c5 fixed: 1 row fixed: a\n"
                                 "c6 corpus: 1 shader added: z\n"
                                 "c6 corpus: 1 shader removed: a\n");
    finish();
}

static void fractions_leave_no_trace_in_later_totals(void **state)
{
    (void)state;
    start();
    add_numbered('c', 0, "shader,cost\na,0.1\nb,0.2\nc,1234567.7\n");
    add_numbered('c', 1, "shader,cost\na,0.3\nb,0.7\nc,0.9\n");
    add_numbered('c', 2, "shader,cost\na,0\nb,0\n");
    add_numbered('c', 3, "shader,cost\na,0.2\nb,0\n");
    reopen();
    make();
    assert_string_equal(steps(), "c1 helped 1.23457e+06>1.9; c2 helped 1>0; c3 hurt 0>0.2; ");
    assert_true(trend.series.items[0].points[3].total == 0.2);
    finish();
}

static void a_series_passes_through_zero_to_scale(void **state)
{
    (void)state;
    start();
    add_numbered('c', 0, BYTES "a,10\n");
    add_numbered('c', 1, BYTES "a,10\nb,90\n");
    add_numbered('c', 2, BYTES "a,0\nb,0\n");
    add_numbered('c', 3, BYTES "a,10\nb,90\n");
    add_numbered('c', 4, BYTES "a,0\nb,0\n");
    add_numbered('c', 5, BYTES "a,0\nb,0\nc,50\n");
    add_numbered('c', 6, BYTES "a,0\nb,0\nc,20\n");
    reopen();
    make();
    assert_string_equal(values(0), "10/10 10/100 0/0 10/100 0/0 0/50 0/20 ");
    finish();
}

static void times_of_rows_that_are_not_ok_stay_out(void **state)
{
    (void)state;
    start();
#define STATUSES "shader,status,time_ns\n"
    add("root", "", STATUSES "a,ok,10\nb,ok,30\n");
    add("side", "root", STATUSES "a,ok,10\nb,timeout,900\n");
    add("tip", "side", STATUSES "a,ok,20\nb,timeout,800\n");
    add("one", "root", STATUSES "a,ok,10\nb,ok,30\n");
    add("two", "one", STATUSES "a,ok,10\nb,ok,40\n");
    add("three", "two", STATUSES "a,failed,1\nb,ok,40\n");
    reopen();
    make();
    assert_string_equal(values(0), "40/40 40/10 80/20 40/40 50/50 50/40 ");
    finish();
}

static void lost_rows_are_no_improvement(void **state)
{
    (void)state;
    start();
#define MODEL "shader,target,variant,status,instructions\n"
    settings = "cse=global bake=all";
    version = "1";
    add_numbered('c', 0, MODEL "a,model,simd8,ok,10\na,model,simd16,ok,20\nb,model,simd8,ok,5\n");
    add_numbered('c', 1, MODEL "a,model,simd8,ok,10\nb,model,simd8,ok,5\n");
    add_numbered('c', 2, MODEL "a,model,simd8,ok,10\nb,,,invalid,\n");
    settings = "cse=off bake=all";
    version = "2";
    add_numbered('c', 3, MODEL "a,model,simd8,ok,10\na,model,simd16,ok,20\nb,model,simd8,ok,5\n");
    reopen();
    make();
    assert_string_equal(values(0), "35/35 35/15 35/10 35/35 ");
    assert_string_equal(steps(), "");
    assert_string_equal(
        marks(), "c1 widths_lost: 1 SIMD width lost: a (model simd16)\n"
                 "c2 newly_failing: 1 row newly failing: b (model simd8)\n"
                 "c3 fixed: 1 row fixed: b (model simd8)\n"
                 "c3 widths_gained: 1 SIMD width gained: a (model simd16)\n"
                 "c3 settings: settings differ: cse=global -> cse=off\n"
                 "c3 tool_version: the tool version differs, and so may its counts: 1 -> 2\n");
    finish();
}

static void percentages_are_pooled(void **state)
{
    (void)state;
    start();
#define SSA "shader,registers,ssa_registers,ssa_percent\n"
    add_numbered('c', 0, SSA "a,10,10,100\nb,90,0,0\n");
    add_numbered('c', 1, SSA "a,10,10,100\nb,90,45,50\n");
    add_numbered('c', 2, SSA "a,10,10,100\nb,90,45,50\nc,100,100,100\n");
    reopen();
    make();
    assert_string_equal(values(2), "10/10 55/55 55/77.5 ");
    assert_string_equal(steps(), "c1 helped 10>55; c1 helped 10>55; ");
    finish();
}

static void a_time_in_another_unit_is_noisy_too(void **state)
{
    (void)state;
    start();
    for (int i = 0; i < 24; i++) {
        const double slowed = (i < 14 ? 2 : 3) * exp(0.02 * noise_normal());
        add_numbered(
            'c', i,
            sandbox_text(
                "shader,status,Time (ms),spill_s\na,ok,%.4f,%d\nb,ok,%.4f,1\nc,failed,90,\n",
                exp(0.02 * noise_normal()), i < 5 ? 100 : 101, slowed));
    }
    reopen();
    make();
    assert_string_equal(steps(), "c5 hurt 101>102; c14 hurt; ");
    const Step step = trend.steps.items[1];
    assert_int_equal(lround(10 * step.base), 30);
    assert_int_equal(lround(10 * step.head), 40);
    assert_int_equal(step.shaders.total, 1);
    assert_string_equal(trend.causes.items[step.shaders.first].name, "b");
    finish();
}

static void a_new_machine_is_not_blamed_on_the_commit(void **state)
{
    (void)state;
    start();
    for (int i = 0; i < 24; i++) {
        machine = i < 10 ? "old" : "new";
        add_numbered('c', i, timed((i < 10 ? 2 : 1) * (i < 18 ? 1 : 1.3)));
    }
    reopen();
    make();
    assert_string_equal(steps(), "c18 hurt; ");
    assert_string_equal(marks(),
                        "c10 machine: the machine differs, and so will times: old -> new\n");
    options.same_machine = true;
    make();
    assert_string_equal(steps(), "c10 helped; c18 hurt; ");
    finish();
}

static void machines_that_take_turns_show_one_step(void **state)
{
    (void)state;
    start();
    for (int i = 0; i < 24; i++) {
        machine = i % 2 ? "slow" : "fast";
        add_numbered('c', i, timed((i % 2 ? 2 : 1) * (i < 12 ? 1 : 1.3)));
    }
    reopen();
    make();
    assert_string_equal(steps(), "c12 hurt; ");
    assert_string_equal(hash_at(trend.steps.items[0].since), "c10");
    finish();
}

static void a_slow_branch_is_blamed_and_not_its_merge(void **state)
{
    (void)state;
    start();
    for (int i = 0; i < 12; i++) {
        add_numbered('c', i, timed(1));
    }
    add("s1", "c7", timed(1));
    for (int i = 2; i < 6; i++) {
        add_numbered('s', i, timed(1.4));
    }
    add("c12", "c11 s5", timed(1.4));
    for (int i = 13; i < 17; i++) {
        add_numbered('c', i, timed(1.4));
    }
    reopen();
    make();
    assert_string_equal(steps(), "s2 hurt; ");
    assert_contains(marks(), "c12 merge");
    finish();
}

static void an_outlier_where_shaders_are_added_leaves_no_step(void **state)
{
    (void)state;
    start();
    for (int i = 0; i < 20; i++) {
        const char *added = i < 10 ? "" : "b,9000000\n";
        add_numbered('c', i, sandbox_text("%s%s", timed(i == 10 ? 1.15 : 1), added));
    }
    reopen();
    make();
    assert_string_equal(steps(), "");
    finish();
}

static void a_folded_sparkline_keeps_a_brief_step(void **state)
{
    (void)state;
    start();
    for (int i = 0; i < 3 * SPARKLINE_WIDTH; i++) {
        add_numbered('c', i, i == 7 ? BYTES "a,9\n" : BYTES "a,5\n");
    }
    reopen();
    make();
    Sparkline *line = sparklines_of(&trend);
    assert_int_equal(strlen(line->blocks), SPARKLINE_WIDTH * strlen("█"));
    assert_true(starts_with(line->blocks, "▁▁█▁▁"));
    assert_string_equal(line->steps, "  ^");
    free(line);
    finish();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(branches_are_judged_apart),
        SANDBOX_TEST(a_merge_that_undoes_a_change_is_a_step),
        SANDBOX_TEST(pieces_of_shallow_clones_go_by_date),
        SANDBOX_TEST(series_follow_the_shaders_in_common),
        SANDBOX_TEST(fractions_leave_no_trace_in_later_totals),
        SANDBOX_TEST(a_series_passes_through_zero_to_scale),
        SANDBOX_TEST(times_of_rows_that_are_not_ok_stay_out),
        SANDBOX_TEST(lost_rows_are_no_improvement),
        SANDBOX_TEST(percentages_are_pooled),
        SANDBOX_TEST(a_time_in_another_unit_is_noisy_too),
        SANDBOX_TEST(a_new_machine_is_not_blamed_on_the_commit),
        SANDBOX_TEST(machines_that_take_turns_show_one_step),
        SANDBOX_TEST(a_slow_branch_is_blamed_and_not_its_merge),
        SANDBOX_TEST(an_outlier_where_shaders_are_added_leaves_no_step),
        SANDBOX_TEST(a_folded_sparkline_keeps_a_brief_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
