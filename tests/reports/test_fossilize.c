/* Fossilize's statistics read as they are, for each driver, and also after a spreadsheet. */
#include "reports/metric.h"
#include "tests/support/tables.h"

#define FIXED                                                                                      \
    "Database,Pipeline type,Pipeline hash,PSO wall duration (ns),PSO duration (ns),"               \
    "Stage duration (ns),Executable name,Subgroup size"
/* Enough to be Fossilize's, for tests of what the other columns hold. */
#define BRIEF "Database,Pipeline type,Pipeline hash,Executable name"
#define HASH "00c0ffee00c0ffee"
#define PIPELINE "db/cave.77ab.1.foz,GRAPHICS," HASH ","

#define ANV_HEADER FIXED ",Instruction Count\n"
#define ANV_VERTEX PIPELINE "900,800,300,vertex,8,20\n"
#define ANV_SIMD8 PIPELINE "900,800,400,SIMD8 fragment,8,50\n"
#define ANV_SIMD16 PIPELINE "900,800,400,SIMD16 fragment,16,52\n"
#define ANV_SIMD32 PIPELINE "900,800,400,SIMD32 fragment,32,99\n"

static void executables_give_stage_and_variant(void **state)
{
    (void)state;
    static const char *const names[][2] = {
        {"Vertex Shader", "vertex vulkan"},
        {"Vertex + Tessellation Control Shaders", "tessellation_control vulkan"},
        {"Tessellation Evaluation + Geometry Shader", "geometry vulkan"},
        {"GS Copy Shader", "geometry vulkan copy"},
        {"Closest-Hit Shader", "closest_hit vulkan"},
        {"tessellation evaluation", "tessellation_evaluation vulkan"},
        {"SIMD16 fragment", "fragment vulkan simd16"},
        {"SIMD2x8 fragment", "fragment vulkan simd2x8"},
        {"Binning VS", "vertex vulkan binning"},
        {"CS", "compute vulkan"},
        {"Meshlet Prologue", "vulkan meshlet_prologue"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_string_equal(import_text(sandbox_text(BRIEF "\n" PIPELINE "%s\n", names[i][0])),
                            sandbox_text("cave/" HASH " %s;", names[i][1]));
    }
}

static void each_header_places_its_own_columns(void **state)
{
    (void)state;
    assert_string_equal(
        import_text(BRIEF "\n" PIPELINE "CS\n\xef\xbb\xbf" BRIEF "\n" PIPELINE "VS\n"),
        "cave/" HASH " compute vulkan;cave/" HASH " vertex vulkan;");
    assert_string_equal(import_text(BRIEF ",SENDs,Loops\n" PIPELINE "VS,1,2\n" /**/
                                    BRIEF "\n"                                 /**/
                                    BRIEF ",Loops,GRF registers,SENDs\n" PIPELINE "FS,3,,4\n"),
                        "cave/" HASH " vertex vulkan sends=1 loops=2;"
                        "cave/" HASH " fragment vulkan sends=4 loops=3;");
}

static void only_numbers_and_booleans_are_metrics(void **state)
{
    (void)state;
    assert_string_equal(
        import_text(BRIEF ",Driver pipeline hash,Hash,Source hash,Scheduler mode,Early preamble,"
                          "Cycles\n" PIPELINE
                          "VS,0xf00df00df00df00d,123,7,top-down,true,1.250000\n" PIPELINE
                          "FS,0xf00df00df00df00d,456,8,none,false,0.000000\n"),
        "cave/" HASH " vertex vulkan early_preamble=1 cycles=1.25;"
        "cave/" HASH " fragment vulkan early_preamble=0 cycles=0;");
}

static void a_fragment_shader_inherits_no_workgroup_memory(void **state)
{
    (void)state;
    assert_string_equal(import_text(BRIEF ",Workgroup Memory Size\n" PIPELINE "mesh,512\n" PIPELINE
                                          "SIMD8 fragment,512\n"),
                        "cave/" HASH " mesh vulkan workgroup_memory_size=512;"
                        "cave/" HASH " fragment vulkan simd8 workgroup_memory_size=0;");
}

/* The apps of archives that hold one pipeline each. */
static char *apps_of(const char *first, const char *second, const char *third)
{
    const char *row = ",COMPUTE," HASH ",CS\n";
    const char *rows =
        import_text(sandbox_text(BRIEF "\n%s%s%s%s%s%s", first, row, second, row, third, row));
    return replace_text(rows, "/" HASH " compute vulkan", "");
}

static void apps_are_named_as_briefly_as_keeps_them_apart(void **state)
{
    (void)state;
    assert_string_equal(apps_of("/a/x.1.foz", "/b/y.foz", "C:\\z.foz"), "x;y;z;");
    assert_string_equal(apps_of("/d/570/v6/cache.foz", "/d/57/v6/cache.foz", "/e/z.foz"),
                        "570/v6/cache;57/v6/cache;z;");
    assert_string_equal(apps_of("d/x.1.foz", "d/x.2.foz", "d/e/x.1.foz"), "x.1.foz;x.2.foz;e/x;");
    assert_string_equal(apps_of("a,b/one,two.foz", "the \"best\".foz", "\"q,r.foz\""),
                        "one,two;the \"best\";q,r;");
}

static void captures_from_other_folders_match(void **state)
{
    (void)state;
    const char *base = ANV_HEADER ANV_VERTEX "db/sub/fog.foz,COMPUTE," HASH ",5,5,5,compute,8,7\n";
    const char *head = replace_text(replace_text(base, "db/", "/home/ci/7/"), ",20\n", ",25\n");
    const Finished finished = compare_texts(base, head, "--by collection --format csv");
    assert_contains(finished.out, "\n,vulkan,,instruction_count,2,27,32,");
    assert_contains(finished.out, "\ncave,vulkan,,instruction_count,1,20,25,");
    assert_string_equal(finished.err, "");
}

static void former_names_meet_later_ones(void **state)
{
    (void)state;
    const char *former = BRIEF ",Instruction Count,SEND Count\n" PIPELINE "vertex,20,2\n";
    const char *later = BRIEF ",Instructions,SENDs\n" PIPELINE "vertex,18,3\n";
    const Finished finished = compare_texts(former, later, "--format csv");
    assert_contains(finished.out, ",instructions,1,20,18,");
    assert_contains(finished.out, ",sends,1,2,3,");
    assert_string_equal(finished.err, "");
    assert_int_equal(compare_texts(later, former, "--fail-on 'instructions>1'").status, 1);
}

static void times_count_once_in_any_order(void **state)
{
    (void)state;
    const Finished finished =
        compare_texts(ANV_HEADER ANV_VERTEX ANV_SIMD8 ANV_SIMD16,
                      ANV_HEADER ANV_SIMD16 ANV_SIMD8 ANV_VERTEX, "--format csv");
    assert_contains(finished.out, "\n,vulkan,,pso_wall_duration_ns,1,900,900,");
    assert_contains(finished.out, "\n,vulkan,,pso_duration_ns,1,800,800,");
    assert_contains(finished.out, "\n,vulkan,,stage_duration_ns,2,700,700,");
    assert_string_equal(finished.err, "");
}

static void a_lost_width_is_no_lost_shader(void **state)
{
    (void)state;
    static const char *const heads[] = {ANV_HEADER ANV_VERTEX ANV_SIMD8 ANV_SIMD16,
                                        ANV_HEADER ANV_VERTEX ANV_SIMD16 ANV_SIMD32};
    for (size_t i = 0; i < COUNT_OF(heads); i++) {
        const Finished finished =
            compare_texts(ANV_HEADER ANV_VERTEX ANV_SIMD8 ANV_SIMD16 ANV_SIMD32, heads[i],
                          "--fail-on 'instruction_count>0'");
        assert_contains(finished.out, "SIMD widths lost: 1 row");
        assert_lacks(finished.out, "Lost (only in base)");
        assert_int_equal(finished.status, 0);
    }
}

static void another_code_hash_is_changed_output(void **state)
{
    (void)state;
    const char *base = BRIEF ",Hash,VGPRs\n" PIPELINE "VS,1234567,8\n" PIPELINE "FS,42,8\n";
    const char *head = replace_text(replace_text(base, "1234567", "\"1,234,567\""), "42", "43");
    const char *changed =
        strstr(compare_texts(base, head, "--format json").out, "\"output_changed\":[");
    assert_non_null(changed);
    assert_contains(changed, "\"stage\":\"fragment\"");
    assert_lacks(changed, "\"stage\":\"vertex\"");
}

static void repeated_executables_are_all_kept(void **state)
{
    (void)state;
    assert_contains(import_text(BRIEF ",VGPRs\n" PIPELINE "miss,8\n" PIPELINE "miss,16\n"),
                    " miss vulkan vgprs=8;cave/" HASH " #2 miss vulkan vgprs=16; warning:");
}

static void spreadsheets_change_nothing(void **state)
{
    (void)state;
    static const char *const forms[] = {
        BRIEF
        ",Code size,Cycles,Early preamble\nx.foz,COMPUTE,0000000012345678,CS,1200,2.500000,true\n",
        ("\xef\xbb\xbfNightly;;\r\n\r\nDATABASE;PIPELINE TYPE;PIPELINE HASH;EXECUTABLE NAME;CODE "
         "SIZE;CYCLES;EARLY PREAMBLE;\r\nx.foz;COMPUTE;12345678;CS;1.200;2,5;TRUE;\r\n;;;;;;;\r\n"),
        ("\"Code size\"\t\"Executable name\"\t\"Cycles\"\t\"Early preamble\"\t\"Pipeline hash\"\t"
         "\"Database\"\n1,200\t\"CS\"\t2.5\tTRUE\t\"0000000012345678\"\t\"x.foz\"\n"),
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_string_equal(
            import_text(forms[i]),
            "x/0000000012345678 compute vulkan code_size=1200 cycles=2.5 early_preamble=1;");
    }
    assert_contains(import_text(BRIEF "\nx.foz,COMPUTE,1.23457E+15,CS\n"),
                    "warning: f: pipeline hash '1.23457e+15' has been turned into a number");
}

static void faults_name_line_and_cause(void **state)
{
    (void)state;
    static const char *const faults[][2] = {
        {ANV_HEADER ANV_HEADER, "f:1: the file has no rows"},
        {ANV_HEADER ANV_VERTEX PIPELINE "90", "f:3: the row has 4 cells, and the header 9"},
        {ANV_HEADER ANV_VERTEX "Database,Pipeline type,Pipeline hash,PSO wa",
         "f:3: the header has no `Executable name`"},
        {ANV_HEADER ANV_HEADER PIPELINE "9,8,3,vertex,8,20,1\n", "f:3: the row has 10 cells"},
        {ANV_HEADER ANV_VERTEX PIPELINE "9,8,3,CS,8,lots\n", "f:3: instruction_count is 'lots'"},
        {ANV_VERTEX FIXED ",SENDs,Loops\n", "f:1: this looks like a row, but the header is below"},
        {BRIEF "\nx.foz,COMPUTE,,CS\n", "f:2: the row has no pipeline hash"},
        {BRIEF "\n" PIPELINE "\n", "f:2: the row has no executable name"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_contains(import_text(faults[i][0]), sandbox_text("error: %s", faults[i][1]));
    }
}

static void a_cut_in_the_last_number_stops_a_gate(void **state)
{
    (void)state;
    assert_error(compare_texts(ANV_HEADER ANV_VERTEX, ANV_HEADER PIPELINE "9,8,3,vertex,8,2",
                               "--fail-on 'instruction_count>0'"),
                 "head: line 2 may be cut short");
}

static void more_is_better_only_for_what_runs_at_once(void **state)
{
    (void)state;
    static const char *const wanted[] = {
        "subgroups_per_simd", "max_waves_per_core", "max_waves", "maxwaves",           "waves",
        "vrt_threads",        "thread_count",       "vopd",      "max_dispatch_width", "threads"};
    static const char *const costs[] = {"inverse_throughput", "vgprs", "max_live_registers",
                                        "microwaves", "threads_stalled"};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_int_equal(metric_describe(wanted[i]).direction, MORE_IS_BETTER);
    }
    for (size_t i = 0; i < COUNT_OF(costs); i++) {
        assert_int_equal(metric_describe(costs[i]).direction, LESS_IS_BETTER);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(executables_give_stage_and_variant),
        SANDBOX_TEST(each_header_places_its_own_columns),
        SANDBOX_TEST(only_numbers_and_booleans_are_metrics),
        SANDBOX_TEST(a_fragment_shader_inherits_no_workgroup_memory),
        SANDBOX_TEST(apps_are_named_as_briefly_as_keeps_them_apart),
        SANDBOX_TEST(captures_from_other_folders_match),
        SANDBOX_TEST(former_names_meet_later_ones),
        SANDBOX_TEST(times_count_once_in_any_order),
        SANDBOX_TEST(a_lost_width_is_no_lost_shader),
        SANDBOX_TEST(another_code_hash_is_changed_output),
        SANDBOX_TEST(repeated_executables_are_all_kept),
        SANDBOX_TEST(spreadsheets_change_nothing),
        SANDBOX_TEST(faults_name_line_and_cause),
        SANDBOX_TEST(a_cut_in_the_last_number_stops_a_gate),
        cmocka_unit_test(more_is_better_only_for_what_runs_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
