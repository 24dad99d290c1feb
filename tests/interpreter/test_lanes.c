/* The interpreter of allocated code must notice planted faults, and agree with the IR on each kind
 * of instruction and message. */

#include <shaderc/shaderc.h>

#include "tests/interpreter/lanes/check.h"
#include "tests/support/assertions.h"

typedef struct {
    shaderc_shader_kind stage;
    const char *text;
} Shader;

#define GLSL "#version 460\n"
#define USE(extension) "#extension GL_" #extension " : require\n"
#define NUMBERS USE(EXT_shader_explicit_arithmetic_types) USE(EXT_shader_16bit_storage)
#define VERTEX                                                                                     \
    "layout(location = 0) in vec4 v; layout(location = 1) in ivec4 i;"                             \
    "layout(location = 0) out vec4 o; layout(location = 1) out ivec4 n;"                           \
    "layout(push_constant) uniform P { vec4 u; };"
#define FRAGMENT                                                                                   \
    "layout(location = 0) in vec4 v; layout(location = 1) flat in ivec4 i;"                        \
    "layout(location = 0) out vec4 o;"
#define COMPUTE                                                                                    \
    "layout(local_size_x = 40) in; layout(binding = 0) buffer B { uint w[]; };"                    \
    "\n#define ID gl_LocalInvocationIndex\n"

/* One for all shaders, since it takes long to start. */
static shaderc_compiler_t compiler;

static Verdict verdict_on(Shader shader, Tamper *tamper)
{
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_2);
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        compiler, shader.text, strlen(shader.text), shader.stage, "shader", "main", options);
    assert_string_equal(shaderc_result_get_error_message(result), "");
    Workspace workspace;
    workspace_init(&workspace);
    const Source source = {shaderc_result_get_bytes(result), shaderc_result_get_length(result),
                           "0"};
    const Verdict verdict = compare_allocated(&workspace, source, tamper);
    workspace_free(&workspace);
    shaderc_result_release(result);
    shaderc_compile_options_release(options);
    return verdict;
}

static bool has_verdict(Shader shader, Tamper *tamper, VerdictKind kind, const char *detail)
{
    const Verdict verdict = verdict_on(shader, tamper);
    const bool is_right = verdict.kind == kind && strstr(verdict.detail, detail);
    if (!is_right) {
        print_error("%s\n  verdict %d: %s\n  expected %d: %s\n", shader.text, verdict.kind,
                    verdict.detail, kind, detail);
    }
    return is_right;
}

/* The first instruction with this opcode, or NULL. */
static Instruction *find(const Allocation *allocation, Opcode opcode)
{
    for (uint32_t i = 0; i < allocation->program->code.count; i++) {
        if (allocation->program->code.items[i].opcode == opcode) {
            return &allocation->program->code.items[i];
        }
    }
    return NULL;
}

static bool drop(Instruction *instruction)
{
    if (instruction) {
        *instruction = (Instruction){.opcode = M_UNDEF};
    }
    return instruction != NULL;
}

static Seat *seat_of_result(const Allocation *allocation, Opcode opcode)
{
    return &allocation->virtuals[find(allocation, opcode)->destination.index];
}

static bool drop_fill(Allocation *allocation)
{
    return drop(find(allocation, M_FILL));
}

static bool drop_spill(Allocation *allocation)
{
    return drop(find(allocation, M_SPILL));
}

/* The last move before the loop repeats. */
static bool drop_move(Allocation *allocation)
{
    Instruction *move = find(allocation, M_WHILE);
    while (move->opcode != M_MOV) {
        move--;
    }
    return drop(move);
}

static bool share_seat(Allocation *allocation)
{
    *seat_of_result(allocation, M_COS) = *seat_of_result(allocation, M_SIN);
    return true;
}

/* Its lower lanes then lie on the upper lanes of the other. */
static bool share_half_a_seat(Allocation *allocation)
{
    seat_of_result(allocation, M_SIN)->start = FILE_REGISTERS - 3;
    seat_of_result(allocation, M_COS)->start = FILE_REGISTERS - 2;
    return allocation->width == 16;
}

static bool leave_file(Allocation *allocation)
{
    seat_of_result(allocation, M_SIN)->start = FILE_REGISTERS;
    return true;
}

static bool overwrite_input(Allocation *allocation)
{
    const Opcode reader = find(allocation, M_INTERP) ? M_RNDD : M_COS;
    const Instruction *instruction = find(allocation, reader);
    while (instruction->sources[0].file != FILE_PAYLOAD) {
        instruction--;
    }
    seat_of_result(allocation, M_SIN)->start =
        allocation->payload[instruction->sources[0].index].start;
    return true;
}

static bool overwrite_uniform(Allocation *allocation)
{
    *seat_of_result(allocation, M_SIN) = allocation->pushed[0];
    return true;
}

static bool invert_branch(Allocation *allocation)
{
    find(allocation, M_IF)->sources[0].negate ^= true;
    return true;
}

static bool skip_interpolation(Allocation *allocation)
{
    find(allocation, M_INTERP)->opcode = M_MOV;
    return true;
}

static bool flip_sign(Allocation *allocation)
{
    find(allocation, M_RNDZ)->sources[0].absolute = true;
    return true;
}

static const Shader waves = {shaderc_vertex_shader, GLSL VERTEX
                             "void main() { o = vec4(sin(v.x), cos(v.y), u.xy) * v.z; }"};
static const Shader wide_waves = {shaderc_fragment_shader, GLSL FRAGMENT
                                  "void main() { o.x = sin(v.x) / cos(v.y); o.y = floor(v.z); }"};
static const Shader crowded = {shaderc_vertex_shader, GLSL VERTEX
                               "void main() { vec4 a = sin(v), b = cos(v), c = a * b, d = exp2(c);"
                               "o = d * dot(d, d) / c - b / a; }"};
static const Shader swapping = {
    shaderc_vertex_shader, GLSL VERTEX
    "void main() { vec2 p = v.xy; for (int k = 0; k < (i.x & 7); k++) p = p.yx; o.xy = p; }"};
/* No lane runs both arms, so what the first does to the second shows only where lanes diverge. */
static const Shader branching = {
    shaderc_vertex_shader,
    GLSL VERTEX "layout(binding = 0) buffer B { float f[]; };"
                "void main() { if (v.x < 0.5) f[i.x & 3] = sin(v.y); else f[9] = u.x * v.z; }"};
static const Shader zero = {shaderc_vertex_shader,
                            GLSL VERTEX "void main() { o.x = trunc(fract(v.x) * -0.5); }"};

static void planted_faults_are_found(void **state)
{
    (void)state;
    static const struct {
        const Shader *shader;
        Tamper *tamper;
        const char *detail;
    } faults[] = {
        {&waves, share_seat, "became"},
        {&wide_waves, share_half_a_seat, "simd16"},
        {&waves, leave_file, "does not fit"},
        {&waves, overwrite_input, "an input is read after"},
        {&wide_waves, overwrite_input, "an input is read after"},
        {&waves, overwrite_uniform, "a uniform is read after"},
        {&branching, overwrite_uniform, "a uniform is read after"},
        {&branching, invert_branch, "binding 0"},
        {&crowded, drop_fill, "became"},
        {&crowded, drop_spill, "became"},
        {&swapping, drop_move, "became"},
        {&wide_waves, skip_interpolation, "is not interpolated"},
        {&zero, flip_sign, "-0 became 0"},
    };
    bool all_hold = true;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        all_hold &= has_verdict(*faults[i].shader, NULL, VERDICT_SAME, "allocations");
        all_hold &=
            has_verdict(*faults[i].shader, faults[i].tamper, VERDICT_DIFFERENT, faults[i].detail);
    }
    assert_true(all_hold);
}

/* What real shaders seldom use. */
static const Shader features[] = {
    {shaderc_vertex_shader, GLSL USE(EXT_buffer_reference) VERTEX
     "layout(buffer_reference) buffer R { vec4 e[]; }; layout(binding = 0) uniform U { R r; };"
     "void main() { o = sin(r.e[i.x]) * r.e[i.y + 1] + r.e[-1 - (i.z & 1)]; }"},
    {shaderc_vertex_shader, GLSL VERTEX
     "void main() { uvec4 a = uvec4(i) * 0x9E3779B9u, high, low; ivec4 b = ivec4(a), up, down;"
     "umulExtended(a, a.yzwx, high, low); imulExtended(b, b.wxyz, up, down);"
     "n = ivec4(high ^ low + bitfieldReverse(a) + bitfieldExtract(a, i.x & 15, i.y & 15)) ^ up + "
     "down"
     " + bitfieldExtract(b, i.z & 15, 9) + bitfieldInsert(b, i, i.w & 7, 11) + (b >> (i & 31));"
     "o = vec4(findMSB(b) + 40 * findMSB(a) + 1600 * findLSB(a) + 64000 * bitCount(a)"
     " + abs(b) % 77 - b / 100000 + min(b, i) % 5); }"},
    {shaderc_vertex_shader, GLSL NUMBERS VERTEX
     "layout(location = 2) in dvec3 d; layout(location = 2) out f16vec2 h; layout(location = 3) "
     "out dvec3 e;"
     "layout(binding = 0) uniform U { float16_t a, b; double c; };"
     "void main() { int64_t big = int64_t(i.x) * -3000000001l; int16_t small = int16_t(i.y * 9000);"
     "h = fma(f16vec2(v.xy), f16vec2(a), f16vec2(b)); e = d * c - double(big);"
     "n = ivec4(big >> 33, small >> 3, uint16_t(small) / 3us, int8_t(i.z * 50) < int8_t(0));"
     "o = vec4(float(big), unpackHalf2x16(packHalf2x16(v.zw)), uint(abs(v.x) * 1e3)); }"},
    {shaderc_fragment_shader,
     GLSL USE(ARB_sparse_texture2) USE(EXT_demote_to_helper_invocation) FRAGMENT
     "layout(binding = 0) uniform sampler2D t[3]; layout(binding = 1) uniform sampler2DArrayShadow "
     "d;"
     "void main() { if (v.w < 0.2) demote;"
     "if (!sparseTexelsResidentARB(sparseTextureARB(t[i.x & 1], v.xy, o))) o = dFdyFine(v);"
     "o += textureGatherOffsets(t[2], v.zw, ivec2[](ivec2(1), ivec2(2), ivec2(3), ivec2(0, 1)), 2);"
     "o.xy += textureQueryLod(t[0], v.xy) + interpolateAtOffset(v.zw, v.xy) + textureSize(d, "
     "i.y).xz;"
     "o.z += textureGrad(d, v, v.xy, v.zw) + dFdx(float(helperInvocationEXT()));"
     "if (v.z < 0.2) discard; }"},
    {shaderc_compute_shader,
     GLSL USE(KHR_shader_subgroup_arithmetic) USE(KHR_shader_subgroup_ballot)
         USE(KHR_shader_subgroup_shuffle) USE(KHR_shader_subgroup_vote) COMPUTE
     "shared uint s[40]; layout(binding = 1, r32ui) uniform uimage2D m;"
     "void main() { uvec2 x = subgroupShuffleXor(uvec2(w[ID], ID), 1); s[ID] = x.x; barrier();"
     "for (uint k = 0; k < (s[39 - ID] & 3); k++) { if (x.y % 3 == k) continue;"
     "x += subgroupExclusiveAdd(x) + subgroupBallotBitCount(subgroupBallot(x.x > 2));"
     "x.y += imageAtomicAdd(m, ivec2(k, 1), ID) + uint(subgroupAllEqual(x)); }"
     "w[40 + atomicAdd(w[99], 1) % 8] = x.x ^ x.y ^ w.length(); }"},
    {shaderc_vertex_shader, GLSL VERTEX
     "struct S { bool b; vec3 f; int k; };"
     "void main() { S s[20]; for (int k = 0; k < 20; k++) s[k] = S(k > i.x, v.xyz * k, k);"
     "s[i.y & 15].f[i.z & 1] = u.x; S t = s[i.w & 15];"
     "switch (t.k) { case 1: o = v; if (t.b) return; default: o = t.f.xyzz; break; case 2: o = u; }"
     "o.w += 1; }"},
};

static bool take_only_spilled(Allocation *allocation)
{
    return find(allocation, M_FILL) != NULL;
}

static void each_kind_of_instruction_agrees(void **state)
{
    (void)state;
    bool all_hold = true;
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        all_hold &= has_verdict(features[i], NULL, VERDICT_SAME, "allocations");
        all_hold &= has_verdict(features[i], take_only_spilled, VERDICT_SAME, "allocations");
    }
    assert_true(all_hold);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planted_faults_are_found),
        cmocka_unit_test(each_kind_of_instruction_agrees),
    };
    compiler = shaderc_compiler_initialize();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    shaderc_compiler_release(compiler);
    return failures;
}
