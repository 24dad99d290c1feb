/* The interpreter must notice planted faults, and pass what differs only in form. Each case is one
 * GLSL shader with two meanings of X. */
#include <stdio.h>
#include <stdlib.h>

#include <shaderc/shaderc.h>

#include "core/ir/dead_code.h"
#include "core/ir/rewrite.h"
#include "tests/interpreter/jobs.h"
#include "tests/support/assertions.h"

typedef struct {
    shaderc_shader_kind stage;
    const char *declarations;
} Setting;

static const Setting fragment = {
    shaderc_fragment_shader,
    "layout(location = 0) in vec4 v; layout(location = 1) flat in ivec4 i;"
    "layout(location = 0) out vec4 o;"
    "layout(binding = 0) uniform sampler2DArray t; layout(binding = 1) uniform sampler2DShadow d;"
    "layout(binding = 2) uniform texture2D many[4]; layout(binding = 3) uniform sampler s[2];"};
static const Setting vertex = {shaderc_vertex_shader,
                               "layout(location = 0) in vec4 v; layout(location = 0) out vec4 o;"};
static const Setting compute = {
    shaderc_compute_shader,
    "#extension GL_KHR_shader_subgroup_arithmetic : require\n"
    "#extension GL_EXT_buffer_reference : require\n"
    "#extension GL_EXT_ray_query : require\n"
    "layout(local_size_x = 8) in; layout(binding = 0) buffer B { uint w[]; };"
    "\n#define ID gl_LocalInvocationIndex\n"};
static const Setting geometry = {shaderc_geometry_shader,
                                 "layout(triangles) in; layout(line_strip, max_vertices = 4) out;"};
static const Setting control = {shaderc_tess_control_shader, "layout(vertices = 3) out;"};
static const Setting evaluation = {shaderc_tess_evaluation_shader, "layout(triangles) in;"};
static const Setting task = {shaderc_task_shader, "#extension GL_EXT_mesh_shader : require\n"};
static const Setting mesh = {shaderc_mesh_shader,
                             "#extension GL_EXT_mesh_shader : require\n"
                             "layout(triangles, max_vertices = 3, max_primitives = 1) out;"};
static const Setting hit = {shaderc_closesthit_shader,
                            "#extension GL_EXT_ray_tracing : require\n"
                            "layout(binding = 0) uniform accelerationStructureEXT scene;"
                            "layout(location = 0) rayPayloadInEXT vec2 given; layout(location = 1) "
                            "rayPayloadEXT vec2 own;"};

typedef struct {
    const Setting *setting;
    const char *text, *original, *other;
    const char *detail; /* a part of the verdict's */
} Case;

#define MAIN(body) "void main() { " body "; }"

static const Case faults[] = {
    {&vertex, MAIN("o = X"), "v * 0.1", "v * 0.10000002", "location 0, component"},
    {&vertex, MAIN("o = v * (X)"), "cos(0.3) + v.x", "cos(0.3001) + v.x", "location 0"},
    {&vertex, "void main() { float k = 0.3; o = v * sin(k * X); }", "1.1", "1.1001", "location 0"},
    {&vertex, MAIN("o.xyz = v.xyz; X"), "o.w = 0", "",
     "component 3 of invocation 0: 0 became undefined"},
    {&vertex, MAIN("float f X; o = v + f"), "= 0", "", "location 0"},
    {&vertex, MAIN("float f; o = vec4(f * v.x, X, 1, 1)"), "v.y", "v.z", "component 1"},
    {&vertex, MAIN("o = vec4(sqrt(v.x), X, 1, 1)"), "v.y < 0 ? 1 : 2", "2", "component 1"},
    {&vertex, MAIN("o = v; X"), "", "gl_Position = v; gl_PointSize = 2", "built-in 1"},
    {&vertex, MAIN("o = v; X"), "", "while (v.x < 100) {}", "does not finish"},
    {&vertex, "layout(location = X) in vec4 u;" MAIN("o = u"), "1", "2", "location 0"},
    {&vertex, "layout(binding = 0, X) uniform U { mat4 m; };" MAIN("o = m * v"), "row_major",
     "column_major", "location 0"},
    {&vertex, "layout(push_constant) uniform P { layout(offset = X) float f; };" MAIN("o = v * f"),
     "4", "8", "location 0"},
    {&vertex, "layout(constant_id = 1) const float k = 2;" MAIN("o = v * X"), "k", "2", "seed 1"},
    {&vertex, "layout(constant_id = 1) const float k = X;" MAIN("o = v * k"), "2", "3", "seed 0"},
    {&fragment, "layout(location = 2) X in vec4 u;" MAIN("o = u"), "centroid", "", "location 0"},
    {&fragment, MAIN("o = vec4(ivec4(X >> 1))"), "i", "uvec4(i)", "location 0"},
    {&fragment, MAIN("o = X(v)"), "dFdxFine", "dFdxCoarse", "location 0"},
    {&fragment, MAIN("o = v; if (v.x X) discard"), "< 0", "< -9", "discarding"},
    {&fragment, MAIN("o = v; X"), "", "gl_FragDepth = 0", "absent became 0"},
    {&fragment, "X;" MAIN("o = v"), "layout(early_fragment_tests) in", "", "execution mode"},
    {&fragment, MAIN("o = X"), "texture(t, v.xyz)", "texture(t, v.yxz)", "location 0"},
    {&fragment, MAIN("o = X"), "texture(t, v.xyz)", "texture(t, vec3(v.xy, 0))", "location 0"},
    {&fragment, MAIN("o = X"), "texture(t, v.xyz)", "textureLod(t, v.xyz, 0)", "location 0"},
    {&fragment, MAIN("o = X"), "texture(t, v.xyz, -2)", "texture(t, v.xyz)", "location 0"},
    {&fragment, MAIN("o = textureGrad(t, v.xyz, X, v.zw)"), "v.xy", "v.yx", "location 0"},
    {&fragment, MAIN("o = textureOffset(t, v.xyz, ivec2(1, X))"), "0", "1", "location 0"},
    {&fragment, MAIN("o = textureGather(t, v.xyz, X)"), "1", "2", "location 0"},
    {&fragment, MAIN("o = texelFetch(t, i.xyz, X)"), "i.w", "0", "location 0"},
    {&fragment, MAIN("o = vec4(texture(d, vec3(v.xy, X)))"), "v.z", "v.w", "location 0"},
    {&fragment, MAIN("o = texture(sampler2D(many[X], s[0]), v.xy)"), "1", "2", "location 0"},
    {&fragment, MAIN("o = texture(sampler2D(many[0], s[X]), v.xy)"), "0", "1", "location 0"},
    {&compute, "shared uint s[8];" MAIN("s[ID] = w[ID]; X; w[ID] = s[7 - ID]"), "barrier()", "",
     "binding 0"},
    {&compute, MAIN("w[ID + 1] = X(w[0], ID)"), "atomicAdd", "atomicMax", "binding 0"},
    {&compute, MAIN("w[ID] = 1; X"), "", "w[9] = 77", "byte 36"},
    {&compute, MAIN("uint n = 0; X; w[ID] = n"), "n = subgroupAdd(1); if (ID > 2) n = 0",
     "if (ID <= 2) n = subgroupAdd(1)", "binding 0"},
    {&compute,
     "layout(binding = 1, rg32f) uniform image2D m;" MAIN("imageStore(m, ivec2(ID, X), vec4(1))"),
     "0", "1", "texel (0, 0, 0)"},
    {&compute,
     "layout(buffer_reference) buffer R { X; }; layout(push_constant) uniform P { R r; };" MAIN(
         "r.a = 9"),
     "uint a, b", "uint b, a", "address"},
    {&compute,
     "layout(binding = 1) uniform accelerationStructureEXT a;" MAIN(
         "rayQueryEXT q; rayQueryInitializeEXT(q, a, 0, 1, vec3(0), 0, vec3(1), X); "
         "rayQueryProceedEXT(q); w[ID] = floatBitsToUint(rayQueryGetIntersectionTEXT(q, true))"),
     "5", "6", "binding 0"},
    {&geometry, MAIN("gl_Position = gl_in[X].gl_Position; EmitVertex()"), "1", "2", "in event 1"},
    {&geometry, MAIN("EmitVertex(); X; EmitVertex()"), "EndPrimitive()", "", "opcode in event 2"},
    {&control, MAIN("gl_TessLevelOuter[X] = gl_in[0].gl_Position.x"), "1", "2", "built-in 11"},
    {&evaluation, "layout(X) in;" MAIN("gl_Position = gl_TessCoord.xyzz"), "cw", "ccw",
     "execution mode 4"},
    {&task, "taskPayloadSharedEXT uint p[2];" MAIN("p[1] = X; EmitMeshTasksEXT(1, 1, 1)"), "1", "2",
     "scalar 1 of the payload"},
    {&mesh, MAIN("SetMeshOutputsEXT(3, 1); gl_MeshVerticesEXT[2].gl_Position = vec4(X)"), "1", "2",
     "of vertex 2"},
    {&hit, MAIN("traceRayEXT(scene, 0, 1, 0, 0, X, vec3(0), 0, vec3(1), 9, 1)"), "0", "1",
     "operand scalar 5"},
    {&hit, MAIN("traceRayEXT(scene, 0, 1, 0, 0, 0, vec3(0), 0, vec3(1), 9, 1); given = own.X"),
     "xy", "yx", "payload"},
};

static const Case equivalents[] = {
    {&vertex, "X;" MAIN("o = a + b"), "layout(location = 1) in mat2x4 m; vec4 a = m[0], b = m[1]",
     "layout(location = 2) in vec4 b; layout(location = 1) in vec4 a", "100% of the code"},
    {&vertex, "layout(binding = 0) readonly buffer B { X; };" MAIN("o = v * get()"),
     "int n; float f; }; float get() { return f * n; } struct S { int s",
     "uint w[]; }; float get() { return uintBitsToFloat(w[1]) * int(w[0]); } struct S { int s",
     "values"},
    {&vertex, MAIN("X float k = 0.999; o = v * (1 - k)"), "", "const", "rounded"},
    {&vertex, MAIN("float f X; o = vec4(v.xyz, f * 2)"), "", "= 3", "undefined"},
    {&vertex, MAIN("float a[2] = {1, 2}; int n = int(v.x * 4); o = vec4(v.xyz, a[X])"), "n",
     "clamp(n, 0, 1)", "undefined"},
    {&vertex,
     "layout(constant_id = 1) const int n = 2;" MAIN("float a[n]; a[0] = v.x; o = vec4(a[0] * X)"),
     "n", "2", "values"},
    {&fragment, MAIN("o = vec4(i.xyz, X)"), "i.w / i.x", "i.x == 0 ? 7 : i.w / i.x", "undefined"},
    {&fragment, MAIN("o = vec4(X)"), "textureProj(d, v)", "texture(d, v.xyz / v.w)", "values"},
    {&fragment, "X;" MAIN("o = texture(PAIR, v.xy)"),
     "layout(binding = 4) uniform sampler2D c;\n#define PAIR c\n",
     "layout(binding = 4) uniform texture2D a; layout(binding = 4) uniform sampler b;\n#define "
     "PAIR sampler2D(a, b)\n",
     "values"},
    {&compute, MAIN("uint n; X; w[ID + 1] = n"),
     "if (ID < 3) n = atomicAdd(w[0], 1); else n = atomicAdd(w[0], 2)",
     "if (ID >= 3) n = atomicAdd(w[0], 2); else n = atomicAdd(w[0], 1)", "values"},
};

static const Case obstacles[] = {
    {&vertex, MAIN("while (v.x < 100) {} o = X"), "v", "-v", "step limit"},
    {&vertex, MAIN("if (v.x > 100) o = X"), "v", "-v", "no seed"},
    {&vertex, MAIN("float f X; o = v + f"), "", "= 3", "undefined"},
    {&vertex, MAIN("X float k = 0.999; o = fract(v * (1 - k) * 1e6)"), "", "const", "magnifies"},
};

typedef struct {
    shaderc_compiler_t compiler;
    shaderc_compile_options_t options;
    Workspace workspace;
} Tools;

static int open_tools(void **state)
{
    Tools *tools = *state = malloc(sizeof *tools);
    if (!tools) {
        return -1;
    }
    tools->compiler = shaderc_compiler_initialize();
    tools->options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_target_env(tools->options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_2);
    workspace_init(&tools->workspace);
    return 0;
}

static int close_tools(void **state)
{
    Tools *tools = *state;
    workspace_free(&tools->workspace);
    shaderc_compile_options_release(tools->options);
    shaderc_compiler_release(tools->compiler);
    free(tools);
    return 0;
}

static shaderc_compilation_result_t compile_case(const Tools *tools, const Case *test,
                                                 const char *meaning)
{
    char text[2048];
    const char *gap = strchr(test->text, 'X');
    while (gap > test->text && gap[-1] == 'E') { /* as in the names that end in EXT */
        gap = strchr(gap + 1, 'X');
    }
    const int size =
        snprintf(text, sizeof text, "#version 460\n%s%.*s%s%s", test->setting->declarations,
                 (int)(gap - test->text), test->text, meaning, gap + 1);
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        tools->compiler, text, (size_t)size, test->setting->stage, "case", "main", tools->options);
    if (shaderc_result_get_num_errors(result)) {
        fail_msg("%s\n%s", text, shaderc_result_get_error_message(result));
    }
    return result;
}

static Source source_of(shaderc_compilation_result_t result)
{
    return (Source){shaderc_result_get_bytes(result), shaderc_result_get_length(result), "0"};
}

static bool holds(Verdict verdict, VerdictKind kind, const char *detail, const Case *test)
{
    if (verdict.kind == kind && strstr(verdict.detail, detail)) {
        return true;
    }
    print_error("%s\n  with %s, then %s\n  verdict %d, not %d: %s\n", test->text, test->original,
                test->other, verdict.kind, kind, verdict.detail);
    return false;
}

static void expect_verdicts(Tools *tools, const Case *cases, size_t count, VerdictKind kind)
{
    bool all_hold = true;
    for (const Case *test = cases; test < cases + count; test++) {
        shaderc_compilation_result_t original = compile_case(tools, test, test->original);
        shaderc_compilation_result_t other = compile_case(tools, test, test->other);
        Workspace *workspace = &tools->workspace;
        all_hold &=
            holds(compare_modules(workspace, source_of(original), source_of(other), TARGET_GLSL),
                  kind, test->detail, test);
        if (kind == VERDICT_DIFFERENT) {
            all_hold &= holds(
                compare_modules(workspace, source_of(original), source_of(original), TARGET_GLSL),
                VERDICT_SAME, "", test);
        }
        shaderc_result_release(original);
        shaderc_result_release(other);
    }
    assert_true(all_hold);
}

static void planted_faults_are_found(void **state)
{
    expect_verdicts(*state, faults, COUNT_OF(faults), VERDICT_DIFFERENT);
}

static void other_forms_are_the_same(void **state)
{
    expect_verdicts(*state, equivalents, COUNT_OF(equivalents), VERDICT_SAME);
}

static void what_cannot_be_compared_is_not_called_the_same(void **state)
{
    expect_verdicts(*state, obstacles, COUNT_OF(obstacles), VERDICT_NOT_COMPARED);
}

static Node *swap_operands(const Builder *builder, Node *node, void *context)
{
    (void)builder;
    (void)context;
    if (node->op == OP_F_SUB) {
        Node *first = node->args[0];
        node->args[0] = node->args[1];
        node->args[1] = first;
    }
    return NULL;
}

static void faulty_pass(Module *module)
{
    ir_rewrite(module, swap_operands, NULL);
}

/* The second fault undoes the first, so only a check after each pass sees them. */
static void run_faulty_passes(Module *module, void *context)
{
    static const Pass passes[] = {PASS(ir_remove_dead_code), PASS(faulty_pass), PASS(faulty_pass)};
    (void)context;
    ir_run_passes(module, passes, COUNT_OF(passes));
}

static void the_first_faulty_pass_is_named(void **state)
{
    static const Case test = {&vertex, MAIN("o = X"), "v - v.yzwx", "", ""};
    Tools *tools = *state;
    shaderc_compilation_result_t shader = compile_case(tools, &test, test.original);
    const Verdict faulty = compare_passes(&tools->workspace, source_of(shader), run_faulty_passes,
                                          NULL, (ProgramOptions){0});
    const Verdict right = compare_target(&tools->workspace, source_of(shader), TARGET_WGSL);
    shaderc_result_release(shader);
    assert_true(holds(faulty, VERDICT_DIFFERENT, "faulty_pass: seed 0, location 0", &test));
    assert_true(holds(right, VERDICT_SAME, "passes", &test));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planted_faults_are_found),
        cmocka_unit_test(other_forms_are_the_same),
        cmocka_unit_test(what_cannot_be_compared_is_not_called_the_same),
        cmocka_unit_test(the_first_faulty_pass_is_named),
    };
    return cmocka_run_group_tests(tests, open_tools, close_tools);
}
