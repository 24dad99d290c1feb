#include "tests/support/git.h"
#include "tests/support/shader_files.h"
#include "tests/support/translation.h"

/* One temporary under the default settings, and another if every load gets one. */
#define BODY                                                                                       \
    "%a = OpLoad %u32 %w0\n %b = OpIMul %u32 %a %a\n OpStore %w1 %b\n"                             \
    "%c = OpLoad %u32 %w2\n OpStore %w3 %c\n"
#define EXPLAIN "explain game/a.spv "

static void write_corpus(const char *body)
{
    write_assembled("c/game/a.spv", compute_shader("", "", body));
    write_shader("c/game/other.spv", 1);
}

/* A build that differs from this one as a line of sh says. */
static void write_program(const char *path, const char *difference)
{
    write_script(path, sandbox_text("%s\nexec \"$SHADERSTAT\" \"$@\"", difference));
}

static void one_side_gives_the_reasons(void **state)
{
    (void)state;
    write_corpus(BODY);
    const char *text = assert_shaderstat(EXPLAIN "--target glsl -- c").out;
    assert_in_order(text, "game/a.spv: glsl, main (compute)", "temporaries  ", " 1\n",
                    "uint t1 = ", "reused: t1 is used 2 times");
    assert_lacks(text, "head");
}

static void a_setting_of_placement_is_no_fault_of_a_pass(void **state)
{
    (void)state;
    write_corpus(BODY);
    const char *text = assert_shaderstat(EXPLAIN "--head-set bake=loads --extract r -- c").out;
    assert_in_order(text, "wgsl", "head: bake=loads", "temporaries  ", "+100.00%", "  msl, main",
                    "== Output", "+    let t2 = ", "from placement or printing",
                    "Only in the head:", "bake: t2", "== Reproducer");
    assert_lacks(text, "== Input");
    const char *command = strstr(text, "# head\nshaderstat ") + strlen("# head\nshaderstat ");
    assert_contains(assert_shaderstat("%s", command).out, "let t2 = ");
}

static void a_setting_of_the_model_leads_to_its_pass(void **state)
{
    (void)state;
    write_corpus("%a = OpLoad %u32 %w0\n %b = OpIMul %u32 %a %a\n OpStore %w1 %b\n"
                 "%c = OpIMul %u32 %a %a\n OpStore %w3 %c\n");
    const char *text = assert_shaderstat(EXPLAIN "--head-set cse=off -- c").out;
    assert_in_order(text, "model simd8", "== First pass", "cse, which only the base runs", "\n+",
                    " = mul ");
}

static void run_files_give_their_own_figures_and_settings(void **state)
{
    (void)state;
    write_corpus(BODY);
    assert_shell("\"$SHADERSTAT\" run c --target wgsl -o base.json --emit kept && "
                 "\"$SHADERSTAT\" run c --target wgsl -o head.csv --set bake=loads");
    const char *text = assert_shaderstat(EXPLAIN "base.json head.csv -- c --set bake=all").out;
    assert_in_order(text, "base: base.json\n", "head: head.csv, bake=loads\n", "+    let t2 = ");
    assert_lacks(text, "not reproduced");

    /* The corpus moves on, and the base's file no longer describes it. */
    write_corpus("%a = OpLoad %u32 %w0\n OpStore %w1 %a\n");
    assert_shaderstat("run c --target wgsl -o head.csv");
    text = assert_shaderstat(EXPLAIN "base.json head.csv -- c").out;
    assert_in_order(text, "not reproduced: its input_hash", "temporaries  ", "-100.00%", "== Input",
                    "give --base-emit DIR", "Not known: base.json is not reproduced");
    assert_contains(assert_shaderstat(EXPLAIN "base.json head.csv --base-emit kept -- c").out,
                    "-    let t1 = ");
    assert_shell("echo later >> kept/game/a.spv.main.compute.wgsl");
    const Finished stale = run_shaderstat(EXPLAIN "base.json head.csv --base-emit kept -- c");
    assert_contains(stale.err, "is not the one that base.json measured");
    assert_lacks(stale.out, "@@");
}

static void a_file_from_another_build_is_not_passed_off(void **state)
{
    (void)state;
    write_corpus(BODY);
    write_file("base.csv", "shader,entry,stage,target,status,message,output_hash,tokens\n"
                           "game/a.spv,main,compute,wgsl,ok,,abcdefabcdefabcd,5\n");
    write_file("head.csv", "shader,entry,stage,target,status,message\n"
                           "game/a.spv,main,compute,wgsl,crashed,signal 11\n");
    const char *text = assert_shaderstat(EXPLAIN "base.csv head.csv --extract r -- c").out;
    assert_in_order(text, "no longer gives its output_hash", "crashed: signal 11", "tokens", "5",
                    "The head has none", "# base, which this does not reproduce");
}

static void revisions_have_their_own_modules(void **state)
{
    (void)state;
    git_start();
    write_sized_shader("c/a.spvasm", 1);
    git_commit("Start");
    write_sized_shader("c/a.spvasm", 2);
    write_sized_shader("c/new.spvasm", 1);
    const char *text =
        assert_exit(
            run_harmlessly("explain a.spvasm main WORKTREE --extract ../r -- c --target glsl"), 0)
            .out;
    assert_in_order(text, "base: main (", "== Input", "\n+%", "OpAtomicIAdd", "== Output",
                    "+    atomicAdd(", "differ before any pass");
    assert_string_equal(run_shell("ls ../r | grep -c '^a-.*\\.spv$'").out, "2\n");
    assert_in_order(assert_exit(run_harmlessly("explain new.spvasm main WORKTREE -- c"), 0).out,
                    "its corpus has no such shader", "tokens", "The base has none");
}

static void a_side_that_fails_is_explained(void **state)
{
    (void)state;
    git_start();
    const char *shader = compute_shader("", "", BODY);
    write_file("c/a.spvasm", shader);
    write_file("c/b.spvasm", shader);
    git_commit("Start");
    write_file("c/a.spvasm", compute_shader("", "%f64 = OpTypeFloat 64",
                                            "%a = OpLoad %u32 %w0\n %b = OpConvertUToF %f64 %a\n"
                                            "%c = OpConvertFToU %u32 %b\n OpStore %w0 %c"));
    write_file("c/b.spvasm", "OpNonsense");
    assert_in_order(assert_exit(run_harmlessly("explain a.spvasm main WORKTREE -- c"), 0).out,
                    "wgsl", "unsupported: ", "OpTypeFloat 64", "In the base:", "reused");
    assert_in_order(
        assert_exit(run_harmlessly("explain b.spvasm main WORKTREE --extract ../r -- c"), 0).out,
        "wgsl, main", "invalid: ", "cannot disassemble", "shaderstat run ../r/b-", ".spvasm");
}

/* No translation may be started that `run` has found to crash or hang. */
static void a_side_that_crashes_still_gives_a_reproducer(void **state)
{
    (void)state;
    write_corpus(BODY);
    write_program("crashing", "[ $1 = run ] || touch translated\n"
                              "while [ \"$1\" != -o ]; do shift; done\n"
                              "echo 'shader,entry,stage,target,status,message\n"
                              "a.spv,main,compute,wgsl,crashed,signal 11' > \"$2\"; exit");
    assert_in_order(
        assert_shaderstat(EXPLAIN "--base-program ./crashing --extract r -- c --target wgsl").out,
        "crashed: signal 11", "Not known: the base's status is crashed",
        "In the head:", "./crashing translate r/a-");
    assert_false(file_exists("translated"));
}

static void each_side_is_asked_through_its_own_program(void **state)
{
    (void)state;
    write_corpus(BODY);
    write_program("old", "[ $1 = run ] || { echo \"translate has no option\" >&2; exit 2; }");
    assert_in_order(assert_shaderstat(EXPLAIN "--base-program ./old -- c --target wgsl").out,
                    "the same on both sides", "too old for `translate --after=all`",
                    "too old for `translate --why`", "In the head:");
    write_program("other", "case $* in *--after=all)\n"
                           "\"$SHADERSTAT\" \"$@\" | sed '/after lower_kills/,$s/= mul/= add/'\n"
                           "exit; esac");
    assert_in_order(assert_shaderstat(EXPLAIN "--base-program ./other -- c --target wgsl").out,
                    "lower_kills, which gets the same code", "\n-", "= add", "\n+", "= mul");
}

static void names_stay_text_and_files_stay_in_the_folder(void **state)
{
    (void)state;
    const char *two_entries =
        replace_text(shader_text(1, ""), "OpEntryPoint",
                     "OpEntryPoint GLCompute %main \"it's \033[2J$(touch x)\"\nOpEntryPoint");
    write_assembled("up\033.spv", two_entries);
    assert_shell("tar -cPf c.tar --transform 's,^,../../,' up*.spv && mkdir -p deep/er");
    const char *text =
        assert_shaderstat("explain '../../up\\x1b.spv' --extract \"deep/er/o'clock\" -- c.tar").out;
    assert_lacks(text, "\033");
    assert_string_equal(run_shell("find . -name 'up_-*.spv' -printf %%h").out, "./deep/er/o'clock");
    write_file("again", sandbox_text("\"$SHADERSTAT\" %s", strstr(text, "translate ")));
    assert_contains(assert_shell("bash again").out, "@compute");
    assert_false(file_exists("x"));
}

static void a_name_may_start_with_a_dash(void **state)
{
    (void)state;
    write_corpus(BODY);
    assert_shell("mv c/game c/-x");
    assert_contains(assert_shaderstat("explain ./-x/a.spv -- c").out, "-x/a.spv: wgsl");
}

static void slips_get_a_cause(void **state)
{
    (void)state;
    static const struct {
        const char *arguments, *cause;
    } rows[] = {
        {"explain Other.sp -- c", "The nearest: game/other.spv\n"},
        {"explain c/game/a.spv -- c", "The nearest: game/a.spv"},
        {EXPLAIN, "name the corpus"},
        {EXPLAIN "-- c c", "two shaders are named"},
        {EXPLAIN "--entry lunch -- c --target wgsl", "It has wgsl, main (compute)\n"},
        {EXPLAIN "--head-set bake=pie -- c", "pie"},
        {EXPLAIN "--build make -- c", "--build needs revisions"},
        {EXPLAIN "base.csv haed.csv -- c", "haed.csv is not"},
        {EXPLAIN "base.csv base.csv -- c", "no run file has a row"},
    };
    write_corpus(BODY);
    write_file("base.csv", "shader,tokens\nb.spv,1\n");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_error(run_shaderstat("%s", rows[i].arguments), rows[i].cause);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(one_side_gives_the_reasons),
        SANDBOX_TEST(a_setting_of_placement_is_no_fault_of_a_pass),
        SANDBOX_TEST(a_setting_of_the_model_leads_to_its_pass),
        SANDBOX_TEST(run_files_give_their_own_figures_and_settings),
        SANDBOX_TEST(a_file_from_another_build_is_not_passed_off),
        SANDBOX_TEST(revisions_have_their_own_modules),
        SANDBOX_TEST(a_side_that_fails_is_explained),
        SANDBOX_TEST(a_side_that_crashes_still_gives_a_reproducer),
        SANDBOX_TEST(each_side_is_asked_through_its_own_program),
        SANDBOX_TEST(names_stay_text_and_files_stay_in_the_folder),
        SANDBOX_TEST(a_name_may_start_with_a_dash),
        SANDBOX_TEST(slips_get_a_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
