/* Reflection of shaders whose layouts are known, and the partners that are made for them. */
#include <stdlib.h>

#include "analyzer/corpus/corpus.h"
#include "analyzer/corpus/spirv_tools.h"
#include "analyzer/reflect/reflect.h"
#include "tests/support/translation.h"

#include <spirv/unified1/spirv.h>

#define HALVES "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"

static Reflector *reflector;
static spv_context tools;

static void assert_valid(const StageCode *partner)
{
    spv_diagnostic diagnostic = NULL;
    if (spvValidateBinary(tools, partner->words, partner->size / sizeof(uint32_t), &diagnostic)) {
        fail_msg("%s", diagnostic->error);
    }
}

static Reflection reflected(Assembled module)
{
    Reflection reflection;
    if (reflect(reflector, module.words, module.size, 0, &reflection) != OUTCOME_OK) {
        fail_msg("%s", reflector_message(reflector));
    }
    if (reflection.partner.words) {
        assert_valid(&reflection.partner);
    }
    return reflection;
}

static Reflection of_glsl(const char *extension, const char *source)
{
    return reflected(compile_glsl(extension, source));
}

static void assert_not_reflected(Assembled module, Outcome outcome, const char *reason)
{
    Reflection reflection;
    assert_int_equal(reflect(reflector, module.words, module.size, 0, &reflection), outcome);
    assert_contains(reflector_message(reflector), reason);
}

static const char *listing(const StageCode *code)
{
    spv_text text = NULL;
    spvBinaryToText(tools, code->words, code->size / sizeof(uint32_t), 0, &text, NULL);
    const char *copy = sandbox_text("%s", text->str);
    spvTextDestroy(text);
    return copy;
}

static void assert_bindings(const Reflection *reflection, const DescriptorBinding *expected,
                            size_t count)
{
    assert_int_equal(reflection->bindings.count, count);
    for (size_t i = 0; i < count; i++) {
        const DescriptorBinding *found = &reflection->bindings.items[i];
        assert_int_equal(found->set, expected[i].set);
        assert_int_equal(found->binding, expected[i].binding);
        assert_int_equal(found->type, expected[i].type);
        assert_int_equal(found->count, expected[i].count);
        assert_int_equal(found->is_unsized, expected[i].is_unsized);
    }
}

#define assert_slots(slots, ...)                                                                   \
    check_slots(slots, (const Slot[]){__VA_ARGS__}, sizeof((const Slot[]){__VA_ARGS__}))

static void check_slots(SlotList slots, const Slot *expected, size_t size)
{
    assert_int_equal(slots.count * sizeof(Slot), size);
    assert_memory_equal(slots.items, expected, size);
}

static void descriptors_have_their_types_and_counts(void **state)
{
    (void)state;
    const Reflection reflection = of_glsl(
        "frag",
        "#extension GL_EXT_nonuniform_qualifier : require\n"
        "layout(set = 2, binding = 1) uniform U { int n; } u[3];\n"
        "layout(set = 2, binding = 0) buffer B { vec4 v[]; } b;\n"
        "layout(binding = 0) uniform sampler2D combined;\n"
        "layout(binding = 1) uniform texture2D all[];\n"
        "layout(binding = 2) uniform sampler linear;\n"
        "layout(binding = 3, rgba8) uniform image2D stored;\n"
        "layout(binding = 4) uniform samplerBuffer texels;\n"
        "layout(binding = 5, rgba8) uniform imageBuffer stored_texels;\n"
        "layout(binding = 6, input_attachment_index = 2) uniform usubpassInput earlier[2];\n"
        "layout(binding = 7) uniform sampler2D unused;\n"
        "void main() { vec2 p = gl_FragCoord.xy; int n = u[1].n;\n"
        "  b.v[0] = texture(combined, p) + texture(sampler2D(all[n], linear), p)\n"
        "    + texture(sampler2D(all[40], linear), p) + imageLoad(stored, ivec2(n))\n"
        "    + texelFetch(texels, n) + imageLoad(stored_texels, n) + subpassLoad(earlier[1]); }");
    const DescriptorBinding expected[] = {
        {0, 0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, false},
        {0, 1, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 41, true},
        {0, 2, VK_DESCRIPTOR_TYPE_SAMPLER, 1, false},
        {0, 3, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, 1, false},
        {0, 4, VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, 1, false},
        {0, 5, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, 1, false},
        {0, 6, VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT, 2, false},
        {2, 0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, false},
        {2, 1, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 3, false},
    };
    assert_bindings(&reflection, expected, COUNT_OF(expected));
    assert_slots(reflection.input_attachments, {2, VK_FORMAT_R32G32B32A32_UINT, 0},
                 {3, VK_FORMAT_R32G32B32A32_UINT, 0});
    assert_int_equal(reflection.colours.count, 0);
    assert_int_equal(reflection.push_constant_size, 0);
}

static void aliases_are_one_binding_if_one_type_serves(void **state)
{
    (void)state;
    const char *source = "layout(binding = 1) uniform texture2D image[4];\n"
                         "layout(binding = 1) uniform sampler filtering;\n"
                         "layout(binding = 2) buffer B { vec4 v; };\n"
                         "void main() { v = textureLod(sampler2D(image[0], filtering), v.xy, 0); }";
    const Reflection reflection = of_glsl("comp", source);
    const DescriptorBinding expected[] = {
        {0, 1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 4, false},
        {0, 2, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, false},
    };
    assert_bindings(&reflection, expected, COUNT_OF(expected));
    assert_not_reflected(compile_glsl("comp", replace_text(source, "binding = 2", "binding = 1")),
                         OUTCOME_UNSUPPORTED, "different types at set 0, binding 1");
}

static void memory_is_measured(void **state)
{
    (void)state;
    const Reflection reflection =
        of_glsl("comp", "layout(local_size_x_id = 0, local_size_x = 8, local_size_y = 4) in;\n"
                        "layout(push_constant) uniform P {\n"
                        "  layout(offset = 16) float f; layout(row_major) mat3x2 m[2]; };\n"
                        "struct S { vec3 v; bool b; }; shared S s[10]; shared mat2 t, unused;\n"
                        "void main() { s[0].v.x = f; t[0].x = f; }");
    /* Four rows of three floats, 16 bytes apart, from 32 on. */
    assert_int_equal(reflection.push_constant_size, 32 + 3 * 16 + 12);
    assert_int_equal(reflection.workgroup_bytes, 10 * 16 + 16);
    assert_memory_equal(reflection.workgroup_size, ((uint32_t[]){8, 4, 1}), 3 * sizeof(uint32_t));
    assert_null(reflection.partner.words);
}

static void attributes_fit_the_inputs(void **state)
{
    (void)state;
    const Reflection reflection =
        of_glsl("vert", HALVES "layout(location = 9) in mat2x3 m;\n"
                               "layout(location = 0, component = 2) in int high;\n"
                               "layout(location = 0) in ivec2 low;\n"
                               "layout(location = 1) in dvec3 wide[2];\n"
                               "layout(location = 5) in f16vec3 narrow;\n"
                               "layout(location = 6) in uint unused;\n"
                               "void main() { gl_Position = vec4(m[0], high + low.x)\n"
                               "  + float(wide[0].x) + float(narrow.x); }");
    assert_slots(reflection.attributes, {0, VK_FORMAT_R32G32B32_SINT, 12},
                 {1, VK_FORMAT_R64G64B64_SFLOAT, 24}, {3, VK_FORMAT_R64G64B64_SFLOAT, 24},
                 {5, VK_FORMAT_R16G16B16A16_SFLOAT, 8}, {6, VK_FORMAT_R32_UINT, 4},
                 {9, VK_FORMAT_R32G32B32_SFLOAT, 12}, {10, VK_FORMAT_R32G32B32_SFLOAT, 12});
    assert_slots(reflection.colours, {0, VK_FORMAT_R8G8B8A8_UNORM, 0});
    assert_int_equal(reflection.needs, 0); /* the point size is declared, but not written */
    assert_int_equal(reflection.shader.version, SPIRV_VERSION(1, 3));
    assert_string_equal(reflection.shader.entry, "main");
}

static void state_follows_from_what_is_used(void **state)
{
    (void)state;
    static const struct {
        const char *extension, *source;
        uint32_t needs;
    } cases[] = {
        {"vert", "void main() { gl_PointSize = 2; }", NEEDS_POINTS},
        {"vert", "#extension GL_EXT_multiview : require\nvoid main() { int i = gl_ViewIndex; }",
         NEEDS_MULTIVIEW},
        {"frag", "void main() { gl_FragDepth = gl_SampleID; }",
         NEEDS_DEPTH | NEEDS_MULTISAMPLING | NEEDS_SAMPLE_SHADING},
        {"frag", "layout(location = 0) centroid in float f; void main() { float g = f; }",
         NEEDS_MULTISAMPLING},
        {"frag", "layout(location = 0, index = 1) out vec4 b; void main() { b = vec4(1); }",
         NEEDS_DUAL_SOURCE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(of_glsl(cases[i].extension, cases[i].source).needs, cases[i].needs);
    }
}

/* 8 + 3 + 1 + 2 * (3 + 2) + 4 scalars, in ten locations. */
#define VARYINGS(direction)                                                                        \
    HALVES "layout(location = 0) " direction " mat2x4 m;\n"                                        \
           "layout(location = 2) " direction " f16vec3 h;\n"                                       \
           "layout(location = 3, component = 3) FLAT " direction " int i;\n"                       \
           "struct S { vec3 a; vec2 b; };\n"                                                       \
           "layout(location = 4) " direction " B { S s[2]; FLAT dvec4 d; } b;\n"
#define VARYING_SCALARS 26

static void a_vertex_partner_gives_each_scalar_its_own_value(void **state)
{
    (void)state;
    const Reflection reflection = of_glsl(
        "frag",
        "#define FLAT flat\n" VARYINGS(
            "in") "in float gl_ClipDistance[3];\n"
                  "layout(location = 1) out ivec2 c[2];\n"
                  "void main() { c[0].x = int(gl_ClipDistance[1] + gl_PointCoord.x) + gl_Layer; }");
    assert_int_equal(reflection.varying_locations, 10);
    assert_slots(reflection.colours, {1, VK_FORMAT_R32G32B32A32_SINT, 0},
                 {2, VK_FORMAT_R32G32B32A32_SINT, 0});
    const char *text = listing(&reflection.partner);
    const size_t stores = VARYING_SCALARS + 4 + 1 + 3 + 1; /* position, size, distances, layer */
    assert_int_equal(occurrences(text, "OpStore"), stores);
    assert_int_equal(occurrences(text, "OpIMul"), stores + 4); /* a double takes two words */
    assert_in_order(text, "Component 3", "BuiltIn PointSize", "BuiltIn ClipDistance",
                    "BuiltIn Layer");
    assert_int_equal(reflection.partner.stage, STAGE_VERTEX);
    assert_string_equal(reflection.partner.extensions.items[0],
                        "SPV_EXT_shader_viewport_index_layer");
    assert_int_equal(reflection.partner.capabilities.items[1], SpvCapabilityFloat64);
}

static void a_fragment_partner_reads_each_scalar(void **state)
{
    (void)state;
    const Reflection reflection =
        of_glsl("vert", "#define FLAT\n" VARYINGS("out") "void main() {}");
    const char *text = listing(&reflection.partner);
    assert_int_equal(occurrences(text, "OpLoad"), VARYING_SCALARS + 1); /* the position */
    assert_int_equal(occurrences(text, "Flat"), 2);
    assert_int_equal(reflection.partner.stage, STAGE_FRAGMENT);
}

static void a_per_vertex_input_is_fed_without_its_array(void **state)
{
    (void)state;
    const Reflection reflection =
        of_glsl("frag", "#extension GL_EXT_fragment_shader_barycentric : require\n"
                        "layout(location = 0) pervertexEXT in vec2 corners[];\n"
                        "void main() { gl_FragDepth = corners[2].x; }");
    assert_int_equal(reflection.varying_locations, 1);
    assert_lacks(listing(&reflection.partner), "OpTypeArray");
}

static void instructions_that_only_a_driver_knows_are_no_obstacle(void **state)
{
    (void)state;
    const Assembled matrices = compile_glsl(
        "comp", "#extension GL_NV_cooperative_matrix : require\n"
                "#extension GL_KHR_memory_scope_semantics : require\n"
                "layout(binding = 3) buffer B { float f[]; };\n"
                "layout(binding = 4) buffer Unused { float g; };\n"
                "fcoopmatNV<32, gl_ScopeSubgroup, 16, 16> m;\n"
                "void fill() { coopMatLoadNV(m, f, 0, 16, false); } void main() { fill(); }");
    assert_refused(compile_bytes(matrices.words, matrices.size, TARGET_IR, (Settings){0}),
                   OUTCOME_UNSUPPORTED, "cooperative matrices");
    Reflection reflection = reflected(matrices);
    assert_bindings(&reflection,
                    &(DescriptorBinding){0, 3, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, false}, 1);

    reflection = of_glsl("vert", "#extension GL_AMD_gcn_shader : require\n"
                                 "layout(location = 1) in vec3 v;\n"
                                 "void main() { gl_Position = vec4(cubeFaceIndexAMD(v)); }");
    assert_slots(reflection.attributes, {1, VK_FORMAT_R32G32B32_SFLOAT, 12});
    assert_int_equal(reflection.needs, 0);
}

static Assembled with_inputs(const char *decorations, const char *length)
{
    return assemble_text(sandbox_text(
        "OpCapability Shader\n OpMemoryModel Logical GLSL450\n"
        "OpEntryPoint Fragment %%main \"main\" %%a %%b %%a\n OpName %%b \"b\"\n"
        "OpDecorate %%a Location 1\n %s\n"
        "%%void = OpTypeVoid\n %%fn = OpTypeFunction %%void\n %%f32 = OpTypeFloat 32\n"
        "%%u32 = OpTypeInt 32 0\n %%n = OpConstant %%u32 %s\n %%array = OpTypeArray %%f32 %%n\n"
        "%%ptr = OpTypePointer Input %%array\n"
        "%%a = OpVariable %%ptr Input\n %%b = OpVariable %%ptr Input\n"
        "%%main = OpFunction %%void None %%fn\n %%l = OpLabel\n OpReturn\n OpFunctionEnd\n",
        decorations, length));
}

/* HLSL compilers write one for a stage that returns nothing else. */
static void an_empty_struct_takes_no_location(void **state)
{
    (void)state;
    const Reflection reflection = reflected(assemble_text(
        "OpCapability Shader\n OpMemoryModel Logical GLSL450\n"
        "OpEntryPoint Vertex %main \"main\" %out\n"
        "%void = OpTypeVoid\n %fn = OpTypeFunction %void\n %Empty = OpTypeStruct\n"
        "%ptr = OpTypePointer Output %Empty\n %out = OpVariable %ptr Output\n"
        "%main = OpFunction %void None %fn\n %l = OpLabel\n OpReturn\n OpFunctionEnd\n"));
    assert_int_equal(reflection.varying_locations, 0);
}

static void what_no_pipeline_can_hold_is_refused(void **state)
{
    (void)state;
    assert_int_equal(reflected(with_inputs("OpDecorate %b Location 3", "2")).varying_locations, 5);
    assert_not_reflected(with_inputs("OpDecorate %b Location 2", "2"), OUTCOME_INVALID,
                         "overlap at location 2");
    assert_not_reflected(with_inputs("", "2"), OUTCOME_INVALID, "b has no location");
    assert_not_reflected(with_inputs("OpDecorate %b Location 0 OpDecorate %b Component 4", "1"),
                         OUTCOME_INVALID, "past its location's end");
    assert_not_reflected(with_inputs("", "4000000000"), OUTCOME_UNSUPPORTED, "limit of 128");
    assert_not_reflected(compile_glsl("tesc", "layout(vertices = 3) out; void main() {}"),
                         OUTCOME_UNSUPPORTED, "tessellation_control shaders");
}

/* The sanitisers judge this one. The extension leads through the outline as well. */
static void damage_to_any_word_is_survived(void **state)
{
    (void)state;
    const Assembled module = compile_glsl(
        "vert", "#extension GL_AMD_gcn_shader : require\n#define FLAT\n" VARYINGS(
                    "out") "layout(location = 0) in vec3 v; layout(push_constant) uniform P { mat2 "
                           "p[2]; };\n"
                           "layout(binding = 0) uniform U { float f; } u[2];\n"
                           "void main() { m[0].x = cubeFaceIndexAMD(v) + p[1][0].x + u[1].f; }");
    size_t refused = 0;
    for (size_t i = 0; i < module.size / sizeof(uint32_t); i++) {
        const uint32_t word = module.words[i];
        const uint32_t damaged[] = {word - 1, word + 1, UINT32_MAX};
        for (size_t j = 0; j < COUNT_OF(damaged); j++) {
            module.words[i] = damaged[j];
            Reflection reflection;
            const Outcome outcome = reflect(reflector, module.words, module.size, 0, &reflection);
            assert_int_not_equal(outcome, OUTCOME_FAILED);
            refused += outcome != OUTCOME_OK;
        }
        module.words[i] = word;
    }
    assert_true(refused > 100);
}

static bool check_sample(void *partners, const ShaderFile *file, double progress)
{
    (void)progress;
    Reflection reflection;
    if (reflect(reflector, file->bytes, file->size, 0, &reflection) != OUTCOME_OK) {
        assert_contains(file->name, "geometry/");
    } else if (reflection.partner.words) {
        assert_valid(&reflection.partner);
        ++*(size_t *)partners;
    }
    return true;
}

static void every_sample_has_a_valid_partner(void **state)
{
    (void)state;
    char *samples = samples_path();
    size_t partners = 0;
    size_t skipped = 0;
    assert_true(corpora_read(&samples, 1, (ShaderVisitor){check_sample, &partners}, &skipped));
    assert_true(partners > 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(descriptors_have_their_types_and_counts),
        SANDBOX_TEST(aliases_are_one_binding_if_one_type_serves),
        SANDBOX_TEST(memory_is_measured),
        SANDBOX_TEST(attributes_fit_the_inputs),
        SANDBOX_TEST(state_follows_from_what_is_used),
        SANDBOX_TEST(a_vertex_partner_gives_each_scalar_its_own_value),
        SANDBOX_TEST(a_fragment_partner_reads_each_scalar),
        SANDBOX_TEST(a_per_vertex_input_is_fed_without_its_array),
        SANDBOX_TEST(instructions_that_only_a_driver_knows_are_no_obstacle),
        SANDBOX_TEST(an_empty_struct_takes_no_location),
        SANDBOX_TEST(what_no_pipeline_can_hold_is_refused),
        SANDBOX_TEST(damage_to_any_word_is_survived),
        SANDBOX_TEST(every_sample_has_a_valid_partner),
    };
    reflector = reflector_new();
    tools = spvContextCreate(SPV_ENV_VULKAN_1_0);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    spvContextDestroy(tools);
    reflector_free(reflector);
    return failures;
}
