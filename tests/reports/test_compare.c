/* `shaderstat compare`, as a user runs it. Expected figures are worked out from the inputs. */
#include <cjson/cJSON.h>

#include "tests/support/tables.h"

#define HEADER                                                                                     \
    "group,target,variant,metric,rows,base,head,change_percent,affected_base,affected_head,"       \
    "helped,hurt,verdict\n"

/* The thirteen columns that a CSV report starts with, less their header. */
static const char *leading_columns(Finished finished)
{
    assert_int_equal(finished.status, 0);
    write_file("report", finished.out);
    const char *columns = run_shell("cut -d, -f1-13 report").out;
    assert_memory_equal(columns, HEADER, strlen(HEADER));
    return columns + strlen(HEADER);
}

static const char *totals(const char *base, const char *head)
{
    return leading_columns(compare_texts(base, head, "--format csv"));
}

static const char *const SPREAD_BASE = "shader,x\na,100\nb,200\nc,50\nd,80\ne,40\nf,10\ng,7\n";
static const char *const SPREAD_HEAD = "shader,x\ng,7\nf,11\ne,44\nd,60\nc,49\nb,150\na,90\n";

/* The intervals come from Python's statistics module, with t = 2.570582 for five degrees. */
static void rows_that_moved_have_a_spread_and_intervals(void **state)
{
    (void)state;
    assert_contains(
        compare_texts(SPREAD_BASE, SPREAD_HEAD, "--format json").out,
        "\"helped\":4,\"hurt\":2,\"verdict\":\"inconclusive\",\"affected_change_percent\":-15.8333,"
        "\"mean_change\":-12.6667,\"mean_change_low\":-33.9437,\"mean_change_high\":8.6104,"
        "\"helped_min\":1,\"helped_max\":50,\"helped_mean\":20.25,\"helped_median\":15,"
        "\"hurt_min\":1,\"hurt_max\":4,\"hurt_mean\":2.5,\"hurt_median\":2.5,"
        "\"mean_change_percent\":-7,\"mean_change_low_percent\":-23.6593,"
        "\"mean_change_high_percent\":9.6593,\"helped_min_percent\":2,\"helped_max_percent\":25,"
        "\"helped_mean_percent\":15.5,\"helped_median_percent\":17.5,\"hurt_min_percent\":10,");
    assert_contains(compare_texts(SPREAD_BASE, SPREAD_HEAD, "--format csv").out,
                    ",inconclusive,-15.8333,-12.6667,-33.9437,8.6104,1,50,20.25,15,1,4,2.5,2.5,"
                    "-7,-23.6593,9.6593,2,25,15.5,17.5,10,10,10,10,");
    const char *text = compare_texts(SPREAD_BASE, SPREAD_HEAD, "").out;
    assert_contains(text, "  -12.67  -33.94 to +8.61  -7.00%  -23.66% to +9.66%\n");
    assert_contains(
        text, "worst    40    44  +10.00%  e\nx       worst    10    11  +10.00%  f\n"
              "x       best    200   150  -25.00%  b\nx       best     80    60  -25.00%  d\n");
}

static void only_rows_that_moved_both_ways_need_an_interval(void **state)
{
    (void)state;
    const char *base = "shader,x\na,100\nb,100\nc,100\nd,100\ne,100\nf,100\n";
    /* 8.17 +- 4.72; then 50.5 +- 629, but from rows that agree. */
    assert_contains(totals(base, "shader,x\na,110\nb,110\nc,110\nd,110\ne,110\nf,99\n"),
                    ",1,5,hurt\n");
    assert_contains(totals(base, "shader,x\na,101\nb,200\n"), ",0,2,hurt\n");
}

static void a_rise_from_zero_is_the_worst_of_all(void **state)
{
    (void)state;
    const char *base = "shader,spills\na,1\nb,0\nc,10\n";
    const char *head = "shader,spills\na,900\nb,50\nc,11\n";
    assert_contains(compare_texts(base, head, "--format csv").out, ",inf,,,,,,,10,inf,inf,89900,");
    assert_contains(compare_texts(base, head, "--format json").out, "\"worst_shader\":\"b\"");
}

static void the_worst_are_found_in_any_order_of_rows(void **state)
{
    (void)state;
    const char *base = "shader,x\n";
    const char *head = base;
    for (int i = 0; i < 50; i++) {
        const int number = i * 37 % 50;
        base = sandbox_text("%ss%d,100\n", base, number);
        head = sandbox_text("%ss%d,%d\n", head, number, 101 + number / 4);
    }
    write_file("report", compare_texts(base, head, "").out);
    assert_string_equal(run_shell("awk '$2 == \"worst\" { printf \"%%s \", $6 }' report").out,
                        "s48 s49 s44 s45 s46 s47 s40 s41 s42 s43 ");
}

static void output_may_change_at_equal_counts(void **state)
{
    (void)state;
    const char *base =
        "shader,input_hash,output_hash,time_ns,x\nedited,a1,b1,5,1\nmoved,a1,b1,5,1\n"
        "grew,a1,b1,5,1\nbare,a1,b1,5,1\nsheet,a1,1234567890123456,5,1\n";
    const char *head =
        "shader,input_hash,output_hash,time_ns,x\nedited,a2,b2,5,1\nmoved,A1,b2,9,1\n"
        "grew,a1,b2,5,2\nbare,,,5,1\nsheet,a1,1.23E+15,5,1\n";
    const char *text = compare_texts(base, head, "").out;
    assert_contains(text,
                    "Counts changed in 1 of 5 rows; 2 rows with other output at equal counts;");
    assert_contains(text, "the shader itself differs in 1 compared row\n");
    assert_contains(text, "output_hash cannot be compared for 1 row:");
    assert_contains(text, "equal counts: 2 rows\n  edited  the input differs too\n  moved\n");
    assert_contains(compare_texts(base, head, "--format json").out, "\"input\":\"same\"}]");
}

static void no_change_is_said_first(void **state)
{
    (void)state;
    const char *base = "shader,status,time_ns,x\na,ok,100,1\nb,unsupported,,\n";
    static const char *const cases[][3] = {
        {"100", "100", "No change in 1 row.\n"},
        {"100", "900", "No change in 1 row, times aside.\n"},
        {"unsupported", "crashed", "Counts changed in 0 of 1 row; 1 row failing in another way.\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text =
            compare_texts(base, replace_text(base, cases[i][0], cases[i][1]), "").out;
        assert_memory_equal(text, cases[i][2], strlen(cases[i][2]));
        assert_lacks(text, "Worst");
    }
}

static void the_headline_tells_apart_targets_that_disagree(void **state)
{
    (void)state;
    assert_contains(compare_texts("shader,target,bytes,tokens\na,msl,5,5\na,wgsl,5,5\n",
                                  "shader,target,bytes,tokens\na,msl,6,4\na,wgsl,4,4\n", "")
                        .out,
                    "; hurt: msl.bytes; helped: wgsl.bytes, tokens.\n");
}

static void fractions_that_cancel_have_a_mean_of_zero(void **state)
{
    (void)state;
    assert_contains(
        compare_texts("shader,x\na,0.1\nb,0.2\n", "shader,x\na,0.3\nb,0\n", "--format csv").out,
        ",x,2,0.3,0.3,0,0.3,0.3,1,1,inconclusive,0,0,-2.5412,2.5412,");
}

static void a_percentage_has_the_direction_of_what_it_measures(void **state)
{
    (void)state;
    assert_contains(compare_texts("shader,Occupancy %,stall_pct\na,50%,50\n",
                                  "shader,Occupancy %,stall_pct\na,25%,25\n", "")
                        .out,
                    "; hurt: occupancy_percent; helped: stall_pct.\n");
}

static void a_driver_may_drop_or_swap_any_width(void **state)
{
    (void)state;
    const char *base = "shader,target,variant,x\nfs,gl,simd8,1\nfs,gl,simd16,1\ncs,gl,simd32,1\n";
    const char *head = "shader,target,variant,x\nfs,gl,simd16,1\ncs,gl,simd16,1\n";
    assert_contains(totals(base, head), ",gl,,widths,2,2,0,-100,2,0,0,2,hurt\n");
    assert_contains(
        compare_texts(replace_text(base, "gl", "model"), replace_text(head, "gl", "model"), "").out,
        "Lost (only in base): 2 rows");
}

static void totals_know_their_direction(void **state)
{
    (void)state;
    assert_string_equal(totals("shader,zeta,bytes,spills_avoided,sends,loops,spills,max_waves\n"
                               "a,1.5,100,4,1,1,0,8\nb,1,200,4,2,1,0,8\nc,1,100,2,3,1,0,4\n",
                               "shader,bytes,spills_avoided,sends,loops,spills,max_waves,zeta\n"
                               "c,100,2,3,1,50,4,1\nb,210,4,1,1,0,8,1\na,50,3,2,1,0,10,2.2\n"),
                        ",,,bytes,3,400,360,-10,300,260,1,1,inconclusive\n"
                        ",,,spills_avoided,3,10,9,-10,4,3,0,1,hurt\n"
                        ",,,sends,3,6,6,0,3,3,1,1,inconclusive\n"
                        ",,,loops,3,3,3,0,0,0,0,0,unchanged\n"
                        ",,,spills,3,0,50,inf,0,50,0,1,hurt\n"
                        ",,,max_waves,3,20,22,10,8,10,1,0,helped\n"
                        ",,,zeta,3,3.5,4.2,20,1.5,2.2,0,1,hurt\n");
}

static void widths_are_gained_and_lost(void **state)
{
    (void)state;
    const char *base = "shader,variant,status,sends\n"
                       "a,simd8,ok,1\na,simd16,ok,1\na,simd32,ok,1\nb,simd8,ok,1\n"
                       "c,simd8,ok,1\nc,simd16,ok,1\nd,simd8,ok,1\nd,simd32,ok,1\n";
    const char *head =
        "shader,variant,status,sends\n"
        "a,simd8,ok,1\na,simd16,ok,1\nb,simd8,ok,1\nb,simd16,ok,1\nc,simd8,failed,\n";
    const char *figures = totals(base, head);
    assert_contains(figures, ",,simd16,widths,2,1,2,100,0,1,1,0,helped\n");
    assert_contains(figures, ",,simd32,widths,1,1,0,-100,1,0,0,1,hurt\n");
    assert_contains(figures, ",,,widths,3,2,2,0,1,1,1,1,inconclusive\n");
    /* The wider rows of a shader that has failed or gone are lost with it. */
    const char *text = compare_texts(base, head, "").out;
    assert_contains(text, "SIMD widths lost: 1 row\n  a ");
    assert_contains(text, "SIMD widths gained: 1 row\n  b ");
    assert_contains(text, "Lost (only in base): 3 rows");
}

static void a_change_never_reads_as_none(void **state)
{
    (void)state;
    const char *base = "shader,bytes,spills\na,1000000000,0\n";
    const char *head = "shader,bytes,spills\na,1000000001,50\n";
    assert_contains(totals(base, head), ",bytes,1,1000000000,1000000001,1e-07,");
    const char *text = compare_texts(base, head, "").out;
    assert_contains(text, " +<0.01% ");
    assert_contains(text, " +inf% ");
    assert_contains(compare_texts(base, head, "--format json").out,
                    "\"head\":50,\"change_percent\":null,");
    assert_contains(totals("shader,x\na,0.1\nb,0.2\n", "shader,x\na,0.3\nb,0\n"), ",0.3,0.3,0,");
}

static void one_sample_of_time_claims_nothing(void **state)
{
    (void)state;
    assert_string_equal(
        totals("shader,time_ns,link_ns\na,100,100\n", "shader,time_ns,link_ns\na,50,300\n"),
        ",,,time_ns,1,100,50,-50,100,50,1,0,inconclusive\n"
        ",,,link_ns,1,100,300,200,100,300,0,1,inconclusive\n");
}

static void percentages_are_pooled(void **state)
{
    (void)state;
    /* 19 of 105, then 64 of 100. The file's own percentages are ignored, and c shrinks to nothing.
     */
    assert_contains(
        totals("shader,registers,ssa_registers,ssa_percent\na,10,9,1\nb,90,9,1\nc,5,1,1\n",
               "shader,registers,ssa_registers,ssa_percent\na,10,10,1\nb,90,54,1\nc,0,0,\n"),
        ",ssa_percent,3,18.0952,64,253.6842,18,64,2,0,helped\n");
    /* Each row keeps its share, and only the weights move: 90 of 200, then 100 of 300. */
    assert_contains(totals("shader,registers,ssa_registers\na,100,80\nb,100,10\n",
                           "shader,registers,ssa_registers\na,100,80\nb,200,20\n"),
                    ",ssa_percent,2,45,33.3333,-25.9259,,,0,0,inconclusive\n");
    const Finished mean = compare_texts("shader,Hit %\na,80%\nb,40%\n",
                                        "shader,hit_percent\na,80\nb,20\n", "--format csv");
    assert_contains(leading_columns(mean), ",hit_percent,2,60,50,-16.6667,40,20,1,0,helped\n");
    assert_contains(mean.err, "hit_percent is a mean over rows");
    assert_lacks(compare_texts("shader,x,hit_percent\na,1,80\n", "shader,x\na,1\n", "").out,
                 "a mean over");
}

static void variants_and_collections_have_their_own_rows(void **state)
{
    (void)state;
    const Finished finished = compare_texts("shader,target,variant,sends\nx/a,model,simd16,20\nx/"
                                            "a,model,simd8,10\nb,model,simd8,10\nb,wgsl,,4\n",
                                            "shader,target,variant,sends\nx/a,model,simd16,25\nx/"
                                            "a,model,simd8,10\nb,model,simd8,9\nb,wgsl,,4\n",
                                            "--format csv --by collection");
    assert_string_equal(leading_columns(finished),
                        ",model,,sends,3,40,44,10,30,34,1,1,inconclusive\n"
                        ",model,simd8,sends,2,20,19,-5,10,9,1,0,helped\n"
                        ",model,simd16,sends,1,20,25,25,20,25,0,1,hurt\n"
                        ",wgsl,,sends,1,4,4,0,0,0,0,0,unchanged\n"
                        ".,model,,sends,1,10,9,-10,10,9,1,0,helped\n"
                        ".,model,simd8,sends,1,10,9,-10,10,9,1,0,helped\n"
                        ".,wgsl,,sends,1,4,4,0,0,0,0,0,unchanged\n"
                        "x,model,,sends,2,30,35,16.6667,20,25,0,1,hurt\n"
                        "x,model,simd8,sends,1,10,10,0,0,0,0,0,unchanged\n"
                        "x,model,simd16,sends,1,20,25,25,20,25,0,1,hurt\n");
    const char *text = run_shaderstat("compare base head --by collection").out;
    assert_contains(text, "\nmodel           rows    sends\n-----------------------------\n"
                          "(whole corpus)     3  +10.00%\n.                  1  -10.00%\n"
                          "x                  2  +16.67%\n\nAffected");
}

static const char *const MIXED_BASE = "shader,target,status,message,bytes,locals\n"
                                      "same,wgsl,ok,,1000,5\n"
                                      "breaks,wgsl,ok,,7,7\n"
                                      "gone,wgsl,ok,,7,7\n"
                                      "mended,wgsl,timeout,too slow,7,7\n"
                                      "never,wgsl,unsupported,ray queries,,\n"
                                      "swaps,wgsl,ok,,,3\n";
static const char *const MIXED_HEAD = "shader,target,status,message,bytes,locals\n"
                                      "same,wgsl,ok,,900,5\n"
                                      "breaks,wgsl,crashed,signal 11,7,7\n"
                                      "mended,wgsl,ok,,7,7\n"
                                      "never,wgsl,unsupported,ray queries,,\n"
                                      "new,wgsl,invalid,bad id,,\n"
                                      "swaps,wgsl,ok,,7,\n";
#define MIXED_NOTES                                                                                \
    "note  bytes is measured only in head for 1 row\n"                                             \
    "note  locals is measured only in base for 1 row\n"
#define MIXED_LISTS                                                                                \
    "\nNewly failing: 1 row\n  breaks  wgsl  ok -> crashed: signal 11\n"                           \
    "\nLost (only in base): 1 row\n  gone  wgsl  ok\n"                                             \
    "\nMetrics measured only in base: 1 row\n  swaps  wgsl  locals\n"                              \
    "\nFixed: 1 row\n  mended  wgsl  timeout -> ok: too slow\n"                                    \
    "\nGained (only in head): 1 row\n  new  wgsl  invalid: bad id\n"                               \
    "\nMetrics measured only in head: 1 row\n  swaps  wgsl  bytes\n"                               \
    "\nNot ok on either side: 1 row\n  never  wgsl  unsupported: ray queries\n"

static void text_and_csv_name_every_row_left_out(void **state)
{
    (void)state;
    const char *text = compare_texts(MIXED_BASE, MIXED_HEAD, "").out;
    assert_contains(text, "Counts changed in 1 of 2 rows; 1 row newly failing; 1 row lost;");
    assert_contains(text, "base  base  6 rows\nhead  head  6 rows\n" MIXED_NOTES "\n"
                          "wgsl   rows   base  head   change  helped  hurt  verdict\n"
                          "--------------------------------------------------------\n"
                          "bytes     1  1,000   900  -10.00%       1        helped\n"
                          "\nTotals that are unchanged:\n  wgsl  locals 5\n"
                          "\nTotals cover what is ok on both sides: 2 rows.\n");
    assert_contains(text, MIXED_LISTS);
    assert_string_equal(compare_texts(MIXED_BASE, MIXED_HEAD, "--format csv").err,
                        MIXED_NOTES MIXED_LISTS);
}

static void json_names_every_row_left_out(void **state)
{
    (void)state;
    static const char *const expected[][3] = {
        {"newly_failing", "head_status", "crashed"},
        {"lost", "shader", "gone"},
        {"metrics_lost", "metrics", "locals"},
        {"fixed", "shader", "mended"},
        {"gained", "message", "bad id"},
        {"metrics_gained", "metrics", "bytes"},
        {"still_failing", "shader", "never"},
        {"totals", "verdict", "helped"},
        {"notes", "text", "bytes is measured only in head for 1 row"},
    };
    assert_int_equal(compare_texts(MIXED_BASE, MIXED_HEAD, "-o out.json").status, 0);
    cJSON *json = cJSON_ParseWithOpts(read_file("out.json", NULL), NULL, true);
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const cJSON *first = cJSON_GetArrayItem(cJSON_GetObjectItem(json, expected[i][0]), 0);
        assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(first, expected[i][1])),
                            expected[i][2]);
    }
    cJSON_Delete(json);
}

static void long_lists_are_sorted_and_shortened(void **state)
{
    (void)state;
    const char *base = "shader,x\nkept,1\n";
    for (int i = 12; i > 0; i--) {
        base = sandbox_text("%ss%d,1\n", base, i);
    }
    const char *text = compare_texts(base, "shader,x\nkept,1\n", "").out;
    assert_contains(text, "Lost (only in base): 12 rows\n  s1 ");
    assert_contains(text, "  s10  ok\n  and 2 more");
    assert_contains(run_shaderstat("compare base head --all").out, "  s11  ok\n  s12  ok\n");
}

static void names_stay_text(void **state)
{
    (void)state;
    const char *head = "shader,x\n=cmd/a,1\n\"\x1b[2J\n\xff\xc2\x9b\",1\n\u6c34,1\n";
    const Finished finished =
        compare_texts("shader,x\n'=cmd/a,1\n", head, "--format csv --by collection");
    assert_contains(finished.out, "\n'=cmd,,,x,1,");
    assert_contains(finished.err,
                    "  \\x1b[2J\\x0a\\xff\\xc2\\x9b  ok\n  \u6c34                       ok\n");
}

static const char *run_with(const char *provenance)
{
    return sandbox_text("{%s\"rows\":[{\"shader\":\"a\",\"x\":1}]}", provenance);
}

static void differing_circumstances_are_noted(void **state)
{
    (void)state;
    const char *base = run_with("\"settings\":\"bake=loads cse=off\",\"corpus_hash\":\"aa\","
                                "\"tool_version\":\"1\",\"machine\":\"m1\",\"date\":\"today\",");
    const char *head = run_with("\"settings\":\"cse=off bake=needed\",\"corpus_hash\":\"bb\","
                                "\"tool_version\":\"2\",\"machine\":\"m2\",\"date\":\"later\",");
    assert_contains(compare_texts(base, head, "").out,
                    "note  settings differ: bake=loads -> bake=needed\n"
                    "note  the corpus differs: aa -> bb\n"
                    "note  the tool version differs, and so may its counts: 1 -> 2\n"
                    "note  the machine differs, and so will times: m1 -> m2\n\n");
    assert_lacks(compare_texts(base, base, "").out, "note");
    assert_lacks(compare_texts(base, run_with(""), "").out, "note");
}

static void a_cut_file_warns(void **state)
{
    (void)state;
    const Finished finished = compare_texts("shader,x\na,1\n", "shader,x,run\na,2,\n", "");
    assert_int_equal(finished.status, 0);
    assert_contains(finished.err, "warning: head may be cut short");
    assert_contains(finished.out, "head  head  1 row  (incomplete)\n");
}

static void a_run_that_fails_throughout_is_a_result(void **state)
{
    (void)state;
    const Finished finished = compare_texts("shader,x\na,1\n", "shader,status\na,crashed\n", "");
    assert_int_equal(finished.status, 0);
    assert_contains(finished.out, "Newly failing: 1 row\n");
}

static void errors_exit_2_and_keep_the_earlier_output(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"shader,x\nb,1\n", "", "nothing to compare in base and head: no row has the same"},
        {"shader,x\nc/a,1\n", "", "in base is a\nshaderstat: the first shader in head is c/a\n"},
        {"shader,y\na,1\n", "", "no metric is measured in both"},
        {"shader,status\nbad,failed\n", "", "no row that they share is ok"},
        {"shader,x\na,1\na,2\n", "", "head:3: repeated row"},
        {"", "", "head:1: the file is empty"},
        {"shader,x\na,1\n", "--format pdf", "one of text, markdown, csv, json, html, shader-db"},
        {"shader,x\na,1\n", "--by stage", "--by takes collection"},
        {"shader,x\na,1\n", "-o head", "head is an input"},
    };
    write_file("out", "earlier");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_error(compare_texts("shader,status,x\na,ok,1\nbad,failed,\n", cases[i][0],
                                   sandbox_text("-o out %s", cases[i][1])),
                     cases[i][2]);
        assert_string_equal(read_file("out", NULL), "earlier");
        assert_string_equal(read_file("head", NULL), cases[i][0]);
    }
}

static void a_row_with_no_registers_has_no_percentage(void **state)
{
    (void)state;
    const char *run = "shader,registers,ssa_registers,ssa_percent\na,10,9,90\nb,0,0,\n";
    assert_contains(totals(run, run), ",ssa_registers,2,9,9,0,0,0,0,0,unchanged\n"
                                      ",,,ssa_percent,1,90,90,0,,,0,0,unchanged\n");
}

static void messages_stay_out_of_the_result_without_standard_error(void **state)
{
    (void)state;
    const char *expected = compare_texts(MIXED_BASE, MIXED_HEAD, "--format csv").out;
    assert_string_equal(run_shaderstat("compare base head --format csv 2>&-").out, expected);
    assert_int_equal(run_shaderstat("compare base head -o out.csv 2>&-").status, 0);
    assert_string_equal(read_file("out.csv", NULL), expected);
    assert_int_equal(run_shaderstat("compare base head >&-").status, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(rows_that_moved_have_a_spread_and_intervals),
        SANDBOX_TEST(only_rows_that_moved_both_ways_need_an_interval),
        SANDBOX_TEST(a_rise_from_zero_is_the_worst_of_all),
        SANDBOX_TEST(the_worst_are_found_in_any_order_of_rows),
        SANDBOX_TEST(output_may_change_at_equal_counts),
        SANDBOX_TEST(no_change_is_said_first),
        SANDBOX_TEST(the_headline_tells_apart_targets_that_disagree),
        SANDBOX_TEST(fractions_that_cancel_have_a_mean_of_zero),
        SANDBOX_TEST(a_percentage_has_the_direction_of_what_it_measures),
        SANDBOX_TEST(a_driver_may_drop_or_swap_any_width),
        SANDBOX_TEST(totals_know_their_direction),
        SANDBOX_TEST(widths_are_gained_and_lost),
        SANDBOX_TEST(a_change_never_reads_as_none),
        SANDBOX_TEST(one_sample_of_time_claims_nothing),
        SANDBOX_TEST(percentages_are_pooled),
        SANDBOX_TEST(variants_and_collections_have_their_own_rows),
        SANDBOX_TEST(text_and_csv_name_every_row_left_out),
        SANDBOX_TEST(json_names_every_row_left_out),
        SANDBOX_TEST(long_lists_are_sorted_and_shortened),
        SANDBOX_TEST(names_stay_text),
        SANDBOX_TEST(differing_circumstances_are_noted),
        SANDBOX_TEST(a_cut_file_warns),
        SANDBOX_TEST(a_run_that_fails_throughout_is_a_result),
        SANDBOX_TEST(errors_exit_2_and_keep_the_earlier_output),
        SANDBOX_TEST(a_row_with_no_registers_has_no_percentage),
        SANDBOX_TEST(messages_stay_out_of_the_result_without_standard_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
