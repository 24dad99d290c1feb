/* The wording of Mesa's commit messages. Intervals were worked out from tables of Student's t. */
#include "tests/support/sandbox.h"

#define COMPARE "compare base head --format shader-db"

/* Compares two logs with one metric, given as "BASE:HEAD" for each shader. */
static char *report_on(const char *metric, const char *moves)
{
    assert_shell("i=0; rm -f base head; for move in %s; do i=$((i + 1));"
                 " echo \"s$i - FS shader: ${move%%:*} %s\" >>base;"
                 " echo \"s$i - FS shader: ${move#*:} %s\" >>head; done",
                 moves, metric, metric);
    const Finished finished = run_shaderstat(COMPARE);
    assert_int_equal(finished.status, 0);
    return finished.out;
}

static void a_whole_report(void **state)
{
    (void)state;
    write_file("base", "a - FS SIMD8 shader: 100 inst, 0 loops, 4:4 spills:fills\n"
                       "a - FS SIMD16 shader: 200 inst, 0 loops, 0:0 spills:fills\n"
                       "a - FS SIMD32 shader: 400 inst, 0 loops, 0:0 spills:fills\n"
                       "Thread 0 took 1.25 seconds\n"
                       "b - VS SIMD8 shader: 50 inst, 0 loops, 4:4 spills:fills\n"
                       "c - VS SIMD8 shader: 40 inst, 0 loops, 4:4 spills:fills\n"
                       "d - VS SIMD8 shader: 10 inst, 0 loops, 4:4 spills:fills\n"
                       "Thread 1 took 1.25 seconds\n");
    write_file("head", "a - FS SIMD8 shader: 90 inst, 0 loops, 2:4 spills:fills\n"
                       "a - FS SIMD16 shader: 188 inst, 0 loops, 0:0 spills:fills\n"
                       "b - VS SIMD8 shader: 41 inst, 0 loops, 2:4 spills:fills\n"
                       "c - VS SIMD8 shader: 29 inst, 0 loops, 2:4 spills:fills\n"
                       "d - VS SIMD8 shader: 10 inst, 0 loops, 2:4 spills:fills\n"
                       "Thread 0 took 2.75 seconds\n");
    static const char summary[] =
        "total instructions in shared programs: 400 -> 358 (-10.50%)\n"
        "instructions in affected programs: 390 -> 348 (-10.77%)\n"
        "helped: 4\nHURT: 0\n"
        "helped stats (abs) min: 9 max: 12 x\u0304: 10.50 x\u0303: 10\n"
        "helped stats (rel) min: 6.00% max: 27.50% x\u0304: 15.38% x\u0303: 14.00%\n"
        "95% mean confidence interval for instructions value: -12.55 -8.45\n"
        "95% mean confidence interval for instructions %-change: -30.49% -0.26%\n"
        "Instructions are helped.\n\n"
        "total loops in shared programs: 0 -> 0\n"
        "loops in affected programs: 0 -> 0\nhelped: 0\nHURT: 0\n\n"
        "total spills in shared programs: 16 -> 8 (-50.00%)\n"
        "spills in affected programs: 16 -> 8 (-50.00%)\nhelped: 4\nHURT: 0\n\n"
        "total fills in shared programs: 16 -> 16 (0.00%)\n"
        "fills in affected programs: 0 -> 0\nhelped: 0\nHURT: 0\n\n"
        "LOST:   1\nGAINED: 0\n\n"
        "Total CPU time (seconds): 2.50 -> 2.75 (10.00%)\n";
    const Finished brief = run_shaderstat(COMPARE);
    assert_string_equal(brief.out, summary);
    assert_contains(brief.err, "simd32");

    const char *full = run_shaderstat(COMPARE " --all").out;
    assert_contains(full, sandbox_text("instructions helped:   %-50s200 -> 188 (-6.00%%)\n"
                                       "instructions helped:   %-50s100 -> 90 (-10.00%%)\n",
                                       "a FS SIMD16:", "a FS SIMD8:"));
    assert_contains(full, sandbox_text("\nLOST:   a FS SIMD32\n\n%s", summary));
}

static void each_verdict(void **state)
{
    (void)state;
    static const struct {
        const char *metric, *moves, *expected;
    } cases[] = {
        {"inst", "10:11 10:11 10:11 10:11", "10.00% 10.00%\nInstructions are HURT.\n"},
        {"waves", "10:11 10:11 10:11 10:11", "\nWaves are helped.\n"},
        {"threads", "4:2 4:2 4:2 4:2", "\nThreads are HURT.\n"},
        {"inst", "10:11 10:9 10:12 10:8",
         "\nInconclusive result (value mean confidence interval includes 0).\n"},
        {"inst", "1:11 900:910 900:910 900:910",
         "\nInconclusive result (%-change mean confidence interval includes 0).\n"},
        {"inst",
         "1:2 1:2 1:2 1:2 1:2 1:2 1:2 1:2 9000:8900 9000:8900 9000:8900 9000:8900 9000:8900 "
         "9000:8900",
         "interval and %-change mean confidence interval disagree).\n"},
        {"inst", "0:5 0:5 0:5 0:5", "value: 5.00 5.00\nInstructions are HURT.\n"},
        /* Too few rows for statistics, for intervals, and too small a change for two decimals. */
        {"inst", "10:11 10:11", "HURT: 2\n\n"},
        {"inst", "10:11 10:11 10:11", "x\u0303: 10.00%\n\n"},
        {"inst", "90000:89999", "programs: 90000 -> 89999 (<.01%)\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(report_on(cases[i].metric, cases[i].moves), cases[i].expected);
    }
}

static void run_files_have_a_section_for_each_target(void **state)
{
    (void)state;
    write_file("base", "shader,target,variant,status,time_ns,bytes,sends\n"
                       "a\x1b,wgsl,,ok,1000000000,100,\nb,wgsl,,ok,1,1,\n"
                       "a,model,simd8,ok,1000000000,,4\na,model,simd16,ok,,,4\n");
    write_file("head", "shader,target,variant,status,time_ns,bytes,sends\n"
                       "a\x1b,wgsl,,ok,2000000000,150,\nb,wgsl,,crashed,,,\n"
                       "a,model,simd8,ok,1000000000,,3\na,model,simd16,ok,,,3\n");
    const char *report = run_shaderstat(COMPARE " --all").out;
    assert_contains(report, "bytes HURT:   a\\x1b wgsl: ");
    assert_contains(report, "\nmodel:\ntotal sends in shared programs: 8 -> 6 (-25.00%)\n");
    assert_contains(report, "\nwgsl:\ntotal bytes in shared programs: 100 -> 150 (50.00%)\n");
    assert_contains(report, "\nLOST:   1\nGAINED: 0\nLOST because they now fail: 1\n");
    assert_contains(report, "\nTotal CPU time (seconds): 2 -> 3 (50.00%)\n");
    assert_lacks(report, "time_ns");
    assert_contains(run_shaderstat(COMPARE " --metric time_ns").out, "time may be noise");

    assert_error(run_shaderstat("summary base --format shader-db"), "for comparisons only");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_whole_report),
        SANDBOX_TEST(each_verdict),
        SANDBOX_TEST(run_files_have_a_section_for_each_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
