/* Files as users save them read the same as clean ones; faulty ones name file, line and cause. */
#include <stdio.h>

#include "reports/import/number.h"
#include "tests/support/tables.h"

static void saved_forms_read_the_same(void **state)
{
    (void)state;
    static const char *const forms[] = {
        "shader,bytes,wait_time\na,1200,2.5\nb,7,\n",
        "shader,bytes,wait_time\r\na,1200,2.5\r\nb,7,",
        "shader,bytes,wait_time\ra,1200,2.5\rb,7,\r",
        ("\xef\xbb\xbf\"Shader\",\"BYTES\",\"Wait "
         "Time\"\n\"a\",\"1200\",\"2.5\"\n\"b\",\"7\",\"\"\n"),
        "shader, bytes, wait-time\na, 1200.0, 2.5\nb , 7 , \n",
        "sep=;\nshader;bytes;wait_time\na;1200;2,5\nb;7;\n",
        "shader;bytes;wait_time\na;1.200;2,5\nb;7;\n",
        "shader;bytes;wait_time\na;1\u202f200;2,5\nb;7;\n",
        "shader,bytes,wait_time\na,\"1,200\",2.5\nb,7,\n",
        "shader\tbytes\twait_time\na\t1.2E+03\t2.5\nb\t7\t\n",
        "Shader,,\nNightly, \"fast\" build\n\nshader,bytes,wait_time\n\na,1200,2.5\n,,\nb,7,\n\n",
        "[2026-01-02] nightly\nshader,bytes,wait_time\na,1200,2.5\nb,7,\n",
        "shader\u00a0,bytes,wait\u00a0time\na,1200,2.5\nb,7,\n",
        ",shader,bytes,wait_time,folder\n0,a,1200,2.5,shader\n1,b,7,,shader\n",
        "shader,bytes,wait_time\na,1200,2.5,\nb,7,,\n",
        "{draft}\nshader,bytes,wait_time\na,1200,2.5\nb,7,\n",
        ",shader,bytes,wait_time,,\n0,a,1200,2.5,,\n1,b,7,,,\n",
        "shader,bytes,wait_time,note,code_hash,file\na,1200,2.5,slow,123,4\nb,7,,,456,5\n",
        ("{\"rows\":[{\"shader\":\"a\",\"bytes\":1200,\"wait_time\":2.5},"
         "{\"shader\":\"b\",\"bytes\":7}]}"),
        ("\xef\xbb\xbf{\r\n \"extra\": {\"rows\": [1, \"]\"]},\n \"rows\" : [\n  {\n"
         "\"bytes\": \"1200\", \"shader\": \"a\", \"wait_time\": 2.5, \"flag\": true\n},\n"
         "{\"bytes\": 7, \"shader\": \"b\", \"wait_time\": null}\n ],\n \"format_version\": "
         "1\n}\n"),
        "{\"shader\":\"a\",\"bytes\":1200,\"wait_time\":2.5}\n{\"shader\":\"b\",\"bytes\":7}\n",
        ("{\n \"bytes\": 1200,\n \"shader\": \"a\", \"wait_time\": "
         "2.5\n}\n{\"shader\":\"b\",\"bytes\":7}"),
        "[{\"Shader\":\"a\",\"Bytes\":1200,\"wait_time\":2.5},{\"shader\":\"b\",\"bytes\":7}]\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_string_equal(import_text(forms[i]),
                            "a bytes=1200 wait_time=2.5;b bytes=7 wait_time=nan;");
    }
}

static void numbers_have_many_spellings(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        double value;
    } numbers[] = {
        {"-12", -12},
        {"0,125", 0.125},
        {"1234,567", 1234.567},
        {"1,234,567", 1234567},
        {"1.234.567", 1234567},
        {"-1,234.5", -1234.5},
        {"1.234,5", 1234.5},
        {"1 234 567", 1234567},
        {"1,234e3", 1234},
        {"66,5 %", 66.5},
        {".5", 0.5},
        {"9007199254740991", 9007199254740991.0},
    };
    Number number;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        assert_true(parse_number(numbers[i].text, &number));
        assert_true(number.value == numbers[i].value);
        assert_int_equal(number.doubtful, MARK_NONE);
    }
    static const char *const others[] = {"",     "-",     "nan",     "inf",
                                         "0x10", "12abc", "1.2.3",   "1,2,3",
                                         "12 3", "1e5e5", "1.234.5", "2026-01-02"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_false(parse_number(others[i], &number));
    }
}

static void three_decimals_follow_the_rest_of_the_file(void **state)
{
    (void)state;
    assert_string_equal(import_text("shader,x\na,1.125\n"), "a x=1.125;");
    assert_string_equal(import_text("shader;x\na;1,125\nb;0,5\n"), "a x=1.125;b x=0.5;");
    assert_string_equal(import_text("shader;x\na;1,125\nb;0.5\n"), "a x=1125;b x=0.5;");
    assert_contains(import_text("shader;x\na;1\nb;1,125\n"), "error: f:3: '1,125' is ambiguous");
    assert_contains(import_text("shader;x\na;1.125\n"), "error: f:2: '1.125' is ambiguous");
    assert_contains(import_text("shader,bytes,run\na,\"1,125\",\nb,\"2,000\",\n"),
                    "a bytes=1125;b bytes=2000;");
    assert_contains(import_text("shader,bytes,run\na,1.125,\n"), "a bytes=1125;");
    assert_contains(import_text("shader;bytes;run\na;2,000;\n"), "'2,000' is ambiguous");
    assert_contains(import_text("shader;x;driver\na;1.125;22.3.6\nb;1;22.3.6\nc;1;23.1\n"),
                    "'1.125' is ambiguous");
    assert_contains(import_text("shader;bytes;ssa_percent;run\na;1.125;92.59;\n"),
                    "'1.125' is ambiguous");
    assert_contains(import_text("shader\tbytes\na\t1.125\n"),
                    "a bytes=1.125; warning: f: numbers with three decimals in bytes");
}

/* As a spreadsheet saves it, without the zero that run writes after three decimals. */
static void a_tools_fraction_stays_a_fraction(void **state)
{
    (void)state;
#define OF_A_TOOL "\"{\"\"tools\"\":\"\"t=cc\"\",\"\"row_count\"\":1}\"\n"
    assert_string_equal(import_text("shader,bytes,cycles,run\na,9,1.125," OF_A_TOOL),
                        "a bytes=9 cycles=1.125;");
    assert_string_equal(import_text("shader;bytes;cycles;run\na;2.500;1,125;" OF_A_TOOL),
                        "a bytes=2500 cycles=1.125;");
    assert_contains(import_text("shader;bytes;cycles;run\na;9;1,125;" OF_A_TOOL),
                    "'1,125' is ambiguous");
}

static void a_column_widens_without_loss(void **state)
{
    (void)state;
    assert_string_equal(import_text("shader,x\na,5\nb,\nc,-2147483648\nd,9007199254740991\ne,6\n"),
                        "a x=5;b x=nan;c x=-2147483648;d x=9007199254740991;e x=6;");
}

static void faults_name_line_and_cause(void **state)
{
    (void)state;
    static const char *const faults[][2] = {
        {"", "f:1: the file is empty"},
        {"shader,bytes\n", "f:1: the file has no rows"},
        {"name,bytes\na,1\n", "f:1: not a run file"},
        {"shader,bytes,Bytes\na,1,2\n", "f:1: two columns are named 'Bytes'"},
        {"a,1\nshader,bytes\nz,2\n",
         "f:1: this looks like a row, but the header is below it, on line 2"},
        {"shader,bytes\r\na,1\r\n\r\na,2\r\n", "f:4: repeated row"},
        {"shader,bytes\r\n\"a\r\n\r\nb\",1\r\n\r\nc,x\r\n", "f:6: bytes is 'x'"},
        {"shader,bytes\r\"a\nb\",1\rc,x\r", "f:4: bytes is 'x'"},
        {"shader,bytes\n\"a\nb\",1\nc,lots\n", "f:4: bytes is 'lots', which is not a number"},
        {"shader,x\na,n/a\nb,1\n", "f:2: x is 'n/a', which is not a number"},
        {"shader,bytes\na,5%\n", "f:2: bytes is '5%'"},
        {"shader,bytes\na,9007199254740993\n", "f:2: bytes is '9007199254740993', which is past"},
        {"shader,bytes\n,1\n", "f:2: the row names no shader"},
        {"shader,status\na,fine\n", "f:2: status 'fine' is not"},
        {"shader,status\na,\nb,OK\n", "f:2: the row has no status"},
        {"shader,status,bytes\na,ok,1\nb,o", "f:3: the row has 2 cells, and the header 3"},
        {"shader,bytes\na,1,5\n", "f:2: the row has 3 cells, and the header 2"},
        {"shader,bytes\na,1\n\"b,2\nc,3\n", "f:3: a quote is never closed"},
        {"shader,bytes\na\"b,1\n", "f:2: a quote is out of place"},
        {"{\n", "the JSON ends early"},
        {"{}", "f:1: the file has no rows"},
        {"{\"rows\":[\n{\"shader\":\"a\"},\n{\"sha", "f:3: the JSON ends early"},
        {"{\"rows\":[{\"shader\":\"a\"}]", "f:1: the JSON ends early"},
        {"{\"rows\":[\n{\"shader\":\"a\",\n\"bytes\":NaN}]}", "f:3: row 1: malformed JSON at 'NaN"},
        {"{\"rows\":[{\"shader\":\"a\"},]}", "row 2: malformed JSON: a value is missing"},
        {"{\"rows\":[{\"shader\":\"a\"},7]}", "f:1: row 2: a row must be a JSON object"},
        {"{\"rows\":[{\"shader\":\"a\",\"x\":1,\"X\":2}]}", "f:1: row 1: x is given twice"},
        {"{\"rows\":[{\"shader\":\"a\",\"bytes\":1e999}]}", "f:1: row 1: bytes is 'inf'"},
        {"[{\"shader\":\"a\"}]\n[{\"shader\":\"b\"}]\n", "f:2: more follows the JSON document"},
        {"{\"shader\":\"a\"}\n{\"shader\":\"b\",\"by", "f:2: the JSON ends early"},
        {"{\"shader\":\"a\"}\n{\"bytes\":1}\n", "f:2: row 2: the row names no shader"},
        {"{\"format\":\"shaderstat-comparison\"}", "f: not a run file: its format is"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const char *result = import_text(faults[i][0]);
        assert_contains(result, "error: f:");
        assert_contains(result, faults[i][1]);
    }
}

static void unreadable_files_are_named(void **state)
{
    (void)state;
    assert_string_equal(import_path("absent"), "error: absent: No such file or directory");
    assert_string_equal(import_path("."), "error: .: Is a directory");
    write_bytes("wide", "\xff\xfes\0h\0", 6);
    assert_contains(import_path("wide"), "UTF-16");
}

static void limits_are_stated(void **state)
{
    (void)state;
    char *header = sandbox_text("shader");
    for (int i = 0; i < 1024; i++) {
        header = sandbox_text("%s,c%d", header, i);
    }
    assert_contains(import_text(header), "f:1: more than the limit of 1024 columns");
    assert_contains(import_text(sandbox_text("[{\"shader\":\"%5000000s\"}]", "")), "limit of 4 MB");
}

static void a_newer_version_explains_any_other_fault(void **state)
{
    (void)state;
    static const char *const files[] = {
        "shader,status,run\na,skipped,\nb,ok,\"{\"\"format_version\"\":2}\"\n",
        "{\"format_version\":2,\"rows\":{\"other\":\"shape\"}}",
        "{\"rows\":[{\"shader\":\"a\",\"status\":\"skipped\"}],\"format_version\":2}",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_string_equal(import_text(files[i]),
                            "error: f: its format version is 2, and this "
                            "shaderstat reads up to 1: use a newer shaderstat");
    }
}

static void doubtful_files_warn(void **state)
{
    (void)state;
    assert_string_equal(import_text("shader,run\nb,\"{\"\"row_count\"\":2}\"\na,\n"), "b;a;");
    assert_contains(import_text("shader,run\na,\n"), "a; warning: f may be cut short");
    assert_contains(import_text("shader,run\na,\"{\"\"row_count\"\":3}\"\n"),
                    "a; warning: f was cut or edited: it had 3 rows when written, and has 1");
    assert_contains(import_text("shader,note\na,slow\nb,42\nc,odd\n"),
                    "a;b;c; warning: f:2: column note is no metric");
    assert_contains(import_text("shader,busy\na,10%\nb,20%\n"),
                    "a;b; warning: f:2: column busy is no metric: only a heading that ends in %");
    assert_contains(import_text("[{\"shader\":\"a\",\"ticks\":1e16}]"),
                    "a; warning: f:1: column ticks is no metric: it has numbers past the limit");
    assert_contains(import_text("shader,wait\na,2.5 ms\n"),
                    "a; warning: f:2: column wait is no metric: a unit belongs in the heading");
    assert_string_equal(import_text("shader,commit\na,12ab\n"), "a;");
    assert_contains(
        import_text("shader,bytes,message\na,5,\nb,1,234,\n"),
        "warning: f: only some rows have more cells than the header, as first shows on line 3");
    assert_contains(import_text("shader,x\na,1\nTotal,1\n"), "warning: f: its last row, 'Total'");
}

/* Large enough to span several blocks of input, and to make every index grow. */
static void check_many_rows(const char *start, const char *before, const char *between,
                            const char *end)
{
    enum { ROWS = 30000 };
    FILE *stream = fopen("f", "w");
    assert_non_null(stream);
    for (int i = 0; i < ROWS; i++) {
        fprintf(stream, "%sshader%d%s%d", i ? before : start, i, between, i);
    }
    fputs(end, stream);
    assert_int_equal(fclose(stream), 0);
    const Finished finished = run_shaderstat("compare f f --format csv");
    assert_contains(finished.out, "\n,,,x,30000,449985000,449985000,0,");
}

static void large_files_are_read_whole(void **state)
{
    (void)state;
    check_many_rows("shader,x\r\n", "\r\n", ",", "\r\n");
    check_many_rows("[{\"shader\":\"", "},{\"shader\":\"", "\",\"x\":", "}]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(saved_forms_read_the_same),
        cmocka_unit_test(numbers_have_many_spellings),
        SANDBOX_TEST(three_decimals_follow_the_rest_of_the_file),
        SANDBOX_TEST(a_tools_fraction_stays_a_fraction),
        SANDBOX_TEST(a_column_widens_without_loss),
        SANDBOX_TEST(faults_name_line_and_cause),
        SANDBOX_TEST(unreadable_files_are_named),
        SANDBOX_TEST(limits_are_stated),
        SANDBOX_TEST(a_newer_version_explains_any_other_fault),
        SANDBOX_TEST(doubtful_files_warn),
        SANDBOX_TEST(large_files_are_read_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
