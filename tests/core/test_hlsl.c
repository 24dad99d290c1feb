/* What running compute shaders cannot show: signatures, packing, textures, the stages that have no
 * checker, and refusals. */
#include <spirv/unified1/spirv.h>

#include "tests/support/translation.h"

#define FRAGMENT "layout(location = 0) in vec4 p; layout(location = 0) out vec4 o;\n"
#define SCALAR_LAYOUT "#extension GL_EXT_scalar_block_layout : require\n"
#define RAYS "#extension GL_EXT_ray_tracing : require\n"

/* For what glslang cannot parse. */
static const char *unchecked(const char *extension, const char *source)
{
    return translate_glsl(TARGET_HLSL, extension, source);
}

/* Leaves glslang's SPIR-V of the translation in "translated.spvasm". */
static const char *checked(const char *extension, const char *source)
{
    const char *text = unchecked(extension, source);
    write_file("translated.hlsl", text);
    assert_shell("glslc -x hlsl -fshader-stage=%s --target-env=vulkan1.1 -S translated.hlsl",
                 extension);
    return text;
}

static void assert_unsupported(const char *extension, const char *source, const char *feature)
{
    assert_refused(compile_source(TARGET_HLSL, extension, source, (Settings){0}),
                   OUTCOME_UNSUPPORTED, feature);
}

static void inputs_and_outputs_are_parameters_in_order(void **state)
{
    (void)state;
    const char *text = checked(
        "vert", "struct S { vec2 a; int b[2]; }; layout(location = 1) in mat3x2 m;"
                "layout(location = 4) noperspective out vec3 n; layout(location = 0) out S s;"
                "invariant gl_Position;"
                "void main() { s.a = m[2]; n.y = gl_VertexIndex; gl_Position = vec4(1);"
                "gl_PointSize = 2; gl_ClipDistance[4] = 3; }");
    assert_in_order(text, "void main(", "[[vk::location(3)]] float2 m_2 : TEXCOORD3",
                    "uint gl_VertexIndex : SV_VertexID", "out float2 a : TEXCOORD0",
                    "out nointerpolation int b_1 : TEXCOORD2",
                    "[[vk::location(4)]] out noperspective float3 n : TEXCOORD4",
                    "out precise float4 gl_Position : SV_Position", ": PSIZE", "a = m_2;");
    assert_in_order(text, "out float gl_ClipDistance", " : SV_ClipDistance1", " = 3.0;");
    assert_int_equal(occurrences(text, "static"), 0);
}

static void components_share_one_vector(void **state)
{
    (void)state;
    const char *text = checked(
        "frag", "layout(location = 0) in vec2 a; layout(location = 0, component = 3) in float b;"
                "layout(location = 1, component = 1) out vec2 c; layout(location = 1) out float d;"
                "void main() { c = a; d = b; }");
    assert_in_order(text, "float4 a : TEXCOORD0", "out float3 d : SV_Target1");
    assert_in_order(text, "d.y = a.x;", "d.z = a.y;", "d.x = a.w;");
}

static void only_what_cannot_stay_in_place_is_copied(void **state)
{
    (void)state;
    const char *text = checked(
        "vert", "layout(location = 0) in vec4 a; layout(location = 1) in int i;"
                "layout(location = 0) out vec4 list[2]; layout(location = 2) out vec4 direct;"
                "vec4 twice() { for (int k = 0; k < 4; k++) if (a[k] > 0) return a + a; return a; }"
                "void main() { list[i] = twice(); direct = twice() + a; }");
    assert_in_order(text, "static float4 ", "static float4 list[2];", "list[i] = twice();");
    assert_in_order(text, "direct = ", "list_0 = list[0];", "list_1 = list[1];");
    assert_int_equal(occurrences(text, "static"), 2);
}

static void direct3d_gets_vulkans_meanings(void **state)
{
    (void)state;
    assert_in_order(checked("frag", FRAGMENT "void main() { o = gl_FragCoord.xyzw; }"),
                    "!defined(__spirv__)", "gl_FragCoord.w = 1.0 / gl_FragCoord.w;", "#endif");
    const char *text = checked("frag", FRAGMENT "void main() { o = gl_FragCoord.xyzz; }");
    assert_int_equal(occurrences(text, "#if"), 0);
    text = checked("vert", "void main() { gl_Position = vec4(gl_VertexIndex - gl_BaseVertex); }");
    assert_in_order(text, "SV_StartVertexLocation", "#if", "gl_VertexIndex += gl_BaseVertex;");
    text = checked("frag", FRAGMENT "layout(constant_id = 7) const int scale = -2;"
                                    "void main() { o = p * scale; }");
    assert_in_order(text, "SPECIALISED(id) static", "SPECIALISED(7) const int scale = -2;");
    assert_shell("grep -q 'SpecId 7' translated.spvasm");
}

static void matrices_are_transposed_throughout(void **state)
{
    (void)state;
    const char *text =
        checked("frag", FRAGMENT
                "layout(binding = 3, set = 2) uniform U { mat4x2 a; layout(row_major) mat4 b; };"
                "void main() { o.xy = a * b * p + a[3]; }");
    assert_in_order(text, "cbuffer U : register(b3, space2) {", "row_major float4x2 a;",
                    "column_major float4x4 b;", "mul(p, mul(b, a)) + a[3]");
    assert_shell(
        "grep -q ' 0 ColMajor' translated.spvasm && grep -q ' 1 RowMajor' translated.spvasm");
}

static void constant_buffers_keep_their_offsets(void **state)
{
    (void)state;
    /* Direct3D would put `b` beside `a`, and `d` beside the array's last element. */
    const char *text =
        checked("frag", FRAGMENT
                "struct S { float x; vec3 y; };"
                "layout(binding = 0) uniform U { float a; vec2 b; float c[2]; float d; S s[2]; };"
                "void main() { o = vec4(b, c[1] + d, s[1].y.z + s[0].x); }");
    assert_in_order(text, "float x;", "uint _pad4;", "uint _pad12;", "float3 y;");
    assert_in_order(text, "b : packoffset(c0.z)", "c[2] : packoffset(c1)", "d : packoffset(c3)");
    assert_shell(
        "grep -q 'S 4 Offset 16' translated.spvasm && grep -q 'ArrayStride 32' translated.spvasm");

    text = checked("frag", FRAGMENT
                   "layout(push_constant) uniform P { layout(offset = 36) float a; mat4 m; } k;"
                   "void main() { o = k.m[1] * k.a; }");
    assert_in_order(text, "uint4 _pad0[2];", "uint _pad32;", "float a;",
                    "[[vk::push_constant]] ConstantBuffer<P> k_1;");
    assert_shell("grep -q 'Offset 36' translated.spvasm && grep -q ColMajor translated.spvasm");
}

static void other_layouts_are_read_from_registers(void **state)
{
    (void)state;
    const char *text = checked(
        "frag", SCALAR_LAYOUT FRAGMENT
        "layout(binding = 0, scalar) uniform U { vec2 a; vec3 b; float c[3]; vec4 d[2]; } u;"
        "void main() { o = vec4(u.b, u.c[int(p.x)]) + u.d[int(p.y)] + u.a.xyxy; }");
    assert_contains(text, "uint4 u_1[4];");
    assert_in_order(text, "asfloat(u_1[0].z), asfloat(u_1[0].w), asfloat(u_1[1].x)",
                    "(int(p.x) * 4 + 20)", "asfloat(u_1[int(p.y) + 2])", "asfloat(u_1[0].xy)");
    /* Direct3D gives each element of push constants a register, and Vulkan does not. */
    text = checked("frag", FRAGMENT "layout(push_constant) uniform P { float a[3]; } k;"
                                    "void main() { o = p * k.a[2]; }");
    assert_contains(text, "asfloat(k_1.registers[0].z)");
}

static void storage_buffers_are_reached_by_offset(void **state)
{
    (void)state;
    const char *text = checked(
        "comp", "layout(binding = 0) readonly buffer A { layout(row_major) mat2 m; ivec3 v[]; } a;"
                "layout(binding = 1) coherent buffer B { uint n; int low; vec2 w; } b;"
                "void main() { b.w = a.m[1] + a.v[b.n].xy; atomicAdd(b.n, a.v.length());"
                "atomicMin(b.low, 4); }");
    assert_contains(text, "\nByteAddressBuffer a_1 : register(t0, space0);");
    assert_contains(text, "globallycoherent RWByteAddressBuffer b_1 : register(u1, space0);");
    assert_contains(text, "float2(asfloat(a_1.Load(4)), asfloat(a_1.Load(12)))");
    assert_contains(text, "asint(a_1.Load3(b_1.Load(0) * 16 + 16))");
    assert_in_order(text, "b_1.InterlockedAdd(0, ", "(a_1_size() - 16u) / 16u");
    assert_in_order(text, "InterlockedCompareExchange(a, y, uint(min(int(y), b)), z)");
    /* The value reads the buffer that it is stored in. */
    assert_in_order(text, "void store_b_1(uint a, float2 b)", "store_b_1(8, ");
}

static void texture_methods_get_their_operands(void **state)
{
    (void)state;
    const char *text = checked(
        "frag", FRAGMENT
        "layout(binding = 0) uniform sampler2D t; layout(binding = 1) uniform sampler2DShadow s;"
        "layout(binding = 2, rgba8) uniform image2D c; layout(binding = 3, r32ui) uniform uimage2D "
        "n;"
        "layout(binding = 4, input_attachment_index = 1) uniform subpassInput g;"
        "void main() { ivec2 i = textureSize(s, 1);"
        "o = textureOffset(t, p.xy, ivec2(1, 2), p.z) + texelFetch(t, i, 3);"
        "o += textureLod(s, p.xyz, 0.0) + textureGather(s, p.xy, p.z) + textureGather(t, p.xy, 2);"
        "imageStore(c, i, subpassLoad(g)); o.x = imageAtomicMax(n, i, imageLoad(n, i).x); }");
    assert_in_order(text, "Texture2D t_1 : register(t0, space0);",
                    "SamplerState t_sampler : register(s0, space0);");
    assert_contains(text, "SamplerComparisonState s_sampler : register(s1, space0);");
    assert_contains(text, "[[spv::format_rgba8]] RWTexture2D<unorm float4>");
    assert_contains(text, "RWTexture2D<uint> n_1 : register(u3, space0);");
    assert_in_order(text, ".SampleBias(t_sampler, p.xy, p.z, int2(1, 2))", ".mips[3][i]",
                    ".SampleCmpLevelZero(", ".GatherCmp(", ".GatherBlue(",
                    "[i] = g_1.SubpassLoad()");
    assert_contains(text, "InterlockedMax(n_1[a], b, z);");
}

static void divergent_descriptors_stay_marked(void **state)
{
    (void)state;
    const char *text =
        checked("frag", "#extension GL_EXT_nonuniform_qualifier : require\n" FRAGMENT
                        "layout(binding = 0) uniform sampler2D maps[];"
                        "void main() { o = texture(maps[nonuniformEXT(int(p.z))], p.xy);"
                        "o += texture(maps[int(p.w)], p.xy); }");
    assert_in_order(text, "maps[NonUniformResourceIndex(", "maps_sampler[NonUniformResourceIndex(");
    assert_int_equal(occurrences(text, "[NonUniformResourceIndex("), 2);
}

static void operators_keep_to_hlsl_2021(void **state)
{
    (void)state;
    const char *text =
        checked("frag", FRAGMENT "void main() { precise vec4 q = p * p + p;"
                                 "o = mix(mod(p, 3.0), clamp(q, 0.0, 1.0), lessThan(p, vec4(2)));"
                                 "if (o.x > 1.0) discard; o.y = int(p.x) % 3; }");
    assert_in_order(text, "select_float4(p < 2.0, saturate(", "mod_float4(", "discard;", "return;");
    assert_contains(text, "precise float4 c = a * b;");
    assert_int_equal(occurrences(text, "%") + occurrences(text, "fmod"), 0);
}

static void prefixes_are_right_whichever_way_they_are_compiled(void **state)
{
    (void)state;
    const char *text =
        checked("comp", "#extension GL_KHR_shader_subgroup_arithmetic : require\n"
                        "#extension GL_KHR_shader_subgroup_ballot : require\n"
                        "layout(binding = 0) buffer B { uint w[4]; }; void main() {"
                        "w[0] = subgroupInclusiveAdd(w[1]) + subgroupExclusiveMul(w[2]);"
                        "uvec4 b = subgroupBallot(w[3] > 0u);"
                        "w[1] = subgroupBallotExclusiveBitCount(b) + subgroupBallotFindMSB(b); }");
    assert_in_order(text, "b = WavePrefixSum(a);", "#ifndef __hlsl_dx_compiler", "#endif",
                    "return b + a;");
}

static void geometry_goes_to_a_stream(void **state)
{
    (void)state;
    const char *text = checked(
        "geom", "layout(lines, invocations = 2) in; layout(points, max_vertices = 5) out;"
                "layout(location = 3) in vec2 uv[]; void emit(int i) { gl_Layer = gl_InvocationID;"
                "gl_Position = gl_in[i].gl_Position + uv[i].x; EmitVertex(); }"
                "void main() { emit(1); EndPrimitive(); }");
    assert_in_order(text, "SV_GSInstanceID", "line Input input[2]",
                    "inout PointStream<Output> stream", "input[1].uv", "stream.Append(output);",
                    "stream.RestartStrip();");
    assert_shell("grep -q 'Invocations 2' translated.spvasm && "
                 "grep -q 'OutputVertices 5' translated.spvasm");
}

#define CONTROL "layout(vertices = 4) out; layout(location = 0) out float h[];"

static void control_shaders_become_two_functions(void **state)
{
    (void)state;
    const char *text =
        checked("tesc", CONTROL "void main() { h[gl_InvocationID] = gl_in[1].gl_Position.x;"
                                "gl_TessLevelOuter[gl_InvocationID] = 2.0; barrier();"
                                "gl_TessLevelInner[0] = gl_TessLevelOuter[3] + h[2]; }");
    assert_in_order(text, "Patch patch_constants(", "control(", "control(", "return patch;",
                    "[domain(\"quad\")]", "[outputcontrolpoints(4)]", "Output main(");
    /* Each invocation writes its own level, and must leave the others alone. */
    text = checked(
        "tesc",
        "layout(vertices = 3) out; void main() { gl_TessLevelOuter[gl_InvocationID] = 1.0; }");
    assert_in_order(text, "== 2) {", "patch.gl_TessLevelOuter[2] = 1.0;");
    assert_in_order(text, "[3] : SV_TessFactor", "[domain(\"tri\")]");
    assert_unsupported("tesc", CONTROL "void main() { barrier(); h[gl_InvocationID] = h[0]; }",
                       "control points after a barrier");
    assert_unsupported("tesc",
                       CONTROL "void main() { gl_TessLevelOuter[gl_InvocationID] = 1.0; barrier();"
                               "gl_TessLevelOuter[gl_InvocationID] *= 2.0; }",
                       "update the patch in place");
    text = checked("tese", "layout(quads) in; void main() { gl_Position = gl_TessCoord.xyzz; }");
    assert_in_order(text, "[domain(\"quad\")]", "float2 gl_TessCoord : SV_DomainLocation");
    checked("tese", "layout(triangles) in; void main() { gl_Position.x = gl_TessLevelOuter[2]; }");
    assert_shell("grep -q 'BuiltIn TessLevelOuter' translated.spvasm");
    /* glslang takes this one for a plain input, and would put it at location 0. */
    text = checked("tese", "layout(quads) in; layout(location = 0) in vec4 p[];"
                           "void main() { gl_Position = p[0] * gl_PrimitiveID; }");
    assert_contains(text, "[[vk::location(27)]] uint gl_PrimitiveID");
}

static void an_output_of_a_vertex_is_indexed_by_cases(void **state)
{
    (void)state;
    const char *text =
        checked("tesc", "layout(vertices = 4) out; layout(location = 0) out float h[][2];"
                        "void main() { h[gl_InvocationID][gl_PrimitiveID & 1] = 3.0; }");
    assert_in_order(text, "== 0) {", "].h_0 = 3.0;", "== 1) {", "].h_1 = 3.0;");
}

static void control_points_must_be_arrays(void **state)
{
    (void)state;
    const Assembled module = compile_glsl("vert", "void main() { gl_Position = vec4(1); }");
    uint32_t *word = module.words + 5;
    while ((*word & SpvOpCodeMask) != SpvOpEntryPoint) {
        word += *word >> SpvWordCountShift;
    }
    word[1] = SpvExecutionModelTessellationControl;
    assert_refused(compile_bytes(module.words, module.size, TARGET_HLSL, (Settings){0}),
                   OUTCOME_INVALID, "one for each vertex");
}

static void intrinsics_of_halves_give_halves(void **state)
{
    (void)state;
    const char *text = unchecked(
        "frag", "#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require\n" FRAGMENT
                "f16vec2 tone(f16vec2 c) { return pow(abs(c), f16vec2(0.5hf)); }"
                "void main() { f16vec4 a = f16vec4(p); float16_t s = sin(dot(a, a)), w; int e;"
                "o = vec4(tone(max(a.xy, s)), mod(s, a.z) + modf(s, w) + frexp(w, e),"
                "asinh(s) + acosh(s) + atanh(s) + ldexp(s, e)); }");
    assert_contains(text, "half s = half(sin(half(dot(a, a))));");
    write_file("translated.hlsl", text);
    assert_shell("glslc -x hlsl -fshader-stage=frag -fhlsl-16bit-types -S translated.hlsl");
}

static void payloads_are_structs(void **state)
{
    (void)state;
    const char *text = unchecked(
        "rchit", RAYS "layout(location = 0) rayPayloadInEXT vec3 colour; hitAttributeEXT vec2 uv;"
                      "layout(location = 1) rayPayloadEXT bool seen;"
                      "layout(binding = 0) uniform accelerationStructureEXT scene;"
                      "void main() { traceRayEXT(scene, 1, 2, 3, 4, 5, gl_WorldRayOriginEXT, 0.5,"
                      "vec3(uv, gl_PrimitiveID), gl_HitTEXT, 1); colour.x = float(seen); }");
    assert_in_order(text, "[shader(\"closesthit\")]", "inout Payload", "in Attributes uv",
                    "TraceRay(scene, 1u, 2u, 3u, 4u, 5u, _ray(WorldRayOrigin(), 0.5, ",
                    "PrimitiveIndex()", "RayTCurrent()), seen);",
                    "colour.value.x = ", "seen.value");
}

static void meshes_have_three_arrays(void **state)
{
    (void)state;
    const char *text = unchecked(
        "mesh",
        "#extension GL_EXT_mesh_shader : require\n"
        "layout(triangles, max_vertices = 3, max_primitives = 2) out;"
        "layout(location = 1) perprimitiveEXT out vec3 n[]; taskPayloadSharedEXT uint k;"
        "void main() { SetMeshOutputsEXT(3, 1); gl_MeshVerticesEXT[k].gl_Position = vec4(1);"
        "n[0] = vec3(2); gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0, 1, 2); }");
    assert_in_order(text, "[outputtopology(\"triangle\")]", "in payload Payload",
                    "out indices uint3", "out vertices Output output[3]",
                    "out primitives Primitive primitive[2]", "SetMeshOutputCounts(3u, 1u);",
                    "primitive[0].n = ");
}

static void addresses_are_raw_loads(void **state)
{
    (void)state;
    const char *text = unchecked("comp", "#extension GL_EXT_buffer_reference : require\n"
                                         "layout(buffer_reference) buffer N; "
                                         "layout(buffer_reference) buffer N { N next; vec2 v[]; };"
                                         "layout(push_constant) uniform P { N first; uint i; } k;"
                                         "void main() { k.first.v[k.i] = k.first.next.v[1]; }");
    assert_contains(text, "uint64_t first;");
    assert_in_order(text, "vk::RawBufferStore<float2>(k_1.first + uint64_t(k_1.i) * 8 + 8, ",
                    "vk::RawBufferLoad<float2>(vk::RawBufferLoad<uint64_t>(k_1.first, 8) + 16)");
}

static void refusals_name_the_feature(void **state)
{
    (void)state;
    assert_unsupported("frag", FRAGMENT "void main() { o.xy = gl_PointCoord; }", "PointCoord");
    assert_unsupported("frag", FRAGMENT "void main() { o.x = float(sqrt(double(p.x))); }",
                       "sqrt on doubles");
    assert_unsupported("frag",
                       "#extension GL_KHR_shader_subgroup_arithmetic : require\n" FRAGMENT
                       "void main() { o = subgroupInclusiveMin(p); }",
                       "scans other than sums and products");
}

static void a_scalar_is_compared_across_the_wave_directly(void **state)
{
    (void)state;
    const char *text = checked("frag", "#extension GL_KHR_shader_subgroup_vote : require\n" FRAGMENT
                                       "void main() { o.x = float(subgroupAllEqual(p.x)); }");
    assert_contains(text, "WaveActiveAllEqual(p.x)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(inputs_and_outputs_are_parameters_in_order),
        SANDBOX_TEST(components_share_one_vector),
        SANDBOX_TEST(only_what_cannot_stay_in_place_is_copied),
        SANDBOX_TEST(direct3d_gets_vulkans_meanings),
        SANDBOX_TEST(matrices_are_transposed_throughout),
        SANDBOX_TEST(constant_buffers_keep_their_offsets),
        SANDBOX_TEST(other_layouts_are_read_from_registers),
        SANDBOX_TEST(storage_buffers_are_reached_by_offset),
        SANDBOX_TEST(texture_methods_get_their_operands),
        SANDBOX_TEST(divergent_descriptors_stay_marked),
        SANDBOX_TEST(operators_keep_to_hlsl_2021),
        SANDBOX_TEST(prefixes_are_right_whichever_way_they_are_compiled),
        SANDBOX_TEST(geometry_goes_to_a_stream),
        SANDBOX_TEST(control_shaders_become_two_functions),
        SANDBOX_TEST(an_output_of_a_vertex_is_indexed_by_cases),
        SANDBOX_TEST(control_points_must_be_arrays),
        SANDBOX_TEST(intrinsics_of_halves_give_halves),
        SANDBOX_TEST(payloads_are_structs),
        SANDBOX_TEST(meshes_have_three_arrays),
        SANDBOX_TEST(addresses_are_raw_loads),
        SANDBOX_TEST(refusals_name_the_feature),
        SANDBOX_TEST(a_scalar_is_compared_across_the_wave_directly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
