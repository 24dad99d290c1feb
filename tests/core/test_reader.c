#include "tests/support/translation.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/spirv/binary.h"

enum { MAGIC_WORD = 0, VERSION_WORD = 1, BOUND_WORD = 3 };

#define COPY "%x = OpLoad %u32 %w0\n OpStore %w1 %x"

static const char *copy_shader(void)
{
    return compute_shader("", "", COPY);
}

static Compiled read_bytes(const void *bytes, size_t size)
{
    return compile_bytes(bytes, size, TARGET_IR, (Settings){0});
}

static Compiled read_text(const char *assembly)
{
    return compile_text(assembly, TARGET_IR, (Settings){0});
}

static char *dump_of(Compiled compiled)
{
    assert_string_equal(compiled.message, "");
    assert_true(compiled.output.size > 0);
    return sandbox_text("%s", compiled.output.text);
}

static void byte_order_and_alignment_do_not_matter(void **state)
{
    (void)state;
    const Assembled module = assemble_text(copy_shader());
    const char *expected = dump_of(read_bytes(module.words, module.size));
    assert_contains(expected, "data");
    char *buffer = test_malloc(module.size + 3);
    for (int order = 0; order < 2; order++) {
        for (size_t offset = 0; offset < 4; offset++) {
            memcpy(buffer + offset, module.words, module.size);
            assert_string_equal(dump_of(read_bytes(buffer + offset, module.size)), expected);
            assert_memory_equal(buffer + offset, module.words, module.size);
        }
        for (size_t i = 0; i < module.size / 4; i++) {
            module.words[i] = __builtin_bswap32(module.words[i]);
        }
    }
    test_free(buffer);
}

static void a_module_cut_anywhere_is_invalid(void **state)
{
    (void)state;
    const Assembled module = assemble_text(copy_shader());
    assert_refused(read_bytes(module.words, 0), OUTCOME_INVALID, "empty");
    for (size_t size = 4; size < module.size; size++) {
        assert_refused(read_bytes(module.words, size), OUTCOME_INVALID, "cut short");
    }
}

static void damaged_framing_is_named(void **state)
{
    (void)state;
    static const struct {
        size_t word;
        uint32_t value;
        Outcome outcome;
        const char *reason;
    } damages[] = {
        {MAGIC_WORD, 0x07230204, OUTCOME_INVALID, "magic number"},
        {VERSION_WORD, 0x20000, OUTCOME_INVALID, "version"},
        {VERSION_WORD, 0x10700, OUTCOME_UNSUPPORTED, "SPIR-V 1.7"},
        {BOUND_WORD, 0, OUTCOME_INVALID, "outside the bound"},
        {BOUND_WORD, 5, OUTCOME_INVALID, "outside the bound"},
        {BOUND_WORD, MAX_ID_BOUND + 1, OUTCOME_INVALID, "past the limit"},
        {HEADER_WORDS, SpvOpCapability, OUTCOME_INVALID, "length of zero"},
        {HEADER_WORDS, 0xFFFF0000 | SpvOpCapability, OUTCOME_INVALID, "cut short"},
        {HEADER_WORDS, 2 << SpvWordCountShift | 4000, OUTCOME_INVALID, "unknown"},
        {HEADER_WORDS + 1, SpvCapabilityKernel, OUTCOME_UNSUPPORTED, "OpenCL"},
    };
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        const Assembled module = assemble_text(copy_shader());
        module.words[damages[i].word] = damages[i].value;
        assert_refused(read_bytes(module.words, module.size), damages[i].outcome,
                       damages[i].reason);
    }
}

#define BRANCH "OpSelectionMerge %join None\n OpBranchConditional %true %then %join\n"

static void broken_rules_are_named(void **state)
{
    (void)state;
    static const struct {
        const char *declarations, *body, *reason;
    } faults[] = {
        {"%v = OpTypeVector %u32 5", "", "2, 3 or 4 parts"},
        {"%odd = OpTypeInt 7 0", "", "impossible width"},
        {"%a = OpTypeArray %u32 %c0", "", "length is out of range"},
        {"%k = OpConstantTrue %u32", "", "wrong type"},
        {"%v = OpVariable %local_ptr Function", "", "cannot be in function memory"},
        {"%v = OpVariable %private_ptr Private %true", "", "initializer of the wrong type"},
        {"", "%x = OpLoad %u32 %c0", "not a pointer"},
        {"", "%x = OpAccessChain %word_ptr %data %c1", "member that its struct lacks"},
        {"", "%x = OpAccessChain %word_ptr %w0 %c0", "too many indices"},
        {"", "%x = OpCompositeExtract %u32 %c0 0", "outside its composite"},
        {"", "%x = OpIAdd %u32 %c0 %true", "an operand has the wrong type"},
        {"", "%x = OpFunctionCall %void %main", "calls itself"},
        {"", "%x = OpFunctionCall %void %missing", "is missing"},
        {"", "%x = OpPhi %u32 %c0 %entry", "first block"},
        {"", "%next = OpLabel", "does not end with a branch"},
        {"", "OpBranch %nowhere\n %next = OpLabel", "does not exist"},
        {"", "OpBranch %a\n %a = OpLabel\n OpBranch %a\n %b = OpLabel", "does not head its loop"},
        {"", "OpReturnValue %c0\n %next = OpLabel", "result type"},
        {"",
         "OpSelectionMerge %a None\n OpSwitch %c0 %a 1 %a 1 %b\n %b = OpLabel\n OpReturn\n %a = "
         "OpLabel",
         "two cases"},
        {"",
         BRANCH "%then = OpLabel\n OpBranch %join\n %join = OpLabel\n %x = OpPhi %u32 %c0 %then",
         "a phi lacks a value"},
        {"",
         BRANCH "%then = OpLabel\n %x = OpLoad %u32 %w0\n OpBranch %join\n"
                "%join = OpLabel\n OpStore %w1 %x",
         "does not dominate"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_refused(read_text(compute_shader("", faults[i].declarations, faults[i].body)),
                       OUTCOME_INVALID, faults[i].reason);
    }
    assert_refused(read_text(compute_shader("",
                                            "%s = OpTypeSampler\n %p = OpTypePointer Output %s\n"
                                            "%v = OpVariable %p Output",
                                            "")),
                   OUTCOME_INVALID, "cannot be a texture or sampler");
    assert_refused(read_text(replace_text(copy_shader(), "OpExecutionMode", ";")), OUTCOME_INVALID,
                   "no workgroup size");
}

#define FUNCTION(body)                                                                             \
    "%f = OpFunction %void None %fn\n %start = OpLabel\n" body "\n OpReturn\n OpFunctionEnd"
#define LOOP "OpBranch %head\n %head = OpLabel\n OpLoopMerge %end %step None\n"

/* The verifier names these faults, but sees a module only if the reader has noticed one. */
static void the_reader_notices_what_the_verifier_refuses(void **state)
{
    (void)state;
    static const struct {
        const char *declarations, *body, *reason;
    } faults[] = {
        {"", "%x = OpLoad %f32 %w0", "load in function"},
        {"", "%x = OpLoad %words %w0", "load in function"},
        {"", "OpStore %w0 %true", "store in function"},
        {"%p = OpTypePointer Input %u32\n %v = OpVariable %p Input", "OpStore %v %c0",
         "store in function"},
        {"%u = OpTypeRayQueryKHR\n %q = OpTypePointer Function %u",
         "%a = OpVariable %q Function\n %x = OpLoad %u %a", "load in function"},
        {"", "%x = OpAccessChain %word_ptr %data %c0 %true", "element in function"},
        {"", "%x = OpPtrAccessChain %word_ptr %w0 %true", "offset in function"},
        {"", "%x = OpFAdd %u32 %c0 %c0", "the result has the wrong type"},
        {"%k = OpConstant %f32 1", "%x = OpFMul %f32 %k %c0", "an operand has the wrong type"},
        {"%k = OpConstant %f32 1", "%x = OpFDiv %f32 %c0 %k", "an operand has the wrong type"},
        {"%k = OpConstant %f32 1", "%y = OpNot %u32 %c1\n !0x00040081 %f32 %x %k",
         "too few operands"},
        {FUNCTION(""), "%x = OpFunctionCall %void %f %c0", "call in function"},
        {FUNCTION("OpStore %w0 %c0"), "%x = OpFunctionCall %void %f", "does not dominate"},
        {"", "OpEmitMeshTasksEXT %c0 %c0 %true\n %next = OpLabel", "an operand has the wrong type"},
        {"", "OpBranchConditional %c0 %a %b\n %a = OpLabel\n OpReturn\n %b = OpLabel",
         "if in function"},
        {"%v = OpTypeVector %u32 2\n %k = OpConstantNull %v",
         "%y = OpNot %u32 %c1\n !0x000500FB %k %a 1 %b\n %a = OpLabel\n OpReturn\n %b = OpLabel",
         "switch in function"},
        {"",
         BRANCH "%then = OpLabel\n %x = OpLoad %u32 %w0\n OpBranch %join\n"
                "%join = OpLabel\n %y = OpPhi %u32 %x %then %x %entry",
         "does not dominate"},
        {"",
         LOOP "OpBranchConditional %true %body %end\n %body = OpLabel\n"
              "OpBranchConditional %true %head %step\n %step = OpLabel\n OpBranch %head\n"
              "%end = OpLabel",
         "goes round the continue block"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_refused(read_text(compute_shader("", faults[i].declarations, faults[i].body)),
                       OUTCOME_INVALID, faults[i].reason);
    }
}

/* Only `--validate` finds these, so each language must cope with them. */
static void members_that_have_no_size_are_survived(void **state)
{
    (void)state;
    static const char *const members[] = {"OpTypeSampler", "OpTypeVector %bool 2"};
    static const char annotations[] =
        "OpDecorate %Odd Block\n OpMemberDecorate %Odd 0 Offset 0\n"
        "OpMemberDecorate %Odd 1 Offset 64\n OpDecorate %odd DescriptorSet 0\n"
        "OpDecorate %odd Binding 1\n OpMemberDecorate %Inner 0 Offset 0\n"
        "OpMemberDecorate %Inner 1 Offset 40\n";
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        const char *shader = compute_shader(
            annotations,
            "%member = MEMBER\n %Inner = OpTypeStruct %member %u32\n"
            "%Odd = OpTypeStruct %u32 %Inner\n %Odd_ptr = OpTypePointer Uniform %Odd\n"
            "%uniform_ptr = OpTypePointer Uniform %u32\n %odd = OpVariable %Odd_ptr Uniform",
            "%p = OpAccessChain %uniform_ptr %odd %c0\n %v = OpLoad %u32 %p\n OpStore %w0 %v");
        shader = replace_text(shader, "MEMBER", members[i]);
        for (Target target = TARGET_WGSL; target <= TARGET_HLSL; target++) {
            assert_int_not_equal(compile_text(shader, target, (Settings){0}).outcome,
                                 OUTCOME_FAILED);
        }
    }
}

static void an_attachment_has_no_layers(void **state)
{
    (void)state;
    const char *shader = compute_shader(
        "OpDecorate %input DescriptorSet 0\n OpDecorate %input Binding 1",
        "%image = OpTypeImage %u32 SubpassData 0 1 0 1 Unknown\n"
        "%image_ptr = OpTypePointer UniformConstant %image\n"
        "%input = OpVariable %image_ptr UniformConstant",
        "%i = OpLoad %image %input\n %n = OpImageQueryLevels %u32 %i\n OpStore %w0 %n");
    assert_refused(compile_text(shader, TARGET_WGSL, (Settings){0}), OUTCOME_UNSUPPORTED,
                   "attachments that have layers");
}

static void ids_may_be_huge_and_sparse(void **state)
{
    (void)state;
    const Assembled module = assemble_text(copy_shader());
    const char *expected = dump_of(read_bytes(module.words, module.size));
    /* The load's id is the last, and only it and the store name it. */
    const uint32_t last_id = module.words[BOUND_WORD] - 1;
    size_t renamed = 0;
    for (size_t i = module.size / 4 - 10; i < module.size / 4; i++) {
        if (module.words[i] == last_id) {
            module.words[i] = MAX_ID_BOUND - 1;
            renamed++;
        }
    }
    assert_int_equal(renamed, 2);
    module.words[BOUND_WORD] = MAX_ID_BOUND;
    assert_string_equal(dump_of(read_bytes(module.words, module.size)), expected);
}

static const char *with_entries(const char *entries)
{
    const char *shader = compute_shader("",
                                        "%other = OpFunction %void None %fn\n %start = OpLabel\n"
                                        "OpReturn\n OpFunctionEnd",
                                        COPY);
    return replace_text(shader, "OpExecutionMode", sandbox_text("%s\n OpExecutionMode", entries));
}

static void each_entry_point_is_compiled_alone(void **state)
{
    (void)state;
    const Assembled module = assemble_text(with_entries("OpEntryPoint Fragment %other \"main\""));
    Compiler *compiler = compiler_new();
    assert_int_equal(compiler_load(compiler, module.words, module.size), OUTCOME_OK);
    assert_int_equal(compiler_entry_count(compiler), 2);
    assert_string_equal(compiler_entry(compiler, 0).stage, "compute");
    assert_string_equal(compiler_entry(compiler, 1).stage, "fragment");
    assert_string_equal(compiler_entry(compiler, 1).name, "main");

    const Settings settings = {.verify = true};
    Output output;
    assert_int_equal(compiler_compile(compiler, 1, TARGET_WGSL, &settings, &output), OUTCOME_OK);
    assert_contains(output.text, "@fragment");
    assert_lacks(output.text, "data");
    assert_int_equal(compiler_compile(compiler, 0, TARGET_WGSL, &settings, &output), OUTCOME_OK);
    assert_contains(output.text, "data.words[1] = data.words[0]");
    assert_lacks(output.text, "@fragment");
    assert_int_equal(compiler_compile(compiler, 2, TARGET_WGSL, &settings, &output),
                     OUTCOME_FAILED);
    compiler_free(compiler);

    assert_refused(read_text(with_entries("OpEntryPoint GLCompute %other \"main\"")),
                   OUTCOME_INVALID, "two compute entry points");
}

static void a_library_stands_for_all_its_functions(void **state)
{
    (void)state;
    const char *library = replace_text(with_entries(";"), "OpEntryPoint", "OpCapability Linkage ;");
    const char *text =
        wgsl_from_assembly(replace_text(library, "OpExecutionMode", ";"), (Settings){0}).text;
    assert_int_equal(occurrences(text, "fn "), 2);
    assert_lacks(text, "@compute");
}

static void debug_instructions_change_nothing(void **state)
{
    (void)state;
    const char *expected = dump_of(read_text(copy_shader()));
    const char *shader = compute_shader(
        "%debug = OpExtInstImport \"NonSemantic.Notes\"\n %file = OpString \"a.comp\"\n"
        "OpSource GLSL 460 %file \"void\"\n OpSourceContinued \"main\"\n OpModuleProcessed \"-g\"",
        "%unit = OpExtInst %void %debug 1 %file\n OpLine %file 1 1",
        "OpLine %file 2 1\n %note = OpExtInst %void %debug 2 %unit %w0\n OpNoLine\n OpNop\n" COPY);
    assert_string_equal(dump_of(read_text(shader)), expected);
}

static void switches_may_be_64_bits_wide(void **state)
{
    (void)state;
    const char *shader =
        compute_shader("OpCapability Int64", "%u64 = OpTypeInt 64 0",
                       "%x = OpLoad %u32 %w0\n %wide = OpUConvert %u64 %x\n"
                       "OpSelectionMerge %join None\n OpSwitch %wide %join 1 %a 4294967297 %b\n"
                       "%a = OpLabel\n OpStore %w1 %c1\n OpBranch %join\n"
                       "%b = OpLabel\n OpStore %w2 %c2\n OpBranch %join\n %join = OpLabel");
    assert_contains(dump_of(read_text(shader)), "4294967297");
    assert_refused(compile_text(shader, TARGET_WGSL, (Settings){0}), OUTCOME_UNSUPPORTED,
                   "64-bit integers");
}

static const char *nested_ifs(int depth)
{
    char *body = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&body, &size);
    fputs("%x = OpLoad %u32 %w0\n %test = OpIEqual %bool %x %c0\n", stream);
    for (int i = 0; i < depth; i++) {
        fprintf(stream, "OpSelectionMerge %%j%d None\n", i);
        fprintf(stream, "OpBranchConditional %%test %%t%d %%j%d\n %%t%d = OpLabel\n", i, i, i);
    }
    for (int i = depth; i-- > 0;) {
        fprintf(stream, "OpStore %%w1 %%x\n OpBranch %%j%d\n %%j%d = OpLabel\n", i, i);
    }
    fclose(stream);
    const char *shader = compute_shader("", "", body);
    free(body);
    return shader;
}

static Compiled read_projection(const char *shape)
{
    return read_text(
        compute_shader("OpDecorate %map DescriptorSet 0\n OpDecorate %map Binding 1",
                       sandbox_text("%%image = OpTypeImage %%f32 %s 0 1 Unknown\n"
                                    "%%both = OpTypeSampledImage %%image\n"
                                    "%%both_ptr = OpTypePointer UniformConstant %%both\n"
                                    "%%map = OpVariable %%both_ptr UniformConstant\n"
                                    "%%vec4 = OpTypeVector %%f32 4\n %%at = OpConstantNull %%vec4\n"
                                    "%%level = OpConstantNull %%f32",
                                    shape),
                       "%held = OpLoad %both %map\n"
                       "%texel = OpImageSampleProjExplicitLod %vec4 %held %at Lod %level"));
}

static void only_plain_images_are_projected(void **state)
{
    (void)state;
    assert_int_equal(read_projection("2D 0 0").outcome, OUTCOME_OK);
    assert_refused(read_projection("2D 0 1"), OUTCOME_INVALID, "do not fit");
    assert_refused(read_projection("Cube 0 0"), OUTCOME_INVALID, "do not fit");
}

static void limits_are_stated(void **state)
{
    (void)state;
    enum { PROMISED_BY_SPIRV = 1023 };
    assert_int_equal(occurrences(wgsl_from_assembly(nested_ifs(50), (Settings){0}).text, "if ("),
                     50);
    assert_int_equal(read_text(nested_ifs(PROMISED_BY_SPIRV)).outcome, OUTCOME_OK);
    assert_refused(compile_text(nested_ifs(PROMISED_BY_SPIRV), TARGET_WGSL, (Settings){0}),
                   OUTCOME_UNSUPPORTED, "deeper than the language allows");
    assert_refused(read_text(nested_ifs(MAX_NESTING + 1)), OUTCOME_UNSUPPORTED,
                   "deeper than the limit");

    uint32_t *huge = calloc(MAX_MODULE_BYTES / 4 + 1, sizeof *huge);
    assert_non_null(huge);
    memcpy(huge, &(uint32_t){SpvMagicNumber}, sizeof *huge);
    const Compiled compiled = read_bytes(huge, MAX_MODULE_BYTES + 4);
    free(huge);
    assert_refused(compiled, OUTCOME_UNSUPPORTED, "limit of 64 MB");
}

/* The assembler is older than some of these instructions, so they are given by number. */
static void extensions_become_what_the_ir_has(void **state)
{
    (void)state;
    const Compiled compiled = compile_text(
        compute_shader("OpName %sevens \"sevens\"",
                       "%vec3 = OpTypeVector %u32 3\n %seven = OpConstant %u32 7\n"
                       "%half = OpConstant %f32 0.5\n !0x0004116D %vec3 %sevens %seven\n"
                       "%vec4 = OpTypeVector %u32 4",
                       "%a = OpNot %u32 %c1\n !0x0004116F %vec3 %spread %a\n"
                       "%sum = OpIAdd %vec3 %spread %sevens\n"
                       "!0x0006114B %f32 %fused %half %half %half\n"
                       "%votes = OpSubgroupBallotKHR %vec4 %true\n"
                       "%read = OpSubgroupReadInvocationKHR %u32 %a %c2"),
        TARGET_IR, (Settings){0});
    assert_string_equal(compiled.message, "");
    assert_in_order(compiled.output.text, "u32x3 = construct %", "= fma 0.5f, 0.5f, 0.5f",
                    "= ballot true #3", "= broadcast %", ", 2u #3", "u32x3 = composite 7u, 7u, 7u");
}

/* The operands are constants, so the WGSL shows each result. */
static void three_way_minima_and_maxima_are_computed(void **state)
{
    (void)state;
    static const struct {
        const char *instruction, *result;
    } checks[] = {
        {"UMin3AMD %c2 %c3 %c1", "= 1u;"},  {"UMax3AMD %c2 %c3 %c1", "= 3u;"},
        {"UMid3AMD %c2 %c3 %c1", "= 2u;"},  {"UMid3AMD %c3 %c2 %c1", "= 2u;"},
        {"UMid3AMD %c1 %c3 %c2", "= 2u;"},  {"UMid3AMD %c1 %all %c3", "= 3u;"},
        {"SMid3AMD %c1 %all %c3", "= 1u;"}, {"SMax3AMD %c1 %all %c3", "= 3u;"},
    };
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        const char *shader =
            compute_shader("%amd = OpExtInstImport \"SPV_AMD_shader_trinary_minmax\"",
                           "%all = OpConstant %u32 0xFFFFFFFF",
                           sandbox_text("%%x = OpExtInst %%u32 %%amd %s\n OpStore %%w0 %%x",
                                        checks[i].instruction));
        assert_contains(wgsl_from_assembly(shader, (Settings){0}).text, checks[i].result);
    }
}

/* By then the other function's blocks are gone, and the memory holds this one's. */
static void a_branch_cannot_enter_another_function(void **state)
{
    (void)state;
    const char *callee = "%callee = OpFunction %void None %fn\n %start = OpLabel\n"
                         "OpBranch %tail\n OpFunctionEnd";
    const char *body = "%call = OpFunctionCall %void %callee\n OpBranch %tail\n %tail = OpLabel";
    assert_refused(read_text(compute_shader("", callee, body)), OUTCOME_INVALID,
                   "not a block of this function");
}

/* The image's "depth arrayed multisampled sampled" are given, and the sampled image's are plain. */
#define COMBINED(image)                                                                            \
    compute_shader("",                                                                             \
                   "%image = OpTypeImage %f32 2D " image " Unknown\n"                              \
                   "%plain = OpTypeImage %f32 2D 0 0 0 1 Unknown\n %sampler = OpTypeSampler\n"     \
                   "%both = OpTypeSampledImage %plain\n"                                           \
                   "%image_ptr = OpTypePointer UniformConstant %image\n"                           \
                   "%sampler_ptr = OpTypePointer UniformConstant %sampler\n"                       \
                   "%t = OpVariable %image_ptr UniformConstant\n"                                  \
                   "%s = OpVariable %sampler_ptr UniformConstant\n",                               \
                   "%a = OpLoad %image %t\n %b = OpLoad %sampler %s\n"                             \
                   "%c = OpSampledImage %both %a %b\n")

static void a_sampled_image_differs_from_its_image_only_in_depth(void **state)
{
    (void)state;
    const Settings settings = {0};
    assert_int_equal(compile_text(COMBINED("1 0 0 1"), TARGET_IR, settings).outcome, OUTCOME_OK);
    assert_int_equal(compile_text(COMBINED("0 0 1 1"), TARGET_IR, settings).outcome,
                     OUTCOME_INVALID);
    assert_int_equal(compile_text(COMBINED("0 0 0 2"), TARGET_IR, settings).outcome,
                     OUTCOME_INVALID);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(byte_order_and_alignment_do_not_matter),
        SANDBOX_TEST(a_module_cut_anywhere_is_invalid),
        SANDBOX_TEST(damaged_framing_is_named),
        SANDBOX_TEST(broken_rules_are_named),
        SANDBOX_TEST(the_reader_notices_what_the_verifier_refuses),
        SANDBOX_TEST(members_that_have_no_size_are_survived),
        SANDBOX_TEST(an_attachment_has_no_layers),
        SANDBOX_TEST(ids_may_be_huge_and_sparse),
        SANDBOX_TEST(each_entry_point_is_compiled_alone),
        SANDBOX_TEST(a_library_stands_for_all_its_functions),
        SANDBOX_TEST(debug_instructions_change_nothing),
        SANDBOX_TEST(switches_may_be_64_bits_wide),
        SANDBOX_TEST(extensions_become_what_the_ir_has),
        SANDBOX_TEST(three_way_minima_and_maxima_are_computed),
        SANDBOX_TEST(only_plain_images_are_projected),
        SANDBOX_TEST(limits_are_stated),
        SANDBOX_TEST(a_branch_cannot_enter_another_function),
        SANDBOX_TEST(a_sampled_image_differs_from_its_image_only_in_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
