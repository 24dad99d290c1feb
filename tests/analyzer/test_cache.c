/* The tool here copies its input, and adds a line to the file `calls` each time. */
#include "tests/support/git.h"
#include "tests/support/shader_files.h"

#include <stdlib.h>

#include "analyzer/engine/identity.h"

#define TOOL "--tool 't=./tool {input} {output}'"
#define CACHED_RUN "run shaders --cache cache " TOOL

static void write_tool(const char *more)
{
    write_script("tool", sandbox_text("echo >>calls\n%s\ncat $1 >$2\n", more));
}

static void set_up(unsigned shaders, const char *more)
{
    for (unsigned i = 0; i < shaders; i++) {
        write_shader(sandbox_text("shaders/%u.spv", i), i);
    }
    write_tool(more);
}

/* Since the last time that it was asked. */
static size_t calls(void)
{
    const size_t count = file_exists("calls") ? strlen(read_file("calls", NULL)) : 0;
    write_file("calls", "");
    return count;
}

/* A run file's cells under one heading, each followed by a comma. */
static char *column(const char *path, const char *heading)
{
    return run_shell("awk -F, 'NR == 1 { while ($++n != \"%s\" && n <= NF); next } "
                     "{ printf \"%%s,\", $n } END { if (n > NF) print \"?\" }' %s",
                     heading, path)
        .out;
}

static void identical_modules_compile_once_and_keep_their_rows(void **state)
{
    (void)state;
    set_up(2, "");
    assert_shell("cp shaders/0.spv shaders/0b.spv && zstd -q shaders/0.spv");
    assert_contains(assert_shaderstat("run shaders -j2 --emit out -o run.csv " TOOL).err,
                    "; 2 duplicates;");
    assert_int_equal(calls(), 2);
    assert_string_equal(column("run.csv", "shader"), "0.spv,0.spv.zst,0b.spv,1.spv,");
    assert_shell("cmp shaders/0.spv out/0b.spv.main.compute.t");
    const char *times = column("run.csv", "time_ns");
    const unsigned long time = strtoul(times, NULL, 10);
    assert_contains(times, sandbox_text("%lu,%lu,%lu,", time, time, time));

    assert_contains(assert_shaderstat("summary run.csv").out, "duplicates  2 of 4 shaders\n");
    assert_contains(assert_shaderstat("summary run.csv --format json").out,
                    "\"shaders\":4,\"duplicates\":2");
    assert_contains(assert_shaderstat("summary run.csv --format csv").out,
                    "shaders,,,,duplicates,4,2,\n");
}

static void equal_bytes_that_are_read_differently_share_nothing(void **state)
{
    (void)state;
    write_file("shaders/a.spv", shader_text(0, ""));
    write_file("shaders/b.spvasm", shader_text(0, ""));
    assert_shaderstat("run shaders --target glsl -o run.csv");
    assert_string_equal(column("run.csv", "status"), "invalid,ok,");
}

static void a_rerun_does_only_what_changed_and_has_no_old_times(void **state)
{
    (void)state;
    set_up(3, "");
    assert_contains(assert_shaderstat(CACHED_RUN " -o first.csv").err, "0 rows from the cache");
    assert_int_equal(calls(), 3);
    assert_contains(assert_shaderstat(CACHED_RUN " -o again.csv").err, "3 rows from the cache");
    assert_int_equal(calls(), 0);
    assert_string_equal(column("again.csv", "time_ns"), ",,,");
    assert_string_equal(column("again.csv", "peak_rss_kb"), ",,,");

    const char *report = assert_shaderstat("compare first.csv again.csv --fail-on 'bytes>0'").out;
    assert_contains(report, "No change in 3 rows, times aside.");
    assert_contains(report, "time_ns is measured only in base for 3 rows");
    assert_lacks(report, "0.spv");
    assert_int_equal(run_shaderstat("compare first.csv again.csv --fail-on 'time_ns>5%%'").status,
                     1);

    write_shader("shaders/1.spv", 9);
    assert_shell("mv shaders/2.spv shaders/renamed.spv");
    assert_contains(assert_shaderstat(CACHED_RUN " --target glsl").err, "2 rows from the cache");
    assert_int_equal(calls(), 1);

    assert_shaderstat(CACHED_RUN " --repeat 2 -o timed.csv");
    assert_int_equal(calls(), 6);
    assert_lacks(column("timed.csv", "time_ns"), ",,");

    write_tool("# another version");
    assert_shaderstat(CACHED_RUN);
    assert_int_equal(calls(), 3);
}

static void whatever_changes_a_row_changes_the_key(void **state)
{
    (void)state;
    set_up(1, "");
    write_file("rules/deep/a", "1");
    const char *const options[] = {"",         "--set cse=off", "--validate",       "--verify",
                                   "--emit o", "--target msl",  "--cache-key rules"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const char *run = sandbox_text("run shaders --cache cache --target glsl %s", options[i]);
        assert_contains(assert_shaderstat("%s", run).err, " 0 rows from the cache");
    }
    write_file("rules/deep/a", "2");
    assert_contains(
        assert_shaderstat("run shaders --cache cache --target glsl --cache-key rules").err,
        " 0 rows from the cache");
    assert_contains(assert_shaderstat("run shaders --cache cache --target glsl --emit p").err,
                    " 1 row from the cache");
    assert_shell("diff -r o p");
}

static void a_killed_run_resumes_to_the_same_rows(void **state)
{
    (void)state;
    set_up(6, "if [ -e pid ] && [ $(wc -l <calls) = 4 ]; then kill -9 $(cat pid); exit 1; fi");
    assert_int_equal(run_shell("echo $$ >pid; TMPDIR=. exec \"$SHADERSTAT\" " CACHED_RUN
                               " -j1 --reproducible -o run.csv")
                         .status,
                     128 + 9);
    assert_false(file_exists("run.csv"));
    assert_shell("rm pid");
    assert_int_equal(calls(), 4);
    const char *resumed = assert_shaderstat(CACHED_RUN " --reproducible").out;
    assert_int_equal(calls(), 3);
    assert_string_equal(resumed, assert_shaderstat("run shaders --reproducible " TOOL).out);
}

static void crashes_and_timeouts_are_tried_again_but_refusals_are_not(void **state)
{
    (void)state;
    set_up(1, ". ./fault");
    const char *const faults[][3] = {
        {"kill -9 $$", "", "1 crashed"},
        {"sleep 60", "--timeout 0.05", "1 timeout"},
        {"exit 137", "", "1 failed"},
        {"exit 1", "", "1 failed"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_file("fault", faults[i][0]);
        assert_contains(assert_shaderstat(CACHED_RUN " %s", faults[i][1]).err,
                        sandbox_text("%s; 0 rows from the cache", faults[i][2]));
    }
    assert_contains(assert_shaderstat(CACHED_RUN).err, "1 failed; 1 row from the cache");
}

static void damage_costs_time_and_no_row(void **state)
{
    (void)state;
    set_up(4, "");
    const char *run = "run shaders --cache cache --reproducible --target glsl";
    const char *rows = assert_shaderstat("%s", run).out;
    const char *path = run_shell("printf %%s cache/*/*/*").out;
    size_t size = 0;
    char *bytes = read_file(path, &size);
    const struct {
        size_t flipped, kept;
        const char *reused;
    } cases[] = {{size / 4 - 3, size, "3 rows"},
                 {size / 2 + 18, size, "2 rows"},
                 {size - 1, size / 2 - 1, "1 row"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_shell("rm -r cache");
        bytes[cases[i].flipped] ^= 1;
        write_bytes(path, bytes, cases[i].kept);
        bytes[cases[i].flipped] ^= 1;
        const Finished finished = assert_shaderstat("%s", run);
        assert_string_equal(finished.out, rows);
        assert_contains(finished.err, sandbox_text("%s from the cache", cases[i].reused));
        assert_contains(assert_shaderstat("%s", run).err, "4 rows from the cache");
    }
}

static void shards_fill_one_cache_at_once(void **state)
{
    (void)state;
    set_up(6, "");
    write_file("cache/notes", "mine");
    assert_shell("for i in 1 2 3; do \"$SHADERSTAT\" " CACHED_RUN " --shard $i/3 & done; wait");
    assert_int_equal(calls(), 6);
    assert_contains(assert_shaderstat(CACHED_RUN).err, "6 rows from the cache");
    assert_string_equal(run_shell("ls cache; cat cache/notes").out,
                        "notes\nshaderstat-cache\nmine");
}

static void an_unusable_cache_is_named(void **state)
{
    (void)state;
    set_up(2, "");
    assert_error(run_shaderstat("run shaders --cache tool"),
                 "cannot make the cache folder tool: Not a directory");
    write_file("cache/shaderstat-cache", "in the way, even of root");
    const char *messages = assert_shaderstat(CACHED_RUN).err;
    assert_contains(messages, "cannot write to the cache in cache: Not a directory");
    assert_contains(messages, "2 rows: 2 ok");
}

static void rows_of_a_compiler_that_changed_meanwhile_are_not_kept(void **state)
{
    (void)state;
    set_up(1, "echo '#' >>$0");
    assert_contains(assert_shaderstat(CACHED_RUN).err, "changed during the run");
    assert_string_equal(run_shell("find cache -type f").out, "");
}

static void checkouts_share_a_cache_unless_they_are_timed(void **state)
{
    (void)state;
    git_start();
    write_sized_shader("shaders/a.spvasm", 1);
    write_sized_shader("shaders/b.spvasm", 2);
    write_script("tool", "cat $1 >$2\n");
    git_commit("First");
    write_sized_shader("shaders/b.spvasm", 3);
    git_commit("Second");
    const char *words = "-- shaders --cache \"$PWD/../cache\" " TOOL;
    const Finished gated = run_shaderstat("commits HEAD~ HEAD --fail-on 'bytes>0' %s", words);
    assert_int_equal(gated.status, 1);
    assert_contains(gated.err, "1 row from the cache");
    const Finished timed = assert_shaderstat("commits HEAD~ HEAD --repeat 2 %s", words);
    assert_contains(timed.err, "the cache is not used");
    assert_lacks(timed.err, "from the cache");
}

static uint64_t identity_of(const char *program, const char *argument)
{
    Identity identity = {0};
    assert_true(identity_add_command(&identity, (const char *const[]){program, argument, NULL}));
    return identity.low64;
}

static void a_command_depends_on_the_files_behind_it(void **state)
{
    (void)state;
    write_script("tools/wrapper", "\"$(dirname \"$0\")/inner\" >>log\n");
    const char *const cases[][3] = {
        {"cat", "rules", "rules"},
        {"cat", "--rules=rules", "rules"},
        {"./link", "", "tools/inner"},
        {"tools/wrapper", "", "tools/inner"},
        {"sh", "tools/inner -O|cat", "tools/inner"},
        {"sh", "python3 compiler.py $0", "compiler.py"},
    };
    write_script("tools/inner", "");
    assert_shell("ln -s tools/inner link");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file(cases[i][2], "1");
        const uint64_t before = identity_of(cases[i][0], cases[i][1]);
        write_file("log", sandbox_text("%zu", i));
        assert_int_equal(identity_of(cases[i][0], cases[i][1]), before);
        write_file(cases[i][2], "2");
        assert_int_not_equal(identity_of(cases[i][0], cases[i][1]), before);
    }
}

static uint64_t identity_of_build(const char *folder, int value)
{
    write_file(sandbox_text("%s/value.c", folder), sandbox_text("int value = %d;", value));
    write_file(sandbox_text("%s/main.c", folder), "extern int value; int main() { return value; }");
    assert_shell("cd %s && cc -g -shared -fPIC value.c -o libvalue.so && "
                 "cc -g main.c -L. -lvalue -Wl,-rpath,'$ORIGIN' -o ../main && mv libvalue.so ..",
                 folder);
    return identity_of("./main", NULL);
}

static void a_program_depends_on_its_libraries_and_not_on_where_it_was_built(void **state)
{
    (void)state;
    const uint64_t first = identity_of_build("a", 1);
    assert_int_equal(identity_of_build("b", 1), first);
    assert_int_not_equal(identity_of_build("a", 2), first);
}

/* The first shader that the tool gets waits for all the others, so none may be in line behind it.
 */
static void a_slow_shader_holds_up_no_other(void **state)
{
    (void)state;
    set_up(20, "if mkdir first; then until [ $(wc -l <calls) = 20 ]; do sleep 0.05; done; fi\n"
               "sleep 0.01");
    assert_contains(assert_shaderstat("run shaders -j2 " TOOL).err, "20 rows: 20 ok");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(identical_modules_compile_once_and_keep_their_rows),
        SANDBOX_TEST(equal_bytes_that_are_read_differently_share_nothing),
        SANDBOX_TEST(a_rerun_does_only_what_changed_and_has_no_old_times),
        SANDBOX_TEST(whatever_changes_a_row_changes_the_key),
        SANDBOX_TEST(a_killed_run_resumes_to_the_same_rows),
        SANDBOX_TEST(crashes_and_timeouts_are_tried_again_but_refusals_are_not),
        SANDBOX_TEST(damage_costs_time_and_no_row),
        SANDBOX_TEST(shards_fill_one_cache_at_once),
        SANDBOX_TEST(an_unusable_cache_is_named),
        SANDBOX_TEST(rows_of_a_compiler_that_changed_meanwhile_are_not_kept),
        SANDBOX_TEST(checkouts_share_a_cache_unless_they_are_timed),
        SANDBOX_TEST(a_command_depends_on_the_files_behind_it),
        SANDBOX_TEST(a_program_depends_on_its_libraries_and_not_on_where_it_was_built),
        SANDBOX_TEST(a_slow_shader_holds_up_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
