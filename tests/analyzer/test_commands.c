/* `run`, `pack` and `translate`, as a user meets them. */
#include "tests/support/shader_files.h"

static void write_corpus(void)
{
    write_shader("c/game/a.spv", 1);
    write_file("c/game/b.spvasm", shader_text(2, ""));
    write_shader("c/top.spv", 3);
    write_file("c/notes.txt", "words");
    assert_shell("zstd -q --rm c/top.spv");
}

/* Every column before time_ns, and the corpus hash. */
static char *stable_part(const char *arguments)
{
    assert_shaderstat("run %s -o run.csv", arguments);
    return run_shell("cut -d, -f1-11 run.csv; grep -o 'corpus_hash[^,]*' run.csv").out;
}

static void help_describes_every_command(void **state)
{
    (void)state;
    assert_string_equal(run_shaderstat("--version").out, "shaderstat 0.4.0\n");
    assert_contains(run_shaderstat("--help").out, "\n  translate ");
    assert_contains(run_shaderstat("help run").out, "bake=needed|loads|all");
    assert_contains(run_shaderstat("pack --help").out, "--keep-invalid");
    assert_contains(run_shaderstat("compare --help").out, " + virtual registers that are SSA\n");
    assert_contains(run_shaderstat("summary -h").out, "   size of the output\n");
    assert_error(run_shaderstat("%s", ""), "Commands:");
    assert_error(run_shaderstat("frobnicate"), "no command 'frobnicate'");
}

static void bad_usage_says_what_there_is(void **state)
{
    (void)state;
    write_corpus();
    const char *const cases[][2] = {
        {"run", "Usage: shaderstat run"},
        {"run c --target wgsl,cobol", "'cobol'; it has wgsl, glsl, msl, hlsl, model"},
        {"run c --target ir", "'ir'"},
        {"run c --set bake=never", "bake=needed|loads|all"},
        {"run c --set bake", "vector-writes=whole|partial"},
        {"run c --colour", "--emit, --validate"},
        {"run c -j", "needs a value"},
        {"run c -j 0", "-j takes"},
        {"run c -j 2x", "-j takes"},
        {"run c --timeout nan", "--timeout takes"},
        {"run c --validate=yes", "takes no value"},
        {"run c missing", "cannot read missing"},
        {"run c --emit c/notes.txt", "cannot write to the folder"},
        {"run c/notes.txt", "not a SPIR-V module"},
        {"run c c", "NAME=PATH"},
        {"run c/notes.txt -o c/notes.txt", "is an input"},
        {"translate c/game/a.spv --target ir -o c/game/a.spv", "is an input"},
        {"pack c", "needs -o"},
        {"pack c -o c.zip", "only .tar.zst"},
        {"translate c/game/a.spv", "hlsl, model, ir"},
        {"translate c/game/a.spv --target glsl --after cse", "no pass called 'cse'"},
        {"translate c/game/a.spv --target glsl --variant simd16", "needs --target model"},
        {"translate c/game/a.spv --target model --why", "needs a language"},
        {"translate c/game/a.spv --target glsl --why --after all", "choose one of"},
        {"translate c/game/a.spv --target model --after lunch", "no pass called 'lunch'"},
        {"translate c/game/a.spv --target model --variant simd64", "the widest is simd32"},
        {"translate a b --target ir", "unexpected argument 'b'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_error(run_shaderstat("%s", cases[i][0]), cases[i][1]);
    }
}

static void run_writes_a_row_for_each_target(void **state)
{
    (void)state;
    write_corpus();
    write_file("c/empty.spv", "");
    const Finished run = run_shaderstat("run c");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "\nempty.spv,.,,,wgsl,,invalid,the file is empty,");
    assert_contains(run.out, "\nempty.spv,.,,,model,simd8,invalid,");
    assert_contains(run.out, "\ngame/b.spvasm,game,main,compute,wgsl,,ok,,");
    assert_contains(run.out, "\ntop.spv.zst,.,main,compute,model,simd8,ok,,");
    assert_string_equal(run.err,
                        "shaderstat: 4 shaders, 26 rows: 21 ok, 5 invalid; 1 file skipped\n");
}

static void each_width_has_a_row_and_a_listing(void **state)
{
    (void)state;
    write_shader("a.spv", 1);
    assert_shaderstat("run a.spv --target model --emit out -o run.csv");
    /* Only the first has a time. */
    assert_string_equal(run_shell("cut -d, -f6,11,12 run.csv | sed '1d; s/[0-9]\\+$/T/'").out,
                        "simd8,a.spv.main.compute.model,T\n"
                        "simd16,a.spv.main.compute.simd16.model,\n"
                        "simd32,a.spv.main.compute.simd32.model,\n");
    assert_string_equal(run_shaderstat("translate a.spv --target model --variant simd16").out,
                        read_file("out/a.spv.main.compute.simd16.model", NULL));
    const char *passes = run_shaderstat("translate a.spv --target model --after all").out;
    assert_contains(passes, "; after ir_inline_all\n");
    assert_contains(strstr(passes, "; after select\n"), "; after cse\n");
    assert_lacks(run_shaderstat("translate a.spv --target model --after cse").out, "select");
}

static void run_records_its_choices_in_json(void **state)
{
    (void)state;
    write_corpus();
    assert_shaderstat("run c --target model --set spill=per-use --verify -o run.JSON");
    const char *json = read_file("run.JSON", NULL);
    assert_contains(
        json,
        "\"settings\":\"bake=needed spill=per-use cse=global copy-prop=ssa vector-writes=whole\"");
    assert_contains(json, "\"target\":\"model\"");
    assert_lacks(json, "wgsl");
}

static void a_folder_and_its_archives_give_the_same_rows(void **state)
{
    (void)state;
    write_corpus();
    assert_shell("\"$SHADERSTAT\" pack c -o c.tar.zst && tar -C c -cf c.tar top.spv.zst ./game");
    const char *rows = stable_part("c -j 1");
    assert_contains(rows, "corpus_hash");
    assert_string_equal(stable_part("c.tar.zst -j 2"), rows);
    assert_string_equal(stable_part("c.tar"), rows);
    assert_contains(run_shell("cat c.tar.zst | \"$SHADERSTAT\" run /dev/stdin").err, "3 shaders");
}

static void nothing_is_published_from_a_bad_corpus(void **state)
{
    (void)state;
    write_corpus();
    write_file("old.csv", "old");
    write_file("none/notes.txt", "words");
    assert_shell("tar -C c -cf - . | zstd -q | head -c -4 >cut.tar.zst && "
                 "(cat cut.tar.zst; printf 'sum!') >bad.tar.zst");
    assert_error(run_shaderstat("run bad.tar.zst --emit out"), "checksum");
    assert_error(run_shaderstat("run cut.tar.zst -o old.csv"), "truncated");
    assert_error(run_shaderstat("run c none -o old.csv"), "no shaders in none");
    assert_string_equal(read_file("old.csv", NULL), "old");
    assert_string_equal(run_shell("ls -A . out | xargs").out,
                        ".: bad.tar.zst c cut.tar.zst none old.csv out out:\n");
}

static void emitted_files_are_what_translate_prints(void **state)
{
    (void)state;
    write_corpus();
    const char *rows = run_shaderstat("run c --emit out").out;
    const char *const targets[] = {"wgsl", "model"};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const char *file = sandbox_text("top.spv.zst.main.compute.%s", targets[i]);
        assert_contains(rows, sandbox_text(",%s,", file));
        const char *text = run_shaderstat("translate c/top.spv.zst --target %s", targets[i]).out;
        assert_string_not_equal(text, "");
        assert_string_equal(read_file(sandbox_text("out/%s", file), NULL), text);
    }
}

static void a_timeout_is_a_row(void **state)
{
    (void)state;
    write_corpus();
    const Finished run = run_shaderstat("run c --timeout 1e-9");
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "15 rows: 0 ok, 15 timeout");
}

static void write_doubtful_corpus(void)
{
    write_shader("c/good.spv", 1);
    write_assembled("c/new.spv", shader_text(2, "OpCapability !60000\n"));
    write_file("c/new.spvasm", shader_text(3, "OpCapability TimeTravelKHR\n"));
    write_assembled("c/bad.spv", shader_text(4, "OpCapability ShaderLayer\n"));
}

static void validation_refuses_only_the_invalid(void **state)
{
    (void)state;
    write_doubtful_corpus();
    const Finished run = run_shaderstat("run c --validate --target model");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "\nbad.spv,.,main,compute,model,simd8,invalid,");
    assert_contains(run.out, "\ngood.spv,.,main,compute,model,simd8,ok,,");
    assert_contains(run.out, "\nnew.spvasm,.,,,model,simd8,unsupported,\"too new");
    assert_contains(run.err, " 1 invalid; 2 shaders too new to check");
}

static void pack_refuses_invalid_modules_unless_told(void **state)
{
    (void)state;
    write_doubtful_corpus();
    assert_error(run_shaderstat("pack c -o c.tar.zst"), "bad.spv: invalid: ");
    assert_false(file_exists("c.tar.zst"));
    assert_contains(run_shaderstat("pack c -o c.tar.zst --keep-invalid").err,
                    "packed 4 shaders: 1 valid, 2 too new to check, 1 invalid");
    assert_shell("rm c/bad.spv && \"$SHADERSTAT\" pack c -o c.tar.zst");
    assert_string_equal(run_shell("tar -tf c.tar.zst").out, "good.spv\nnew.spv\nnew.spvasm\n");
    assert_error(run_shaderstat("pack ../up=c -o up.tar.zst"), "'..'");
}

static void pack_is_reproducible_and_opens_with_tar(void **state)
{
    (void)state;
    write_corpus();
    write_shader(sandbox_text("c/%0120d/caf\xc3\xa9.spv", 0), 4);
    assert_shell("rm c/notes.txt && \"$SHADERSTAT\" pack c -j 1 -o one.tar.zst");
    assert_shell("mkdir d && tar -C d -xf one.tar.zst && diff -r c d");
    assert_shell("touch d/game/* && chmod 600 d/top* && \"$SHADERSTAT\" pack d -o two.tar.zst && "
                 "\"$SHADERSTAT\" pack two.tar.zst -o - >three && cmp one.tar.zst three");
    assert_contains(run_shell("zstd -l one.tar.zst").out, "XXH64");
}

static char *with_entries(const char *lines)
{
    return replace_text(shader_text(1, ""), "OpExecutionMode",
                        sandbox_text("%sOpExecutionMode", lines));
}

static void translate_asks_which_entry_point(void **state)
{
    (void)state;
    write_file("a.spvasm", with_entries("OpEntryPoint GLCompute %main \"other\"\n"
                                        "OpEntryPoint Geometry %main \"main\"\n"));
    const char *const known = "main (compute), other (compute), main (geometry)";
    assert_error(run_shaderstat("translate a.spvasm --target ir"), known);
    assert_error(run_shaderstat("translate a.spvasm --target ir --entry main"), "--stage");
    assert_error(run_shaderstat("translate a.spvasm --target ir --entry none"), known);
    assert_contains(run_shaderstat("translate a.spvasm --target wgsl --entry other").out, "other");
    assert_shaderstat("translate a.spvasm --target ir --entry main --stage compute");
    assert_int_equal(run_shaderstat("translate a.spvasm --target wgsl --stage geometry").status, 1);
}

static void entry_points_with_one_key_are_invalid(void **state)
{
    (void)state;
    write_file("a.spvasm", with_entries("OpEntryPoint GLCompute %main \"main\"\n"));
    assert_contains(run_shaderstat("run a.spvasm").err, "5 rows: 0 ok, 5 invalid");
    assert_error(run_shaderstat("translate a.spvasm --target ir"), "invalid");
}

static void names_cannot_drive_the_terminal(void **state)
{
    (void)state;
    assert_error(run_shaderstat("run 'a\033[2Jb'"), "a\\x1b[2Jb");
}

static void run_replaces_no_shader_or_archive(void **state)
{
    (void)state;
    write_corpus();
    assert_shell("\"$SHADERSTAT\" pack c -o c.tar.zst && cp c.tar.zst copy && cp c/game/a.spv a");
    assert_error(run_shaderstat("run c/game/a.spv -o c/game/a.spv"), "c/game/a.spv");
    assert_error(run_shaderstat("run c -o c/game/a.spv"), "plain CSV or JSON");
    assert_error(run_shaderstat("run c -o c.tar.zst"), "plain CSV or JSON");
    assert_error(run_shaderstat("run c -o run.json.gz"), "plain CSV or JSON");
    assert_shell("cmp c.tar.zst copy && cmp c/game/a.spv a && \"$SHADERSTAT\" run c -o run.tmp");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(help_describes_every_command),
        SANDBOX_TEST(bad_usage_says_what_there_is),
        SANDBOX_TEST(run_writes_a_row_for_each_target),
        SANDBOX_TEST(each_width_has_a_row_and_a_listing),
        SANDBOX_TEST(run_records_its_choices_in_json),
        SANDBOX_TEST(a_folder_and_its_archives_give_the_same_rows),
        SANDBOX_TEST(nothing_is_published_from_a_bad_corpus),
        SANDBOX_TEST(emitted_files_are_what_translate_prints),
        SANDBOX_TEST(a_timeout_is_a_row),
        SANDBOX_TEST(validation_refuses_only_the_invalid),
        SANDBOX_TEST(pack_refuses_invalid_modules_unless_told),
        SANDBOX_TEST(pack_is_reproducible_and_opens_with_tar),
        SANDBOX_TEST(translate_asks_which_entry_point),
        SANDBOX_TEST(entry_points_with_one_key_are_invalid),
        SANDBOX_TEST(names_cannot_drive_the_terminal),
        SANDBOX_TEST(run_replaces_no_shader_or_archive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
