/* Markdown leads with the verdict, folds the detail, fits a comment, and keeps names text. */
#include <stdio.h>
#include <stdlib.h>

#include "reports/render/markdown_text.h"
#include "tests/support/sandbox.h"

#define GITHUB_LIMIT 65536

static void write_pair(void)
{
    write_file("base", "shader,target,status,bytes,loops,output_hash\n"
                       "lit/a,wgsl,ok,100,1,aa\nlit/b,wgsl,ok,50,1,bb\nfog/c,wgsl,ok,7,0,cc\n");
    write_file("head", "shader,target,status,bytes,loops,output_hash\n"
                       "lit/a,wgsl,ok,130,1,ab\nlit/b,wgsl,ok,50,1,bc\nfog/c,wgsl,crashed,,,\n");
}

/* What shows before anything is unfolded. */
static char *on_show(const char *markdown)
{
    const char *fold = strstr(markdown, "<details>");
    assert_non_null(fold);
    return sandbox_text("%.*s", (int)(fold - markdown), markdown);
}

static void what_changed_shows_and_the_rest_is_folded(void **state)
{
    (void)state;
    write_pair();
    const Finished finished = run_shaderstat("compare base head --format markdown --by collection");
    const char *shown = on_show(finished.out);
    assert_ptr_equal(strstr(shown, "### "), shown);
    assert_contains(shown, "1 row newly failing");
    assert_contains(shown, "\n\n| wgsl | rows | base | head | change | hurt | verdict |\n"
                           "|:--|--:|--:|--:|--:|--:|:--|\n"
                           "| bytes | 2 | 150 | 180 | +20.00% | 1 | hurt |\n\n");
    assert_lacks(shown, "loops");
    static const char *const folded[] = {
        "| bytes | worst | 100 | 130 | +30.00% | `lit/a` |",
        "| lit | 2 | +20.00% |",
        "<summary>Newly failing: 1 row</summary>\n\n",
        "| `fog/c` | wgsl | ok -> crashed |\n\n</details>",
        "| `lit/b` | wgsl |",
        "| loops | 2 | 2 | 2 |",
    };
    for (size_t i = 0; i < COUNT_OF(folded); i++) {
        assert_contains(finished.out, folded[i]);
    }
    assert_lacks(finished.out, "Fixed");
    assert_lacks(finished.out, "to fit a comment");
}

static void the_gate_speaks_first(void **state)
{
    (void)state;
    write_pair();
    assert_int_equal(run_shaderstat("compare base head --fail-on 'bytes>5%%' -o out.md").status, 1);
    const char *report = read_file("out.md", NULL);
    assert_ptr_equal(strstr(report, "### Gate broken"), report);
    assert_contains(on_show(report), "| broken | `bytes>5%` | wgsl | 150 -> 180 (+20.00%) |");
    assert_contains(report, "| `lit/a` | wgsl | 100 -> 130 (+30.00%) |");
    assert_contains(run_shaderstat("compare base base --fail-on 'bytes>0' --format markdown").out,
                    "### Gate passed");
}

static void warnings_and_notes_show(void **state)
{
    (void)state;
    write_file("base", "shader,x,y,run\na,1,1,\n");
    write_file("head", "shader,x\na,1\n");
    const char *shown = on_show(run_shaderstat("compare base head --format markdown").out);
    assert_contains(shown, "**Note:** base may be cut short");
    assert_contains(shown, "**Note:** y is measured only in base");
}

static void a_summary_has_its_tables(void **state)
{
    (void)state;
    write_pair();
    assert_int_equal(run_shaderstat("summary head -o out.MD").status, 0);
    const char *report = read_file("out.MD", NULL);
    assert_contains(on_show(report), "### 3 rows in head\n");
    assert_contains(on_show(report), "| bytes | 2 | 180 |");
    assert_contains(report, "| 1 | wgsl | crashed |");
}

static void a_summary_names_the_formats_that_it_has(void **state)
{
    (void)state;
    const Finished finished = run_shaderstat("summary head --format shader-db");
    assert_error(finished, "is for comparisons only");
    assert_contains(finished.err, "one of text, markdown, csv, json, html\n");
    assert_lacks(run_shaderstat("help summary").out, "\n  shader-db ");
    assert_contains(run_shaderstat("help compare").out, "\n  shader-db ");
}

static void check_escape(char *(*escape)(const char *), const char *text, const char *expected)
{
    char *result = escape(text);
    const char *copy = sandbox_text("%s", result);
    free(result);
    assert_string_equal(copy, expected);
}

static void only_words_and_figures_stay_outside_code(void **state)
{
    (void)state;
    static const char *const plain[] = {
        "max_live", "per-use", "1,000 -> 900 (-10.00%)", "+<0.01%", "+inf%", "ok: it's fine.", ""};
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        check_escape(markdown_cell, plain[i], plain[i]);
    }
    static const char *const markup[] = {
        "@octocat", "#123",  "GH-7", "a@b.org", "www.a.org", "http://a", "[a](b)", "![a](b)",
        ":smile:",  ":100:", "<b>",  "<!--",    "&amp;",     "*a*",      "_a_",    "~a~",
        "$a$",      "a\\",   "[^1]", "deadbee", "a  b",      "=1+1",     "é",      "</details>"};
    for (size_t i = 0; i < COUNT_OF(markup); i++) {
        check_escape(markdown_cell, markup[i], sandbox_text("`%s`", markup[i]));
    }
    check_escape(markdown_cell, "a|b", "`a\\|b`");
    check_escape(markdown_cell, "a\\|b", "`a\\x5c\\|b`");
    check_escape(markdown_cell, "a`b``c", "```a`b``c```");
    check_escape(markdown_cell, "``a", "` ``a `");
    check_escape(markdown_prose, "ask @a, or a|b at `x`", "ask `@a`, or `a|b` at `` `x` ``");
}

static void a_name_stays_on_its_line(void **state)
{
    (void)state;
    write_file("base", "shader,x\n\"a\n# b\",1\n");
    write_file("head", "shader,x\n\"a\n# b\",2\n");
    assert_contains(run_shaderstat("compare base head --format markdown").out, "| `a\\x0a# b` |\n");
}

/* Each row has a collection of its own, and every third is only on this side. */
static void write_large(const char *path, int rows, int metrics, int name_length, int side)
{
    FILE *stream = fopen(path, "w");
    assert_non_null(stream);
    fputs("shader,target", stream);
    for (int m = 0; m < metrics; m++) {
        fprintf(stream, ",m%0*d", name_length, m);
    }
    for (int row = 0; row < rows; row++) {
        fprintf(stream, "\n%d-%d", row, row % 3 ? 0 : side);
        for (int i = 0; i < name_length; i++) {
            fputs("€|", stream);
        }
        fprintf(stream, "/s,t%d", row % 50);
        for (int m = 0; m < metrics; m++) {
            fprintf(stream, ",%d", side);
        }
    }
    assert_int_equal(fclose(stream), 0);
}

static void check_fit(const char *markdown)
{
    assert_in_range(strlen(markdown), GITHUB_LIMIT / 8, GITHUB_LIMIT - 1);
    assert_contains(markdown, "Cut to fit a comment: ");
    assert_int_equal(occurrences(markdown, "<details>"), occurrences(markdown, "</details>"));
    write_file("out", markdown);
    assert_shell("iconv -f UTF-8 -t UTF-8 out");
}

static void any_report_fits_a_comment(void **state)
{
    (void)state;
    static const int shapes[][3] = {{3000, 2, 1}, {12, 300, 1}, {150, 10, 1000}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        write_large("base", shapes[i][0], shapes[i][1], shapes[i][2], 1);
        write_large("head", shapes[i][0], shapes[i][1], shapes[i][2], 2);
        const char *report =
            run_shaderstat("compare base head --format markdown --by collection --all").out;
        check_fit(report);
        /* The last sections still get their share. */
        assert_contains(report, "(only in head): ");
        assert_contains(report, "| head | head |");
        assert_int_equal(occurrences(report, "Long names are cut"), shapes[i][2] > 1);
    }
    check_fit(run_shaderstat("summary head --format markdown").out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(what_changed_shows_and_the_rest_is_folded),
        SANDBOX_TEST(the_gate_speaks_first),
        SANDBOX_TEST(warnings_and_notes_show),
        SANDBOX_TEST(a_summary_has_its_tables),
        SANDBOX_TEST(a_summary_names_the_formats_that_it_has),
        SANDBOX_TEST(only_words_and_figures_stay_outside_code),
        SANDBOX_TEST(a_name_stays_on_its_line),
        SANDBOX_TEST(any_report_fits_a_comment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
