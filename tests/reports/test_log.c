/* The logs of Mesa's drivers, as they are written and as they get damaged. */
#include "tests/support/tables.h"

#define TRAILER "Thread 0 took 1.50 seconds and compiled 2 shaders (not including SIMD16)\n"
#define FIRST "a - VS shader: 7 inst, 1 loops\n"
#define SECOND "b - FS shader: 20 inst, 0 loops\n"
#define BOTH_ROWS "a vertex gl instructions=7 loops=1;b fragment gl instructions=20 loops=0;"

typedef struct {
    const char *text, *expected;
} Case;

static void each_driver_is_read(void **state)
{
    (void)state;
    static const Case drivers[] = {
        {"FS SIMD16 shader: 31 inst, 2 loops, 410 cycles, 3:4 spills:fills, 5 sends, scheduled "
         "with mode non-lifo, Promoted 6 constants, compacted 496 to 400 bytes.",
         "fragment gl simd16 instructions=31 loops=2 cycles=410 spills=3 fills=4 sends=5 "
         "promoted_constants=6 bytes=400"},
        {"VS vec4 shader: 9 inst, 0 loops, 70 cycles, 0:0 spills:fills, 1 sends, compacted 144 to "
         "128 bytes.",
         "vertex gl vec4 instructions=9 loops=0 cycles=70 spills=0 fills=0 sends=1 bytes=128"},
        {"type: 4, local: 8, shared: 0, gpr: 6, inst: 17, bytes: 160, cached: 0",
         "fragment gl local=8 shared=0 gpr=6 instructions=17 bytes=160 cached=0"},
        {"Shader Stats: SGPRS: 24 VGPRS: 12 Code Size: 308 LDS: 0 Scratch: 0 Max Waves: 10 "
         "Spilled SGPRs: 1 Spilled VGPRs: 2 PrivMem VGPRs: 3 DivergentLoop: 0, InlineUniforms: 1, "
         "ParamExports: 4, (PS, W64)",
         "fragment gl sgprs=24 vgprs=12 code_size=308 lds=0 scratch=0 max_waves=10 spilled_sgprs=1 "
         "spilled_vgprs=2 privmem_vgprs=3 divergentloop=0 inlineuniforms=1 paramexports=4 "
         "wave_size=64"},
        {"Shader Stats: SGPRS: 24 DivergentLoop: 1 (TES, W32)",
         "tessellation_evaluation gl sgprs=24 divergentloop=1 wave_size=32"},
        {"Shader Stats: SGPRS: 24 PrivMem VGPRs: 3", "gl sgprs=24 privmem_vgprs=3"},
        {"BVERT shader: 40 inst, 9 nops, 31 non-nops, 2 last-baryf, 5 cat0, 6 (ss), 7 (sy)-stall, "
         "16 waves, 0 loops",
         "vertex_bin gl instructions=40 nops=9 non_nops=31 last_baryf=2 cat0=5 ss=6 sy_stall=7 "
         "waves=16 loops=0"},
        {"MESA_SHADER_VERTEX_BIN shader: 52 inst, 4 threads, 11 max-temps, 1:2 spills:fills, 53 "
         "inst-and-stalls",
         "vertex_bin gl instructions=52 threads=4 max_temps=11 spills=1 fills=2 "
         "inst_and_stalls=53"},
        {"MESA_SHADER_TESS_CTRL shader: 12 inst, 8 bundles, 10 quadwords",
         "tessellation_control gl instructions=12 bundles=8 quadwords=10"},
        {"MESA_SHADER_FRAGMENT shader: 30 inst, 22 tuples, 1.250 cycles, 0.916667 arith",
         "fragment gl instructions=30 tuples=22 cycles=1.25 arith=0.916667"},
        {"MESA_SHADER_COMPUTE shader: 30 inst, 0.125000 fma, 0.500000 v, 2.000000 ls",
         "compute gl instructions=30 fma=0.125 v=0.5 ls=2"},
        {"MESA_SHADER_FRAGMENT shader: 14 inst, 96 bytes, 8 halfregs, 0 loops,0:1 spills:fills",
         "fragment gl instructions=14 bytes=96 halfregs=8 loops=0 spills=0 fills=1"},
        {"FRAG shader: 6 instructions, 2 temps, 4 immediates, 0 loops",
         "fragment gl instructions=6 temps=2 immediates=4 loops=0"},
        {"FS shader: 4 16-bit regs, 2 load/store, 1 reads of 3D images",
         "fragment gl 16_bit_regs=4 load_store=2 reads_of_3d_images=1"},
        {"MESA_SHADER_MESH shader: 44 instrs, 320 code size, 12 preamble inst, "
         "0xfedcba9876543210 source hash",
         "mesh gl instrs=44 code_size=320 preamble_inst=12"},
    };
    for (size_t i = 0; i < COUNT_OF(drivers); i++) {
        assert_string_equal(import_text(sandbox_text("s - %s\n" TRAILER, drivers[i].text)),
                            sandbox_text("s %s;", drivers[i].expected));
    }
}

static void saved_forms_read_the_same(void **state)
{
    (void)state;
    static const char *const forms[] = {
        (FIRST SECOND TRAILER),
        ("\xef\xbb\xbf" FIRST "\n \n" SECOND TRAILER "\t"),
        ("a - VS shader: 7 inst, 1 loops \r\n\r\n  b - FS shader: 20 inst, 0 loops\r\n" TRAILER),
        ("a - VS shader: 7 inst, 1 loops\rb - FS shader: 20 inst, 0 loops\r" TRAILER),
        (FIRST TRAILER "b - FS shader: 20 inst, 0 loops"),
        (FIRST SECOND "Thread 0 took 1.50 seconds"),
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_string_equal(import_text(forms[i]), BOTH_ROWS);
    }
}

static void paths_may_hold_anything(void **state)
{
    (void)state;
    assert_string_equal(import_text("a - b - c, \"d\".x - FS shader: 1 inst\n" TRAILER),
                        "a - b - c, \"d\".x fragment gl instructions=1;");
    /* The reverse: a run file stays one, whatever its cells say. */
    assert_string_equal(import_text("bytes,shader\n3,a - FS shader: 1 inst\n"),
                        "a - FS shader: 1 inst bytes=3;");
}

static void doubts_are_warnings(void **state)
{
    (void)state;
    static const Case cases[] = {
        {"[run] SKIP: c\n" FIRST "b - Recompiling fragment shader: state changed\n" SECOND TRAILER,
         "2 lines without statistics skipped, from line 1: '[run] SKIP: c'"},
        {FIRST "SHADER-DB: FS shader: 20 inst, 0 loops\n" SECOND TRAILER,
         "1 line without statistics skipped, from line 2: 'SHADER-DB: FS shader: 20 inst, 0 "
         "loops'"},
        {FIRST SECOND, "no line says how long a thread took: did the run finish?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(import_text(cases[i].text),
                            sandbox_text(BOTH_ROWS " warning: f: %s", cases[i].expected));
    }
    assert_contains(import_text(FIRST " => CRASHED <= while processing these shaders:\n    b\n"),
                    "warning: f: the run crashed");
}

static void damage_names_file_line_and_cause(void **state)
{
    (void)state;
    static const Case cases[] = {
        {FIRST "b - FS shader: 20 inst, 0 loo", "f:2: the last line has no end"},
        {FIRST "b - FS shader: 20 inst", "f:2: the last line has no end"},
        {FIRST "b - FS shader: 20 inst, 0 loo\n", "f:2: the line ends within a name"},
        {FIRST "b - FS shaSKIP: c\nder: 20 inst, 0 loops\n", "f:3: the statistics are garbled"},
        {FIRST "shaders/b.sha", "f:2: the last line has no end"},
        {"a - type: 0, inst: 12\nb - type: 0, inst: 1", "f:2: the last line has no end"},
        {FIRST "\r\nb - FS shader: 20 inst, 0 looSKIP: c\nps\n",
         "f:3: the statistics are garbled at '0 looSKIP: c'"},
        {FIRST "b - FS shader: 20 inst 0 loops\n", "f:2: the statistics are garbled at '20 inst 0"},
        {FIRST "b - FS shader: many inst, 0 loops\n", "f:2: the statistics are garbled at 'many"},
        {FIRST "b - FS shader: 20 inst, 3 spills:fills\n", "f:2: the statistics are garbled"},
        {FIRST "b - FS shader: 20 inst,\n", "f:2: the statistics are garbled"},
        {FIRST "b - FS shader:\n", "f:2: the statistics are garbled"},
        {FIRST "b - FS shad 20 inst, 0 loops\n", "f:2: the statistics are garbled"},
        {FIRST "b - FS shader: 20 inst" FIRST, "f:2: the statistics are garbled"},
        {FIRST "b - type: 9, inst: 1\n", "f:2: the statistics are garbled"},
        {FIRST "b - Shader Stats: SGPRS: 8 VGPRS:\n", "f:2: the statistics are garbled at 'VGPRS"},
        {FIRST "b - FS shader: 2 inst, 3 inst\n", "f:2: instructions is given twice"},
        {FIRST "b - FS shader: 20 30 inst\n", "f:2: the statistics are garbled"},
        {"a - FS shader: 2 inst, nan cycles\n" TRAILER, "f:1: the statistics are garbled at 'nan"},
        {"SKIP: a\n" TRAILER, "f:1: the log has no statistics"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(import_text(cases[i].text), sandbox_text("error: %s", cases[i].expected));
    }
    assert_contains(import_text(sandbox_text(FIRST "%070000d\n", 0)),
                    "error: f:2: the line is longer than the limit");
}

static void a_collection_is_the_folder_of_an_app(void **state)
{
    (void)state;
    write_file("log", "shaders/chess/1 - FS shader: 1 inst\n"
                      "./shaders/chess/2 - FS shader: 2 inst\n"
                      "/db/shaders/closed/golf/1 - FS shader: 4 inst\n"
                      "mine/1 - FS shader: 8 inst\n");
    const char *csv = run_shaderstat("compare log log --by collection --format csv").out;
    assert_contains(csv, "\nchess,gl,,instructions,2,3,3,");
    assert_contains(csv, "\nclosed/golf,gl,,instructions,1,4,4,");
    assert_contains(csv, "\nmine,gl,,instructions,1,8,8,");
}

static void a_missing_width_is_no_lost_shader(void **state)
{
    (void)state;
    write_file("base", "a - FS SIMD8 shader: 5 inst\na - FS SIMD16 shader: 5 inst\n"
                       "b - FS SIMD16 shader: 5 inst\nb - FS SIMD32 shader: 5 inst\n"
                       "c - CS SIMD32 shader: 5 inst\n");
    write_file("head", "a - FS SIMD8 shader: 5 inst\nb - FS SIMD16 shader: 5 inst\n"
                       "c - CS SIMD16 shader: 5 inst\n");
    const char *text = run_shaderstat("compare base head").out;
    assert_contains(text, "SIMD widths lost: 3 rows");
    assert_lacks(text, "SIMD widths gained");
    assert_lacks(text, "Lost (only in base)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_driver_is_read),
        SANDBOX_TEST(saved_forms_read_the_same),
        SANDBOX_TEST(paths_may_hold_anything),
        SANDBOX_TEST(doubts_are_warnings),
        SANDBOX_TEST(damage_names_file_line_and_cause),
        SANDBOX_TEST(a_collection_is_the_folder_of_an_app),
        SANDBOX_TEST(a_missing_width_is_no_lost_shader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
