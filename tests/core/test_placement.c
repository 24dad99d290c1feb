#include "tests/support/translation.h"

/* A fragment shader that also has: %x, a float; %test, a condition; %image, a sampled image; %uv;
 * %global, a private word; %bump, a function that writes it; %drop, one that may discard. */
static Output compile_fragment(const char *annotations, const char *body, Settings settings)
{
    const char *shader = compute_shader(
        sandbox_text("%s %s",
                     "OpName %bump \"bump\"\n OpName %drop \"drop\"\n OpName %global \"global\"\n"
                     "OpDecorate %input Location 0\n OpDecorate %texture Binding 1\n",
                     annotations),
        "%vec2 = OpTypeVector %f32 2\n %vec4 = OpTypeVector %f32 4\n %half = OpConstant %f32 0.5\n"
        "%input_ptr = OpTypePointer Input %vec2\n %input = OpVariable %input_ptr Input\n"
        "%Image = OpTypeImage %f32 2D 0 0 0 1 Unknown\n %Sampled = OpTypeSampledImage %Image\n"
        "%texture_ptr = OpTypePointer UniformConstant %Sampled\n"
        "%texture = OpVariable %texture_ptr UniformConstant\n"
        "%global = OpVariable %private_ptr Private\n %predicate = OpTypeFunction %bool\n"
        "%bump = OpFunction %bool None %predicate\n %bump_entry = OpLabel\n"
        "OpStore %global %c1\n OpReturnValue %true\n OpFunctionEnd\n"
        "%drop = OpFunction %void None %fn\n %drop_entry = OpLabel\n OpKill\n OpFunctionEnd",
        sandbox_text("%s %s",
                     "%uv = OpLoad %vec2 %input\n %x = OpCompositeExtract %f32 %uv 0\n"
                     "%test = OpFOrdLessThan %bool %x %half\n %image = OpLoad %Sampled %texture\n",
                     body));
    shader = replace_text(shader, "GLCompute %main \"main\"", "Fragment %main \"main\" %input");
    return wgsl_from_assembly(replace_text(shader, "LocalSize 1 1 1", "OriginUpperLeft"), settings);
}

static Output place_with(const char *annotations, const char *body, Settings settings)
{
    Output output = compile_fragment(annotations, body, settings);
    output.text = strstr(output.text, "fn main");
    return output;
}

static Output place(const char *body)
{
    return place_with("", body, (Settings){0});
}

#define IF(then)                                                                                   \
    "OpSelectionMerge %join None\n OpBranchConditional %test %then %join\n %then = OpLabel\n" then \
    "\n %join = OpLabel\n"
#define DO_WHILE(body)                                                                             \
    "OpBranch %head\n %head = OpLabel\n OpLoopMerge %end %step None\n OpBranch %body\n"            \
    "%body = OpLabel\n" body "\n OpBranch %step\n %step = OpLabel\n"                               \
    "OpBranchConditional %true %head %end\n %end = OpLabel\n"
#define STORE_VALUE "%bits = OpBitcast %u32 %value\n OpStore %w0 %bits\n"

static void only_reuse_and_writes_cost_a_name(void **state)
{
    (void)state;
    static const struct {
        const char *body;
        uint32_t temporaries;
    } counts[] = {
        {"%a = OpLoad %u32 %w0\n %b = OpIAdd %u32 %a %c2\n OpStore %w1 %b", 0},
        {"%a = OpLoad %u32 %w0\n %b = OpIAdd %u32 %a %c2\n OpStore %w1 %b\n OpStore %w2 %b", 1},
        {"%a = OpLoad %u32 %w0\n OpStore %w0 %c1\n OpStore %w1 %a", 1},
        {"%a = OpLoad %u32 %w0\n OpStore %w2 %c1\n OpStore %w1 %a", 0},
        {"%a = OpLoad %u32 %global\n %b = OpFunctionCall %bool %bump\n OpStore %w1 %a", 1},
        {"%a = OpLoad %u32 %w0\n %b = OpFunctionCall %bool %bump\n OpStore %w1 %a", 0},
        /* Another invocation may write a buffer between two loads, but not a private variable. */
        {"%a = OpLoad %u32 %w0\n %b = OpIMul %u32 %a %a\n OpStore %w1 %b", 1},
        {"%a = OpLoad %u32 %global\n %b = OpIMul %u32 %a %a\n OpStore %w1 %b", 0},
        /* The write follows the use, and reaches it by the back edge. */
        {"%a = OpLoad %u32 %global\n" DO_WHILE("OpStore %w1 %a\n OpStore %global %c1"), 1},
        {"%a = OpLoad %u32 %global\n" DO_WHILE("OpStore %w1 %a"), 0},
        {"%a = OpLoad %u32 %global\n" IF("OpStore %global %c1\n OpReturn") "OpStore %w1 %a", 0},
    };
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const Output output = place(counts[i].body);
        if (output.language.temporaries != counts[i].temporaries) {
            fail_msg("row %zu has %u:\n%s", i, output.language.temporaries, output.text);
        }
        assert_int_equal(output.language.locals, counts[i].temporaries);
        assert_int_equal(occurrences(output.text, "let "), counts[i].temporaries);
    }
}

static void each_temporary_gives_its_reason(void **state)
{
    (void)state;
    static const struct {
        const char *body, *reason;
        Settings settings;
    } rows[] = {
        {"%a = OpLoad %u32 %w0\n %b = OpIMul %u32 %a %a\n %c = OpIAdd %u32 %a %b\n OpStore %w1 %c",
         "reused\tis used 3 times\tlet t",
         {0}},
        {"%a = OpLoad %u32 %w0\n" DO_WHILE("OpStore %global %a"), "\tloop\t", {0}},
        {"%a = OpLoad %u32 %w0\n %p = OpAccessChain %word_ptr %data %c0 %a\n"
         "OpStore %p %c1\n OpStore %p %c2",
         "\tindex\t",
         {0}},
        {"%a = OpAtomicIAdd %u32 %w0 %c1 %c0 %c1\n OpStore %global %c1\n OpStore %global %a",
         "\teffect\t",
         {0}},
        {"%a = OpFunctionCall %bool %bump\n %both = OpLogicalAnd %bool %test %a\n"
         "%word = OpSelect %u32 %both %c1 %c2\n OpStore %w0 %word",
         "\tconditional\t",
         {0}},
        {"%value = OpDPdx %f32 %x\n" IF(STORE_VALUE "OpBranch %join"), "\tconvergent\t", {0}},
        {DO_WHILE("%a = OpLoad %u32 %w0") "OpStore %w1 %a\n OpStore %w2 %a",
         "scope\tis used 2 times, and is used after its scope ends\tvar ",
         {0}},
        {DO_WHILE("%a = OpLoad %u32 %w0") "OpStore %w1 %a",
         "scope\tcarries a value",
         {.bake = BAKE_LOADS, .spill = SPILL_PER_USE}},
        {"%a = OpLoad %u32 %w0\n OpStore %w1 %a", "\tbake\t", {.bake = BAKE_LOADS}},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Settings settings = rows[i].settings;
        settings.lists_temporaries = true;
        assert_contains(compile_fragment("", rows[i].body, settings).text, rows[i].reason);
    }
}

static void a_spoiled_load_names_the_line_of_the_write(void **state)
{
    (void)state;
    const char *body = "%a = OpLoad %u32 %global\n OpStore %w2 %c1\n"
                       "%b = OpFunctionCall %bool %bump\n OpStore %w3 %c1\n OpStore %w1 %a";
    char *code = sandbox_text("%s", compile_fragment("", body, (Settings){0}).text);
    *strstr(strstr(code, "fn main"), "bump()") = '\0';
    const size_t line = occurrences(code, "\n") + 1;
    const char *table = compile_fragment("", body, (Settings){.lists_temporaries = true}).text;
    assert_contains(table, sandbox_text("\n%zu\t", line - 2));
    assert_contains(table, sandbox_text("\twrite\treads what line %zu may write", line));
}

/* The private array's element takes ten tokens to write. */
static uint32_t temporaries_for_uses(int uses)
{
    const char *body = "%p = OpAccessChain %private_ptr %cube %c0 %c1 %c0\n %a = OpLoad %u32 %p\n";
    for (int i = 0; i < uses; i++) {
        body = sandbox_text("%s OpStore %%w0 %%a\n", body);
    }
    const char *shader =
        compute_shader("",
                       "%Row = OpTypeArray %u32 %c2\n %Plane = OpTypeArray %Row %c2\n"
                       "%Cube = OpTypeArray %Plane %c2\n %cube_ptr = OpTypePointer Private %Cube\n"
                       "%cube = OpVariable %cube_ptr Private",
                       body);
    return wgsl_from_assembly(shader, (Settings){0}).language.temporaries;
}

static void a_long_load_is_repeated_only_a_few_times(void **state)
{
    (void)state;
    assert_int_equal(temporaries_for_uses(3), 0);
    assert_int_equal(temporaries_for_uses(8), 1);
}

static void convergent_values_stay_where_they_are(void **state)
{
    (void)state;
    static const struct {
        const char *value, *call;
    } values[] = {
        {"%value = OpDPdx %f32 %x\n", "dpdx("},
        {"%texel = OpImageSampleImplicitLod %vec4 %image %uv\n"
         "%value = OpCompositeExtract %f32 %texel 0\n",
         "textureSample("},
        {"%value = OpGroupNonUniformFAdd %f32 %c3 Reduce %x\n", "subgroupAdd("},
    };
    static const struct {
        const char *use, *obstacle;
    } uses[] = {
        {IF(STORE_VALUE "OpBranch %join"), "if ("},
        {DO_WHILE(STORE_VALUE), "loop"},
        {IF("OpKill") STORE_VALUE, "discard"},
        {IF("OpReturn") STORE_VALUE, "return"},
        {"%dropped = OpFunctionCall %void %drop\n" STORE_VALUE, "drop("},
        {"%large = OpFOrdLessThan %bool %half %value\n %both = OpLogicalAnd %bool %test %large\n"
         "%word = OpSelect %u32 %both %c1 %c2\n OpStore %w0 %word",
         "&&"},
    };
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        for (size_t j = 0; j < COUNT_OF(uses); j++) {
            const char *text = place(sandbox_text("%s%s", values[i].value, uses[j].use)).text;
            assert_in_order(text, values[i].call, ";", uses[j].obstacle);
        }
        const char *rejoined = IF("OpStore %w1 %c1\n OpBranch %join") STORE_VALUE;
        assert_int_equal(
            place(sandbox_text("%s%s", values[i].value, rejoined)).language.temporaries, 0);
    }
}

static void convergent_values_stay_inside_their_loop(void **state)
{
    (void)state;
    const Output output = place(DO_WHILE("%value = OpDPdx %f32 %x") STORE_VALUE);
    assert_in_order(output.text, "dpdx(", "break");
    assert_int_equal(output.language.scope_spills, 1);
}

static void arithmetic_sinks_into_a_branch_but_not_a_loop(void **state)
{
    (void)state;
    assert_in_order(place("%value = OpFMul %f32 %x %x\n" IF(STORE_VALUE "OpBranch %join")).text,
                    "if (", " * ");
    assert_in_order(place("%value = OpFMul %f32 %x %x\n" DO_WHILE(STORE_VALUE)).text, " * ",
                    "loop");
}

#define BUMP "%bumped = OpFunctionCall %bool %bump\n"
#define STORE_RESULT "%word = OpSelect %u32 %result %c1 %c2\n OpStore %w0 %word\n"

static void effects_never_become_conditional(void **state)
{
    (void)state;
    assert_in_order(place(BUMP "%result = OpLogicalAnd %bool %test %bumped\n" STORE_RESULT).text,
                    "bump();", "&&");
    assert_in_order(place(BUMP "%result = OpLogicalOr %bool %test %bumped\n" STORE_RESULT).text,
                    "bump();", "||");
    assert_in_order(place(BUMP "%result = OpSelect %bool %test %bumped %true\n" STORE_RESULT).text,
                    "bump();", "select(");
    assert_in_order(
        place(BUMP IF("%result = OpLogicalNot %bool %bumped\n" STORE_RESULT "OpBranch %join")).text,
        "bump();", "if (");
    assert_contains(place(BUMP "%result = OpLogicalAnd %bool %bumped %test\n" STORE_RESULT).text,
                    "bump() &&");
}

static void effects_keep_their_order(void **state)
{
    (void)state;
    assert_in_order(place("%a = OpAtomicIAdd %u32 %w0 %c1 %c0 %c2\n"
                          "%b = OpAtomicXor %u32 %w1 %c1 %c0 %c2\n"
                          "%c = OpISub %u32 %b %a\n OpStore %global %c")
                        .text,
                    "atomicAdd(", ";", "atomicXor(");
}

static void volatile_loads_happen_once_and_in_order(void **state)
{
    (void)state;
    const char *body = "%unused = OpLoad %u32 %w0 Volatile\n %a = OpLoad %u32 %w1 Volatile\n"
                       "%b = OpLoad %u32 %w2 Volatile\n %c = OpISub %u32 %b %a\n"
                       "%d = OpIMul %u32 %c %a\n OpStore %global %d";
    const Output outputs[] = {
        {.text = sandbox_text("%s", place(body).text)},
        place_with("OpDecorate %data Volatile", replace_text(body, "Volatile", ""), (Settings){0}),
    };
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        assert_in_order(outputs[i].text, "words[0];", "words[1];", "words[2]");
        assert_int_equal(occurrences(outputs[i].text, "words["), 3);
    }
}

/* %a is loaded in a loop and used three times after it; %b and %c need no name. */
static void settings_change_the_counts(void **state)
{
    (void)state;
    const char *shader = compute_shader(
        "", "",
        DO_WHILE("%a = OpLoad %u32 %w0") "OpStore %w1 %a\n OpStore %w2 %a\n %b = OpLoad "
                                         "%u32 %w3\n %c = OpIAdd %u32 %a %b\n"
                                         "OpStore %w3 %c");
    static const struct {
        Settings settings;
        uint32_t temporaries, scope_spills, spills_avoided;
    } rows[] = {
        {{.bake = BAKE_NEEDED, .spill = SPILL_ONCE}, 1, 1, 2},
        {{.bake = BAKE_LOADS, .spill = SPILL_ONCE}, 2, 1, 2},
        {{.bake = BAKE_ALL, .spill = SPILL_ONCE}, 3, 1, 2},
        {{.bake = BAKE_NEEDED, .spill = SPILL_PER_USE}, 4, 3, 0},
        {{.bake = BAKE_LOADS, .spill = SPILL_PER_USE}, 5, 3, 0},
        {{.bake = BAKE_ALL, .spill = SPILL_PER_USE}, 6, 3, 0},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Output output = wgsl_from_assembly(shader, rows[i].settings);
        const LanguageCounts counts = output.language;
        assert_int_equal(counts.temporaries, rows[i].temporaries);
        assert_int_equal(counts.scope_spills, rows[i].scope_spills);
        assert_int_equal(counts.spills_avoided, rows[i].spills_avoided);
        assert_true(counts.temporaries_avoided == 5 - (int32_t)rows[i].temporaries);
        assert_int_equal(counts.locals,
                         occurrences(output.text, " let ") + occurrences(output.text, "  var "));
    }
}

static void the_authors_variables_are_locals_but_not_temporaries(void **state)
{
    (void)state;
    const Output output = wgsl_from_assembly(
        compute_shader("OpName %total \"total\"\n OpName %old \"old\"", "",
                       "%total = OpVariable %local_ptr Function %c1\n"
                       "%old = OpLoad %u32 %total\n" DO_WHILE(
                           "%a = OpLoad %u32 %total\n %b = OpIAdd %u32 %a %old\n OpStore "
                           "%total %b") "%last = OpLoad %u32 %total\n OpStore %w0 %last"),
        (Settings){.bake = BAKE_LOADS});
    assert_in_order(output.text, "var total", "let old");
    assert_int_equal(output.language.locals - output.language.temporaries, 1);
}

static void a_carried_value_costs_no_copy_of_a_parameter(void **state)
{
    (void)state;
    const char *shader = compute_shader(
        "OpName %count \"count\"\n OpName %n \"n\"",
        "%counter = OpTypeFunction %u32 %local_ptr\n %count = OpFunction %u32 None %counter\n"
        "%n = OpFunctionParameter %local_ptr\n %start = OpLabel\n %old = OpLoad %u32 %n\n"
        "%test = OpULessThan %bool %old %c3\n" IF(
            "OpStore %n %c3\n OpStore %global %c1\n"
            "OpBranch %join") "%new = OpLoad %u32 %n\n"
                              "OpReturnValue %new\n OpFunctionEnd",
        "%copy = OpVariable %local_ptr Function\n" DO_WHILE(
            "%a = OpLoad %u32 %w0") "OpStore %w1 %a\n OpStore %copy %a\n %b = OpFunctionCall %u32 "
                                    "%count %copy\n OpStore %w2 %b");
    shader = replace_text(shader,
                          "%counter =", "%global = OpVariable %private_ptr Private\n %counter =");
    const Output output = translate_assembly(TARGET_GLSL, shader, (Settings){0});
    assert_int_equal(output.language.scope_spills, 1);
    assert_int_equal(output.language.locals, 1);
    assert_in_order(output.text, "count(uint n) {\n    if (n < 3u)", "n = 3u;", "return n;");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(only_reuse_and_writes_cost_a_name),
        SANDBOX_TEST(each_temporary_gives_its_reason),
        SANDBOX_TEST(a_spoiled_load_names_the_line_of_the_write),
        SANDBOX_TEST(a_long_load_is_repeated_only_a_few_times),
        SANDBOX_TEST(convergent_values_stay_where_they_are),
        SANDBOX_TEST(convergent_values_stay_inside_their_loop),
        SANDBOX_TEST(arithmetic_sinks_into_a_branch_but_not_a_loop),
        SANDBOX_TEST(effects_never_become_conditional),
        SANDBOX_TEST(effects_keep_their_order),
        SANDBOX_TEST(volatile_loads_happen_once_and_in_order),
        SANDBOX_TEST(settings_change_the_counts),
        SANDBOX_TEST(the_authors_variables_are_locals_but_not_temporaries),
        SANDBOX_TEST(a_carried_value_costs_no_copy_of_a_parameter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
