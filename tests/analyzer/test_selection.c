/* Choosing shaders: --name, --only, --stage and --sample. */
#include "tests/support/shader_files.h"

#include <stdlib.h>

#define RUN "run c -j1 --target wgsl -o run.csv "

static void write_corpus(void)
{
    const char *const names[] = {"=1+1.spv", "game/a.spv", "game/deep/b.spv", "top.spv",
                                 "\xff.spv"};
    for (unsigned i = 0; i < COUNT_OF(names); i++) {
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
    assert_error(run_shaderstat("run c --only list -o ./list"), "-o would replace it");
}

static void a_choice_shows(void **state)
{
    (void)state;
    write_corpus();
    write_file("list", "top.spv\ngame/*\n");
    const Finished run = run_shaderstat(RUN "--only list");
    assert_contains(run.err, "list names 1 shader that the corpus lacks, such as 'game/*'");
    assert_contains(run.err, "4 shaders not chosen");
    assert_shaderstat("run c -j1 --target wgsl -o whole.json");
    assert_contains(run_shaderstat("compare whole.json run.csv").out,
                    "the choice of shaders differs: (none) -> only=list");
}

static void stages_choose_entry_points(void **state)
{
    (void)state;
    const char *compute = shader_text(1, "");
    const char *library = shader_text(1, "OpCapability Linkage\n");
    write_file("c/both.spvasm", replace_text(compute, "OpEntryPoint",
                                             "OpEntryPoint Vertex %main \"v\"\nOpEntryPoint"));
    write_assembled("c/compute.spv", compute);
    write_assembled("c/library.spv", replace_text(library, "OpEntryPoint", ";"));
    assert_shell("head -c 100 c/compute.spv > c/cut.spv");
    assert_string_equal(chosen_by("--stage Vertex"), "both.spvasm cut.spv ");
    assert_contains(read_file("run.csv", NULL), "both.spvasm,.,v,vertex,");
    assert_string_equal(chosen_by("--stage 'compute, mesh' --stage vertex"),
                        "both.spvasm both.spvasm compute.spv cut.spv ");
    assert_contains(read_file("run.csv", NULL), "stage=vertex,compute,mesh");

    write_file("sources/a.comp", "void main() {}");
    write_file("compile", "cp c/compute.spv \"$2\"");
    assert_error(
        run_shaderstat("run sources -j1 --pre 'sh compile {input} {output}' --stage vertex"),
        "stage=vertex chooses no entry point");
}

/* Writes the names that a choice gives to a file, and counts them. */
static int sample_into(const char *file, const char *arguments)
{
    assert_shell("\"$SHADERSTAT\" inspect -o all.csv %s && tail -n +2 all.csv | cut -d, -f1 > %s",
                 arguments, file);
    return (int)strtol(run_shell("wc -l < %s", file).out, NULL, 10);
}

static void samples_are_exact_and_stable(void **state)
{
    (void)state;
    for (unsigned i = 0; i < 200; i++) {
        write_shader(sandbox_text("%s/%u.spv", i < 199 ? "c" : "new", i), i);
    }
    assert_shell("ls -r c | tar -C c -cf c.tar -T -");
    assert_int_equal(sample_into("ten", "c --sample 10"), 10);
    assert_int_equal(sample_into("packed", "c.tar --sample 10 --seed 0"), 10);
    assert_int_equal(sample_into("other", "c --sample 10 --seed 1"), 10);
    assert_int_equal(sample_into("grown", "c new --sample 11"), 11);
    assert_int_equal(sample_into("named", "c --sample 10 --name '1?.spv'"), 10);
    assert_int_equal(sample_into("all", "c --sample 1000"), 199);
    assert_int_equal(sample_into("all", "c --sample 100%"), 199);
    assert_in_range(sample_into("quarter", "c --sample 25%"), 35, 65);
    assert_shell("cmp ten packed && ! cmp ten other && ! grep -vxFf grown ten && "
                 "! grep -vxFf quarter ten");
    /* Run files record samples, and so must draw the same ones in every version. */
    assert_string_equal(chosen_by("--sample 3 --seed 7"), "171.spv 23.spv 69.spv ");
    assert_contains(read_file("run.csv", NULL), "sample=3 seed=7");
    assert_shell(
        "for i in 1 2; do \"$SHADERSTAT\" run c -j$i --target wgsl --sample 10 --shard $i/2 "
        "-o $i.csv || exit; done; \"$SHADERSTAT\" merge 1.csv 2.csv -o m.csv && "
        "tail -n +2 m.csv | cut -d, -f1 | cmp ten");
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
        {"--stage vertex", "stage=vertex chooses none"},
        {"--stage frag", "there is no stage 'frag'; --stage takes vertex, "},
        {"--stage ''", "there is no stage ''"},
        {"--sample 0.001%", "sample=0.001% seed=0 chooses none"},
        {"--sample 0", "--sample takes"},
        {"--sample -1", "--sample takes"},
        {"--sample 0.5", "--sample takes"},
        {"--sample 101%", "--sample takes"},
        {"--sample 1 --seed x", "--seed takes"},
        {"--seed 1", "--seed needs --sample"},
        {"--sample 1 c", "two shaders are named"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_error(run_shaderstat(RUN "%s", cases[i][0]), cases[i][1]);
    }
    assert_string_equal(read_file("run.csv", NULL), "kept");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(patterns_match_whole_names),
        SANDBOX_TEST(lists_are_read_as_people_save_them),
        SANDBOX_TEST(a_choice_shows),
        SANDBOX_TEST(stages_choose_entry_points),
        SANDBOX_TEST(samples_are_exact_and_stable),
        SANDBOX_TEST(choosing_nothing_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
