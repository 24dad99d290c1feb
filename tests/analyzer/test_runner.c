/* The engine here follows a script: after the magic number, one letter for loading, and then one
 * for each entry point and target. */
#include "tests/support/sandbox.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "analyzer/runner/runner.h"
#include "reports/run_writer.h"

#define MAGIC "\x03\x02\x23\x07"
#define NO_TIMEOUT 3600.0

enum { CRASH = 'c', EXIT = 'x', HANG = 'h', REFUSE = 'r', TARGETS = 2 };

static const char *script;
static size_t script_size;
/* If open, a worker writes a byte here before it hangs. */
static int hang_notice = -1;

static void act(char letter)
{
    if (letter == CRASH) {
        raise(SIGKILL);
    }
    if (letter == EXIT) {
        _exit(7);
    }
    if (letter == HANG && (hang_notice < 0 || write(hang_notice, "", 1) == 1)) {
        pause();
    }
}

static bool load(void *context, const void *bytes, size_t size, size_t *entry_count,
                 Verdict *verdict)
{
    (void)context;
    script = (const char *)bytes + strlen(MAGIC);
    script_size = size - strlen(MAGIC);
    act(script[0]);
    *entry_count = strlen(script + 1) / TARGETS;
    return script[0] != REFUSE || refuse(verdict, STATUS_INVALID, "refused");
}

static EntryPoint entry(void *context, size_t index)
{
    (void)context;
    return (EntryPoint){index ? "second" : "first", "compute"};
}

static void measure(void *context, size_t index, size_t target, Result *result)
{
    (void)context;
    if (script[1]) {
        act(script[1 + index * TARGETS + target]);
    }
    result->row.measured[METRIC_BYTES] = true;
    result->row.values[METRIC_BYTES] = (int64_t)script_size;
    result->text = script;
    result->text_size = script_size;
}

static const EngineTarget ENGINE_TARGETS[TARGETS] = {{"x", ""}, {"y", "wide"}};
static const Engine ENGINE = {.targets = ENGINE_TARGETS,
                              .target_count = TARGETS,
                              .load = load,
                              .entry = entry,
                              .measure = measure};

static bool add(Runner *runner, const char *name, const char *letters)
{
    const char *bytes = sandbox_text(MAGIC "%s", letters);
    return runner_add(runner, &(ShaderFile){name, bytes, strlen(bytes) + 1, NULL}, 0);
}

static bool print_result(void *stream, size_t shader, Result *result)
{
    (void)shader;
    const Row *row = &result->row;
    const bool ok = row->status == STATUS_OK;
    assert_int_equal(row->measured[METRIC_TIME_NS], ok);
    assert_int_equal(row->measured[METRIC_BYTES], ok);
    assert_int_equal(result->text_size, row->values[METRIC_BYTES]);
    assert_int_equal(strlen(row->input_hash), 16);
    fprintf(stream, "%s %s %s%s %s %s\n", row->shader, row->entry, row->target, row->variant,
            status_name(row->status), ok ? result->text : row->message);
    return true;
}

/* The rows as lines, and then the corpus hash. No worker may be left. */
static char *finish(Runner *runner)
{
    RunnerTotals totals;
    assert_true(runner_finish(runner, &totals));
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    FILE *stream = fopen("rows", "w");
    assert_true(runner_replay(runner, print_result, stream));
    fprintf(stream, "%llx", (unsigned long long)totals.corpus_hash);
    fclose(stream);
    runner_free(runner);
    return read_file("rows", NULL);
}

static Runner *start(size_t jobs, double timeout)
{
    Runner *runner =
        runner_start((Engines){&ENGINE, 1}, &(RunnerOptions){.jobs = jobs, .timeout = timeout});
    assert_non_null(runner);
    return runner;
}

static void a_crash_costs_one_row(void **state)
{
    (void)state;
    Runner *runner = start(1, NO_TIMEOUT);
    assert_true(add(runner, "a", "..cx.") && add(runner, "b", "."));
    assert_contains(finish(runner), "a first x ok ..cx.\n"
                                    "a first ywide crashed signal 9 (Killed)\n"
                                    "a second x crashed exit code 7\n"
                                    "a second ywide ok ..cx.\n"
                                    "b  x ok .\n"
                                    "b  ywide ok .\n");
}

static bool load_all(void *context, const void *bytes, size_t size, size_t *entry_count,
                     Verdict *verdict)
{
    (void)context;
    (void)bytes;
    (void)verdict;
    script_size = size;
    *entry_count = 0;
    return true;
}

static void count_by_size(void *context, size_t index, size_t target, Result *result)
{
    (void)context;
    (void)index;
    (void)target;
    static CounterList list;
    list.count = 0;
    counters_add(&list, script_size % 2 ? "odd" : "even", 0.5);
    counters_add(&list, "cycles", 2.25);
    result->row.counters = counters_of(&list);
    result->row.measured[METRIC_TIME_NS] = true;
    result->row.values[METRIC_TIME_NS] = 7;
}

static bool write_result(void *writer, size_t shader, Result *result)
{
    (void)shader;
    run_writer_add(writer, &result->row);
    return true;
}

static void engines_fail_apart_and_name_their_own_counters(void **state)
{
    (void)state;
    const Engine engines[] = {ENGINE,
                              {.targets = &(const EngineTarget){"z", ""},
                               .target_count = 1,
                               .load = load_all,
                               .measure = count_by_size,
                               .times_itself = true}};
    Runner *runner =
        runner_start((Engines){engines, 2}, &(RunnerOptions){.jobs = 2, .timeout = NO_TIMEOUT});
    RunnerTotals totals;
    assert_true(add(runner, "a", "c.") && add(runner, "b", "r") && runner_finish(runner, &totals));
    FILE *stream = fopen("run.csv", "w");
    RunInfo info;
    for (size_t i = 0; i < RUN_INFO_FIELD_COUNT; i++) {
        *run_info_field(&info, i) = "";
    }
    RunWriter *writer = run_writer_open(stream, RUN_FORMAT_CSV, &info);
    run_writer_set_counters(writer, totals.counters);
    assert_true(runner_replay(runner, write_result, writer));
    run_writer_close(writer);
    fclose(stream);
    runner_free(runner);
    assert_string_equal(run_shell("cut -d, -f1,5,7,12,26,30,31 run.csv").out,
                        "shader,target,status,time_ns,cycles,even,odd\n"
                        "a,x,crashed,,,,\n"
                        "a,y,crashed,,,,\n"
                        "a,z,ok,7,2.25,,0.5\n"
                        "b,x,invalid,,,,\n"
                        "b,y,invalid,,,,\n"
                        "b,z,ok,7,2.25,0.5,\n");
}

static void a_hang_costs_one_row(void **state)
{
    (void)state;
    Runner *runner = start(1, 0.5);
    assert_true(add(runner, "a", ".h.") && add(runner, "b", "h..") && add(runner, "c", "..."));
    assert_contains(finish(runner),
                    "a first x timeout took more than 0.5 s\n"
                    "a first ywide ok .h.\n"
                    "b  x timeout took more than 0.5 s while reading the module\n"
                    "b  ywide timeout took more than 0.5 s while reading the module\n"
                    "c first x ok ...\n");
}

static void a_module_that_is_not_read_has_a_row_for_each_target(void **state)
{
    (void)state;
    Runner *runner = start(2, NO_TIMEOUT);
    assert_true(add(runner, "a", "x..") && add(runner, "b", "r.."));
    assert_contains(finish(runner), "a  x crashed exit code 7 while reading the module\n"
                                    "a  ywide crashed exit code 7 while reading the module\n"
                                    "b  x invalid refused\n"
                                    "b  ywide invalid refused\n");
}

static char *run_many(size_t jobs, size_t stride)
{
    enum { SHADERS = 701 };
    Runner *runner = start(jobs, NO_TIMEOUT);
    for (size_t i = 0; i < SHADERS; i++) {
        const size_t number = i * stride % SHADERS;
        const char *letters = number % 97 == 0 ? "..c" : number % 2 ? "....." : ".";
        assert_true(add(runner, sandbox_text("%03zu", number), letters));
    }
    return finish(runner);
}

static void results_do_not_depend_on_workers_or_order(void **state)
{
    (void)state;
    const char *rows = run_many(1, 1);
    assert_contains(rows, "\n679 first ywide crashed signal 9 (Killed)\n680  x ok .\n");
    assert_contains(rows, "\n700  ywide ok .\n");
    assert_string_equal(run_many(3, 13), rows);
}

static void rows_survive_crashes_wherever_they_wait(void **state)
{
    (void)state;
    Runner *runner = start(1, NO_TIMEOUT);
    char *letters = sandbox_text("%0601d", 0);
    for (size_t i = 1; i <= 600; i += 150) {
        letters[i + 149] = CRASH;
    }
    assert_true(add(runner, "a", letters));
    finish(runner);
    assert_string_equal(run_shell("grep -cF ' ok %s' rows; grep -c crashed rows", letters).out,
                        "596\n4\n");
}

static char *corpus_hash(const char *name, const char *letters)
{
    Runner *runner = start(1, NO_TIMEOUT);
    assert_true(add(runner, name, letters) && add(runner, "z", "."));
    return strrchr(finish(runner), '\n');
}

static void the_corpus_hash_covers_names_and_contents(void **state)
{
    (void)state;
    assert_string_not_equal(corpus_hash("a", "."), corpus_hash("b", "."));
    assert_string_not_equal(corpus_hash("a", "."), corpus_hash("a", "..."));
}

static void large_modules_pass_through(void **state)
{
    (void)state;
    Runner *runner = start(1, NO_TIMEOUT);
    const size_t sizes[] = {3 << 20, 16, 5 << 20, 16, 2 << 20};
    char *bytes = calloc(5 << 20, 1);
    memcpy(bytes, MAGIC "...", sizeof MAGIC "...");
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const ShaderFile file = {sandbox_text("%zu", i), bytes, sizes[i], NULL};
        assert_true(runner_add(runner, &file, 0));
    }
    free(bytes);
    const char *rows = finish(runner);
    assert_contains(rows, "4 first ywide ok ...\n");
    assert_lacks(rows, "crashed");
}

static void a_repeated_name_is_refused(void **state)
{
    (void)state;
    Runner *runner = start(2, NO_TIMEOUT);
    assert_true(add(runner, "a", "h"));
    assert_false(add(runner, "a", "."));
    runner_free(runner);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

static void a_full_disk_fails_the_run(void **state)
{
    (void)state;
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, 1 << 20});
        Runner *runner = start(1, NO_TIMEOUT);
        RunnerTotals totals;
        const bool added = add(runner, "a", sandbox_text("%05000d", 0));
        _exit(added && !runner_finish(runner, &totals) ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

static void workers_and_files_die_with_the_parent(void **state)
{
    (void)state;
    int notice[2];
    assert_int_equal(pipe(notice), 0);
    assert_int_equal(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
    const pid_t parent = fork();
    if (parent == 0) {
        hang_notice = notice[1];
        setenv("TMPDIR", ".", 1);
        Runner *runner = start(2, NO_TIMEOUT);
        _exit(add(runner, "a", "h") && runner_finish(runner, &(RunnerTotals){0}));
    }
    assert_int_equal(read(notice[0], &(char){0}, 1), 1);
    kill(parent, SIGKILL);
    /* Orphans come to this process, so the waiting ends only if they all do. */
    alarm(60);
    size_t ended = 0;
    while (wait(NULL) > 0) {
        ended++;
    }
    alarm(0);
    assert_int_equal(ended, 3);
    assert_string_equal(run_shell("ls -A").out, "");
    close(notice[0]);
    close(notice[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_crash_costs_one_row),
        SANDBOX_TEST(engines_fail_apart_and_name_their_own_counters),
        SANDBOX_TEST(a_hang_costs_one_row),
        SANDBOX_TEST(a_module_that_is_not_read_has_a_row_for_each_target),
        SANDBOX_TEST(results_do_not_depend_on_workers_or_order),
        SANDBOX_TEST(rows_survive_crashes_wherever_they_wait),
        SANDBOX_TEST(the_corpus_hash_covers_names_and_contents),
        SANDBOX_TEST(large_modules_pass_through),
        SANDBOX_TEST(a_repeated_name_is_refused),
        SANDBOX_TEST(a_full_disk_fails_the_run),
        SANDBOX_TEST(workers_and_files_die_with_the_parent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
