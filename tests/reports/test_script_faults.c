/* Each test is something that shader-db's report.py, as of March 2022, gets wrong. */
#include <stdio.h>

#include "tests/support/tables.h"

#define TRAILER "Thread 0 took 1.00 seconds\n"

static Finished compare_logs(const char *base, const char *head, const char *options)
{
    return compare_texts(base, head, sandbox_text("--format shader-db %s", options));
}

static void a_regression_can_fail_the_command(void **state)
{
    (void)state;
    static const char base[] = "a - FS shader: 100 inst\n" TRAILER;
    static const char head[] = "a - FS shader: 102 inst\n" TRAILER;
    const Finished broken = compare_logs(base, head, "--fail-on 'instructions>1%'");
    assert_int_equal(broken.status, 1);
    assert_contains(broken.err, "Gate broken");
    assert_contains(broken.out, "100 -> 102 (2.00%)");
    assert_int_equal(compare_logs(base, head, "--fail-on 'instructions>2%'").status, 0);
}

static void an_empty_log_is_an_error(void **state)
{
    (void)state;
    assert_error(compare_logs("a - FS shader: 1 inst\n" TRAILER, "", ""),
                 "head:1: the file is empty");
    assert_error(compare_logs(TRAILER, "a - FS shader: 1 inst\n" TRAILER, ""),
                 "base:1: the log has no statistics");
}

static void rows_whose_loop_count_changed_stay_in(void **state)
{
    (void)state;
    const char *report =
        compare_logs("a - FS shader: 20 inst, 1 loops\nb - FS shader: 30 inst, 2 loops\n",
                     "a - FS shader: 80 inst, 0 loops\nb - FS shader: 27 inst, 2 loops\n", "")
            .out;
    assert_contains(report, "total instructions in shared programs: 50 -> 107 (114.00%)\n");
    assert_contains(report, "instructions without the 1 program whose loop count changed: 30 -> 27 "
                            "(-10.00%)\n");
    assert_contains(report, "total loops in shared programs: 3 -> 2 (-33.33%)\n");
    assert_lacks(report, "loops without");
}

static void repeated_keys_are_matched_in_order(void **state)
{
    (void)state;
    const Finished finished = compare_logs(
        "a - FS shader: 10 inst\nb - FS shader: 1 inst\na - FS shader: 20 inst\n"
        "a - FS shader: 40 inst\n",
        "b - FS shader: 1 inst\na - FS shader: 11 inst\na - FS shader: 20 inst\n", "--all");
    assert_contains(finished.out, "total instructions in shared programs: 31 -> 32 (3.23%)\n");
    assert_contains(finished.out, "helped: 0\nHURT: 1\n");
    assert_contains(finished.out, "LOST:   a #3 FS\n");
    assert_contains(finished.err, "base: 2 rows with the shader and stage of an earlier one");
}

static void paths_that_differ_before_a_space_stay_apart(void **state)
{
    (void)state;
    const Finished finished =
        compare_logs("old game/1 - FS shader: 10 inst\nnew game/1 - FS shader: 20 inst\n",
                     "new game/1 - FS shader: 20 inst\nold game/1 - FS shader: 13 inst\n", "--all");
    assert_contains(finished.out, "total instructions in shared programs: 30 -> 33 (10.00%)\n");
    assert_contains(finished.out, "instructions HURT:   old game/1 FS: ");
    assert_contains(finished.out, "helped: 0\nHURT: 1\n");
}

static void two_word_names_are_metrics(void **state)
{
    (void)state;
    assert_contains(compare_logs("a - FS shader: 4 instrs, 64 code size\n",
                                 "a - FS shader: 4 instrs, 80 code size\n", "")
                        .out,
                    "total code_size in shared programs: 64 -> 80 (25.00%)\n");
}

static void a_rise_from_zero_is_no_zero_percent(void **state)
{
    (void)state;
    const char *report = compare_logs("a - FS shader: 0 nops\nb - FS shader: 100 nops\n",
                                      "a - FS shader: 50 nops\nb - FS shader: 99 nops\n", "")
                             .out;
    assert_contains(report, "HURT stats (abs)   min: 50 max: 50");
    assert_contains(report, "nops changed from 0, which no percentage shows, in 1 program\n");
    assert_lacks(report, "0.00%");
    assert_int_equal(run_shaderstat("compare base head --fail-on 'any:nops>1000%%'").status, 1);
}

static void floats_are_metrics(void **state)
{
    (void)state;
    assert_contains(
        compare_logs("a - FS shader: 1.250000 cycles\n", "a - FS shader: 1.500000 cycles\n", "")
            .out,
        "total cycles in shared programs: 1.25 -> 1.50 (20.00%)\n");
}

static void a_removed_metric_is_named(void **state)
{
    (void)state;
    const Finished finished =
        compare_logs("a - FS shader: 10 inst, 3 sends\n", "a - FS shader: 9 inst\n", "");
    assert_int_equal(finished.status, 0);
    assert_contains(finished.out, "total instructions in shared programs: 10 -> 9 (-10.00%)\n");
    assert_contains(finished.out, "Programs with a metric measured only before: 1\n");
    assert_contains(finished.err, "sends is measured only in base");
}

/* Head is in reverse order, and has one more instruction in every tenth shader. */
static void write_large_log(const char *path, int rows, bool is_head)
{
    FILE *stream = fopen(path, "w");
    assert_non_null(stream);
    for (int i = 0; i < rows; i++) {
        const int shader = is_head ? rows - 1 - i : i;
        fprintf(stream, "shaders/app%d/%d.shader_test - FS SIMD8 shader: %d inst, 0 loops\r\n",
                shader % 7, shader, shader % 100 + 1 + (is_head && shader % 10 == 0));
    }
    fputs(TRAILER, stream);
    assert_int_equal(fclose(stream), 0);
}

/* Many times the size of the block that is held in memory, and from a pipe. */
static void a_large_log_is_streamed(void **state)
{
    (void)state;
    write_large_log("base", 50000, false);
    write_large_log("head", 50000, true);
    const Finished finished =
        run_shell("cat head | \"$SHADERSTAT\" compare base /dev/stdin --format shader-db");
    assert_contains(finished.out, "in shared programs: 2525000 -> 2530000 (0.20%)\n");
    assert_contains(finished.out, "helped: 0\nHURT: 5000\n");
    assert_contains(finished.out, "LOST:   0\nGAINED: 0\n");
    assert_string_equal(finished.err, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_regression_can_fail_the_command),
        SANDBOX_TEST(an_empty_log_is_an_error),
        SANDBOX_TEST(rows_whose_loop_count_changed_stay_in),
        SANDBOX_TEST(repeated_keys_are_matched_in_order),
        SANDBOX_TEST(paths_that_differ_before_a_space_stay_apart),
        SANDBOX_TEST(two_word_names_are_metrics),
        SANDBOX_TEST(a_rise_from_zero_is_no_zero_percent),
        SANDBOX_TEST(floats_are_metrics),
        SANDBOX_TEST(a_removed_metric_is_named),
        SANDBOX_TEST(a_large_log_is_streamed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
