/* Damaged modules may be refused or compiled, but never crash the compiler or make it fail. */
#include "tests/support/translation.h"

#include "tests/support/mutate.h"

#define MUTANTS 1000

static void check_mutants(const char *name, Assembled module)
{
    unsigned short seed[3] = {1, 2, 3};
    uint32_t *words = test_malloc(module.size);
    int accepted = 0;
    for (int mutant = 0; mutant < MUTANTS; mutant++) {
        memcpy(words, module.words, module.size);
        for (int i = 0; i <= mutant % 2; i++) {
            mutate_word(words, module.size / 4, seed);
        }
        for (int target = 0; target < TARGET_COUNT; target++) {
            /* The verifier is on, and fails what the reader should not have let through. */
            const Settings settings = {.listing = true};
            const Compiled compiled = compile_bytes(words, module.size, (Target)target, settings);
            const bool is_ok = compiled.outcome == OUTCOME_OK;
            if (compiled.outcome == OUTCOME_FAILED ||
                !*(is_ok ? compiled.output.text : compiled.message)) {
                fail_msg("%s, mutant %d, target %d: %s", name, mutant, target, compiled.message);
            }
            accepted += is_ok;
        }
    }
    test_free(words);
    /* Enough must get past the reader to try the passes behind it. */
    assert_in_range(accepted, MUTANTS * TARGET_COUNT / 50, MUTANTS * TARGET_COUNT / 2);
}

static void damaged_control_flow_and_calls(void **state)
{
    (void)state;
    static const char *const cases[] = {
        "atomics-of-other-sign",    "do-while-phis",     "early-rejoin",
        "fallthrough-phis",         "pointer-arguments", "rejected-constants",
        "return-from-nested-loops",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = repository_path(sandbox_text("tests/cases/%s.spvasm", cases[i]));
        check_mutants(cases[i], assemble_text(read_file(path, NULL)));
    }
}

static void damaged_interfaces_and_layouts(void **state)
{
    (void)state;
    check_mutants(
        "vertex",
        compile_glsl("vert",
                     "layout(constant_id = 0) const int N = 2; layout(location = 0) in mat2 m;"
                     "layout(location = 0) out Block { vec2 v[2]; flat int i; } block;"
                     "layout(binding = 0, row_major) uniform U { mat2x3 r; float f[N + 1]; };"
                     "void main() { block.v[N - 1] = m[gl_VertexIndex]; gl_Position = vec4(r * "
                     "m[0], f[N]); }"));
}

static void damaged_textures(void **state)
{
    (void)state;
    check_mutants(
        "fragment",
        compile_glsl("frag",
                     "layout(location = 0) in vec4 p; layout(location = 0) out vec4 colour;"
                     "layout(binding = 0) uniform sampler2DArrayShadow s;"
                     "layout(binding = 1) uniform sampler2D t; layout(binding = 2, r32f) uniform "
                     "image2D image;"
                     "void main() { if (texture(s, p) < 0.5) discard;"
                     "colour = textureProjOffset(t, p, ivec2(1)) + textureGather(t, p.xy, 1);"
                     "imageStore(image, textureSize(t, 0), texelFetch(t, ivec2(0), 0)); }"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(damaged_control_flow_and_calls),
        SANDBOX_TEST(damaged_interfaces_and_layouts),
        SANDBOX_TEST(damaged_textures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
