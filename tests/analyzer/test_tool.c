/* `run --tool`, with small shell scripts as the compilers. */
#include <stdlib.h>

#include "analyzer/base/command_line.h"
#include "analyzer/engine/tool_stats.h"
#include "reports/import/import.h"
#include "tests/support/git.h"
#include "tests/support/shader_files.h"
#include "tests/support/tables.h"

/* A compute entry point with this name, beside "main". */
static void write_two_entries(const char *path, const char *name)
{
    const char *second = sandbox_text("OpEntryPoint GLCompute %%second \"%s\"\n"
                                      "OpExecutionMode %%second LocalSize 1 1 1\nOpExecutionMode",
                                      name);
    write_assembled(path,
                    sandbox_text("%s%%second = OpFunction %%void None %%fn\n%%only = OpLabel\n"
                                 "OpReturn\nOpFunctionEnd\n",
                                 replace_text(shader_text(0, ""), "OpExecutionMode", second)));
}

static char *run_rows(const char *arguments)
{
    assert_shell("mkdir -p temporary && TMPDIR=temporary \"$SHADERSTAT\" run %s -o run.csv",
                 arguments);
    assert_string_equal(run_shell("ls -A temporary").out, "");
    return read_file("run.csv", NULL);
}

static char *filled(const char *command, const char *value)
{
    static const char *const placeholders[] = {"{x}", NULL};
    CommandLine line;
    assert_true(command_line_parse(&line, command, placeholders, "--tool"));
    Texts words = {0};
    Verdict verdict;
    const bool done = command_line_fill(&line, &value, &words, &verdict);
    char *result = sandbox_text("%s", done ? "" : verdict.message);
    for (size_t i = 0; done && i < words.count; i++) {
        result = sandbox_text("%s[%s]", result, words.items[i]);
    }
    texts_free(&words);
    command_line_free(&line);
    return result;
}

static void a_command_is_split_once(void **state)
{
    (void)state;
    assert_string_equal(
        filled(" env a\\ b '' \"c\\\"\\d\"'|'$e * \\\n -o={x}.y '{print}'", "1 {x}"),
        "[env][a b][][c\"\\d|$e][*][-o=1 {x}.y][{print}]");
    assert_string_equal(filled("sh -c 'cat {x}'", "/a/b.spv"), "[sh][-c][cat /a/b.spv]");
    assert_string_equal(filled("sh -c 'cat $1' _ {x}", "a;b"), "[sh][-c][cat $1][_][a;b]");
    assert_contains(filled("env A=1 /bin/sh -ec 'cat {x}'", "a;b"), "would take {x} for code");
}

static void a_slip_is_refused_before_any_work(void **state)
{
    (void)state;
    write_file("plain", "");
    static const char *const slips[][2] = {
        {"'a=cat {input} | wc'", "without a shell, so | means nothing"},
        {"'a=cat {input}>{output}'", "without a shell, so > means nothing"},
        {"'a=cat \"{input}'", "is never closed"},
        {"'a=cp {input} {output.wgsl}'", "{output.wgsl} is none of {input}, {output}"},
        {"'a=no-such-compiler {input}'", "cannot run no-such-compiler: it is not found in PATH"},
        {"a=./plain", "it is not executable"},
        {"'a=X=1 cat'", "start the command with env"},
        {"a=", "the command is empty"},
        {"a.b=cat", "with a name of"},
        {"msl=cat", "a built-in target has that name"},
        {"a=cat --tool a=cat", "two tools are named a"},
        {"cross", "The presets: spirv-cross-glsl"},
    };
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        assert_error(run_shaderstat("run no-corpus --tool %s", slips[i][0]), slips[i][1]);
    }
}

static void each_entry_point_has_a_row_and_an_output(void **state)
{
    (void)state;
    write_two_entries("in/two.spv", "a b;$(touch made)");
    write_script("cc", "test \"${1##*/}\" = input.spv || exit 1\n"
                       "echo \"// $1\" > \"$2\"; echo \"let x = $3 $4 $5;\" >> \"$2\"");
    const char *rows = run_rows(
        "in --emit out --tool 'cc=./cc {input} {output}.wgsl {entry} {stage} {short_stage}' "
        "--tool pipe=cat");
    assert_string_equal(read_file("out/two.spv.main.compute.cc", NULL),
                        "// input.spv\nlet x = main compute comp;\n");
    assert_contains(import_path("run.csv"), "bytes=40 tokens=7 locals=0");
    assert_contains(rows, "two.spv,.,\"a b;$(touch made)\",compute,cc,,ok,,");
    assert_false(file_exists("made"));
    assert_shell("cmp in/two.spv out/two.spv.main.compute.pipe");
    assert_contains(rows, "pipe,,ok,\"the command has no {entry}");
    assert_contains(rows, "{short_stage}; pipe=cat");
    assert_lacks(rows, ",model,");
}

static void a_failure_keeps_its_message_and_no_earlier_output(void **state)
{
    (void)state;
    write_shader("in/a.spv", 0);
    write_shader("in/b.spv", 1);
    write_file("in/cut.spv", "\x03\x02\x23\x07");
    write_script("once", "test -e ran || cp \"$1\" \"$2\"; touch ran");
    write_script("loud", "seq 200000; printf '\\033[31merror\\033[0m in\\n%s' \"$1\" >&2; exit 3");
    const char *rows = run_rows("in -j1 --tool 'once=./once {input} {output}' "
                                "--tool 'loud=./loud {input} {output}' "
                                "--tool 'abort=sh -c \"echo assertion >&2; kill -ABRT \\$\\$\"' "
                                "--tool 'text=sh -c \"echo no such type; exit 4\"' "
                                "--tool 'data=sh -c \"cat; exit 5\"' "
                                "--tool 'json=sh -c \"echo { > {stats}\"'");
    assert_contains(rows, "a.spv,.,main,compute,once,,ok,");
    assert_contains(rows, "b.spv,.,main,compute,once,,failed,\"exit code 0, but no {output} was");
    assert_contains(rows, "loud,,failed,exit code 3: ...");
    assert_contains(rows, "199999 200000 error in input.spv,");
    assert_contains(rows, "abort,,crashed,signal 6 (Aborted): assertion,");
    assert_contains(rows, "text,,failed,exit code 4: no such type,");
    assert_contains(rows, "data,,failed,exit code 5,");
    assert_contains(rows, "json,,failed,\"{stats} is not valid JSON");
    assert_contains(rows, "cut.spv,.,,,once,,invalid,");
}

static char *stats_of(const char *json)
{
    CounterList list = {0};
    Verdict verdict;
    const Buffer text = {.bytes = sandbox_text("%s", json), .size = strlen(json)};
    char *note = NULL;
    const bool read = tool_stats_read(&text, &list, &note, &verdict);
    char *result = sandbox_text("%s", read ? "" : verdict.message);
    Counters rest = counters_of(&list);
    for (Counter counter; read && counters_next(&rest, &counter);) {
        result = sandbox_text("%s%s=%g ", result, counter.name, counter.value);
    }
    result = sandbox_text("%s%s", result, note ? note : "");
    free(note);
    free(list.items);
    return result;
}

static void stats_become_columns(void **state)
{
    (void)state;
    assert_string_equal(stats_of("\xef\xbb\xbf{\"spillCount\": 2, \"VGPRs\": -1.5, \"ALUCount\": 3,"
                                 "\"Code size\": {\"hot\": 4}, \"a\": \"5\", \"b\": [6]}\r\n"),
                        "spill_count=2 vgprs=-1.5 alu_count=3 code_size_hot=4 ");
    assert_string_equal(stats_of("{\"Stage\": 1, \"bytes\": 2, \"run\": 3, \"file\": 4}"),
                        "tool_stage=1 tool_bytes=2 tool_run=3 tool_file=4 ");
    assert_contains(stats_of("{\"a b\": 1, \"aB\": 2}"), "two numbers are named a_b");
    assert_string_equal(stats_of("{\"a\": -1e999, \"b\": 1, \"codeHash\": 2}"),
                        "b=1 {stats}: a is left out, being past the limit of 2^53 - 1");
    assert_contains(stats_of("{\"\": 1}"), "a name must have");
    assert_contains(stats_of("[1]"), "not an object");
    assert_contains(stats_of("{} {}"), "not valid JSON");
    assert_contains(stats_of(""), "not valid JSON");
}

static void any_stats_give_a_file_that_merges_and_compares(void **state)
{
    (void)state;
    write_shader("a.spv", 0);
    write_file("stats",
               "{\"hash\": 7, \"spills\": 18446744073709551615, \"seed\": 1e19, \"n\": 2}");
#define WITH_STATS "a.spv --reproducible --tool 'cc=cp stats {stats}'"
    run_rows(WITH_STATS " --shard 1/1");
    assert_shaderstat("merge run.csv -o merged.csv");
    assert_string_equal(run_rows(WITH_STATS), read_file("merged.csv", NULL));
    assert_contains(read_file("run.csv", NULL), "cc,,ok,\"{stats}: spills is left out");
    assert_int_equal(run_shaderstat("compare run.csv merged.csv --fail-on 'n>0'").status, 0);
}

static void time_and_memory_are_the_tools_own(void **state)
{
    (void)state;
    write_shader("a.spv", 0);
    run_rows("a.spv --tool 'idle=sleep 0.3' --tool 'busy=sh -c \"dd if=/dev/zero of=/dev/null "
             "bs=60M count=4; true\"'");
    Catalog catalog;
    Table table;
    catalog_init(&catalog);
    table_init(&table, &catalog, "run.csv");
    assert_null(table_import(&table));
    const Column *memory = table_column(&table, PEAK_RSS_COLUMN);
    const Column *time = table_column(&table, "time_ns");
    assert_true(column_value(memory, 0) > 0 && column_value(memory, 0) < 30000);
    assert_true(column_value(memory, 1) > 60000);
    assert_true(column_value(time, 0) < column_value(time, 1));
    table_free(&table);
    catalog_free(&catalog);
}

static void noise_is_no_change(void **state)
{
    (void)state;
    write_shader("a.spv", 0);
    write_script("cc",
                 "echo \"{\\\"cycles\\\": 1.125, \\\"parse_ns\\\": $$}\" > \"$1\"; echo \"$1\"");
    const char *first = run_rows("a.spv --reproducible --tool 'cc=./cc {stats}'");
    assert_string_equal(run_rows("a.spv --reproducible --tool 'cc=./cc {stats}'"), first);
    assert_contains(import_path("run.csv"), "cycles=1.125");
    assert_lacks(run_shaderstat("run a.spv --repeat 2 --tool 'cc=./cc {stats}'").err, "warning");
    assert_contains(
        run_shaderstat(
            "run a.spv --repeat 2 --tool 'cc=sh -c \"echo {\\\\\\\"n\\\\\\\":\\$\\$} > {stats}\"'")
            .err,
        "warning");

    write_file("base.csv", "shader,bytes,peak_rss_kb\na,1,1000\nb,1,1000\n");
    write_file("head.csv", "shader,bytes,peak_rss_kb\na,1,1040\nb,1,1040\n");
    const Finished compared =
        run_shaderstat("compare base.csv head.csv --fail-on 'peak_rss_kb>5%%'");
    assert_int_equal(compared.status, 0);
    assert_contains(compared.out, "No change in 2 rows");
    assert_int_equal(run_shaderstat("compare base.csv head.csv --fail-on 'peak_rss_kb>3%%'").status,
                     1);
}

/* The tool and two children, one in a group of its own, hold the pipe `alive`, so that reading it
 * ends only when all have. */
static void write_hanging_tool(void)
{
    write_shader("a.spv", 0);
    write_script("hang", "exec 3> alive; mktemp; sleep 600 & setsid sleep 600 &\n"
                         "echo started >&3; wait");
    assert_shell("mkdir temporary && mkfifo alive");
}

static void nothing_outlives_a_timeout(void **state)
{
    (void)state;
    write_hanging_tool();
    assert_shell(
        "exec 4<> alive 5< alive; TMPDIR=temporary \"$SHADERSTAT\" run a.spv --tool t=./hang "
        "--timeout 0.5 -o run.csv 4>&- 5<&-; exec 4>&-; timeout 20 cat <&5");
    assert_contains(read_file("run.csv", NULL), "t,,timeout,took more than 0.5 s,");
    assert_string_equal(run_shell("ls -A temporary").out, "");
}

static void nothing_outlives_a_killed_run(void **state)
{
    (void)state;
    write_hanging_tool();
    static const char *const kills[] = {
        "kill -KILL $run", "kill -TERM $run", "kill -HUP -$run",
        "kill -KILL $(pgrep -P $run shaderstat); wait $run && grep t,,crashed run.csv"};
    for (size_t i = 0; i < COUNT_OF(kills); i++) {
        /* The shell waits for standard error, which the process that removes the folder holds. */
        assert_shell("{ TMPDIR=temporary setsid \"$SHADERSTAT\" run a.spv -j1 --tool t=./hang "
                     "-o run.csv & run=$!; exec 4< alive; read -r line <&4; "
                     "%s && timeout 20 cat <&4 && touch ended; } 2>&1 | cat; rm ended",
                     kills[i]);
        assert_string_equal(run_shell("ls -A temporary").out, "");
    }
}

static void presets_run_the_real_programs(void **state)
{
    (void)state;
    write_two_entries("a.spv", "other");
    const char *rows = run_rows("a.spv --emit out --tool spirv-opt --tool spirv-opt-size --tool "
                                "spirv-cross-msl --tool spirv-cross-glsl --tool spirv-cross-hlsl");
    assert_lacks(rows, "failed");
    assert_contains(read_file("out/a.spv.other.compute.spirv-cross-msl", NULL), "void other()");
    assert_contains(read_file("out/a.spv.main.compute.spirv-cross-glsl", NULL), "#version 460");
    assert_contains(read_file("out/a.spv.main.compute.spirv-cross-hlsl", NULL), "numthreads");
}

#define BUILD "--build 'mkdir build && cp cc build' "
#define RULE "--fail-on 'cc.locals>0' "
#define TOOL "cc=./build/cc {input} {output}"
#define RUN "-- shaders -j1 --tool '" TOOL "'"

static void a_compilers_repository_is_gated(void **state)
{
    (void)state;
    git_start();
    write_shader("shaders/a.spv", 0);
    write_file("shaderstat.conf", "build = mkdir build && cp cc build\ncorpus = shaders\n"
                                  "tool = " TOOL "\nfail-on = cc.locals>0\n");
    write_script("cc", "echo 'void main() { f(1); }' > \"$2\"");
    git_commit("Add a compiler");
    write_script("cc", "echo 'void main() { int t = 1; f(t); }' > \"$2\"");
    const char *culprit = git_commit("Name every value");
    git_commit("Change nothing");

    const Finished worse = run_harmlessly("commits HEAD~2 HEAD " BUILD RULE RUN);
    assert_int_equal(worse.status, 1);
    assert_contains(worse.out, "a.spv  main  compute  cc  0 -> 1");
    assert_lacks(worse.err, "both sides");
    const Finished same = run_harmlessly("commits HEAD~ HEAD " BUILD RULE RUN);
    assert_int_equal(same.status, 0);
    assert_contains(same.err, "the same output on both sides");

    assert_int_equal(run_harmlessly("check HEAD~2").status, 1);
    assert_contains(run_harmlessly("bisect HEAD~2 HEAD " BUILD RULE RUN).out, culprit);
    assert_contains(run_harmlessly("explain a.spv HEAD~2 HEAD " BUILD RUN).out,
                    "+void main() { int t = 1; f(t); }");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_command_is_split_once),
        SANDBOX_TEST(a_slip_is_refused_before_any_work),
        SANDBOX_TEST(each_entry_point_has_a_row_and_an_output),
        SANDBOX_TEST(a_failure_keeps_its_message_and_no_earlier_output),
        SANDBOX_TEST(stats_become_columns),
        SANDBOX_TEST(any_stats_give_a_file_that_merges_and_compares),
        SANDBOX_TEST(time_and_memory_are_the_tools_own),
        SANDBOX_TEST(noise_is_no_change),
        SANDBOX_TEST(nothing_outlives_a_timeout),
        SANDBOX_TEST(nothing_outlives_a_killed_run),
        SANDBOX_TEST(presets_run_the_real_programs),
        SANDBOX_TEST(a_compilers_repository_is_gated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
