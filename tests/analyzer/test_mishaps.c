/* Whatever befalls a command, it leaves no half-written result, stray process or temporary file. */
#include <signal.h>

#include "tests/support/git.h"
#include "tests/support/shader_files.h"

#define PROGRAM "env --default-signal TMPDIR=$PWD/temporary \"$SHADERSTAT\" "
#define EARLIER "an earlier result"

/* The result is to replace out/result, and is larger than the disk below allows. */
static const char *const COMMANDS[] = {
    "run shaders --target glsl",
    "compare run.csv run.csv --format html",
    "summary run.csv --format html",
    "merge 1.csv 2.csv",
    "inspect shaders --format json",
    "translate shaders/0.spvasm --target ir",
    "trend --history history --format html",
    "recall HEAD --history history",
};

static void prepare(void)
{
    git_start();
    for (unsigned i = 0; i < 12; i++) {
        write_sized_shader(sandbox_text("shaders/%u.spvasm", i), 40 + i);
    }
    write_file("out/result", EARLIER);
    git_commit("Add shaders");
    assert_shell("mkdir temporary && tar -cf shaders.tar -C shaders .");
}

static void prepare_runs(void)
{
    prepare();
    assert_shell(
        "for part in '-o run.csv' '--shard 1/2 -o 1.csv' '--shard 2/2 -o 2.csv'; do " PROGRAM
        "run shaders --target glsl $part || exit; done");
    assert_shaderstat("record run.csv --history history");
}

static void assert_nothing_left(void)
{
    assert_string_equal(read_file("out/result", NULL), EARLIER);
    assert_string_equal(run_shell("find out temporary -mindepth 1").out, "out/result\n");
}

static void a_full_disk_leaves_the_earlier_result(void **state)
{
    (void)state;
    prepare_runs();
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        assert_int_equal(run_shell("ulimit -f 1; " PROGRAM "%s -o out/result", COMMANDS[i]).status,
                         2);
        assert_error(run_shell(PROGRAM "%s > /dev/full", COMMANDS[i]), "No space left");
        assert_nothing_left();
    }
    /* A broken gate prints its verdict between the failed write and the message. */
    assert_error(run_shell("ulimit -f 1; " PROGRAM "compare run.csv 1.csv --fail-on 'bytes>0' "
                           "--format html -o out/result"),
                 "File too large");
}

static void a_closed_pipe_ends_a_command_quietly(void **state)
{
    (void)state;
    prepare_runs();
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        const Finished piped = run_shell("rm -f pipe; mkfifo pipe; exec 3<> pipe 4> pipe 3<&-; "
                                         "exec " PROGRAM "%s >&4",
                                         COMMANDS[i]);
        assert_int_equal(piped.status, 128 + SIGPIPE);
        assert_lacks(piped.err, "error");
        assert_nothing_left();
    }
}

/* The corpus is a pipe that stays open, so the command is at work, with its workers, when `mishap`
 * runs. They all hold `alive`, whose end shows that none is left. Gives the exit code. */
static int befall(const char *command, const char *mishap)
{
    return run_shell("rm -f corpus alive; mkfifo corpus alive; "
                     "setsid " PROGRAM "%s corpus -j 2 -o out/result 5> alive & run=$!; "
                     "exec 4< alive 3> corpus; head -c 8192 shaders.tar >&3; "
                     "until pgrep -P $run > workers; do sleep 0.01; done; %s; "
                     "timeout 60 cat <&4 || exit 99; wait $run",
                     command, mishap)
        .status;
}

static void a_signal_leaves_nothing(void **state)
{
    (void)state;
    prepare();
    static const char *const commands[] = {"run --target glsl --repeat 2", "pack"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_int_equal(befall(commands[i], "kill -INT -$run"), 128 + SIGINT);
        assert_int_equal(befall(commands[i], "kill -TERM $run"), 128 + SIGTERM);
        assert_int_equal(befall(commands[i], "kill -KILL $run"), 128 + SIGKILL);
        assert_nothing_left();
    }
}

static void a_killed_worker_leaves_a_whole_result(void **state)
{
    (void)state;
    prepare();
    assert_int_equal(befall("run --target glsl", "kill -KILL $(head -1 workers); "
                                                 "tail -c +8193 shaders.tar >&3; exec 3>&-"),
                     0);
    assert_contains(read_file("out/result", NULL), "\"\"row_count\"\":12}");
    assert_string_equal(run_shell("find out temporary -mindepth 1").out, "out/result\n");
}

/* As in befall, the end of `alive` shows that the build's children are gone too. */
static void a_signal_during_a_build_leaves_nothing(void **state)
{
    (void)state;
    prepare();
    git_commit("Add more");
    write_file("shaderstat.conf", "corpus = shaders\nbaseline = out/result\nbuild = sh $BUILD\n");
    write_file("build", "sleep 100 & touch \"$0.started\"; wait\n");
    static const char *const commands[] = {
        "check --update",
        "commits HEAD~ HEAD --build 'sh $BUILD' -o out/result -- shaders",
        "bisect HEAD~ HEAD --build 'sh $BUILD' --fail-on 'bytes>0' -- shaders",
        "explain 0.spvasm HEAD~ HEAD --build 'sh $BUILD' -- shaders",
        "record --range HEAD~..HEAD --build 'sh $BUILD' --history out/history -- shaders",
    };
    static const int signals[] = {SIGINT, SIGKILL};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        for (size_t s = 0; s < COUNT_OF(signals); s++) {
            assert_exit(
                run_shell(
                    "rm -f alive build.started; mkfifo alive; export BUILD=$PWD/build; " PROGRAM
                    "%s 5> alive & run=$!; exec 4< alive; "
                    "timeout 60 sh -c 'until test -e build.started; do sleep 0.05; done'; "
                    "kill -%d $run; timeout 60 cat <&4 || exit 99; wait $run",
                    commands[i], signals[s]),
                128 + signals[s]);
            assert_nothing_left();
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_full_disk_leaves_the_earlier_result),
        SANDBOX_TEST(a_closed_pipe_ends_a_command_quietly),
        SANDBOX_TEST(a_signal_leaves_nothing),
        SANDBOX_TEST(a_killed_worker_leaves_a_whole_result),
        SANDBOX_TEST(a_signal_during_a_build_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
