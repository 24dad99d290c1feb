/* The whole model, from SPIR-V to counts that were worked out by hand. A constant address takes a
 * move, so a buffer access is a move and a send, and a compute shader ends with one more send. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/model.h"

static Output listed(const char *assembly, VectorWritesSetting writes)
{
    const Settings settings = {.listing = true, .vector_writes = writes};
    return accepted(compile_text(assembly, TARGET_MODEL, settings));
}

static Output compute(const char *declarations, const char *body)
{
    return listed(compute_shader("", declarations, body), VECTOR_WRITES_WHOLE);
}

/* With its loops marked DontUnroll, or they would fold to the result. */
static Output from_case(const char *path)
{
    static char text[1 << 14];
    FILE *file = fopen(path, "r");
    FILE *out = fmemopen(text, sizeof text, "w");
    assert_non_null(file);
    for (char line[256]; fgets(line, sizeof line, file);) {
        const char *control = strstr(line, "OpLoopMerge") ? strstr(line, "None") : NULL;
        (void)fprintf(out, "%.*s%s", control ? (int)(control - line) : (int)sizeof line, line,
                      control ? "DontUnroll\n" : "");
    }
    assert_int_equal(fclose(file), 0);
    assert_int_equal(fclose(out), 0);
    return listed(text, VECTOR_WRITES_WHOLE);
}

static void assert_counts(Output output, uint32_t instructions, uint32_t sends, uint32_t loops)
{
    const ModelCounts counts = output.model;
    if (counts.instructions != instructions || counts.sends != sends || counts.loops != loops) {
        fail_msg("expected %u, %u and %u:\n%s", instructions, sends, loops, output.text);
    }
}

static void a_return_from_two_loops_is_inlined_as_one_jump(void **state)
{
    (void)state;
    const Output output = from_case("tests/cases/return-from-nested-loops.spvasm");
    /* Each loop 7, the test and return 7, the other return and the join 3, and one store of two
     * words and the end 4. Only the address owes nothing to a loop variable. */
    assert_counts(output, 28, 2, 2);
    assert_int_equal(output.model.ssa_registers, 1);
    assert_lists(output, "goto", 1);
    assert_lists(output, "break", 2);
}

static void phis_that_swap_go_through_a_third_register(void **state)
{
    (void)state;
    const Output output = from_case("tests/cases/phi-swap.spvasm");
    assert_in_order(output.text, "v9:u32 = mov v1:u32", "v1:u32 = mov v0:u32",
                    "v0:u32 = mov v9:u32");
}

static void variables_are_split_promoted_and_folded(void **state)
{
    (void)state;
    const Output output =
        compute("%pair = OpTypeArray %u32 %c2\n %S = OpTypeStruct %u32 %pair\n"
                "%S_ptr = OpTypePointer Function %S\n %g = OpVariable %private_ptr Private %c3",
                "%s = OpVariable %S_ptr Function\n %t = OpVariable %S_ptr Function\n"
                "%s11 = OpAccessChain %local_ptr %s %c1 %c1\n %three = OpLoad %u32 %g\n OpStore "
                "%s11 %three\n"
                "%whole = OpLoad %S %s\n OpStore %t %whole\n %i = OpISub %u32 %three %c2\n"
                "%t1i = OpAccessChain %local_ptr %t %c1 %i\n %x = OpLoad %u32 %t1i\n"
                "%y = OpIMul %u32 %x %x\n OpStore %w0 %y");
    assert_counts(output, 4, 2, 0);
    assert_lists(output, "mov 9:u32", 1);
}

static void a_store_in_one_arm_makes_a_register_with_two_writes(void **state)
{
    (void)state;
    const Output output = compute(
        "",
        "%v = OpVariable %local_ptr Function %c2\n %x = OpLoad %u32 %w0\n"
        "%c = OpIEqual %bool %x %c1\n OpSelectionMerge %end None\n"
        "OpBranchConditional %c %then %end\n %then = OpLabel\n OpStore %v %c3\n"
        "OpStore %w0 %x\n OpBranch %end\n %end = OpLabel\n %y = OpLoad %u32 %v\n OpStore %w1 %y");
    /* The load 2, the comparison, if, a store 2, move, else, move, endif, a store 2, the end. */
    assert_counts(output, 13, 4, 0);
    assert_int_equal(output.model.registers, 6);
    assert_int_equal(output.model.ssa_registers, 5);
    assert_in_order(output.text, "v3:u32 = mov 3:u32", "else", "v3:u32 = mov 2:u32", "endif");
}

static void specialised_branches_and_switches_fold(void **state)
{
    (void)state;
    const Output output =
        listed(compute_shader(
                   "OpDecorate %k SpecId 0", "%k = OpSpecConstant %u32 1",
                   "OpSelectionMerge %end None\n OpSwitch %k %end 0 %zero 1 %one 2 %two\n"
                   "%zero = OpLabel\n OpStore %w0 %c0\n OpBranch %one\n"
                   "%one = OpLabel\n %c = OpULessThan %bool %k %c1\n OpSelectionMerge %go None\n"
                   "OpBranchConditional %c %never %go\n %never = OpLabel\n OpStore %w1 %c1\n"
                   "OpReturn\n %go = OpLabel\n OpBranch %two\n"
                   "%two = OpLabel\n OpStore %w2 %c3\n OpBranch %end\n %end = OpLabel"),
               VECTOR_WRITES_WHOLE);
    assert_counts(output, 4, 2, 0);
    assert_lists(output, "mov 8:u32", 1);
}

static Output indexed_array(uint32_t length, const char *store)
{
    char declarations[256];
    char body[512];
    (void)snprintf(declarations, sizeof declarations,
                   "%%n = OpConstant %%u32 %u\n %%A = OpTypeArray %%u32 %%n\n"
                   "%%A_ptr = OpTypePointer Function %%A\n %%zero = OpConstantNull %%A",
                   length);
    (void)snprintf(body, sizeof body,
                   "%%a = OpVariable %%A_ptr Function %%zero\n %%i = OpLoad %%u32 %%w0\n"
                   "%%a1 = OpAccessChain %%local_ptr %%a %%c1\n %s\n"
                   "%%ai = OpAccessChain %%local_ptr %%a %%i\n %%x = OpLoad %%u32 %%ai\n"
                   "OpStore %%w1 %%x",
                   store);
    return compute(declarations, body);
}

static void dynamic_indices_select_or_use_memory(void **state)
{
    (void)state;
    Output output = indexed_array(3, "OpStore %a1 %i");
    assert_lists(output, "= sel", 2);
    assert_int_equal(output.model.sends, 3);

    output = indexed_array(100, "");
    assert_lists(output, "send.load.private", 1);
    assert_int_equal(output.model.sends, 4);

    /* A loop clears it. */
    output = indexed_array(1000000000, "OpStore %a1 %i");
    assert_lists(output, "send.store.function", 2);
    assert_lists(output, "send.load.function", 1);
    assert_int_equal(output.model.loops, 1);
}

static const char fragment[] =
    "OpCapability Shader\n OpMemoryModel Logical GLSL450\n"
    "OpEntryPoint Fragment %main \"main\" %uv %colour\n OpExecutionMode %main OriginUpperLeft\n"
    "OpDecorate %uv Location 0\n OpDecorate %colour Location 0\n OpDecorate %map DescriptorSet 0\n"
    "OpDecorate %map Binding 0\n OpDecorate %Push Block\n OpMemberDecorate %Push 0 Offset 16\n"
    "%void = OpTypeVoid\n %fn = OpTypeFunction %void\n %f32 = OpTypeFloat 32\n"
    "%v2 = OpTypeVector %f32 2\n %v4 = OpTypeVector %f32 4\n %Push = OpTypeStruct %v4\n"
    "%image = OpTypeImage %f32 2D 0 0 0 1 Unknown\n %texture = OpTypeSampledImage %image\n"
    "%in = OpTypePointer Input %v2\n %out = OpTypePointer Output %v4\n"
    "%handle = OpTypePointer UniformConstant %texture\n %block = OpTypePointer PushConstant %Push\n"
    "%uv = OpVariable %in Input\n %colour = OpVariable %out Output\n"
    "%map = OpVariable %handle UniformConstant\n %push = OpVariable %block PushConstant\n"
    "%main = OpFunction %void None %fn\n %entry = OpLabel\n %at = OpLoad %v2 %uv\n"
    "%t = OpLoad %texture %map\n %texel = OpImageSampleImplicitLod %v4 %t %at\n"
    "%p = OpLoad %Push %push\n %tint = OpCompositeExtract %v4 %p 0\n OpStore %colour %tint\n"
    "%lit = OpFMul %v4 %texel %tint\n %used = OpVectorShuffle %v4 %lit %lit 0 0 2 2\n"
    "OpStore %colour %used\n OpReturn\n OpFunctionEnd\n";

static void only_used_components_are_computed(void **state)
{
    (void)state;
    const Output output = listed(fragment, VECTOR_WRITES_WHOLE);
    assert_string_equal(
        output.text, "; simd8, estimated: 8 instructions, 2 sends, 0 loops, 7 of 7 registers SSA\n"
                     "; 6 live at most, 0 spills, 0 fills, 260 cycles\n"
                     "b0:\n"
                     "   6  %0:f32 = interp p0:f32  ; r3\n"
                     "   6  %1:f32 = interp p1:f32  ; r1\n"
                     "   4  %2:x2 = gather %0:f32, %1:f32  ; r126\n"
                     "   4  %3:x2 = send.sample.0x5 0:u32, 0:u32, %2:x2, _  ; r126\n"
                     "   5  %4:f32 = mul %3:f32, u0+16:f32  ; r1\n"
                     "   5  %5:f32 = mul %3+4:f32, u0+24:f32  ; r2\n"
                     "   5  %6:x4 = gather %4:f32, %4:f32, %5:f32, %5:f32  ; r124\n"
                     "   5  send.store.output.0xf _, _, 0:u32, %6:x4\n");
}

static void partial_writes_spoil_all_that_follows(void **state)
{
    (void)state;
    const uint64_t whole = listed(fragment, VECTOR_WRITES_WHOLE).model_hash;
    assert_int_equal(listed(fragment, VECTOR_WRITES_WHOLE).model_hash, whole);
    const Output output = listed(fragment, VECTOR_WRITES_PARTIAL);
    /* Six moves for two gathers, less one that the first interpolation takes over. */
    assert_counts(output, 11, 2, 0);
    assert_int_equal(output.model.registers, 6);
    assert_int_equal(output.model.ssa_registers, 1);
    assert_int_not_equal(output.model_hash, whole);
}

/* Each function calls the one before it `calls` times, and may return early. */
static Compiled call_chain(int functions, int calls, bool returns_early)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    for (int i = 0; i <= functions; i++) {
        (void)fprintf(out, "%%g%d = OpFunction %%void None %%fn\n %%l%d = OpLabel\n", i, i);
        for (int k = 0; i > 0 && k < calls; k++) {
            (void)fprintf(out, "%%r%d_%d = OpFunctionCall %%void %%g%d\n", i, k, i - 1);
        }
        if (i == 0) {
            (void)fputs("%p = OpAccessChain %word_ptr %data %c0 %c0\n OpStore %p %c1\n", out);
        }
        if (returns_early) {
            (void)fprintf(out,
                          "OpSelectionMerge %%m%d None\n OpBranchConditional %%true %%e%d %%m%d\n"
                          "%%e%d = OpLabel\n OpReturn\n %%m%d = OpLabel\n",
                          i, i, i, i, i);
        }
        (void)fputs("OpReturn\n OpFunctionEnd\n", out);
    }
    assert_int_equal(fclose(out), 0);
    char body[64];
    (void)snprintf(body, sizeof body, "%%r = OpFunctionCall %%void %%g%d", functions);
    const Compiled compiled =
        compile_text(compute_shader("", text, body), TARGET_MODEL, (Settings){0});
    free(text);
    return compiled;
}

static void inlining_stops_at_its_limits(void **state)
{
    (void)state;
    assert_int_equal(call_chain(10, 2, true).output.model.sends, 1024 + 1);
    assert_string_equal(call_chain(60, 2, false).message,
                        "more than the limit of 2000000 operations once inlined");
    assert_string_equal(call_chain(2001, 1, true).message,
                        "control flow nested deeper than the limit of 2000 once inlined");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_return_from_two_loops_is_inlined_as_one_jump),
        cmocka_unit_test(phis_that_swap_go_through_a_third_register),
        cmocka_unit_test(variables_are_split_promoted_and_folded),
        cmocka_unit_test(a_store_in_one_arm_makes_a_register_with_two_writes),
        cmocka_unit_test(specialised_branches_and_switches_fold),
        cmocka_unit_test(dynamic_indices_select_or_use_memory),
        cmocka_unit_test(only_used_components_are_computed),
        cmocka_unit_test(partial_writes_spoil_all_that_follows),
        cmocka_unit_test(inlining_stops_at_its_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
