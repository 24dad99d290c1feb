/* Rules of Direct3D that glslang, which checks our HLSL, does not know. */
#include "tests/support/translation.h"

#define COLOUR "layout(location = 0) out vec4 o;"

static const char *hlsl(const char *extension, const char *source)
{
    return translate_glsl(TARGET_HLSL, extension, source);
}

static void a_sample_gets_its_own_position_and_coverage(void **state)
{
    (void)state;
    assert_in_order(hlsl("frag", COLOUR "layout(location = 0) sample in float c; void main() {"
                                        "o = vec4(gl_FragCoord.xy, gl_SampleMaskIn[0], c); }"),
                    "sample float4 gl_FragCoord : SV_Position",
                    "uint sample_index : SV_SampleIndex", "#if",
                    "coverage.gl_SampleMaskIn &= 1u << sample_index;", "#endif");
    assert_lacks(
        hlsl("frag", COLOUR "void main() { o = vec4(gl_FragCoord.xyz, gl_SampleMaskIn[0]); }"),
        "sample");
}

#define DEEPER(depth)                                                                              \
    "layout(depth_greater) out float gl_FragDepth; void main() { gl_FragDepth = " depth "; }"

static void a_bound_on_depth_is_dropped_beside_a_pixels_position(void **state)
{
    (void)state;
    assert_contains(hlsl("frag", DEEPER("gl_FragCoord.z")), ": SV_Depth\n");
    assert_contains(hlsl("frag", DEEPER("gl_FragCoord.z + gl_SampleID")), "SV_DepthGreaterEqual");
    assert_contains(hlsl("frag", DEEPER("1.0")), "SV_DepthGreaterEqual");
}

static void stages_agree_on_the_order_of_builtins(void **state)
{
    (void)state;
    assert_in_order(hlsl("vert", "void main() { gl_ClipDistance[0] = 1; gl_Position = vec4(1); }"),
                    "SV_Position", "SV_ClipDistance0");
    assert_in_order(hlsl("frag", COLOUR "void main() { o = float(gl_FrontFacing) *"
                                        "gl_ClipDistance[0] * gl_FragCoord; }"),
                    "SV_Position", "SV_ClipDistance0", "SV_IsFrontFace");
    assert_in_order(hlsl("tesc", "layout(vertices = 4) out; void main() {"
                                 "gl_TessLevelInner[1] = 2; gl_TessLevelOuter[3] = 3; }"),
                    "SV_TessFactor", "SV_InsideTessFactor");
    assert_in_order(hlsl("tese", "layout(quads) in;"
                                 "void main() { gl_Position = vec4(gl_TessLevelInner[0]); }"),
                    "SV_TessFactor", "SV_InsideTessFactor");
}

static void only_a_writable_view_is_coherent(void **state)
{
    (void)state;
    const char *text = hlsl("comp", "layout(binding = 0) readonly coherent buffer R { uint r; };"
                                    "layout(binding = 1) readonly buffer P { uint p; };"
                                    "layout(binding = 2) buffer W { uint w; };"
                                    "void main() { w = r + p; }");
    assert_contains(text, "globallycoherent RWByteAddressBuffer R : register(u0");
    assert_contains(text, "ByteAddressBuffer P : register(t1");
}

static void quantising_flushes_and_a_precise_fma_stays_so(void **state)
{
    (void)state;
    const char *shader = compute_shader("OpDecorate %sum NoContraction\n", "",
                                        "%word = OpLoad %u32 %w0\n %x = OpBitcast %f32 %word\n"
                                        "%q = OpQuantizeToF16 %f32 %x\n"
                                        "%sum = OpExtInst %f32 %glsl Fma %q %x %x\n"
                                        "%bits = OpBitcast %u32 %sum\n OpStore %w0 %bits\n");
    const char *text = translate_assembly(TARGET_HLSL, shader, (Settings){0}).text;
    assert_contains(text, "return b * step(6.103515625e-5, abs(b));");
    assert_contains(text, "precise float d = mad(a, b, c);");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_sample_gets_its_own_position_and_coverage),
        SANDBOX_TEST(a_bound_on_depth_is_dropped_beside_a_pixels_position),
        SANDBOX_TEST(stages_agree_on_the_order_of_builtins),
        SANDBOX_TEST(only_a_writable_view_is_coherent),
        SANDBOX_TEST(quantising_flushes_and_a_precise_fma_stays_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
