/* `inspect` and `extract`. */
#include "tests/support/shader_files.h"

/* Four shaders of two modules, and a file that is none. */
static void write_corpus(void)
{
    write_shader("c/game/a.spv", 1);
    write_file("c/game/b.spvasm", shader_text(1, ""));
    write_assembled("c/=both.spv", replace_text(shader_text(2, ""), "OpEntryPoint",
                                                "OpEntryPoint Vertex %main \"v\"\nOpEntryPoint"));
    swap_byte_order("c/=both.spv");
    write_file("c/game/broken.spv", "text");
    write_file("c/notes.txt", "text");
    assert_shell("zstd -q c/game/a.spv");
}

static void a_corpus_is_added_up(void **state)
{
    (void)state;
    write_corpus();
    const char *text = run_shell("\"$SHADERSTAT\" inspect c | tr -s ' '").out;
    const char *const lines[] = {
        "5 shaders, 3 distinct, with 5 entry points; 1 file skipped\n",
        "628 bytes, 324 without duplicates; smallest 4, median 152, largest 168\n",
        "\ngame 4 2 460\n. 1 1 168\n",
        "\ncompute 4 2 624\n(none) 1 1 4\nvertex 1 1 168\n",
        "\nKhronos SPIR-V Tools Assembler (7) 4 2 624\n",
        "\n1.3 4 2 624\n",
        "\n=both.spv 1 168\ngame/a.spv 3 152\ngame/broken.spv 1 4\n",
        "-\ngame/a.spv 3 152\n\n",
        "\ngame/broken.spv no SPIR-V magic number",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        assert_contains(text, lines[i]);
    }
    assert_shaderstat("inspect c -o c.json");
    const char *json = read_file("c.json", NULL);
    assert_contains(json, "\"totals\":{\"shaders\":5,\"distinct\":3,\"bytes\":628,");
    assert_contains(json, "{\"name\":\"vertex\",\"shaders\":1,\"distinct\":1,\"bytes\":168}");
    assert_contains(json, "\"copies\":3,\"duplicate_of\":\"game/a.spv\"}");
}

static void csv_agrees_with_a_run(void **state)
{
    (void)state;
    write_corpus();
    assert_shell("tar -C c -cf c.tar . && \"$SHADERSTAT\" inspect c.tar --format csv > c.csv");
    assert_string_equal(run_shell("cut -d, -f1,3,6-9,11,13,14 c.csv").out,
                        "shader,status,bytes,stages,entry_points,spirv_version,generator_id,copies,"
                        "duplicate_of\n"
                        "'=both.spv,ok,168,vertex compute,2,1.3,7,1,\n"
                        "game/a.spv,ok,152,compute,1,1.3,7,3,\n"
                        "game/a.spv.zst,ok,152,compute,1,1.3,7,3,game/a.spv\n"
                        "game/b.spvasm,ok,152,compute,1,1.3,7,3,game/a.spv\n"
                        "game/broken.spv,invalid,4,,,,,1,\n");
    assert_string_equal(
        run_shell("cut -d, -f1,2,5 c.csv").out,
        run_shell("\"$SHADERSTAT\" run c -j1 --target wgsl | cut -d, -f1,2,9 | uniq").out);
}

static void modules_are_extracted_as_binaries(void **state)
{
    (void)state;
    write_corpus();
    const Finished finished = run_shaderstat("extract c --name 'game/*' -o out");
    assert_contains(finished.err, "leaving out game/broken.spv");
    assert_contains(finished.err, "extracted 3 of 5 shaders to out: 1 not chosen, 1 unreadable");
    assert_string_equal(run_shell("find out -type f | LC_ALL=C sort").out,
                        "out/game/a.spv\nout/game/a.spv.zst.spv\nout/game/b.spv\n");
    assert_shell("for file in out/game/*; do cmp $file c/game/a.spv || exit; done");
}

static void extracting_stays_inside_the_folder(void **state)
{
    (void)state;
    write_shader("c/game/a.spv", 1);
    write_file("outside/a.spv", "kept");
    assert_shell(
        "tar -C c -Pcf up.tar --transform 's,^game,../outside,' game/a.spv && "
        "\"$SHADERSTAT\" extract up.tar -o out && cmp c/game/a.spv out/%%2E%%2E/outside/a.spv");
    assert_shell("mkdir out/game && ln -s ../../outside/a.spv out/game/a.spv && "
                 "\"$SHADERSTAT\" extract c -o out && cmp c/game/a.spv out/game/a.spv && "
                 "rm -r out/game && ln -s ../outside out/game");
    assert_int_equal(run_shaderstat("extract c -o out").status, 2);
    assert_string_equal(read_file("outside/a.spv", NULL), "kept");
}

static void slips_are_refused(void **state)
{
    (void)state;
    write_corpus();
    const char *const cases[][2] = {
        {"inspect c c", "two shaders are named"},
        {"extract c c -o out", "two shaders are named"},
        {"inspect c --format markdown", "takes one of text, csv, json"},
        {"inspect c -o c.html", "does not write 'html'"},
        {"inspect c -o c.foz", "would mislead"},
        {"extract c", "needs a folder"},
        {"extract c/game/broken.spv -o out", "no module to extract"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_error(run_shaderstat("%s", cases[i][0]), cases[i][1]);
    }
    assert_false(file_exists("out"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_corpus_is_added_up),
        SANDBOX_TEST(csv_agrees_with_a_run),
        SANDBOX_TEST(modules_are_extracted_as_binaries),
        SANDBOX_TEST(extracting_stays_inside_the_folder),
        SANDBOX_TEST(slips_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
