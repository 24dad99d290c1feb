/* `shaderstat summary`, on the files that the first release of the format wrote. Every later
 * release must read them, so they are never to be written again. */
#include <cjson/cJSON.h>

#include "tests/support/sandbox.h"

static Finished summarise(const char *extension, const char *options)
{
    write_file(
        "run",
        read_file(repository_path(sandbox_text("tests/reports/data/run-v1.%s", extension)), NULL));
    const Finished finished = run_shaderstat("summary run %s", options);
    assert_int_equal(finished.status, 0);
    assert_string_equal(finished.err, "");
    return finished;
}

/* At simd8, lit has 10 of 10, 8 of 10 and 54 of 180 registers SSA, and post 25 of 50. */
static void text_is_the_same_from_csv_and_json(void **state)
{
    (void)state;
    const char *text = summarise("csv", "").out;
    assert_string_equal(summarise("json", "").out, text);
    assert_contains(text, "run         run  11 rows\n"
                          "duplicates  4 of 5 shaders\n"
                          "settings    bake=needed spill=once\n\n"
                          "rows   ok  unsupported  invalid  failed  crashed  timeout\n"
                          "---------------------------------------------------------\n"
                          "model   6            0        0       0        0        0\n"
                          "wgsl    2            2        0       0        1        0\n\n"
                          "Commonest reasons for rows that are not ok\n"
                          "  2  wgsl  unsupported  ray queries\n"
                          "  1  wgsl  crashed      signal 11\n");
    assert_contains(text, "time_ns           2  1.50 ms\nbytes             2    1,200\n");
    assert_contains(text, "SSA registers at simd8  rows  median    mean  pooled\n"
                          "----------------------------------------------------\n"
                          "lit                        3  80.00%  70.00%  36.00%\n"
                          "post                       1  50.00%  50.00%  50.00%\n"
                          "(whole corpus)             4  65.00%  65.00%  38.80%\n");
}

static void csv_has_a_line_for_each_figure(void **state)
{
    (void)state;
    const char *csv = summarise("json", "--format csv").out;
    assert_contains(csv, "section,group,target,variant,name,rows,value,message\n"
                         "statuses,,model,,ok,6,,\n");
    assert_contains(csv, "\nmessages,,wgsl,,unsupported,2,,ray queries\n");
    assert_contains(csv, "\ntotals,,model,,instructions,6,1091,\n");
    assert_contains(csv, "\ntotals,,model,simd8,instructions,5,1061,\n");
    assert_contains(csv, "\ntotals,,model,,ssa_percent,5,37.3077,\n");
    assert_contains(csv, "\nssa,lit,model,simd8,median,3,80,\nssa,lit,model,simd8,mean,3,70,\n"
                         "ssa,lit,model,simd8,pooled,3,36,\n");
}

static void json_has_a_list_for_each_table(void **state)
{
    (void)state;
    const char *text = summarise("csv", "--format json").out;
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(json, "ssa")), 3);
    cJSON_Delete(json);
    assert_contains(text, "\"date\":\"2026-01-02T03:04:05Z\",\"selection\":\"\","
                          "\"row_count\":11,\"incomplete\":false}");
    assert_contains(text, "{\"target\":\"wgsl\",\"ok\":2,\"unsupported\":2,\"invalid\":0,");
    assert_contains(text, "\"message\":\"signal 11\",\"rows\":1}");
    assert_contains(text, "\"metric\":\"bytes\",\"rows\":2,\"total\":1200}");
    assert_contains(text, "{\"group\":\"\",\"rows\":4,\"median\":65,\"mean\":65,\"pooled\":38.8}");
}

static void both_forms_hold_the_same_rows(void **state)
{
    (void)state;
    const char *stem = repository_path("tests/reports/data/run-v1");
    const Finished finished =
        run_shell("cat '%s.json' | \"$SHADERSTAT\" compare '%s.csv' /dev/stdin", stem, stem);
    assert_contains(finished.out, "ok on both sides: 8 rows.\n\nNot ok on either side: 3 rows\n"
                                  "  lit/caf\\xe9.spv ");
}

static void a_faulty_run_exits_2(void **state)
{
    (void)state;
    write_file("run", "shader,bytes\na,many\n");
    assert_error(run_shaderstat("summary run -o out"), "run:2: bytes is 'many'");
    assert_false(file_exists("out"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(text_is_the_same_from_csv_and_json),
        SANDBOX_TEST(csv_has_a_line_for_each_figure),
        SANDBOX_TEST(json_has_a_list_for_each_table),
        SANDBOX_TEST(both_forms_hold_the_same_rows),
        SANDBOX_TEST(a_faulty_run_exits_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
