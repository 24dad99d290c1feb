/* `run --shard` and `merge`. */
#include "analyzer/corpus/shard.h"
#include "reports/run_writer.h"
#include "tests/support/shader_files.h"

#define RUN "\"$SHADERSTAT\" run -j1 "
#define QUICK RUN "--target wgsl "

static void write_corpus(void)
{
    const char *const names[] = {"=1+1.spv", "a,\"b\"\n.spv", "game/a.spv",  "game/B.spv",
                                 "game.spv", "\xff.spv",      " \\xff .spv", "z/10.spv"};
    for (unsigned i = 0; i < COUNT_OF(names); i++) {
        write_shader(sandbox_text("c/%s", names[i]), i);
    }
    write_shader("c/copy.spv", 0);
    write_file("c/broken.spv", "no module");
    write_file("c/text.spvasm", shader_text(20, ""));
}

static void shards_are_disjoint_complete_and_balanced(void **state)
{
    (void)state;
    enum { FILES = 7000, SHARDS = 7 };
    size_t sizes[SHARDS] = {0};
    for (uint32_t file = 0; file < FILES; file++) {
        size_t takers = 0;
        for (size_t i = 0; i < SHARDS; i++) {
            Shard shard = {.number = i + 1, .count = SHARDS};
            const bool taken = shard_takes(
                &shard, &(ShaderFile){.name = "a", .bytes = &file, .size = sizeof file});
            assert_int_equal(taken, shard_takes(&shard, &(ShaderFile){.name = "copy",
                                                                      .bytes = &file,
                                                                      .size = sizeof file}));
            takers += taken;
            sizes[i] += taken;
        }
        assert_int_equal(takers, 1);
    }
    for (size_t i = 0; i < SHARDS; i++) {
        assert_in_range(sizes[i], 900, 1100);
    }
}

static void only_i_of_n_is_a_shard(void **state)
{
    (void)state;
    const char *const wrong[] = {"",     "1",    "0/2",  "3/2",   "1/0",  "1/",       "/2",
                                 "-1/2", "1/-2", " 1/2", "1/2/3", "1/2x", "1/1000001"};
    Shard shard;
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_false(shard_parse(wrong[i], &shard));
    }
    assert_true(shard_parse("08/10", &shard));
    assert_int_equal(shard.number, 8);
    assert_error(run_shaderstat("run . --shard 0/2"), "--shard takes I/N");
}

static void a_merge_equals_a_single_run(void **state)
{
    (void)state;
    write_corpus();
    assert_shell("tar -C c -cf c.tar . && run() { " RUN "--reproducible --emit out \"$@\"; } && "
                 "run c -o one.csv && run c -o one.json && run c --shard 1/3 -o 1.csv && "
                 "run c.tar --shard 2/3 -o 2.json && run c --shard 3/3 -j2 --emit other -o 3.csv");
    assert_shell("\"$SHADERSTAT\" merge 3.csv 1.csv 2.json > all.csv && cmp all.csv one.csv");
    assert_shell(
        "printf '\\357\\273\\277A title\\r\\n\\r\\n' | cat - 3.csv | "
        "\"$SHADERSTAT\" merge 1.csv 2.json /dev/stdin -o all.json && cmp all.json one.json");
}

static void empty_shards_merge(void **state)
{
    (void)state;
    write_shader("c/a.spv", 1);
    assert_shell(QUICK "c --reproducible -o one.csv");
    assert_shell("for kind in csv json; do for i in 1 2; do " QUICK
                 "c --reproducible --shard $i/2 -o $i.$kind || exit; done; "
                 "\"$SHADERSTAT\" merge 1.$kind 2.$kind | cmp - one.csv || exit; done");
}

static void times_and_samples_pass_unchanged(void **state)
{
    (void)state;
    write_corpus();
    assert_shell(RUN "c --name 'game*,broken*' --repeat 2 --shard 1/1 -o 1.csv");
    assert_shaderstat("merge 1.csv -o all.csv");
    char *shard = read_file("1.csv", NULL);
    char *merged = read_file("all.csv", NULL);
    assert_contains(merged, TIME_SAMPLES_COLUMN);
    assert_lacks(merged, "shard_");
    *strchr(shard, '{') = *strchr(merged, '{') = '\0';
    assert_string_equal(merged, shard);
}

static void assert_refused(const char *files, const char *message)
{
    write_file("all.csv", "kept");
    assert_error(run_shaderstat("merge %s -o all.csv", files), message);
    assert_string_equal(read_file("all.csv", NULL), "kept");
}

static void write_two_shards(void)
{
    write_corpus();
    assert_shell(QUICK "c --shard 1/2 -o 1.csv && " QUICK "c --shard 2/2 -o 2.json");
}

static void edit_second_shard(const char *old, const char *new)
{
    write_file("x.json", replace_text(read_file("2.json", NULL), old, new));
}

static void missing_repeated_and_damaged_shards_are_refused(void **state)
{
    (void)state;
    write_two_shards();
    assert_refused("1.csv", "shard 2 of 2 is missing; the others are in 1.csv");
    assert_refused("1.csv 2.json ./1.csv", "shard 1/2 is repeated: it is in 1.csv and in ./1.csv");
    edit_second_shard("\"2/2\"", "\"2/9\"");
    assert_refused("x.json", "shards 1, 3-9 of 9 are missing");
    assert_refused("1.csv x.json", "1.csv and x.json are not shards of one run");
    edit_second_shard("\"2/2\"", "\"\"");
    assert_refused("1.csv x.json", "x.json is no shard");
    edit_second_shard("\"input_hash\":\"", "\"input_hash\":\"x");
    assert_refused("1.csv x.json", "x.json was edited");

    assert_shell("sed '$d' 1.csv > cut.csv && sed '$d' 2.json > cut.json && "
                 "sed 3d 2.json > less.json && sed '3{h;d};4G' 2.json > sorted.json");
    assert_refused("cut.csv 2.json", "cut.csv is not whole");
    assert_refused("1.csv cut.json", "cut.json");
    assert_refused("1.csv less.json", "less.json is not whole");
    assert_refused("1.csv sorted.json", "sorted.json was sorted or edited");
}

static void shards_of_other_runs_are_refused(void **state)
{
    (void)state;
    write_two_shards();
    const char *const others[][2] = {{"--set cse=off", "settings is"},
                                     {"--target msl", "'--target=wgsl,msl' in the second"},
                                     {"--validate", "'--target=wgsl --validate' in the second"},
                                     {"--name '*'", "selection is"}};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_shell(QUICK "c --shard 2/2 -o x.json %s", others[i][0]);
        assert_refused("1.csv x.json", others[i][1]);
    }
    edit_second_shard("\"commit\":\"", "\"commit\":\"1");
    assert_refused("1.csv x.json", "commit is");
    edit_second_shard("\"tool_version\":\"", "\"tool_version\":\"1");
    assert_refused("1.csv x.json", "tool_version is");

    write_shader("c/game.spv", 99);
    assert_shell(QUICK "c --shard 2/2 -o x.json");
    assert_refused("1.csv x.json", "their corpora differ");
}

static void one_name_in_two_shards_is_refused(void **state)
{
    (void)state;
    Shard first = {.number = 1, .count = 2};
    for (unsigned seed = 0; !file_exists("a/x.spvasm") || !file_exists("b/x.spvasm"); seed++) {
        const char *text = shader_text(seed, "");
        const ShaderFile file = {.name = "", .bytes = text, .size = strlen(text)};
        write_file(shard_takes(&first, &file) ? "a/x.spvasm" : "b/x.spvasm", text);
    }
    assert_shell(QUICK "a b --shard 1/2 -o 1.csv && " QUICK "a b --shard 2/2 -o 2.csv");
    assert_refused("1.csv 2.csv", "each have a shader named x.spvasm");
}

static void machines_and_columns_may_differ(void **state)
{
    (void)state;
    write_two_shards();
    assert_shell("sed -e 's/\"machine\":\"[^\"]*\"/\"machine\":\"~far\"/' "
                 "-e '3s/}/,\"nil\":null}/' -e "
                 "'3s/\"cycles\":null/\"cycles\":1.25,\"zeta\":-0.5,\"alpha\":7/' 2.json > x.json");
    const Finished merge = run_shaderstat("merge 1.csv x.json");
    assert_int_equal(merge.status, 0);
    assert_contains(merge.out, ",fills,alpha,nil,zeta,run\n");
    assert_contains(merge.out, ",1.25,,,,7,,-0.5,");
    assert_contains(merge.out, ", ~far\"\"");
}

/* Each shader's counter has a name of its own, so the shards have different columns. */
static void a_tool_must_be_one_build(void **state)
{
    (void)state;
    write_corpus();
    write_file("tool.sh",
               "cp \"$1\" \"$2\"; echo \"{\\\"n$(cksum <\"$1\" | cut -c1-5)\\\": 0.5}\" >\"$3\"\n");
    const char *const run = RUN "c --reproducible --tool 't=sh tool.sh {input} {output} {stats}'";
    assert_shell("%s -o one.csv && %s --shard 1/2 -o 1.csv && %s --shard 2/2 -o 2.csv", run, run,
                 run);
    assert_contains(read_file("one.csv", NULL), ",0.5,");
    assert_shell("\"$SHADERSTAT\" merge 1.csv 2.csv | cmp - one.csv");
    assert_shell("echo >> tool.sh && %s --shard 2/2 -o 2.csv", run);
    assert_refused("1.csv 2.csv", "different builds of a tool");
    assert_shell("\"$SHADERSTAT\" merge 1.csv 2.csv --allow-other-builds | cmp - one.csv");
}

static void sources_of_other_stages_leave_no_trace(void **state)
{
    (void)state;
    write_shader("compute.spv", 1);
    write_file("c/broken.vert", "broken");
    write_file("c/fine.comp", "fine");
    write_file("pre.sh", "grep -q fine \"$1\" && cp compute.spv \"$2\"\n");
    const char *const run =
        QUICK "c --reproducible --stage vertex --pre 'sh pre.sh {input} {output}'";
    assert_shell("%s -o one.csv && %s --shard 1/2 -o 1.csv && %s --shard 2/2 -o 2.csv", run, run,
                 run);
    assert_lacks(read_file("one.csv", NULL), "fine.comp");
    assert_contains(assert_shell("%s", run).err, "1 shader not chosen");
    assert_shell("\"$SHADERSTAT\" merge 1.csv 2.csv | cmp - one.csv");
    assert_shell("echo >> pre.sh && %s --shard 2/2 -o 2.csv", run);
    assert_refused("1.csv 2.csv", "different builds");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_are_disjoint_complete_and_balanced),
        SANDBOX_TEST(only_i_of_n_is_a_shard),
        SANDBOX_TEST(a_merge_equals_a_single_run),
        SANDBOX_TEST(empty_shards_merge),
        SANDBOX_TEST(times_and_samples_pass_unchanged),
        SANDBOX_TEST(missing_repeated_and_damaged_shards_are_refused),
        SANDBOX_TEST(shards_of_other_runs_are_refused),
        SANDBOX_TEST(one_name_in_two_shards_is_refused),
        SANDBOX_TEST(machines_and_columns_may_differ),
        SANDBOX_TEST(a_tool_must_be_one_build),
        SANDBOX_TEST(sources_of_other_stages_leave_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
