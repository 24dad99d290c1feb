/* `shaderstat compare --fail-on`, as a user runs it. */
#include <cjson/cJSON.h>

#include "tests/support/sandbox.h"

enum { PASSES, BREAKS, REFUSED };

#define STATUSES "shader,target,status,bytes\n"
#define WIDTHS "shader,target,variant,status,spills\n"

static void runs(const char *base, const char *head)
{
    write_file("base", base);
    write_file("head", head);
}

#define gate(status, options) assert_exit(run_shaderstat("compare base head %s", options), status)
static void each_target_is_totalled_apart(void **state)
{
    (void)state;
    runs("shader,target,bytes\na,wgsl,100\nb,wgsl,900\na,dxc-1.8,5000\n",
         "shader,target,bytes\na,wgsl,120\nb,wgsl,890\na,dxc-1.8,4000\n");
    const Finished broken = gate(BREAKS, "--fail-on 'bytes>0.5%'");
    assert_contains(broken.out, "passed  bytes>0.5%  dxc-1.8  5,000 -> 4,000 (-20.00%)\n");
    assert_contains(broken.out, "broken  bytes>0.5%  wgsl     1,000 -> 1,010 (+1.00%)\n");
    assert_contains(broken.out, "1 row worse under bytes>0.5%:\n  a  wgsl  100 -> 120 (+20.00%)\n");
    assert_ptr_equal(strstr(broken.out, "Gate broken: 1 of 1 rule exceeded\n"), broken.out);

    const Finished passed = gate(PASSES, "--fail-on 'dxc-1.8.bytes>0' --fail-on 'bytes>1%'");
    assert_ptr_equal(strstr(passed.out, "Gate passed: 2 rules kept\n"), passed.out);
    assert_string_equal(passed.err, "");
    gate(BREAKS, "--fail-on 'bytes>1%' --fail-on 'any:bytes>1%' --fail-on 'bytes>10'");
    assert_lacks(gate(PASSES, "").out, "Gate");
}

static void variants_are_totalled_together_or_named(void **state)
{
    (void)state;
    runs("shader,variant,sends\na,simd8,10\na,simd16,10\na,Vertex + Geometry/1.0,1\n",
         "shader,variant,sends\na,simd8,12\na,simd16,7\na,Vertex + Geometry/1.0,2\n");
    gate(PASSES, "--fail-on 'sends>0' --fail-on 'any:/simd16.sends>0'");
    gate(BREAKS, "--fail-on '/simd8.sends>1'");
    gate(BREAKS, "--fail-on '/Vertex + Geometry/1.0.sends>0'");
}

static void a_collection_is_no_total_of_its_own(void **state)
{
    (void)state;
    runs("shader,bytes\nx/a,10\ny/a,10\n", "shader,bytes\nx/a,11\ny/a,9\n");
    gate(PASSES, "--by collection --fail-on 'bytes>0'");
}

static void offenders_come_worst_first(void **state)
{
    (void)state;
    runs("shader,spills\na,100\nb,1\nc,0\nd,5\n", "shader,spills\na,150\nb,3\nc,1\nd,5\n");
    assert_contains(gate(BREAKS, "--fail-on 'any:spills>50%'").out,
                    "2 rows past any:spills>50%:\n  c  0 -> 1 (+inf%)\n  b  1 -> 3 (+200.00%)\n");
    assert_contains(gate(BREAKS, "--fail-on 'any:spills>1'").out,
                    ":\n  a  100 -> 150 (+50.00%)\n  b  1 -> 3 (+200.00%)\n\n");
}

static void a_percentage_is_pooled_and_limited_in_points(void **state)
{
    (void)state;
    runs("shader,registers,ssa_registers\na,900,450\nb,100,50\n",
         "shader,registers,ssa_registers\na,900,400\nb,100,80\n");
    gate(PASSES, "--fail-on 'ssa_percent>2' --fail-on 'ssa_percent>4%'");
    gate(BREAKS, "--fail-on 'ssa_percent>1.9pt'");
    assert_contains(gate(BREAKS, "--fail-on 'ssa_percent>3%'").out,
                    "50.00% -> 48.00% (-2.00 pt), which is -4.00% of the base");
}

static void rows_that_drop_out_break_any_gate_unless_allowed(void **state)
{
    (void)state;
    static const struct {
        const char *base, *head, *kind, *shown;
    } cases[] = {
        {"x,msl,ok,5\n", "x,msl,unsupported,\n", "newly-failing", "ok -> unsupported"},
        {"x,msl,ok,5\n", "", "missing", "ok -> absent"},
        {"", "x,msl,timeout,\n", "added-failing", "absent -> timeout"},
        {"x,msl,unsupported,\n", "x,msl,crashed,\n", "added-failing", "unsupported -> crashed"},
        {"x,wgsl,ok,5\n", "x,wgsl,ok,\n", "empty-metric", "x  wgsl  bytes"},
    };
    const char *kinds = "newly-failing,missing,added-failing,empty-metric,";
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        runs(sandbox_text(STATUSES "a,wgsl,ok,1\n%s", cases[i].base),
             sandbox_text(STATUSES "a,wgsl,ok,1\n%s", cases[i].head));
        char *others = replace_text(kinds, sandbox_text("%s,", cases[i].kind), "");
        others[strlen(others) - 1] = '\0';
        const Finished broken =
            gate(BREAKS, sandbox_text("--fail-on 'wgsl.bytes>9' --allow %s", others));
        assert_contains(broken.out, cases[i].shown);
        assert_contains(broken.err, sandbox_text("in x (--allow %s accepts that)", cases[i].kind));
        assert_contains(
            gate(PASSES, sandbox_text("--allow %s --fail-on 'wgsl.bytes>9'", cases[i].kind)).out,
            "(allowed)");
    }
}

static void what_is_no_worse_is_no_breach(void **state)
{
    (void)state;
    runs("shader,target,status,bytes,tokens\na,wgsl,ok,1,1\na,msl,ok,1,1\nfixed,wgsl,failed,,\n"
         "still,wgsl,failed,,\ngone,wgsl,crashed,,\n",
         "shader,target,status,bytes,tokens\na,wgsl,ok,1,\na,msl,ok,,1\nfixed,wgsl,ok,99,1\n"
         "still,wgsl,timeout,,\nnew,wgsl,ok,99,1\nodd,wgsl,unsupported,,\n");
    gate(PASSES, "--fail-on 'wgsl.bytes>0'");
}

static void a_change_that_breaks_everything_is_no_usage_error(void **state)
{
    (void)state;
    runs(STATUSES "a,wgsl,ok,1\n", STATUSES "a,wgsl,failed,\n");
    assert_contains(gate(BREAKS, "--fail-on 'bytes>0'").out, "Gate broken: 1 row newly failing\n");
    gate(REFUSED, "--fail-on 'bytes>0' --allow newly-failing");
    gate(REFUSED, "--fail-on 'bites>0'");

    runs("shader,bytes\na,1\n", "shader,tokens\na,1\n");
    gate(BREAKS, "--fail-on 'bytes>0'");

    const char *readable = "shader,entry,status,bytes\na,main,ok,1\n";
    runs(readable, "shader,entry,status,bytes\na,,invalid,\n");
    gate(BREAKS, "--fail-on 'bytes>0'");
    runs(readable, "shader,entry,status,bytes\nx/a,main,ok,1\nx/b,,invalid,\n");
    assert_contains(gate(REFUSED, "--fail-on 'bytes>0'").err, "nothing to compare");
}

static void a_lost_width_has_its_own_rule(void **state)
{
    (void)state;
    const char *narrow = WIDTHS "a,model,simd8,ok,0\nb,model,simd8,ok,0\n";
    const char *wide = sandbox_text("%sa,model,simd32,ok,0\n", narrow);
    runs(wide, narrow);
    gate(PASSES, "--fail-on 'any:spills>0'");
    assert_contains(gate(BREAKS, "--fail-on 'widths>0'").out, "  a  model/simd32  1 -> 0");
    gate(REFUSED, "--fail-on 'widths>0' --target model/simd8");
    gate(REFUSED, "--fail-on 'model/simd8.widths>0'");

    runs(wide, sandbox_text("%sb,model,simd16,ok,0\n", narrow));
    gate(PASSES, "--fail-on 'model.widths>0'");
    gate(BREAKS, "--fail-on 'any:widths>0'");
    gate(BREAKS, "--fail-on 'model/simd32.widths>0'");

    runs(wide, wide);
    gate(PASSES, "--fail-on 'widths>0'");
    runs(narrow, narrow);
    assert_contains(gate(PASSES, "--fail-on 'widths>0'").out, "no wider variant to lose");
}

static void a_shader_with_no_width_in_common_is_missing(void **state)
{
    (void)state;
    const char *kept = "a - FS SIMD16 shader: 0:0 spills:fills\n";
    runs(sandbox_text("%sb - CS SIMD16 shader: 0:0 spills:fills\n", kept),
         sandbox_text("%sb - CS SIMD8 shader: 50:50 spills:fills\n", kept));
    assert_contains(gate(BREAKS, "--fail-on 'any:spills>0'").err, "1 row missing, in b");
    gate(PASSES, "--fail-on 'any:spills>0' --allow missing");
    gate(BREAKS, "--fail-on 'widths>0' --allow missing");

    runs(sandbox_text("%sa - FS SIMD32 shader: 0:0 spills:fills\n", kept), kept);
    gate(PASSES, "--fail-on 'any:spills>0'");
    runs(kept, kept);
    gate(PASSES, "--fail-on 'widths>0'");
}

static void a_rule_that_matches_nothing_says_what_there_is(void **state)
{
    (void)state;
    const char *run = "shader,target,variant,bytes,spills\na,wgsl,,1,\na,model,simd8,,0\n";
    runs(run, run);
    write_file("report.txt", "earlier");
    assert_contains(gate(REFUSED, "--fail-on 'bytes>0' --fail-on 'byte>0' -o report.txt").err,
                    "'byte>0' matches nothing that is measured in both runs; the metrics are "
                    "spills, bytes");
    assert_string_equal(read_file("report.txt", NULL), "earlier");
    assert_contains(gate(REFUSED, "--fail-on 'wgs.bytes>0'").err,
                    "the targets are model, model/simd8, wgsl");
    assert_contains(gate(REFUSED, "--fail-on 'wgsl.spills>0'").err, "metrics of wgsl are bytes");
    gate(REFUSED, "--fail-on 'wgsl.widths>0'");
    runs("shader,bytes\na,1\n", "shader,bytes\na,1\n");
    assert_contains(gate(REFUSED, "--fail-on 'wgsl.bytes>0'").err, "name the metric alone");
}

static void slips_in_the_options_are_refused(void **state)
{
    (void)state;
    runs("shader,bytes\na,1\n", "shader,bytes\na,1\n");
    assert_contains(gate(REFUSED, "--fail-on bytes>1%").err, "put the rule in quotes");
    assert_contains(gate(REFUSED, "--fail-on 'bytes>1' --allow missing,all").err,
                    "cannot allow 'all'; the kinds are newly-failing, missing,");
    assert_contains(gate(PASSES, "--help").out, "[any:][TARGET[/VARIANT].]METRIC>LIMIT");
    assert_contains(gate(PASSES, "--allow missing").err, "without a rule there is no gate");
}

static void filters_hide_nothing_unsaid(void **state)
{
    (void)state;
    const char *header = "shader,stage,target,status,bytes,tokens\na,vertex,wgsl,ok,1,1\n";
    runs(sandbox_text("%sa,vertex,msl,ok,1,1\n", header),
         sandbox_text("%sa,vertex,msl,ok,2,1\n", header));
    gate(BREAKS, "--metric tokens --fail-on 'bytes>0'");
    assert_contains(gate(PASSES, "--target wgsl --fail-on 'bytes>0'").out,
                    "the filters leave 1 row unjudged");
    assert_contains(gate(REFUSED, "--target wgsl --fail-on 'msl.bytes>0'").err,
                    "the filters leave out 1 row");
    runs(header, sandbox_text("%sb,,wgsl,invalid,,\n", header));
    gate(BREAKS, "--stage vertex --fail-on 'bytes>0'");
}

static void an_empty_cell_in_base_is_no_zero_and_is_said(void **state)
{
    (void)state;
    runs("shader,bytes,spills\na,1,0\nb,1,\n", "shader,bytes,spills\na,1,0\nb,1,9\n");
    const char *said = "Gate passed: 1 rule kept; an empty cell in base leaves 1 row unjudged";
    assert_contains(gate(PASSES, "--fail-on 'any:spills>0'").out, said);
    assert_contains(gate(PASSES, "--fail-on 'spills>0' -o report.json").err, said);
    assert_lacks(gate(PASSES, "--fail-on 'bytes>0'").out, "unjudged");
}

static void a_cut_file_is_refused(void **state)
{
    (void)state;
    const char *whole = read_file(repository_path("tests/reports/data/run-v1.csv"), NULL);
    char *cut = sandbox_text("%s", whole);
    *strrchr(cut, '\n') = '\0';
    strrchr(cut, '\n')[1] = '\0';
    runs(whole, whole);
    gate(PASSES, "--fail-on 'bytes>0'");
    runs(whole, cut);
    gate(PASSES, "");
    assert_contains(gate(REFUSED, "--fail-on 'bytes>0' --allow missing").err, "head is not whole");
    runs(cut, whole);
    assert_contains(gate(REFUSED, "--fail-on 'bytes>0'").err, "base is not whole");
}

static const char *json_run(const char *keys, const char *more_rows)
{
    return sandbox_text("{%s\"rows\":[{\"shader\":\"a\",\"bytes\":1}%s]}", keys, more_rows);
}

static void base_may_not_be_less_than_head(void **state)
{
    (void)state;
    const char *whole = json_run("", ",{\"shader\":\"b\",\"bytes\":1}");
    const char *shard = json_run("\"shard\":\"1/2\",", "");
    runs(shard, whole);
    assert_contains(gate(REFUSED, "--fail-on 'bytes>0'").err, "a part of its corpus (shard 1/2)");
    runs(json_run("\"selection\":\"name=a\",", ""), whole);
    assert_contains(gate(REFUSED, "--fail-on 'bytes>0'").err, "(name=a)");
    runs(whole, shard);
    gate(BREAKS, "--fail-on 'bytes>0'");
    runs(shard, shard);
    gate(PASSES, "--fail-on 'bytes>0'");
}

static void one_sample_of_time_is_no_pass_and_no_failure(void **state)
{
    (void)state;
    runs("shader,time_ns,link_ns\na,100,100\n", "shader,time_ns,link_ns\na,900,900\n");
    const Finished finished = gate(
        PASSES, "--fail-on 'time_ns>5%' --fail-on 'any:time_ns>1us' --fail-on 'any:link_ns>0'");
    assert_contains(finished.out, "Gate undecided: 3 of 3 rules could not be judged\n");
    assert_lacks(finished.out, "passed");
    assert_contains(finished.err, "too few samples to judge time");
    assert_contains(finished.err, "only time_ns can have more than one");
}

static const cJSON *member(const cJSON *object, const char *name)
{
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, name);
    assert_non_null(found);
    return found;
}

static void a_broken_gate_still_publishes_its_report(void **state)
{
    (void)state;
    runs("shader,bytes\n\"a\"\"\033\",100\nb,1\n", "shader,bytes\n\"a\"\"\033\",110\n");
    const Finished finished = gate(BREAKS, "--fail-on 'any:bytes>5%' --allow missing -o out.json");
    assert_string_equal(finished.out, "");
    assert_contains(finished.err, "any:bytes>5% is exceeded: 1 of 1 row past the limit");

    cJSON *report = cJSON_Parse(read_file("out.json", NULL));
    const cJSON *verdict = member(report, "gate");
    assert_string_equal(member(verdict, "outcome")->valuestring, "broken");
    assert_true(cJSON_IsFalse(member(verdict, "passed")));
    const cJSON *offender = member(member(verdict, "findings")->child, "offenders")->child;
    assert_string_equal(member(offender, "shader")->valuestring, "a\"\033");
    assert_int_equal(member(offender, "head")->valueint, 110);
    const cJSON *breach = member(verdict, "breaches")->child;
    assert_string_equal(member(breach, "kind")->valuestring, "missing");
    assert_true(cJSON_IsTrue(member(breach, "allowed")));
    assert_string_equal(member(member(breach, "rows")->child, "shader")->valuestring, "b");
    cJSON_Delete(report);

    assert_lacks(gate(BREAKS, "--fail-on 'bytes>0'").out, "\033");
    const Finished csv = gate(BREAKS, "--fail-on 'bytes>0' --format csv");
    assert_string_equal(csv.out, gate(PASSES, "--format csv").out);
    assert_contains(csv.err, "Gate broken");
    gate(REFUSED, "--fail-on 'bytes>0' >/dev/full");
}

static void a_metric_may_be_spelt_as_its_heading(void **state)
{
    (void)state;
    runs("shader,Code Size,Pre-Sched VGPRs\na,10,4\n",
         "shader,Code Size,Pre-Sched VGPRs\na,12,4\n");
    gate(BREAKS, "--fail-on 'Code Size>1'");
    gate(PASSES, "--fail-on 'Code Size>2' --fail-on 'any:Pre-Sched VGPRs>0'");
    gate(REFUSED, "--fail-on 'code_size=>2'");
    gate(REFUSED, "--fail-on 'any:-code_size>2'");
}

static void letter_case_hides_no_row_from_a_rule(void **state)
{
    (void)state;
    const char *header = "shader,stage,target,variant,sends\na,vertex,model,simd8,10\n";
    const char *clean = sandbox_text("%sb,vertex,model,simd8,10\n", header);
    const char *typed = sandbox_text("%sb,Vertex,\"MODEL \",SIMD8,10\n", header);
    const char *const bases[] = {clean, typed};
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        runs(bases[i], replace_text(typed, "SIMD8,10", "SIMD8,15"));
        assert_contains(gate(BREAKS, "--fail-on 'model/simd8.sends>0' --allow missing").out,
                        "20 -> 25");
        gate(PASSES, "--fail-on 'Model/SIMD8.sends>5'");
    }
    runs("shader,target,bytes\na,wgsl,1\n", "shader,target,bytes\na,WGSL,2\n");
    assert_contains(gate(BREAKS, "--between wgsl,WGSL --fail-on 'bytes>0'").out, "1 -> 2");
    runs("shader,entry,bytes\na,main,1\n", "shader,entry,bytes\na,main,1\na,Main,2\n");
    gate(PASSES, "--fail-on 'bytes>0'");
}

static void a_row_above_the_header_is_no_title(void **state)
{
    (void)state;
    const char *rest = "shader,bytes,spills,status\na,10,,ok\n";
    const char *head = sandbox_text("%sb,20,,ok\n", rest);
    static const char *const rows[] = {"b,10,,ok", "b,10,,ok,slow", "b,10", "\"b\",10,0"};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        runs(sandbox_text("%s\n%s", rows[i], rest), head);
        assert_contains(gate(REFUSED, "--fail-on 'bytes>0'").err, "the header is below it");
    }
    runs(head, sandbox_text("c,,,crashed\n%s", head));
    assert_contains(gate(REFUSED, "--fail-on 'bytes>0'").err, "head:1: this looks like a row");
    assert_contains(gate(PASSES, "").err, "line 1 is left out");
    runs("b,1,\nshader,bytes,spills\nc,1,\n", "b,2,\nshader,bytes,spills\nc,1,\n");
    gate(REFUSED, "--fail-on 'bytes>0'");
    runs(sandbox_text("Nightly\nBuild,1234,,\nStatus,OK\n2026\n%sb,10,,ok\n", rest), head);
    assert_contains(gate(BREAKS, "--fail-on 'bytes>0'").out, "20 -> 30");
}

static void lost_statuses_are_refused(void **state)
{
    (void)state;
    const char *base = "shader,status,bytes\na,ok,5\nb,ok,7\n";
    const char *renamed = "shader,Build,bytes\na,ok,5\nb,FAILED,0\n";
    const char *bare = "shader,bytes\na,5\nb,0\n";
    runs(base, bare);
    assert_contains(gate(REFUSED, "--fail-on 'bytes>0'").err, "head has no `status`, though base");
    assert_contains(gate(PASSES, "").out, "a row of head is ok unless");
    runs(base, "shader,bytes,time_ms\na,5,1\nb,7,1\nc,,1\n");
    assert_contains(gate(REFUSED, "--fail-on 'bytes>0'").err, "c has no figure above zero");
    runs(base, "shader,bytes\na,5\nb,8\n");
    gate(PASSES, "--fail-on 'bytes>1'");
    gate(BREAKS, "--fail-on 'bytes>0'");
    runs(base, "shader,status,bytes\na,,5\nb,,0\n");
    gate(REFUSED, "--fail-on 'bytes>0'");
    runs("shader,Build,bytes\na,ok,5\nb,ok,7\n", renamed);
    assert_contains(gate(REFUSED, "--fail-on 'bytes>0'").err, "head:3: build is 'FAILED'");
    assert_contains(gate(PASSES, "").err, "yet the row counts as ok");
    runs("shader,bytes\na,5\nb,7\n", base);
    gate(PASSES, "--fail-on 'bytes>0'");
    runs(base, "shader,validation,status,bytes\na,error,ok,5\nb,,ok,7\n");
    gate(PASSES, "--fail-on 'bytes>0'");
    runs("shader,stage,target,status,loops\na,vertex,gl,ok,1\n",
         "a - VS shader: 8 inst, 1 loops\n");
    gate(PASSES, "--fail-on 'loops>0'");
}

static void failure_in_another_tools_words_is_a_status(void **state)
{
    (void)state;
    static const char *const cells[][3] = {
        {"ok", "true", "false"},          {"Success", "1", "0"},
        {"failed", "false", "true"},      {"Result", "\"PASS\"", "\"FAIL\""},
        {"error", "null", "\"no room\""}, {"error", "{}", "\"0:12: no room\""},
        {"error", "\"None\"", "true"},
    };
    const char *form = "[{\"shader\":\"a\",\"bytes\":5},{\"shader\":\"b\",\"bytes\":0,CELL}]";
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        const char *sound =
            replace_text(form, "CELL", sandbox_text("\"%s\":%s", cells[i][0], cells[i][1]));
        const char *failed =
            replace_text(form, "CELL", sandbox_text("\"%s\":%s", cells[i][0], cells[i][2]));
        runs(sound, failed);
        assert_contains(gate(BREAKS, "--fail-on 'bytes>0'").err, "1 row newly failing, in b");
        runs(failed, failed);
        gate(PASSES, "--fail-on 'bytes>0'");
    }
    runs("shader,ok,bytes\na,TRUE,5\n", "shader,ok,bytes\na,FALSE,0\n");
    assert_contains(gate(BREAKS, "--fail-on 'bytes>0'").out, "ok -> failed: ok: FALSE");
    runs("shader,bytes\na,5\n", "shader,ok,status,bytes\na,false,ok,5\n");
    gate(PASSES, "--fail-on 'bytes>0'");
    runs("shader,bytes\na,5\n", "shader,simd32_compiled,error,timeout,bytes\na,false,0.5,30,5\n");
    gate(PASSES, "--fail-on 'bytes>0'");
    const char *names = "shader,material,bytes\na,sky,1\nb,Error,1\nc,sea,1\nd,fur,1\ne,ice,1\n";
    runs(names, names);
    assert_string_equal(gate(PASSES, "--fail-on 'bytes>0'").err, "");
}

static void a_number_that_may_have_been_split_is_refused(void **state)
{
    (void)state;
    static const char *const split[] = {
        "shader,loops,bytes,\nb,0,5,\na,0,1,234\n",
        "shader,loops,bytes,fills,\nb,0,5,0,\na,0,1,234,0\n",
        "shader,loops,bytes,fills\nb,0,5,\na,0,1,034,\n",
        "shader,loops,bytes,fills,\nb,0,5,\na,0,1,234,\n",
        "shader,loops,bytes,fills\nb,0,1,000,\na,0,1,234.5,\n",
        "shader,loops,bytes,message\nb,0,5,\na,0,1,234\n",
        "shader,loops,bytes,note\nb,0,5,slow\na,0,1,234\nc,0,5,new\n",
        "shader,loops,bytes,,\nb,0,5,,\na,0,1,234,567\n",
    };
    const char *base = "shader,loops,bytes\na,0,900\nb,0,5\n";
    for (size_t i = 0; i < COUNT_OF(split); i++) {
        runs(base, split[i]);
        assert_contains(gate(REFUSED, "--fail-on 'bytes>0'").err, "may have been split");
        assert_contains(gate(PASSES, "--fail-on 'loops>0'").err, "warning");
    }
    static const char *const sound[] = {
        "shader,bytes,fills\nb,5,\na,1,234\n",
        "shader,bytes,fills,,\nb,5,100,,\na,1,234,,\n",
        "shader,bytes,fills\nb,5,,\na,1,234,\n",
        "shader,bytes,fills\nb,5,\na,1,23,\n",
        "shader,bytes,fills,\nb,5,,\na,1,234,slow\n",
        "shader,bytes,scratch\nb,5,\na,1,256\n",
        "shader,bytes,\nb,5,\na,1,7\n",
        "shader;bytes;\nb;5;\na;1;234\n",
        ",shader,bytes,fills\n0,b,5,\n1,a,1,234\n",
        "shader,bytes,fills,run\nb,5,100,,\na,1,234,\"{\"\"row_count\"\":2}\",\n",
    };
    for (size_t i = 0; i < COUNT_OF(sound); i++) {
        runs(base, sound[i]);
        gate(PASSES, "--fail-on 'bytes>0'");
    }
    write_file("shard", split[0]);
    assert_contains(assert_exit(run_shaderstat("merge shard -o all.csv"), REFUSED).err,
                    "error: shard:3: a number such as 1,234");
    runs("shader,wait\na,12.1\n", "shader,wait,\na,12,9\n");
    gate(REFUSED, "--fail-on 'wait>0'");
    runs("shader,target,bytes,\na,x,900,\na,y,1,234\n", "");
    assert_exit(run_shaderstat("compare base --between x,y --fail-on 'bytes>0'"), REFUSED);
}

static void three_decimals_that_may_be_thousands_are_refused(void **state)
{
    (void)state;
    runs("shader,loops,sends,bytes\na,1,900,900\n", "shader,loops,sends,bytes\na,1,2.000,1.234\n");
    assert_contains(gate(REFUSED, "--fail-on 'bytes>0'").err, "head:2: '1.234' in bytes is ambig");
    gate(PASSES, "--fail-on 'loops>0'");
    runs("shader,registers,ssa_registers\na,900,800\n",
         "shader,registers,ssa_registers\na,1.234,800\n");
    gate(REFUSED, "--fail-on 'ssa_percent>0'");
    runs("shader,bytes,load\na,900,0.5\n", "shader,bytes,load\na,1.234,0.5\n");
    gate(REFUSED, "--fail-on 'bytes>0'");
    runs("shader,size\na,900\nb,2.000\n", "shader,size\na,1.234\nb,2.000\n");
    gate(REFUSED, "--fail-on 'size>0'");
    runs("shader,size\na,900\n", "shader,size\na,1.234\n");
    gate(REFUSED, "--fail-on 'size>0'");
    runs("shader,wait\na,2.000\n", "shader,wait\na,1.234\n");
    gate(PASSES, "--fail-on 'wait>0'");
    runs("shader,cycles\na,1.500\nb,12.125\n", "shader,cycles\na,1.625\nb,12.125\n");
    assert_string_equal(gate(PASSES, "--fail-on 'cycles>0.125'").err, "");
    gate(BREAKS, "--fail-on 'cycles>0.1'");
    runs("shader,cycles\na,2\nb,1\n", "shader,cycles\na,1.234\nb,0.5\n");
    gate(PASSES, "--fail-on 'cycles>0'");
}

static void a_negative_cost_is_no_gain(void **state)
{
    (void)state;
    runs("shader,bytes,bias\na,900,1\n", "shader,bytes,bias\na,-1,-1\n");
    assert_contains(gate(REFUSED, "--fail-on 'bytes>0'").err, "head: bytes is -1 for a");
    gate(PASSES, "--fail-on 'bias>0'");
}

static void a_percentage_without_its_count_is_not_pooled_lightly(void **state)
{
    (void)state;
    const char *weighed = "shader,registers,ssa_percent\na,900,50\nb,100,90\n";
    const char *unweighed = "shader,registers,ssa_percent\na,,10\nb,100,90\n";
    runs(weighed, unweighed);
    assert_contains(gate(REFUSED, "--fail-on 'ssa_percent>1'").err, "without registers in 1 row");
    gate(BREAKS, "--fail-on 'any:ssa_percent>1'");
    const Finished report = gate(PASSES, "--format csv");
    assert_contains(report.out, "ssa_percent,2,54,18,");
    assert_contains(report.err, "the totals of ssa_percent are estimates");
    runs(unweighed, weighed);
    assert_contains(gate(PASSES, "--format csv").out, "ssa_percent,2,18,54,");
    runs(unweighed, unweighed);
    gate(REFUSED, "--fail-on 'ssa_percent>1'");
}

static void a_large_change_has_its_thousands_set_off(void **state)
{
    (void)state;
    runs("shader,bytes\na,11\n", "shader,bytes\na,182\n");
    const Finished broken = gate(BREAKS, "--fail-on 'bytes>0'");
    assert_contains(broken.out, "11 -> 182 (+1,554.55%)");
    assert_lacks(broken.out, "1554");
    assert_contains(gate(PASSES, "--format shader-db").out, "(1554.55%)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_target_is_totalled_apart),
        SANDBOX_TEST(variants_are_totalled_together_or_named),
        SANDBOX_TEST(a_collection_is_no_total_of_its_own),
        SANDBOX_TEST(offenders_come_worst_first),
        SANDBOX_TEST(a_percentage_is_pooled_and_limited_in_points),
        SANDBOX_TEST(rows_that_drop_out_break_any_gate_unless_allowed),
        SANDBOX_TEST(what_is_no_worse_is_no_breach),
        SANDBOX_TEST(a_change_that_breaks_everything_is_no_usage_error),
        SANDBOX_TEST(a_lost_width_has_its_own_rule),
        SANDBOX_TEST(a_shader_with_no_width_in_common_is_missing),
        SANDBOX_TEST(a_rule_that_matches_nothing_says_what_there_is),
        SANDBOX_TEST(slips_in_the_options_are_refused),
        SANDBOX_TEST(filters_hide_nothing_unsaid),
        SANDBOX_TEST(an_empty_cell_in_base_is_no_zero_and_is_said),
        SANDBOX_TEST(a_cut_file_is_refused),
        SANDBOX_TEST(base_may_not_be_less_than_head),
        SANDBOX_TEST(one_sample_of_time_is_no_pass_and_no_failure),
        SANDBOX_TEST(a_broken_gate_still_publishes_its_report),
        SANDBOX_TEST(a_metric_may_be_spelt_as_its_heading),
        SANDBOX_TEST(letter_case_hides_no_row_from_a_rule),
        SANDBOX_TEST(a_row_above_the_header_is_no_title),
        SANDBOX_TEST(lost_statuses_are_refused),
        SANDBOX_TEST(failure_in_another_tools_words_is_a_status),
        SANDBOX_TEST(a_number_that_may_have_been_split_is_refused),
        SANDBOX_TEST(three_decimals_that_may_be_thousands_are_refused),
        SANDBOX_TEST(a_negative_cost_is_no_gain),
        SANDBOX_TEST(a_percentage_without_its_count_is_not_pooled_lightly),
        SANDBOX_TEST(a_large_change_has_its_thousands_set_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
