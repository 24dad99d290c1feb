/* What running compute shaders cannot show: interfaces, textures, bindings and refusals. */
#include "tests/support/translation.h"

#include "core/print/lexical.h"
#include "core/print/measure.h"

#define FRAGMENT "layout(location = 0) in vec4 p; layout(location = 0) out vec4 o;\n"

static void composites_take_a_location_for_each_part(void **state)
{
    (void)state;
    const char *text = wgsl_from_glsl(
        "vert", "struct S { vec2 a; int b[2]; }; layout(location = 1) in mat3x2 m;"
                "layout(location = 0) out S s; layout(location = 9) out float unwritten;"
                "layout(location = 4) out B { noperspective vec3 n; layout(location = 7) centroid "
                "float c; } b;"
                "invariant gl_Position;"
                "void main() { s.a = m[2]; b.c = gl_VertexIndex; gl_Position = vec4(1);"
                "gl_PointSize = 1; gl_ClipDistance[1] = 2; }");
    assert_contains(text, "@location(3) m_2: vec2f");
    assert_in_order(text, "@location(0) a: vec2f", "@location(1) @interpolate(flat) b_0: i32",
                    "@location(2) @interpolate(flat) b_1", "@location(4) @interpolate(linear) n",
                    "@location(7) @interpolate(perspective, centroid) c");
    assert_contains(text, "a = m_2");
    assert_contains(text, "Output(a, 0, 0, vec3f(), c, ");
    assert_contains(text, "@location(9) unwritten");
    assert_contains(text, "@builtin(position) @invariant");
    assert_contains(text, "@builtin(vertex_index) gl_VertexIndex: u32");
    assert_in_order(text, "enable clip_distances;", "@builtin(clip_distances)", "array<f32, 2>");
}

static void fragment_builtins_take_wgsls_types(void **state)
{
    (void)state;
    const char *text = wgsl_from_glsl(
        "frag",
        "layout(location = 0, index = 0) out vec4 a; layout(location = 0, index = 1) out vec4 b;"
        "float depth() { return gl_FragCoord.z; }"
        "void main() { a = b = vec4(gl_SampleID); gl_SampleMask[0] = gl_SampleMaskIn[0];"
        "gl_FragDepth = depth(); if (gl_FrontFacing) return; a.x = 0; }");
    assert_contains(text, "enable dual_source_blending;");
    assert_contains(text, "@location(0) @blend_src(0) a");
    assert_contains(text, "@location(0) @blend_src(1) b");
    assert_contains(text, "@builtin(sample_mask) gl_SampleMaskIn: u32");
    assert_contains(text, "@builtin(frag_depth)");
    assert_in_order(text, "fn main", "gl_FragCoord = ", "depth()");
    assert_int_equal(occurrences(text, "return Output("), 2);
}

static void coordinates_are_taken_apart(void **state)
{
    (void)state;
    const char *text = wgsl_from_glsl(
        "frag", FRAGMENT
        "layout(binding = 0) uniform sampler2DShadow s;"
        "layout(binding = 1) uniform sampler2DArrayShadow a;"
        "layout(binding = 2) uniform samplerCubeArray c; layout(binding = 3) uniform sampler2D t;"
        "void main() { o.x = textureProj(s, p) + texture(a, p) + textureLod(s, p.xyz, 0);"
        "o += textureGather(c, p, 2) + textureGather(s, p.xy, p.z) + textureProj(t, p.xyz, 2.0);"
        "o += textureGradOffset(t, p.xy, p.zw, p.wz, ivec2(-8, 7)) + textureSize(c, 1).z;"
        "o.y = textureGrad(a, p, vec2(0), vec2(0)); }");
    static const char *const parts[] = {
        "s: texture_depth_2d;",
        "s_sampler: sampler_comparison;",
        "c: texture_cube_array<f32>;",
        "diagnostic(off, derivative_uniformity);",
        "textureSampleCompare(s, s_sampler, p.xy / p.ww, p.z / p.w)",
        "textureSampleCompare(a, a_sampler, p.xy, i32(round(p.z)), p.w)",
        "textureSampleCompareLevel(s, s_sampler, p.xy, p.z)",
        "textureGather(2, c, c_sampler, p.xyz, i32(round(p.w)))",
        "textureGatherCompare(s, s_sampler, p.xy, p.z)",
        "textureSampleBias(t, t_sampler, p.xy / p.zz, 2.0)",
        "textureSampleGrad(t, t_sampler, p.xy, p.zw, p.wz, vec2i(-8, 7))",
        "textureSampleCompareLevel(a, a_sampler, p.xy, i32(round(p.z)), p.w)",
        "textureDimensions(c, 1), textureNumLayers(c)",
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_contains(text, parts[i]);
    }
}

static void images_are_typed_by_their_use(void **state)
{
    (void)state;
    const char *text = wgsl_from_glsl(
        "frag", "layout(binding = 0, rgba8) uniform image2D source; layout(binding = 1, r32f) "
                "uniform image3D both;"
                "layout(binding = 2, r32ui) uniform uimage2DArray to;"
                "layout(binding = 3, input_attachment_index = 0) uniform subpassInput attached;"
                "void main() { imageStore(to, ivec3(1, 2, 3), uvec4(imageLoad(source, ivec2(0))));"
                "imageStore(both, ivec3(0), imageLoad(both, ivec3(1)) + subpassLoad(attached)); }");
    assert_contains(text, "texture_storage_2d<rgba8unorm, read>");
    assert_contains(text, "texture_storage_3d<r32float, read_write>");
    assert_contains(text, "texture_storage_2d_array<r32uint, write>");
    assert_contains(text, "textureStore(to, vec2i(1, 2), 3, ");
    assert_in_order(text, "@builtin(position) position",
                    "textureLoad(attached, vec2i(position.xy)");
}

/* WGSL's `discard` only demotes, and the loop would never end. */
static void a_kill_stops_the_callers_too(void **state)
{
    (void)state;
    const char *text =
        wgsl_from_glsl("frag", FRAGMENT "void clip(float x) { if (x > 4) discard; }"
                                        "void main() { for (o = p; o.x >= 0; o.x++) clip(o.x); }");
    assert_in_order(text, "fn clip", "discard;", "killed = true;", "return;");
    assert_in_order(text, "fn main", "clip(", "if (killed) {", "return o;");
}

static void a_memory_barrier_joins_the_barrier_beside_it(void **state)
{
    (void)state;
    const char *text = wgsl_from_glsl(
        "comp",
        "layout(local_size_x = 2) in; layout(binding = 0) coherent buffer B { uint words[]; };"
        "void main() { words[gl_LocalInvocationIndex] = 1; memoryBarrierBuffer();"
        "uint other = gl_LocalInvocationIndex ^ 1; barrier(); words[other + 2] = words[other]; }");
    assert_in_order(text, "] = 1u;", "storageBarrier();", "words[other]");
    assert_int_equal(occurrences(text, "storageBarrier"), 1);
}

/* Host programs rely on these numbers. */
static void resources_keep_their_bindings(void **state)
{
    (void)state;
    const char *text = wgsl_from_glsl(
        "frag", FRAGMENT
        "layout(set = 1, binding = 2) uniform sampler2D combined;"
        "layout(set = 2, binding = 3) uniform texture2D t; layout(set = 2, binding = 4) uniform "
        "sampler s;"
        "layout(set = 3, binding = 5) readonly buffer R { vec4 v; } r;"
        "layout(set = 3, binding = 6) buffer W { vec4 v; } w;"
        "layout(binding = 7) uniform U { float v[2]; } u;"
        "layout(push_constant) uniform P { layout(offset = 20) float v; } push;"
        "void main() { w.v = texture(combined, p.xy) + texture(sampler2D(t, s), p.xy) + r.v +"
        "u.v[1] + push.v; }");
    assert_contains(text, "@group(1) @binding(2) var combined: texture_2d<f32>");
    assert_contains(text, "@group(1) @binding(502) var combined_sampler: sampler");
    assert_contains(text, "@group(2) @binding(3) var t:");
    assert_contains(text, "@group(2) @binding(4) var s:");
    assert_contains(text, "@group(3) @binding(5) var<storage> r:");
    assert_contains(text, "@group(3) @binding(6) var<storage, read_write> w:");
    assert_contains(text, "@group(0) @binding(7) var<uniform> u:");
    assert_contains(text, "@group(0) @binding(999) var<uniform> push:");
    assert_in_order(text, "struct P {", "@size(20)", "v: f32");
    assert_contains(text, "@size(16) value: f32");
}

static void specialisation_constants_become_overrides(void **state)
{
    (void)state;
    const char *text = wgsl_from_glsl(
        "comp", "layout(local_size_x = 4, local_size_x_id = 1) in; layout(constant_id = 7) const "
                "int N = -3;"
                "layout(binding = 0) buffer B { int word; }; void main() { word = N * 2; }");
    assert_contains(text, "@id(7) override N: i32 = -3;");
    assert_in_order(text, "@id(1) override ", "u32 = 4u;");
    assert_lacks(text, "@workgroup_size(4");
    assert_lacks(text, "-6");
}

#define EXTENSION(name) "#extension GL_" name " : require\n"
#define MAIN(body) "void main() { " body " }"

static void one_id_is_one_override(void **state)
{
    (void)state;
    const char *text = wgsl_from_glsl(
        "comp", "layout(local_size_x_id = 0) in; layout(constant_id = 0) const uint N = 1;"
                "layout(binding = 0) buffer B { uint word; }; void main() { word = N; }");
    assert_in_order(text, "@workgroup_size(N, 1, 1)", "word = N;");
}

static void only_a_workgroup_array_keeps_a_specialised_length(void **state)
{
    (void)state;
    const char *text = wgsl_from_glsl(
        "comp", "layout(local_size_x_id = 0) in; layout(constant_id = 1) const int N = 3;"
                "shared uint tile[gl_WorkGroupSize.x]; uint own[N];"
                "void main() { own[tile[0]] = N; atomicAdd(tile[1], own[0]); }");
    assert_in_order(text, "@id(0) override ", "tile: array<atomic<u32>, constant1>",
                    "@workgroup_size(constant1,");
    assert_contains(text, "own: array<u32, 3>");
    assert_lacks(text, "@id(1)");
}

static void refusals_name_the_feature(void **state)
{
    (void)state;
    static const struct {
        const char *extension, *source, *feature;
    } shaders[] = {
        {"geom", "layout(points) in; layout(points, max_vertices = 1) out;" MAIN(""), "geometry"},
        {"vert", MAIN("gl_PointSize = 2;"), "PointSize"},
        {"vert", MAIN("gl_Position.x = gl_DrawID;"), "DrawIndex"},
        {"vert", "layout(binding = 0) buffer B { int i; };" MAIN("i = 1;"), "in a vertex shader"},
        {"comp", "layout(binding = 0) buffer B { double d; };" MAIN("d *= 2;"), "64-bit floats"},
        {"comp", "layout(binding = 0) buffer B { int i; } b[2];" MAIN("b[1].i = 1;"),
         "arrays of buffers"},
        {"comp", "layout(binding = 0, r32i) uniform iimage1D i;" MAIN("imageAtomicAdd(i, 0, 1);"),
         "atomics on images"},
        {"comp",
         "layout(binding = 0) writeonly uniform image1D i;" MAIN("imageStore(i, 0, vec4(0));"),
         "without a format"},
        {"comp",
         EXTENSION("EXT_buffer_reference") "layout(buffer_reference) buffer R { int i; };"
                                           "layout(push_constant) uniform P { R r; };" MAIN(
                                               "r.i = 1;"),
         "buffer addresses"},
        {"frag",
         FRAGMENT "layout(binding = 0) uniform sampler2D t[2];" MAIN("o = texture(t[1], p.xy);"),
         "arrays of textures"},
        {"frag",
         FRAGMENT "layout(binding = 0) uniform samplerBuffer t;" MAIN("o = texelFetch(t, 0);"),
         "texel buffers"},
        {"frag",
         FRAGMENT
         "layout(binding = 0) uniform sampler2D t;" MAIN("o.xy = textureQueryLod(t, p.xy);"),
         "level of detail"},
        {"comp", MAIN("if (gl_LocalInvocationIndex > 0) barrier();"), "cannot prove uniform"},
        {"frag", FRAGMENT MAIN("float a[70000]; a[int(p.x)] = 1; o.x = a[0];"), "65535 elements"},
        {"frag",
         EXTENSION("EXT_shader_explicit_arithmetic_types")
             FRAGMENT MAIN("o.x = dFdx(float16_t(p.x));"),
         "derivatives"},
        {"frag", FRAGMENT "layout(location = 0, index = 1) out vec3 b;" MAIN("o = p; b = p.xyz;"),
         "dual-source"},
        {"frag", FRAGMENT MAIN("o = interpolateAtCentroid(p);"), "interpolating"},
        {"frag", FRAGMENT "layout(early_fragment_tests) in;" MAIN("discard;"), "early fragment"},
    };
    for (size_t i = 0; i < COUNT_OF(shaders); i++) {
        assert_refused(
            compile_source(TARGET_WGSL, shaders[i].extension, shaders[i].source, (Settings){0}),
            OUTCOME_UNSUPPORTED, shaders[i].feature);
    }
}

static void tokens_are_names_numbers_and_single_marks(void **state)
{
    (void)state;
    assert_int_equal(text_measure("", 0).tokens, 0);
    assert_int_equal(text_measure("let t_1 = a.x;\n", 0).tokens, 7);
    assert_int_equal(text_measure("x >>= 1u", 0).tokens, 5);
    assert_int_equal(text_measure("1.5e-10 - 2.0h", 0).tokens, 3);
    assert_int_equal(text_measure("size-1", 0).tokens, 3);

    /* `data.words[0] = 1u;` */
    const Settings defaults = {0};
    const uint32_t once =
        wgsl_from_assembly(compute_shader("", "", "OpStore %w1 %c1"), defaults).language.tokens;
    const Output twice =
        wgsl_from_assembly(compute_shader("", "", "OpStore %w1 %c1\n OpStore %w0 %c1"), defaults);
    assert_int_equal(twice.language.tokens - once, 9);
    assert_int_equal(twice.size, strlen(twice.text));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(composites_take_a_location_for_each_part),
        SANDBOX_TEST(fragment_builtins_take_wgsls_types),
        SANDBOX_TEST(coordinates_are_taken_apart),
        SANDBOX_TEST(images_are_typed_by_their_use),
        SANDBOX_TEST(a_kill_stops_the_callers_too),
        SANDBOX_TEST(a_memory_barrier_joins_the_barrier_beside_it),
        SANDBOX_TEST(resources_keep_their_bindings),
        SANDBOX_TEST(specialisation_constants_become_overrides),
        SANDBOX_TEST(one_id_is_one_override),
        SANDBOX_TEST(only_a_workgroup_array_keeps_a_specialised_length),
        SANDBOX_TEST(refusals_name_the_feature),
        cmocka_unit_test(tokens_are_names_numbers_and_single_marks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
