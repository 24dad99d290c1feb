/* `run --name` and `run --only`. */
#include "tests/support/shader_files.h"

#define RUN "run c -j1 --target wgsl -o run.csv "

static void write_corpus(void)
{
    const char *const names[] = {"=1+1.spv", "game/a.spv", "game/deep/b.spv", "top.spv",
                                 "\xff.spv"};
    for (unsigned i = 0; i < sizeof names / sizeof *names; i++) {
        write_shader(sandbox_text("c/%s", names[i]), i);
    }
}

static char *chosen_by(const char *options)
{
    assert_shell("\"$SHADERSTAT\" " RUN "%s", options);
    return run_shell("tail -n +2 run.csv | cut -d, -f1 | tr '\\n' ' '").out;
}

static void patterns_match_whole_names(void **state)
{
    (void)state;
    write_corpus();
    assert_string_equal(chosen_by("--name 'game/*'"), "game/a.spv game/deep/b.spv ");
    assert_string_equal(chosen_by("--name '*/b.spv' --name a.spv,top.spv"),
                        "game/deep/b.spv top.spv ");
}

static void lists_are_read_as_people_save_them(void **state)
{
    (void)state;
    write_corpus();
    write_file("list", "\xef\xbb\xbftop.spv\r\n\r\ngame/a.spv\rtop.spv\n\\xff.spv\n=1+1.spv");
    const char *const listed = "'=1+1.spv game/a.spv top.spv \\xff.spv ";
    assert_string_equal(chosen_by("--only list"), listed);
    assert_shell("tail -n +2 run.csv | cut -d, -f1 > list");
    assert_string_equal(chosen_by("--only list"), listed);
    assert_string_equal(chosen_by("--only list --name 'game/*'"), "game/a.spv ");
}

static void a_choice_shows(void **state)
{
    (void)state;
    write_corpus();
    write_file("list", "top.spv\ngame/*\n");
    const Finished run = run_shaderstat(RUN "--only list");
    assert_contains(run.err, "list names 1 shader that the corpus lacks, such as 'game/*'");
    assert_contains(run.err, "4 shaders not chosen");
    assert_shell("\"$SHADERSTAT\" run c -j1 --target wgsl -o whole.json");
    assert_contains(run_shaderstat("compare whole.json run.csv").out,
                    "the choice of shaders differs: (none) -> only=list");
}

static void choosing_nothing_is_an_error(void **state)
{
    (void)state;
    write_corpus();
    write_file("run.csv", "kept");
    write_file("others", "other.spv\n");
    write_file("blank", "\r\n");
    write_bytes("wide", "\xff\xfet\0o\0", 6);
    const char *const cases[][2] = {
        {"--name game", "name=game chooses none of the 5 shaders"},
        {"--only others", "only=others chooses none"},
        {"--only blank", "blank names no shaders"},
        {"--only wide", "not UTF-8"},
        {"--only missing", "cannot read missing"},
        {"--only c", "cannot read c"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const Finished run = run_shaderstat(RUN "%s", cases[i][0]);
        assert_contains(run.err, cases[i][1]);
        assert_int_equal(run.status, 2);
    }
    assert_string_equal(read_file("run.csv", NULL), "kept");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(patterns_match_whole_names),
        SANDBOX_TEST(lists_are_read_as_people_save_them),
        SANDBOX_TEST(a_choice_shows),
        SANDBOX_TEST(choosing_nothing_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
