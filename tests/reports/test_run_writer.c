/* What run files look like, and that every name survives being written and read. */
#include <cjson/cJSON.h>
#include <stdlib.h>

#include "reports/import/import.h"
#include "reports/run_writer.h"
#include "tests/support/sandbox.h"

static const RunInfo INFO = {.tool_version = "0.1.0",
                             .commit = "c0ffee",
                             .settings = "bake=needed",
                             .corpus_hash = "ab12",
                             .shard = "1/2",
                             .machine = "box",
                             .date = "2026-01-02",
                             .selection = "name=a"};
#define INFO_JSON                                                                                  \
    "{\"format\":\"shaderstat-run\",\"format_version\":1,\"tool_version\":\"0.1.0\","              \
    "\"commit\":\"c0ffee\",\"settings\":\"bake=needed\",\"corpus_hash\":\"ab12\","                 \
    "\"shard\":\"1/2\",\"machine\":\"box\",\"date\":\"2026-01-02\",\"selection\":\"name=a\","

static Row row_named(const char *shader)
{
    return (Row){.shader = shader,
                 .collection = "a",
                 .entry = "main",
                 .stage = "vertex",
                 .target = "model",
                 .variant = "simd8",
                 .message = "",
                 .input_hash = "01",
                 .output_hash = "02",
                 .file = ""};
}

static Row row_with_registers(const char *shader, int64_t ssa, int64_t all)
{
    Row row = row_named(shader);
    row.measured[METRIC_REGISTERS] = row.measured[METRIC_SSA_REGISTERS] = true;
    row.values[METRIC_REGISTERS] = all;
    row.values[METRIC_SSA_REGISTERS] = ssa;
    return row;
}

static char *write_run(RunFormat format, const Row *rows, size_t count)
{
    FILE *stream = fopen("run", "w");
    assert_non_null(stream);
    RunWriter *writer = run_writer_open(stream, format, &INFO);
    for (size_t i = 0; i < count; i++) {
        run_writer_add(writer, &rows[i]);
    }
    run_writer_close(writer);
    assert_int_equal(fclose(stream), 0);
    return read_file("run", NULL);
}

static void csv_ends_with_the_run_cell(void **state)
{
    (void)state;
    const Row rows[] = {row_with_registers("a/x", 2, 3), row_with_registers("a/y", 0, 0)};
    assert_string_equal(
        write_run(RUN_FORMAT_CSV, rows, 2),
        "shader,collection,entry,stage,target,variant,status,message,input_hash,output_hash,file,"
        "time_ns,bytes,tokens,locals,temporaries,temporaries_avoided,scope_spills,spills_avoided,"
        "registers,ssa_registers,ssa_percent,instructions,sends,loops,cycles,max_live,spills,fills,"
        "run\n"
        "a/x,a,main,vertex,model,simd8,ok,,01,02,,,,,,,,,,3,2,66.67,,,,,,,,\n"
        "a/y,a,main,vertex,model,simd8,ok,,01,02,,,,,,,,,,0,0,,,,,,,,,"
        "\"{\"\"format\"\":\"\"shaderstat-run\"\",\"\"format_version\"\":1,"
        "\"\"tool_version\"\":\"\"0.1.0\"\",\"\"commit\"\":\"\"c0ffee\"\","
        "\"\"settings\"\":\"\"bake=needed\"\",\"\"corpus_hash\"\":\"\"ab12\"\","
        "\"\"shard\"\":\"\"1/2\"\",\"\"machine\"\":\"\"box\"\",\"\"date\"\":\"\"2026-01-02\"\","
        "\"\"selection\"\":\"\"name=a\"\","
        "\"\"row_count\"\":2}\"\n");
}

static void json_has_provenance_first_and_exact_integers(void **state)
{
    (void)state;
    Row row = row_with_registers("a/x", 1, 8);
    row.measured[METRIC_TIME_NS] = true;
    row.values[METRIC_TIME_NS] = 9007199254740991;
    const char *text = write_run(RUN_FORMAT_JSON, &row, 1);
    assert_contains(text, INFO_JSON "\n\"rows\":[\n{\"shader\":\"a/x\",");
    assert_contains(text, "\"time_ns\":9007199254740991,\"bytes\":null,");
    assert_contains(text, "\"ssa_percent\":12.5,");
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(json, "rows")), 1);
    cJSON_Delete(json);
}

static const struct {
    const char *name, *in_csv, *in_json;
} NAMES[] = {
    {"=1+1", "'=1+1", "=1+1"},
    {"'=1+1", "''=1+1", "'=1+1"},
    {"+x", "'+x", "+x"},
    {"-x", "'-x", "-x"},
    {"@x", "'@x", "@x"},
    {" =x", "' =x", " =x"},
    {"\tx", "\"'\tx\"", "\\tx"},
    {"'quoted'", "'quoted'", "'quoted'"},
    {"a,\"b\"", "\"a,\"\"b\"\"\"", "a,\\\"b\\\""},
    {"a;b", "\"a;b\"", "a;b"},
    {"two\r\nlines", "\"two\r\nlines\"", "two\\r\\nlines"},
    {"x", "x", "x"},
    {" x", "\" x\"", " x"},
    {"x ", "\"x \"", "x "},
    {"]},{\\", "\"]},{\\\"", "]},{\\\\"},
    {"\u00e9\u6c34\U0001f600", "\u00e9\u6c34\U0001f600", "\u00e9\u6c34\U0001f600"},
    {"\xff", "\\xff", "\\\\xff"},
    {"\\xff", "\\x5cxff", "\\\\x5cxff"},
    {"\\\xff", "\\\\xff", "\\\\\\\\xff"},
    {"dir\\x64", "dir\\x64", "dir\\\\x64"},
    {"\xe6\xb0", "\\xe6\\xb0", "\\\\xe6\\\\xb0"},
    {"\xc0\x80", "\\xc0\\x80", "\\\\xc0\\\\x80"},
    {"\xed\xa0\x80", "\\xed\\xa0\\x80", "\\\\xed\\\\xa0\\\\x80"},
    {"\xf4\x90\x80\x80", "\\xf4\\x90\\x80\\x80", "\\\\xf4\\\\x90\\\\x80\\\\x80"},
};

static void check_names(RunFormat format)
{
    Row rows[COUNT_OF(NAMES)];
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        rows[i] = row_named(NAMES[i].name);
    }
    const char *text = write_run(format, rows, COUNT_OF(rows));
    Catalog catalog;
    Table table;
    catalog_init(&catalog);
    table_init(&table, &catalog, "run");
    assert_null(table_import(&table));
    assert_int_equal(table.rows.count, COUNT_OF(NAMES));
    assert_int_equal(table.warnings.count, 0);
    assert_string_equal(table.info.shard, "1/2");
    for (uint32_t i = 0; i < COUNT_OF(NAMES); i++) {
        assert_contains(text, format == RUN_FORMAT_CSV
                                  ? sandbox_text("\n%s,a,", NAMES[i].in_csv)
                                  : sandbox_text("{\"shader\":\"%s\",", NAMES[i].in_json));
        assert_string_equal(name_text(&catalog, table_key(&table, i).shader), NAMES[i].name);
    }
    table_free(&table);
    catalog_free(&catalog);
}

static void names_stay_text_and_read_back(void **state)
{
    (void)state;
    check_names(RUN_FORMAT_CSV);
    check_names(RUN_FORMAT_JSON);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(csv_ends_with_the_run_cell),
        SANDBOX_TEST(json_has_provenance_first_and_exact_integers),
        SANDBOX_TEST(names_stay_text_and_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
