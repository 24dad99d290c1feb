/* What changes a shader's meaning is either translated or refused, and never dropped. */
#include "tests/support/translation.h"

static const Target languages[] = {TARGET_WGSL, TARGET_GLSL, TARGET_MSL, TARGET_HLSL};

static void assert_only_modelled(Assembled module, const char *feature)
{
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        assert_refused(compile_bytes(module.words, module.size, languages[i], (Settings){0}),
                       OUTCOME_UNSUPPORTED, feature);
    }
    accepted(compile_bytes(module.words, module.size, TARGET_MODEL, (Settings){0}));
}

static void assert_translated(Assembled module)
{
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        accepted(compile_bytes(module.words, module.size, languages[i], (Settings){0}));
    }
}

static Assembled annotated(const char *annotations)
{
    return assemble_text(compute_shader(annotations, "%f16 = OpTypeFloat 16\n",
                                        "%word = OpLoad %u32 %w0\n"
                                        "%wide = OpBitcast %f32 %word\n"
                                        "%narrow = OpFConvert %f16 %wide\n"
                                        "%back = OpFConvert %f32 %narrow\n"
                                        "%bits = OpBitcast %u32 %back\n OpStore %w0 %bits\n"));
}

static void decorations_with_a_meaning_are_not_dropped(void **state)
{
    (void)state;
    assert_only_modelled(annotated("OpDecorate %narrow FPRoundingMode RTZ\n"), "rounding mode");
    assert_only_modelled(annotated("OpDecorate %narrow FPFastMathMode None\n"), "fast-math flags");
    assert_only_modelled(annotated("OpDecorate %narrow !7777\n"), "the decoration 7777");
    assert_only_modelled(annotated("%group = OpDecorationGroup\n OpDecorate %group !7777\n"
                                   "OpGroupDecorate %group %narrow\n"),
                         "the decoration 7777");
    assert_only_modelled(compile_glsl("frag",
                                      "#extension GL_NV_sample_mask_override_coverage : require\n"
                                      "layout(override_coverage) out int gl_SampleMask[];"
                                      "void main() { gl_SampleMask[0] = 15; }"),
                         "overriding coverage");
}

static void hints_are_dropped(void **state)
{
    (void)state;
    assert_translated(annotated("OpDecorate %word Uniform\n OpDecorate %data Aliased\n"
                                "OpDecorateString %data UserTypeGOOGLE \"buffer\"\n"));
}

static Compiled geometry_shader(Target target, const char *source)
{
    return compile_source(target, "geom", source, (Settings){0});
}

static void geometry_shaders_lose_no_outputs(void **state)
{
    (void)state;
    static const Target targets[] = {TARGET_GLSL, TARGET_HLSL};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        assert_refused(
            geometry_shader(targets[i],
                            "#extension GL_NV_geometry_shader_passthrough : require\n"
                            "layout(triangles) in; layout(passthrough, location = 0) in vec4 c[];"
                            "void main() { gl_Layer = 1; }"),
            OUTCOME_UNSUPPORTED, "passthrough");
        assert_refused(geometry_shader(targets[i],
                                       "layout(points) in; layout(points, max_vertices = 1) out;"
                                       "layout(location = 0, stream = 1) out vec4 c;"
                                       "void main() { c = vec4(1); EmitVertex(); }"),
                       OUTCOME_UNSUPPORTED, "several streams");
    }
}

static void unknown_execution_modes_are_refused(void **state)
{
    (void)state;
    assert_only_modelled(annotated("OpExecutionMode %main !7777\n"), "the execution mode 7777");
}

#define DERIVATIVE(size, group)                                                                    \
    "#extension GL_NV_compute_shader_derivatives : require\n"                                      \
    "layout(" size ") in; layout(derivative_group_" group "NV) in;"                                \
    "layout(binding = 0) buffer B { float f[]; };"                                                 \
    "void main() { f[gl_LocalInvocationIndex] = dFdx(f[gl_LocalInvocationIndex + 32]); }"
#define SQUARE "local_size_x = 4, local_size_y = 4"

static void derivative_groups_keep_their_shape(void **state)
{
    (void)state;
    assert_contains(translate_glsl(TARGET_GLSL, "comp", DERIVATIVE(SQUARE, "linear")),
                    "derivative_group_linearNV");
    assert_contains(translate_glsl(TARGET_HLSL, "comp", DERIVATIVE(SQUARE, "quads")), "ddx(");
    assert_contains(translate_glsl(TARGET_HLSL, "comp", DERIVATIVE("local_size_x = 8", "linear")),
                    "ddx(");
    assert_refused(compile_source(TARGET_HLSL, "comp", DERIVATIVE(SQUARE, "linear"), (Settings){0}),
                   OUTCOME_UNSUPPORTED, "linear derivative groups");
    assert_refused(compile_source(TARGET_MSL, "comp", DERIVATIVE(SQUARE, "quads"), (Settings){0}),
                   OUTCOME_UNSUPPORTED, "derivatives outside fragment shaders");
}

/* As numbers, since the tests assemble for a version before these operands. */
#define LOD_SIGN_EXTEND "0x1002"
#define LOD_ZERO_EXTEND "0x2002"
#define FETCH(mask)                                                                                \
    assemble_text(compute_shader(                                                                  \
        "OpDecorate %t DescriptorSet 0\n OpDecorate %t Binding 1\n",                               \
        "%image = OpTypeImage %u32 2D 0 0 0 1 Unknown\n %v4 = OpTypeVector %u32 4\n"               \
        "%ptr = OpTypePointer UniformConstant %image\n %t = OpVariable %ptr UniformConstant\n"     \
        "%v2 = OpTypeVector %u32 2\n %at = OpConstantNull %v2\n",                                  \
        "%i = OpLoad %image %t\n %texel = OpImageFetch %v4 %i %at !" mask " %c0\n"                 \
        "%red = OpCompositeExtract %u32 %texel 0\n OpStore %w0 %red\n"))

static void a_texel_has_the_sign_of_its_image(void **state)
{
    (void)state;
    assert_translated(FETCH(LOD_ZERO_EXTEND));
    assert_only_modelled(FETCH(LOD_SIGN_EXTEND), "another sign");
}

static void assert_sample_rate(const char *source, bool is_per_sample)
{
    static const char *const marks[] = {[TARGET_WGSL] = "@builtin(sample_index)",
                                        [TARGET_GLSL] = "gl_SampleID",
                                        [TARGET_MSL] = "[[sample_id]]",
                                        [TARGET_HLSL] = "SV_SampleIndex"};
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        assert_int_equal(
            occurrences(translate_glsl(languages[i], "frag", source), marks[languages[i]]),
            is_per_sample);
    }
}

#define COORDINATE(statement)                                                                      \
    "layout(location = 0) out vec4 o; void main() {" statement "o = gl_FragCoord; }"

static void an_unread_input_still_asks_for_each_sample(void **state)
{
    (void)state;
    assert_sample_rate(COORDINATE("int unused = gl_SampleID;"), true);
    assert_sample_rate(COORDINATE("gl_SamplePosition;"), true);
    assert_sample_rate("layout(location = 0) sample in vec2 c;" COORDINATE(""), true);
    assert_sample_rate("layout(location = 0) in B { sample vec2 c; } b;" COORDINATE(""), true);
    assert_contains(wgsl_from_glsl("frag", "layout(location = 0) flat sample in int c;" COORDINATE(
                                               "if (c > 0) discard;")),
                    "@builtin(sample_index)");
    assert_sample_rate("layout(location = 0) centroid in vec2 c;" COORDINATE(""), false);
}

static void vendors_group_operations_are_unsupported_and_not_invalid(void **state)
{
    (void)state;
    assert_refused(compile_source(TARGET_GLSL, "comp",
                                  "#extension GL_NV_shader_subgroup_partitioned : require\n"
                                  "layout(binding = 0) buffer B { uint w[]; }; void main() {"
                                  "w[0] = subgroupPartitionedAddNV(w[1], uvec4(w[2])); }",
                                  (Settings){0}),
                   OUTCOME_UNSUPPORTED, "partitioned subgroup operations");
    assert_refused(compile_source(TARGET_GLSL, "comp",
                                  "#extension GL_AMD_shader_ballot : require\n"
                                  "layout(binding = 0) buffer B { uint w[]; }; void main() {"
                                  "w[0] = addInvocationsAMD(w[1]); }",
                                  (Settings){0}),
                   OUTCOME_UNSUPPORTED, "SPV_AMD_shader_ballot");
}

static void half_coordinates_are_widened(void **state)
{
    (void)state;
    const char *text =
        translate_glsl(TARGET_MSL, "frag",
                       "#extension GL_AMD_gpu_shader_half_float : require\n"
                       "#extension GL_AMD_gpu_shader_half_float_fetch : require\n"
                       "layout(binding = 0) uniform f16sampler2D s; layout(location = 0) in vec2 p;"
                       "layout(location = 0) out vec4 o;"
                       "void main() { o = vec4(textureLod(s, f16vec2(p), float16_t(p.x))); }");
    assert_in_order(text, ".sample(", "float2(half2(in.p))", "level(float(half(in.p.x)))");
}

/* With an input `%v` of the type `%vector`, and a depth that starts as zero. */
#define FRAGMENT_SHADER(annotations, declarations, body)                                           \
    "OpCapability Shader\n OpMemoryModel Logical GLSL450\n"                                        \
    "OpEntryPoint Fragment %main \"main\" %v %depth\n OpExecutionMode %main OriginUpperLeft\n"     \
    "OpExecutionMode %main DepthReplacing\n OpDecorate %depth BuiltIn FragDepth\n" annotations     \
    "%void = OpTypeVoid\n %fn = OpTypeFunction %void\n %f32 = OpTypeFloat 32\n"                    \
    "%zero = OpConstant %f32 0\n %out = OpTypePointer Output %f32\n"                               \
    "%depth = OpVariable %out Output %zero\n" declarations                                         \
    "%in = OpTypePointer Input %vector\n %v = OpVariable %in Input\n"                              \
    "%main = OpFunction %void None %fn\n %start = OpLabel\n" body "OpReturn\n OpFunctionEnd\n"
#define POSITION "OpDecorate %v BuiltIn FragCoord\n"
#define VECTOR(count) "%vector = OpTypeVector %f32 " #count "\n"
#define DEPTH_FROM_V                                                                               \
    "%all = OpLoad %vector %v\n %x = OpCompositeExtract %f32 %all 0\n OpStore %depth %x\n"

static const char *translation(Target target, const char *assembly)
{
    return translate_assembly(target, assembly, (Settings){0}).text;
}

static void a_builtin_keeps_its_place_of_sampling(void **state)
{
    (void)state;
    const char *shader =
        FRAGMENT_SHADER(POSITION "OpDecorate %v Sample\n", VECTOR(4), DEPTH_FROM_V);
    assert_contains(translation(TARGET_GLSL, shader), "gl_SampleID;");
    assert_contains(translation(TARGET_HLSL, shader), "sample float4 position : SV_Position");
    assert_only_modelled(assemble_text(FRAGMENT_SHADER("OpDecorate %v BuiltIn BaryCoordKHR\n"
                                                       "OpDecorate %v Centroid\n",
                                                       VECTOR(3), DEPTH_FROM_V)),
                         "barycentrics at the centroid");
}

static void an_initial_depth_of_zero_is_written(void **state)
{
    (void)state;
    const char *shader = FRAGMENT_SHADER(POSITION, VECTOR(4), "");
    assert_contains(translation(TARGET_WGSL, shader), "@builtin(frag_depth)");
    assert_contains(translation(TARGET_MSL, shader), "[[depth(any)]]");
    assert_in_order(translation(TARGET_HLSL, shader), "SV_Depth", "depth = 0.0;");
}

static void a_sized_copy_is_unsupported_and_not_invalid(void **state)
{
    (void)state;
    assert_refused(compile_text(compute_shader("", "", "OpCopyMemorySized %w0 %w1 %c2\n"),
                                TARGET_GLSL, (Settings){0}),
                   OUTCOME_UNSUPPORTED, "copying a number of bytes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(decorations_with_a_meaning_are_not_dropped),
        SANDBOX_TEST(hints_are_dropped),
        SANDBOX_TEST(geometry_shaders_lose_no_outputs),
        SANDBOX_TEST(unknown_execution_modes_are_refused),
        SANDBOX_TEST(derivative_groups_keep_their_shape),
        SANDBOX_TEST(a_texel_has_the_sign_of_its_image),
        SANDBOX_TEST(an_unread_input_still_asks_for_each_sample),
        SANDBOX_TEST(vendors_group_operations_are_unsupported_and_not_invalid),
        SANDBOX_TEST(half_coordinates_are_widened),
        SANDBOX_TEST(a_builtin_keeps_its_place_of_sampling),
        SANDBOX_TEST(an_initial_depth_of_zero_is_written),
        SANDBOX_TEST(a_sized_copy_is_unsupported_and_not_invalid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
