/* The step before the targets. glslc takes long to start, so where any compiler would do, sources
 * are assembly, which a script puts together from its includes. */
#include "tests/support/git.h"
#include "tests/support/shader_files.h"

#define QUICK " --target wgsl -j2 --reproducible "
#define GLSLC " --pre 'glslc --target-env=vulkan1.2 -g -I{corpus}/include {input} -o {output}' "
#define JOIN " --pre './join {input} {output}' "
#define COPY " --pre 'cp {input} {output}' "

#define FRAGMENT                                                                                   \
    "#version 450\n#include \"near.h\"\n#include <far.glsl>\n"                                     \
    "layout(location=0) out float o;\nvoid main() { o = NEAR + FAR; }\n"

/* Compiles the file that a source names, from the source's folder, and logs each call. */
static void write_compiler(void)
{
    write_script("join", "echo \"$1\" >> calls\n"
                         "exec spirv-as --target-env spv1.3 \"${1%/*}/$(cat \"$1\")\" -o \"$2\"\n");
}

static void write_source(const char *folder, const char *name, unsigned steps)
{
    write_file(sandbox_text("%s/%s", folder, name), "body.inc");
    write_sized_shader(sandbox_text("%s/body.inc", folder), steps);
}

/* The chosen columns of a run file's rows, on one line. */
static char *columns(const char *path, const char *fields)
{
    return run_shell("tail -n +2 %s | cut -d, -f%s | tr '\\n' ' '", path, fields).out;
}

static char *run_columns(const char *arguments, const char *fields)
{
    assert_shell("\"$SHADERSTAT\" run -o run.csv" QUICK "%s", arguments);
    return columns("run.csv", fields);
}

static void assert_refused(const char *arguments, const char *message)
{
    assert_error(run_shaderstat("run -o never.csv" QUICK "%s", arguments), message);
    assert_false(file_exists("never.csv"));
}

static void samples_give_the_rows_of_their_modules(void **state)
{
    (void)state;
    assert_shell("mkdir -p built/compute && cp -r '%s' src && glslc --target-env=vulkan1.2 -g "
                 "-Isrc/include src/compute/cloth.comp -o built/compute/cloth.comp",
                 repository_path("corpora"));
    assert_shell("\"$SHADERSTAT\" run built -o built.csv" QUICK);
    assert_string_equal(run_columns("src --name '*/cloth*'" GLSLC, "1-14"),
                        columns("built.csv", "1-14"));
    assert_string_equal(columns("run.csv", "1,4,7"), "compute/cloth.comp,compute,ok ");
}

static void glslc_finds_includes_in_an_archive_and_names_no_scratch_folder(void **state)
{
    (void)state;
    write_file("src/a/s.frag", FRAGMENT);
    write_file("src/a/near.h", "#define NEAR 1.0\n");
    write_file("src/b/s.frag", FRAGMENT);
    write_file("src/b/near.h", "#error not here\n");
    write_file("src/common/far.glsl", "#define FAR 2.0\n");
    assert_shell("ln -s common src/include && tar -C src -czf src.tgz .");
    assert_string_equal(run_columns("src.tgz" GLSLC, "1,7"), "a/s.frag,ok b/s.frag,failed ");
    const char *first = read_file("run.csv", NULL);
    assert_contains(first, "pre: exit code 1: b/near.h:1: error: '#error' : not here");
    const char *hashes = columns("run.csv", "9");
    /* Debug information holds the path. */
    assert_true(strstr(hashes, run_columns("src.tgz --name 'a/*'" GLSLC, "9")) == hashes);
}

static void each_input_is_compiled_once_and_never_from_a_cache(void **state)
{
    (void)state;
    write_compiler();
    write_source("src/a", "s.comp", 1);
    write_source("src/b", "s.comp", 1);
    const char *command = "\"$SHADERSTAT\" run src --target wgsl,msl -j2" JOIN;
    assert_shell("%s --repeat 3 -o base.csv", command);
    assert_string_equal(run_shell("sort calls").out, "src/a/s.comp\nsrc/b/s.comp\n");
    assert_shell("%s --cache cache -o base.csv", command);
    write_sized_shader("src/b/body.inc", 5);
    assert_shell("%s --cache cache -o head.csv", command);
    const Finished judged = run_shaderstat("compare base.csv head.csv --fail-on 'bytes>0'");
    assert_int_equal(judged.status, 1);
    assert_contains(judged.out, "b/s.comp");
    assert_lacks(judged.out, "a/s.comp");
}

static void shaders_are_chosen_before_the_step(void **state)
{
    (void)state;
    write_compiler();
    write_source("src/a", "s.comp", 1);
    write_source("src/b", "s.comp", 1);
    assert_string_equal(run_columns("game=src --name 'game/b/*'" JOIN, "1,7"), "game/b/s.comp,ok ");
    assert_string_equal(read_file("calls", NULL), "src/b/s.comp\n");
    assert_shell("rm calls");
    run_columns("src --sample 1" JOIN, "1");
    assert_string_equal(run_shell("wc -l < calls").out, "1\n");
    assert_shell("rm calls");
    run_columns("src --shard 1/2" JOIN, "1");
    run_columns("src --shard 2/2" JOIN, "1");
    assert_string_equal(run_shell("wc -l < calls").out, "2\n");
}

static void inputs_are_sources_or_else_modules_or_what_patterns_say(void **state)
{
    (void)state;
    assert_shell("mkdir src && cd src && touch a.vert b.FRAG.glsl c.hlsl d.slang e.wgsl f.rchit "
                 "g.glsl h.h i.hlsli j.inc k.fx");
    write_shader("src/a.vert.spv", 1);
    assert_shell("tar -C src -cf src.tar . && tar -C src -cf built.tar a.vert.spv h.h");
    static const char *const corpora[] = {"src", "src.tar"};
    for (size_t i = 0; i < 2; i++) {
        assert_string_equal(run_columns(sandbox_text("%s" COPY, corpora[i]), "1"),
                            "a.vert b.FRAG.glsl c.hlsl d.slang e.wgsl f.rchit ");
        assert_string_equal(
            run_columns(sandbox_text("%s --pre-input '*.fx,*.spv'" COPY, corpora[i]), "1,7"),
            "a.vert.spv,ok k.fx,invalid ");
        assert_string_equal(
            run_columns(sandbox_text("%s --pre 'spirv-opt {input} -o {output}'", corpora[i]),
                        "1,7"),
            "a.vert.spv,ok ");
    }
    const Finished mixed = run_shaderstat("run src.tar" QUICK COPY);
    assert_contains(mixed.err, "its 1 module is skipped");
    assert_contains(mixed.err, "6 files skipped");
    const Finished piped = run_shell("cat built.tar | \"$SHADERSTAT\" run /dev/stdin" QUICK COPY);
    assert_contains(piped.err, "1 shader, 1 row: 1 ok; 1 file skipped");
    assert_string_equal(run_columns("src/a.vert src/a.vert.spv" COPY, "1"), "a.vert a.vert.spv ");
    assert_refused("src --pre-input '*.cg'" COPY, "--pre-input matches no file in src");
}

static void spirv_opt_gets_binaries_and_its_run_compares_row_by_row(void **state)
{
    (void)state;
    write_file("in/text.spvasm", shader_text(2, ""));
    write_shader("in/packed.spv", 1);
    write_file("in/empty.spv", "");
    assert_shell("zstd -q --rm in/packed.spv && \"$SHADERSTAT\" run in -o base.csv" QUICK);
    assert_string_equal(
        run_columns("in --pre 'spirv-opt --strip-debug {input} -o {output}'", "1,3-5,7"),
        columns("base.csv", "1,3-5,7"));
    assert_string_not_equal(columns("run.csv", "9"), columns("base.csv", "9"));
    assert_contains(
        run_shaderstat("compare base.csv run.csv").out,
        "the step before the targets differs: (none) -> spirv-opt --strip-debug {input}");
    /* Each side is explained with the module that it had. */
    const Finished explained = run_shaderstat("explain text.spvasm base.csv run.csv -- in --pre "
                                              "'spirv-opt --strip-debug {input} -o {output}'");
    assert_int_equal(explained.status, 0);
    assert_lacks(explained.out, "not reproduced");
    assert_contains(run_shaderstat("explain text.spvasm base.csv run.csv -- in").err,
                    "run.csv was made with --pre");
}

static void every_way_to_fail_gives_each_target_a_row(void **state)
{
    (void)state;
    write_shader("module", 1);
    write_file("src/good.vert", "cp module $1");
    write_file("src/error.vert", "echo warning; seq -f 'a:%g: error' 99; exit 3");
    write_file("src/crash.vert", "kill -SEGV $$");
    write_file("src/hang.vert", "sleep 100");
    write_file("src/silent.vert", "");
    write_file("src/text.vert", "echo OpCapability > $1");
    assert_string_equal(
        run_columns("src --target msl --timeout 1 --pre 'sh {input} {output}'", "5,7"),
        "wgsl,crashed msl,crashed wgsl,failed msl,failed wgsl,ok msl,ok "
        "wgsl,timeout msl,timeout wgsl,failed msl,failed wgsl,invalid msl,invalid ");
    assert_contains(read_file("run.csv", NULL), "pre: exit code 3: a:1: error a:2: error");
    assert_refused("src --pre 'no-such-compiler {input}'", "cannot run no-such-compiler");
    assert_refused("src --pre cat -o src/good.vert", "the name of a source");
    assert_refused("src --pre cat --pre tac", "only one --pre");
    assert_refused("src --pre-input '*.vert'", "--pre-input needs --pre");
}

static void names_are_neither_options_nor_code(void **state)
{
    (void)state;
    write_compiler();
    write_source("-src", "-o $(touch hit); 'x'.comp", 1);
    assert_string_equal(run_columns(JOIN "-- -src", "7"), "ok ");
    assert_string_equal(read_file("calls", NULL), "./-src/-o $(touch hit); 'x'.comp\n");
    assert_false(file_exists("hit"));
    write_shader("a.spv", 1);
    assert_string_equal(run_columns("a.spv --pre cat", "7"), "ok ");
}

static void an_archive_is_unpacked_within_its_folder(void **state)
{
    (void)state;
    write_shader("secret", 1);
    write_file("src/a.vert", "");
    assert_shell("tar -C src -Pcf up.tar --transform 's,^,../../,' a.vert");
    assert_refused("up.tar" COPY, "holds ../../a.vert, which would be unpacked outside");

    assert_shell("ln -s \"$PWD/secret\" src/b.vert && ln -s ../secret src/c.vert && "
                 "tar -C src -cf links.tar .");
    assert_string_equal(run_columns("links.tar" COPY, "1,7"),
                        "a.vert,invalid b.vert,invalid c.vert,invalid ");

    assert_shell("mkdir out && ln -s \"$PWD/out\" door && tar -cf door.tar door && "
                 "tar -C src -rf door.tar --transform 's,^,door/,' a.vert");
    assert_refused("door.tar" COPY, "cannot unpack door");
    assert_false(file_exists("out/a.vert"));
}

static void commits_gates_and_explains_a_repository_of_sources(void **state)
{
    (void)state;
    git_start();
    write_compiler();
    write_source("src/a", "s.comp", 1);
    write_source("src/b", "s.comp", 1);
    git_commit("Add sources");
    write_sized_shader("src/a/body.inc", 5);
    git_commit("Grow an include");
    const char *gate = "commits HEAD~ HEAD --fail-on 'bytes>0' -- src --target wgsl -j1" JOIN;
    const Finished grown = run_harmlessly("%s", gate);
    assert_int_equal(grown.status, 1);
    assert_contains(grown.out, "a/s.comp");
    const Finished explained =
        run_harmlessly("explain a/s.comp HEAD~ HEAD -- src --target wgsl" JOIN);
    assert_int_equal(explained.status, 0);
    assert_contains(explained.out, "\n+");

    write_file("src/b/body.inc", "nonsense");
    git_commit("Break an include");
    const Finished broken = run_harmlessly("%s", gate);
    assert_int_equal(broken.status, 1);
    assert_contains(broken.out, "nonsense");
}

static void pack_keeps_what_the_step_makes(void **state)
{
    (void)state;
    write_compiler();
    write_source("src/a", "s.comp", 1);
    assert_shell("\"$SHADERSTAT\" pack src -o p.tar.zst -j1" JOIN);
    assert_string_equal(run_columns("p.tar.zst", "1-14"), run_columns("src" JOIN, "1-14"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(samples_give_the_rows_of_their_modules),
        SANDBOX_TEST(glslc_finds_includes_in_an_archive_and_names_no_scratch_folder),
        SANDBOX_TEST(each_input_is_compiled_once_and_never_from_a_cache),
        SANDBOX_TEST(shaders_are_chosen_before_the_step),
        SANDBOX_TEST(inputs_are_sources_or_else_modules_or_what_patterns_say),
        SANDBOX_TEST(spirv_opt_gets_binaries_and_its_run_compares_row_by_row),
        SANDBOX_TEST(every_way_to_fail_gives_each_target_a_row),
        SANDBOX_TEST(names_are_neither_options_nor_code),
        SANDBOX_TEST(an_archive_is_unpacked_within_its_folder),
        SANDBOX_TEST(commits_gates_and_explains_a_repository_of_sources),
        SANDBOX_TEST(pack_keeps_what_the_step_makes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
