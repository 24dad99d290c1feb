/* `check`: the project file, the kept baseline, and checking against a revision. */
#include "tests/support/git.h"
#include "tests/support/shader_files.h"

#define BASICS "corpus = shaders\ntarget = glsl\n"
#define WITH_BASELINE BASICS "baseline = kept.csv\nfail-on = bytes>0\n"

static void start_project(const char *settings)
{
    git_start();
    write_sized_shader("shaders/a.spvasm", 2);
    write_sized_shader("shaders/b.spvasm", 3);
    write_file("shaderstat.conf", settings);
}

static void start_with_baseline(const char *settings)
{
    start_project(settings);
    assert_int_equal(run_shaderstat("check --update").status, 0);
}

static void expect_refusal(const char *settings, const char *cause)
{
    write_file("shaderstat.conf", settings);
    assert_error(run_shaderstat("check"), cause);
}

static void a_baseline_gates_until_it_is_updated(void **state)
{
    (void)state;
    start_with_baseline(WITH_BASELINE);
    const Finished same = run_harmlessly("check");
    assert_int_equal(same.status, 0);
    assert_lacks(same.err, "--update");
    assert_lacks(same.out, "time_ns");

    write_sized_shader("shaders/a.spvasm", 9);
    const Finished worse = run_harmlessly("check");
    assert_int_equal(worse.status, 1);
    assert_contains(worse.out, "a.spvasm");

    assert_int_equal(run_shaderstat("check --update").status, 0);
    assert_int_equal(run_shaderstat("check").status, 0);
}

static void a_gain_passes_and_asks_to_be_kept(void **state)
{
    (void)state;
    start_with_baseline(WITH_BASELINE);
    write_sized_shader("shaders/b.spvasm", 1);
    const Finished better = run_shaderstat("check");
    assert_int_equal(better.status, 0);
    assert_contains(better.err, "check --update");
}

static void a_baseline_holds_nothing_that_varies(void **state)
{
    (void)state;
    start_with_baseline(WITH_BASELINE "repeat = 3\n");
    const char *first = read_file("kept.csv", NULL);
    git_commit("Start");
    assert_int_equal(run_shaderstat("check --update").status, 0);
    assert_string_equal(read_file("kept.csv", NULL), first);
    assert_contains(first, "\"\"machine\"\":\"\"\"\",\"\"date\"\":\"\"\"\"");
}

static void a_failed_build_leaves_the_baseline(void **state)
{
    (void)state;
    start_with_baseline(WITH_BASELINE "build = test ! -e broken\n");
    const char *before = read_file("kept.csv", NULL);
    write_sized_shader("shaders/a.spvasm", 9);
    write_file("broken", "");
    assert_int_equal(run_shaderstat("check").status, 2);
    assert_int_equal(run_shaderstat("check --update").status, 2);
    assert_int_equal(run_shell("rm broken; \"$SHADERSTAT\" check -o kept.csv").status, 2);
    assert_string_equal(read_file("kept.csv", NULL), before);
}

static void a_revision_can_be_the_base(void **state)
{
    (void)state;
    start_project("corpus = built\nbuild = cp -r shaders built\nbase = main...\n"
                  "target = glsl\nfail-on = bytes>0\n");
    git_commit("Start");
    assert_shell("git checkout -qb topic");
    assert_int_equal(run_harmlessly("check").status, 0);
    write_sized_shader("shaders/a.spvasm", 9);
    assert_int_equal(run_harmlessly("check").status, 1);
    git_commit("Grow");
    assert_int_equal(run_harmlessly("check").status, 1);
    assert_int_equal(run_harmlessly("check HEAD").status, 0);
    assert_int_equal(run_harmlessly("check --update").status, 2);
}

static void paths_start_from_the_file_and_the_output_from_the_user(void **state)
{
    (void)state;
    start_with_baseline(WITH_BASELINE);
    assert_shell("cd shaders && \"$SHADERSTAT\" check -o report.json");
    assert_contains(read_file("shaders/report.json", NULL), "shaderstat-comparison");
    assert_shell("cd .. && \"$SHADERSTAT\" check --project project/shaderstat.conf");
    assert_shell("mkdir inner && git -C inner init -q");
    assert_contains(run_shell("cd inner; \"$SHADERSTAT\" check").err, "no shaderstat.conf");
}

static void rules_on_the_command_line_add_to_the_file(void **state)
{
    (void)state;
    start_with_baseline(BASICS "baseline = kept.csv\nfail-on = bytes>500%\n");
    write_sized_shader("shaders/a.spvasm", 4);
    assert_int_equal(run_shaderstat("check").status, 0);
    assert_int_equal(run_shaderstat("check --fail-on 'tokens>0'").status, 1);
    write_file("shaderstat.conf", WITH_BASELINE);
    assert_int_equal(run_shaderstat("check --fail-on 'tokens>500%%'").status, 1);
}

static void the_file_reads_the_same_however_it_was_saved(void **state)
{
    (void)state;
    start_with_baseline(WITH_BASELINE);
    write_sized_shader("shaders/a.spvasm", 9);
    const Finished clean = run_shaderstat("check");
    assert_int_equal(clean.status, 1);
    static const char *const files[] = {
        ("\xef\xbb\xbf# Budgets\r\n\r\nCorpus=shaders\r\nTARGET = glsl\r\n"
         "baseline = kept.csv \r\nFail_On = bytes>0"),
        "; Budgets\rcorpus: shaders\r\t--target\t= glsl\rbaseline: kept.csv\rfail on: bytes>0\r",
        BASICS "validate = No\nbaseline = \"kept.csv\"\nfail-on = 'bytes>0'\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_file("shaderstat.conf", files[i]);
        const Finished saved = run_shaderstat("check");
        assert_int_equal(saved.status, 1);
        assert_string_equal(saved.out, clean.out);
    }
}

static void what_cannot_be_judged_is_refused(void **state)
{
    (void)state;
    start_project("");
    expect_refusal(WITH_BASELINE, "no kept.csv yet");
    expect_refusal(WITH_BASELINE "fail-on = time_ns>5%\n", "holds no times");
    expect_refusal(BASICS "baseline = kept.csv\n", "has no rule");
    expect_refusal(BASICS "fail-on = bytes>0\n", "no baseline and no base");
    expect_refusal("fail-on = bytes>0\n", "names no corpus");
    expect_refusal(WITH_BASELINE "fial-on = tokens>0\n", "conf:5: there is no key 'fial-on'");
    expect_refusal("\r\n\r\nOur budgets\r\n", "conf:3: 'Our budgets' is not KEY = VALUE");
    expect_refusal(WITH_BASELINE "fail-on =\n", "conf:5: fail-on has no value");
    expect_refusal(WITH_BASELINE "base = main\n", "not both");
    expect_refusal(WITH_BASELINE "build = a\nbuild = b\n", "conf:6: build is given twice");
    expect_refusal(WITH_BASELINE "validate = maybe\n", "takes yes or no");
    write_bytes("shaderstat.conf", "c\0o\0", 4);
    assert_contains(run_shaderstat("check").err, "UTF-16");
}

static void a_report_replaces_no_input(void **state)
{
    (void)state;
    start_with_baseline(
        "corpus = shaders/a.spvasm\ntarget = glsl\nbaseline = kept.csv\nfail-on = bytes>0\n");
    git_commit("Start");
    static const char *const commands[] = {
        "check -o shaderstat.conf",
        "check HEAD -o kept.csv",
        "check -o shaders/a.spvasm",
        "commits HEAD WORKTREE -o shaders/a.spvasm -- name=shaders/a.spvasm",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_error(run_harmlessly("%s", commands[i]), "-o would replace it");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_baseline_gates_until_it_is_updated),
        SANDBOX_TEST(a_gain_passes_and_asks_to_be_kept),
        SANDBOX_TEST(a_baseline_holds_nothing_that_varies),
        SANDBOX_TEST(a_failed_build_leaves_the_baseline),
        SANDBOX_TEST(a_revision_can_be_the_base),
        SANDBOX_TEST(paths_start_from_the_file_and_the_output_from_the_user),
        SANDBOX_TEST(rules_on_the_command_line_add_to_the_file),
        SANDBOX_TEST(the_file_reads_the_same_however_it_was_saved),
        SANDBOX_TEST(what_cannot_be_judged_is_refused),
        SANDBOX_TEST(a_report_replaces_no_input),
    };
    return cmocka_run_group_tests_name("check", tests, NULL, NULL);
}
