/* `run --repeat`. No test here depends on how long anything takes. */
#include "tests/support/shader_files.h"

#include <stdio.h>
#include <stdlib.h>

#include "analyzer/runner/passes.h"

#define MODULE "\x03\x02\x23\x07"

static char letter;

/* Adds the shader's letter to a log, whose length tells the passes apart. */
static bool log_load(void *context, const void *bytes, size_t size, size_t *entry_count,
                     Verdict *verdict)
{
    (void)context;
    (void)verdict;
    *entry_count = 0;
    letter = ((const char *)bytes)[size - 1];
    FILE *log = fopen("log", "a");
    fputc(letter, log);
    return fclose(log) == 0;
}

/* Shader u gets another count in each pass, and f fails in the second. */
static void count_log(void *context, size_t entry, size_t target, Result *result)
{
    (void)context;
    (void)entry;
    (void)target;
    size_t loads = 0;
    read_file("log", &loads);
    result->row.measured[METRIC_BYTES] = true;
    result->row.values[METRIC_BYTES] = letter == 'u' ? (int64_t)loads : 0;
    result->row.status = letter == 'f' && loads == 2 ? STATUS_FAILED : STATUS_OK;
}

static const Engine ENGINE = {.targets = &(const EngineTarget){"t", ""},
                              .target_count = 1,
                              .load = log_load,
                              .measure = count_log};

/* Prints each sample as a #. */
static bool print_row(void *stream, size_t shader, Result *result)
{
    (void)shader;
    const Row *row = &result->row;
    fprintf(stream, "%s %d ", row->shader, (int)row->values[METRIC_BYTES]);
    long long least = INT64_MAX;
    for (char *at = (char *)row->time_samples; *at;) {
        if (*at == '|') {
            fputc(*at++, stream);
            continue;
        }
        const long long sample = strtoll(at, &at, 10);
        least = sample < least ? sample : least;
        fputc('#', stream);
    }
    fputc('\n', stream);
    return !row->measured[METRIC_TIME_NS] || row->values[METRIC_TIME_NS] == least;
}

/* A shader for each letter, of which r is refused. Returns the rows, and then the messages. */
static char *run_three_passes(const char *letters)
{
    static const Verdict refusal = {STATUS_INVALID, "refused"};
    write_file("log", "");
    FILE *stream = fopen("rows", "w");
    Passes *passes =
        passes_start((Engines){&ENGINE, 1}, &(RunnerOptions){.jobs = 1, .timeout = 3600}, 3);
    for (const char *at = letters; *at; at++) {
        const ShaderFile file = {sandbox_text("%c", *at), sandbox_text(MODULE "...%c", *at), 8,
                                 *at == 'r' ? &refusal : NULL};
        assert_true(passes_add(passes, &file, 0));
    }
    RunnerTotals totals;
    assert_true(passes_finish(passes, &totals));
    assert_int_equal(totals.shaders, strlen(letters));
    capture_errors();
    const bool replayed = passes_replay(passes, print_row, stream);
    fputs(captured_errors(), stream);
    fclose(stream);
    passes_free(passes);
    assert_true(replayed);
    return read_file("rows", NULL);
}

static void each_pass_takes_every_shader_once(void **state)
{
    (void)state;
    assert_string_equal(run_three_passes("bra"), "a 0 #|#|#\nb 0 #|#|#\nr 0 \n");
    assert_string_equal(read_file("log", NULL), "bababa");
}

static void an_unstable_compiler_is_reported(void **state)
{
    (void)state;
    const char *rows = run_three_passes("au");
    assert_contains(rows, "u 2 #|#|#\n");
    assert_contains(rows, "differ between passes in 1 row, such as u for t");
    rows = run_three_passes("f");
    assert_contains(rows, "f 0 #||#\n");
    assert_contains(rows, "unstable");
}

static void samples_reach_compare_from_either_format(void **state)
{
    (void)state;
    write_file("corpus/a.spvasm", shader_text(0, ""));
    assert_shell("tar c corpus | \"$SHADERSTAT\" run /dev/stdin --target wgsl --repeat 3 -o a.csv");
    assert_shell(
        "tar c corpus | \"$SHADERSTAT\" run /dev/stdin --target wgsl --repeat 4 -o b.json");
    const Finished finished = run_shaderstat("compare a.csv b.json --format json");
    assert_contains(finished.out, "\"time_rounds\":3,");
    assert_lacks(finished.out, "time_samples_ns");
    assert_string_equal(finished.err, "");
    assert_lacks(run_shaderstat("run corpus --repeat 1").out, "time_samples_ns");
    assert_contains(run_shaderstat("run corpus --repeat 0").err, "from 1 to 1000, not '0'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_pass_takes_every_shader_once),
        SANDBOX_TEST(an_unstable_compiler_is_reported),
        SANDBOX_TEST(samples_reach_compare_from_either_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
