/* What running compute shaders cannot show: interfaces, textures, layouts and refusals. glslang
 * must accept every translation here. */
#include <stdlib.h>

#include "reports/text.h"
#include "tests/support/translation.h"

#define FRAGMENT "layout(location = 0) in vec4 p; layout(location = 0) out vec4 o;\n"

static const char *checked(const char *text)
{
    write_file("translated.glsl", text);
    assert_shell("glslc --target-env=vulkan1.2 translated.glsl -o translated.spv");
    return text;
}

static const char *from_glsl(const char *extension, const char *source)
{
    return checked(translate_glsl(TARGET_GLSL, extension, source));
}

static const char *from_assembly(const char *assembly)
{
    return checked(translate_assembly(TARGET_GLSL, assembly, (Settings){0}).text);
}

static void assert_unsupported(const char *assembly, const char *feature)
{
    assert_refused(compile_text(assembly, TARGET_GLSL, (Settings){0}), OUTCOME_UNSUPPORTED,
                   feature);
}

static void blocks_keep_their_locations_and_qualifiers(void **state)
{
    (void)state;
    const char *text = from_glsl(
        "tesc",
        "layout(vertices = 3) out;"
        "layout(location = 0) in B { vec3 n; layout(location = 4, component = 2) float k; } b[];"
        "layout(location = 5) patch out P { int y[2]; } p;"
        "layout(location = 9) out float unwritten[];"
        "in gl_PerVertex { float gl_ClipDistance[2]; } gl_in[gl_MaxPatchVertices];"
        "out gl_PerVertex { float gl_ClipDistance[2]; } gl_out[];"
        "void main() { gl_out[gl_InvocationID].gl_ClipDistance = gl_in[1].gl_ClipDistance;"
        "barrier(); p.y = int[](1, int(b[2].k)); }");
    assert_contains(text, "layout(vertices = 3) out;");
    assert_in_order(text, "in B {", "layout(location = 4, component = 2) float k;", "} b[];");
    assert_contains(text, "layout(location = 5) patch out P {");
    assert_contains(text, "layout(location = 9) out float unwritten[];");
    assert_in_order(text, "in gl_PerVertex {", "gl_ClipDistance[2];", "} gl_in[];");
    assert_in_order(text,
                    "gl_out[gl_InvocationID].gl_ClipDistance[1] = gl_in[1].gl_ClipDistance[1]",
                    "barrier();");
}

/* As DXC writes a hull shader: each built-in alone, unsigned, and the tessellator's modes here. */
#define CONTROL_SHADER(body)                                                                       \
    "OpCapability Tessellation\n OpMemoryModel Logical GLSL450\n"                                  \
    "OpEntryPoint TessellationControl %main \"hull\" %id %in %out\n"                               \
    "OpExecutionMode %main OutputVertices 2\n OpExecutionMode %main SpacingFractionalOdd\n"        \
    "OpDecorate %id BuiltIn InvocationId\n OpDecorate %in BuiltIn PointSize\n"                     \
    "OpDecorate %out BuiltIn PointSize\n"                                                          \
    "%void = OpTypeVoid\n %fn = OpTypeFunction %void\n %f32 = OpTypeFloat 32\n"                    \
    "%u32 = OpTypeInt 32 0\n %c1 = OpConstant %u32 1\n %c2 = OpConstant %u32 2\n"                  \
    "%pair = OpTypeArray %f32 %c2\n %zero = OpConstantNull %pair\n"                                \
    "%id_ptr = OpTypePointer Input %u32\n %in_ptr = OpTypePointer Input %pair\n"                   \
    "%out_ptr = OpTypePointer Output %pair\n %size_ptr = OpTypePointer Output %f32\n"              \
    "%id = OpVariable %id_ptr Input\n %in = OpVariable %in_ptr Input\n"                            \
    "%out = OpVariable %out_ptr Output %zero\n"                                                    \
    "%main = OpFunction %void None %fn\n %start = OpLabel\n %i = OpLoad %u32 %id\n"                \
    "%all = OpLoad %pair %in\n %size = OpCompositeExtract %f32 %all 1\n" body                      \
    "OpStore %own %size\n OpReturn\n OpFunctionEnd\n"

static void lone_builtins_join_their_arrays(void **state)
{
    (void)state;
    const char *text = from_assembly(CONTROL_SHADER("%own = OpAccessChain %size_ptr %out %i\n"));
    assert_contains(text, "spirv_execution_mode(3);");
    assert_in_order(text, "void main()", "gl_out[gl_InvocationID].gl_PointSize = ", "barrier();",
                    "gl_out[gl_InvocationID].gl_PointSize = gl_in[1].gl_PointSize;");
    assert_unsupported(CONTROL_SHADER("%own = OpAccessChain %size_ptr %out %c1\n"),
                       "an index other than the invocation's");
}

static void mesh_outputs_go_to_vertices_and_primitives(void **state)
{
    (void)state;
    write_file(
        "shader.mesh",
        "#version 460\n#extension GL_EXT_mesh_shader : require\n"
        "layout(local_size_x = 2) in; layout(lines, max_vertices = 4, max_primitives = 2) out;"
        "layout(location = 1) perprimitiveEXT out int id[]; taskPayloadSharedEXT float t;"
        "void main() { SetMeshOutputsEXT(2, 1); gl_MeshVerticesEXT[1].gl_Position = vec4(t);"
        "id[0] = 3; gl_PrimitiveLineIndicesEXT[0] = uvec2(0, 1);"
        "gl_MeshPrimitivesEXT[0].gl_Layer = 2; }");
    assert_shell("glslc --target-env=vulkan1.2 shader.mesh -o shader.spv");
    size_t size = 0;
    const char *bytes = read_file("shader.spv", &size);
    const char *text = checked(compile_bytes(bytes, size, TARGET_GLSL, (Settings){0}).output.text);
    assert_in_order(text, "max_vertices = 4", "max_primitives = 2", "lines");
    assert_contains(text, "layout(location = 1) perprimitiveEXT out int id[];");
    assert_in_order(text, "gl_MeshVerticesEXT[1].gl_Position = vec4(t);",
                    "gl_PrimitiveLineIndicesEXT[0] = ", "gl_MeshPrimitivesEXT[0].gl_Layer = 2;");
}

static void texture_functions_get_their_operands(void **state)
{
    (void)state;
    const char *text = from_glsl(
        "frag",
        "#extension GL_ARB_sparse_texture2 : require\n" FRAGMENT
        "layout(binding = 0) uniform sampler2DShadow s; layout(binding = 1) uniform sampler2D t;"
        "layout(binding = 2) uniform samplerCubeArrayShadow c;"
        "layout(binding = 3) uniform texture2D u; layout(binding = 4) uniform samplerShadow z;"
        "vec4 f(sampler2D given) { return texelFetch(given, ivec2(p.xy), 1); }"
        "void main() { o = vec4(textureProjLodOffset(s, p, 1.0, ivec2(1, 2)), texture(c, p, p.x),"
        "texture(sampler2DShadow(u, z), p.xyz), f(t).x); vec4 r;"
        "if (sparseTexelsResidentARB(sparseTextureGatherARB(t, p.xy, r, 1))) o += r; }");
    assert_contains(text, "textureLodOffset(s, vec3(p.xy / p.ww, p.z / p.w), 1.0, ivec2(1, 2))");
    assert_contains(text, "texture(c, p, p.x)");
    assert_contains(text, "texture(sampler2DShadow(u, z), vec3(p.xy, p.z))");
    assert_contains(text, "vec4 f(sampler2D given)");
    assert_contains(text, "sparseTextureGatherARB(a, b, t, 1)");
}

static void like_sparse_accesses_share_a_helper(void **state)
{
    (void)state;
    const char *text =
        from_glsl("frag", "#extension GL_ARB_sparse_texture2 : require\n" FRAGMENT
                          "layout(binding = 0) uniform sampler2D s; void main() { vec4 x, y, z;"
                          "int codes = sparseTextureGatherARB(s, p.xy, x, 1);"
                          "codes += sparseTextureGatherARB(s, p.zw, y, 1);"
                          "codes += sparseTextureGatherARB(s, p.yz, z, 2);"
                          "o = x + y + z + float(codes); }");
    assert_int_equal(occurrences(text, "sparseTextureGatherARB(a, b, t, 1)"), 1);
    assert_int_equal(occurrences(text, "sparseTextureGatherARB(a, b, t, 2)"), 1);
}

static void a_sampler_used_both_ways_is_declared_twice(void **state)
{
    (void)state;
    const char *text = from_assembly(compute_shader(
        "OpName %t \"t\"\n OpDecorate %t DescriptorSet 1\n OpDecorate %t Binding 2\n",
        "%image = OpTypeImage %f32 2D 2 0 0 1 Unknown\n %combined = OpTypeSampledImage %image\n"
        "%ptr = OpTypePointer UniformConstant %combined\n %t = OpVariable %ptr UniformConstant\n"
        "%v4 = OpTypeVector %f32 4\n %half = OpConstant %f32 0.5\n %uv = OpConstantNull %v4\n",
        "%s = OpLoad %combined %t\n %texel = OpImageSampleExplicitLod %v4 %s %uv Lod %half\n"
        "%depth = OpCompositeExtract %f32 %texel 0\n"
        "%lit = OpImageSampleDrefExplicitLod %f32 %s %uv %depth Lod %half\n"
        "%bits = OpBitcast %u32 %lit\n OpStore %w0 %bits\n"));
    assert_contains(text, "layout(set = 1, binding = 2) uniform sampler2D t;");
    assert_contains(text, "layout(set = 1, binding = 2) uniform sampler2DShadow t_1;");
    assert_contains(text, "textureLod(t, vec2(0.0), 0.5)");
    assert_contains(text, "textureLod(t_1, vec3(vec2(0.0), ");
}

static void divergent_descriptors_stay_marked(void **state)
{
    (void)state;
    const char *text = from_glsl(
        "frag",
        "#extension GL_EXT_nonuniform_qualifier : require\n" FRAGMENT
        "layout(location = 1) flat in ivec2 i; layout(binding = 0) uniform sampler2D t[];"
        "layout(binding = 1) buffer B { vec4 v[]; } b[];"
        "void main() { o = texture(t[nonuniformEXT(i.x)], p.xy) + b[nonuniformEXT(i.x)].v[i.y]"
        "+ texture(t[3], p.xy); }");
    assert_in_order(text, "t[nonuniformEXT(i.x)]", "b[nonuniformEXT(i.x)].v[i.y]", "t[3]");
}

static void a_packing_is_found_for_each_block(void **state)
{
    (void)state;
    const char *text =
        from_glsl("comp", "#extension GL_EXT_scalar_block_layout : require\n"
                          "struct S { vec3 a; mat2 m; }; layout(binding = 0) uniform U { S s; } u;"
                          "layout(binding = 1, std140) readonly buffer W { float f[2]; } w;"
                          "layout(binding = 2, scalar) buffer B { layout(row_major) S s[2];"
                          "layout(offset = 200) float last; } b;"
                          "void main() { b.s[1] = u.s; b.last = w.f[1]; }");
    assert_contains(text, "layout(binding = 0) uniform U {");
    assert_contains(text, "layout(binding = 1, std140) readonly buffer W {");
    assert_in_order(text, "layout(binding = 2, scalar) buffer B {", "layout(row_major) S s[2];",
                    "layout(offset = 200) float last;");
    assert_int_equal(occurrences(text, "struct S"), 1);
}

static void other_layouts_are_padded(void **state)
{
    (void)state;
    const char *text = from_assembly(compute_shader(
        "OpDecorate %wide ArrayStride 12\n OpMemberDecorate %outer 0 Offset 0\n"
        "OpDecorate %outer Block\n OpDecorate %b DescriptorSet 0\n OpDecorate %b Binding 1\n",
        "%wide = OpTypeArray %u32 %c3\n %outer = OpTypeStruct %wide\n"
        "%ptr = OpTypePointer StorageBuffer %outer\n %b = OpVariable %ptr StorageBuffer\n",
        "%at = OpAccessChain %word_ptr %b %c0 %c2\n OpStore %at %c1\n"));
    assert_in_order(text, "uint value;", "uint[2] _padding0;", "scalar", "[2].value = 1u;");
}

static void references_may_refer_to_themselves(void **state)
{
    (void)state;
    const char *text =
        from_glsl("comp", "#extension GL_EXT_buffer_reference : require\n"
                          "layout(buffer_reference) buffer Link;"
                          "layout(buffer_reference) buffer Link { Link next; uint n; };"
                          "layout(push_constant) uniform P { Link head; };"
                          "void main() { head.next.n = 1; }");
    assert_in_order(text, "layout(buffer_reference) buffer Link;",
                    "buffer_reference_align = 8) buffer Link {", "head.next.n = 1u;");
}

static void sizes_stay_specialised(void **state)
{
    (void)state;
    const char *text =
        from_glsl("comp", "layout(local_size_x_id = 1) in; layout(constant_id = 3) const int N = 4;"
                          "shared float s[N * 2]; layout(binding = 0) buffer B { float f; };"
                          "void main() { s[gl_LocalInvocationIndex] = f; barrier(); f = s[1]; }");
    assert_contains(text, "local_size_x_id = 1");
    assert_in_order(text, "layout(constant_id = 3) const int N = 4;", "shared float s[N * 2];");
}

static void orderings_become_barriers(void **state)
{
    (void)state;
    const char *text = from_assembly(compute_shader(
        "", "%release = OpConstant %u32 0x44\n %all = OpConstant %u32 0x948\n",
        "%old = OpAtomicIAdd %u32 %w0 %c1 %release %c2\n OpControlBarrier %c2 %c2 %all\n"
        "OpStore %w1 %old Volatile\n"));
    assert_contains(text, "volatile buffer");
    assert_in_order(text, "memoryBarrierBuffer();", "atomicAdd(", "groupMemoryBarrier();",
                    "barrier();");
}

static void contraction_stays_forbidden(void **state)
{
    (void)state;
    const char *text = from_glsl(
        "frag", FRAGMENT "void main() { precise float x = p.x * p.y + p.z; o = vec4(x * p.w); }");
    assert_in_order(text, "precise float r = a + b;", "precise float r = a * b;",
                    "precise_add_float(precise_mul_float(p.x, p.y), p.z) * p.w");
}

static void reserved_names_are_avoided(void **state)
{
    (void)state;
    static const char *const names[] = {"gl_Mine", "texture", "dvec3",  "usampler2D",  "main",
                                        "sample",  "length",  "pack32", "subgroupAdd", "GL_X"};
    const char *annotations = "";
    const char *declarations = "";
    const char *body = "";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        annotations = sandbox_text("%sOpName %%g%zu \"%s\"\n", annotations, i, names[i]);
        declarations = sandbox_text("%s%%g%zu = OpVariable %%shared Workgroup\n", declarations, i);
        body = sandbox_text("%sOpStore %%g%zu %%c1\n", body, i);
    }
    declarations = sandbox_text("%%shared = OpTypePointer Workgroup %%u32\n%s", declarations);
    const char *text = from_assembly(compute_shader(annotations, declarations, body));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_contains(text, sandbox_text("%s_1 = 1u;", names[i]));
    }
}

static void a_function_that_only_discards_still_returns(void **state)
{
    (void)state;
    const char *text = from_glsl("frag", FRAGMENT "float die() { discard; return 0; }"
                                                  "void main() { if (p.x > 0) o.x = die(); }");
    assert_in_order(text, "float die()", "return 0.0;", "discard;");
}

static void refusals_name_the_feature(void **state)
{
    (void)state;
    assert_unsupported(
        compute_shader("", "", "%next = OpPtrAccessChain %word_ptr %w0 %c1\n OpStore %next %c1\n"),
        "arithmetic on pointers");
    assert_unsupported(compute_shader("OpDecorate %a SpecId 1\n OpDecorate %b SpecId 1\n",
                                      "%a = OpSpecConstant %u32 1\n %b = OpSpecConstant %u32 2\n",
                                      "OpStore %w0 %a\n OpStore %w1 %b\n"),
                       "ids that are shared");
    assert_unsupported(
        "OpCapability Shader\n OpCapability Linkage\n OpMemoryModel Logical GLSL450\n",
        "without an entry point");
}

static void abs_and_sign_of_wide_constants_are_not_folded(void **state)
{
    (void)state;
    const char *text =
        translate_glsl(TARGET_GLSL, "comp",
                       "#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require\n"
                       "layout(binding = 0) buffer B { int64_t size, side; };"
                       "void main() { int64_t a = -7l; size = abs(a); side = sign(a); }");
    assert_in_order(text, "abs(opaque_int64_t(-7l))", "sign(opaque_int64_t(-7l))");
}

static void a_call_that_never_returns_is_inlined(void **state)
{
    (void)state;
    const char *shader = compute_shader(
        "",
        "%stop_fn = OpTypeFunction %void %word_ptr\n %stop = OpFunction %void None %stop_fn\n"
        "%p = OpFunctionParameter %word_ptr\n %l = OpLabel\n OpStore %p %c3\n OpUnreachable\n"
        "OpFunctionEnd",
        "%r = OpFunctionCall %void %stop %w1");
    assert_contains(translate_assembly(TARGET_GLSL, shader, (Settings){0}).text, "[1] = 3u;");
}

static void indentation_has_a_limit(void **state)
{
    (void)state;
    char *body = text_printf("o = p;");
    for (int level = 0; level < 50; level++) {
        char *outer = text_printf("if (p.x > %d.0) { o.x += p.y; %s }", level, body);
        free(body);
        body = outer;
    }
    char *source = text_printf(FRAGMENT "void main() { %s }", body);
    char *deepest = text_printf("\n%*so = p;\n", 32 * 4, "");
    assert_contains(from_glsl("frag", source), deepest);
    free(deepest);
    free(source);
    free(body);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(blocks_keep_their_locations_and_qualifiers),
        SANDBOX_TEST(lone_builtins_join_their_arrays),
        SANDBOX_TEST(mesh_outputs_go_to_vertices_and_primitives),
        SANDBOX_TEST(texture_functions_get_their_operands),
        SANDBOX_TEST(like_sparse_accesses_share_a_helper),
        SANDBOX_TEST(a_sampler_used_both_ways_is_declared_twice),
        SANDBOX_TEST(divergent_descriptors_stay_marked),
        SANDBOX_TEST(a_packing_is_found_for_each_block),
        SANDBOX_TEST(other_layouts_are_padded),
        SANDBOX_TEST(references_may_refer_to_themselves),
        SANDBOX_TEST(sizes_stay_specialised),
        SANDBOX_TEST(orderings_become_barriers),
        SANDBOX_TEST(contraction_stays_forbidden),
        SANDBOX_TEST(reserved_names_are_avoided),
        SANDBOX_TEST(a_function_that_only_discards_still_returns),
        SANDBOX_TEST(refusals_name_the_feature),
        SANDBOX_TEST(abs_and_sign_of_wide_constants_are_not_folded),
        SANDBOX_TEST(a_call_that_never_returns_is_inlined),
        SANDBOX_TEST(indentation_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
