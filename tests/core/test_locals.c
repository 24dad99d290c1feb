/* Each way of removing a local, beside what must forbid it. tests/cases runs the like of these. */
#include "tests/support/translation.h"

#define BUFFER "layout(binding = 0) buffer B { uint w[]; };"
#define MAIN(body) BUFFER "void main() {" body "}"

typedef struct {
    const char *source;
    uint32_t locals;
    const char *part; /* of the output */
} Row;

static Output translate(Target target, Assembled module)
{
    return accepted(compile_bytes(module.words, module.size, target, (Settings){0}));
}

/* The compute shader after spirv-opt has inlined it and made phis of its variables. */
static Assembled optimised(const char *source)
{
    compile_glsl("comp", source);
    assert_shell("spirv-opt --merge-return --inline-entry-points-exhaustive --scalar-replacement "
                 "--convert-local-access-chains --ssa-rewrite --eliminate-dead-code-aggressive "
                 "--merge-blocks shader.spv -o optimised.spv");
    Assembled module = {0};
    module.words = (void *)read_file("optimised.spv", &module.size);
    return module;
}

static Assembled as_written(const char *source)
{
    return compile_glsl("comp", source);
}

static void check_rows(const Row *rows, size_t count, Assembled (*compile)(const char *))
{
    for (size_t i = 0; i < count; i++) {
        const Output output = translate(TARGET_GLSL, compile(rows[i].source));
        if (output.language.locals != rows[i].locals || !strstr(output.text, rows[i].part)) {
            fail_msg("row %zu has %u locals:\n%s", i, output.language.locals, output.text);
        }
    }
}

static void arguments_need_no_copies(void **state)
{
    (void)state;
    static const Row rows[] = {
        {"uint f(uint a) { return a * a; }" MAIN("w[0] = f(w[1]) + 1u;"), 0, "f(uint a)"},
        {"uint f(uint a) { while (a > 9u) a /= 3u; return a; }" MAIN("w[0] = f(w[1]) + 1u;"), 0,
         "a /= 3u"},
        {"void f(inout uint a) { a *= 3u; }" MAIN("uint x = w[1]; f(x); w[0] = x + 1u;"), 1,
         "f(x)"},
        /* One of two copies of the same local must stay. */
        {"void f(inout uint a, inout uint b) { a++; b += a; }" MAIN(
             "uint x = w[1]; f(x, x); w[0] = x + 1u;"),
         2, "f(x, param"},
        /* In a loop, a copy that the callee leaves alone holds what the last call left in it. */
        {"void f(uint c, out uint a) { if (c > 0u) a = c; }" MAIN(
             "uint x; while (w[2] > 0u) { f(w[1], x); w[2] = x; x = 0u; }"),
         1, ", param"},
    };
    check_rows(rows, COUNT_OF(rows), as_written);

    const Output wgsl = translate(TARGET_WGSL, as_written(rows[1].source));
    assert_in_order(wgsl.text, "fn f(a: u32)", "var a_1 = a;");
    assert_int_equal(wgsl.language.locals, 1);
    assert_int_equal(wgsl.language.temporaries, 0);
}

static void a_parameter_that_may_alias_a_written_one_stays_a_pointer(void **state)
{
    (void)state;
    const char *shader = compute_shader(
        "",
        "%two = OpTypeFunction %u32 %local_ptr %local_ptr\n %f = OpFunction %u32 None %two\n"
        "%a = OpFunctionParameter %local_ptr\n %b = OpFunctionParameter %local_ptr\n"
        "%start = OpLabel\n OpStore %a %c3\n %seen = OpLoad %u32 %b\n OpReturnValue %seen\n"
        "OpFunctionEnd",
        "%x = OpVariable %local_ptr Function %c1\n %r = OpFunctionCall %u32 %f %x %x\n"
        "%sum = OpIAdd %u32 %r %r\n OpStore %w0 %sum");
    /* The call is inlined, so its load follows its store. */
    assert_in_order(translate_assembly(TARGET_GLSL, shader, (Settings){0}).text, "= 3u;",
                    "v1 + v1");
}

static void variables_go_if_each_load_sees_one_store(void **state)
{
    (void)state;
    static const Row rows[] = {
        {MAIN("uint x = w[1] + 1u; x *= 3u; w[0] = x;"), 0, "(w[1] + 1u) * 3u"},
        {MAIN("uint unused = w[1]; w[0] = 2u;"), 0, "w[0] = 2u"},
        {MAIN("uvec2 p; p.x = w[1]; p.y = w[2]; w[0] = packHalf2x16(vec2(p));"), 0,
         "uvec2(w[1], w[2])"},
        {MAIN("uint table[3] = uint[](4u, 5u, 6u); w[0] = table[w[1]];"), 0, "[w[1]]"},
        {MAIN("uint table[2]; table[0] = 4u; table[1] = 5u; w[0] = table[w[1]];"), 0, "(4u, 5u)"},
        {MAIN("uint table[2] = uint[](w[2], w[3]); w[0] = table[w[1]];"), 1, "table[w[1]]"},
        /* Two names would be more than one variable. */
        {MAIN("uint x = w[1] + 1u; w[0] = x * x; x = w[2] + 1u; w[3] = x * x;"), 1,
         "\n    x = w[2] + 1u;"},
        {MAIN("uint x = 1u; while (w[0] > 0u) { w[1] = x; x = w[2]; }"), 1, "w[1] = x;"},
        {MAIN("uint x = 1u; if (w[0] > 0u) { x = w[2]; } w[1] = x;"), 1, "w[1] = x;"},
    };
    check_rows(rows, COUNT_OF(rows), as_written);
}

static void a_promoted_variable_keeps_its_name_and_is_no_temporary(void **state)
{
    (void)state;
    static const Row rows[] = {
        {MAIN("uint twice = w[1] * 2u; w[0] = twice * twice;"), 1, "uint twice = "},
        {MAIN("uint old = w[1] + 1u; w[1] = 0u; w[0] = old;"), 1, "uint old = w[1] + 1u;"},
        {MAIN("uint first = w[1] * w[2] + w[3] * w[4] + w[5] * w[6] + w[7] * w[8];"
              "uint second = w[2] * w[3] + w[4] * w[5] + w[6] * w[7];"
              "w[0] = first ^ second;"),
         1, "uint first = "},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Output output = translate(TARGET_GLSL, as_written(rows[i].source));
        assert_contains(output.text, rows[i].part);
        assert_int_equal(output.language.locals, rows[i].locals);
        assert_int_equal(output.language.temporaries, 0);
    }
}

#define CHOOSE(arm)                                                                                \
    "layout(binding = 1) uniform U { uint a, b, list[4]; }; uint f() { return a; }" MAIN(          \
        "w[0] = 1u + (a > 1u ? " arm " : 7u);")

static void only_harmless_arms_become_operands(void **state)
{
    (void)state;
    static const Row rows[] = {
        {CHOOSE("b * 3u + list[1]"), 0, " ? "},
        {CHOOSE("b / 3u"), 0, " ? "},
        {CHOOSE("(b > 1u && b + a < 9u ? 1u : 2u)"), 0, " && "},
        {CHOOSE("b / a"), 1, "if ("},
        {CHOOSE("list[a]"), 1, "if ("},
        {CHOOSE("w[1] + 1u"), 1, "if ("},
        {CHOOSE("f()"), 1, "if ("},
        {CHOOSE("atomicAdd(w[1], 1u)"), 1, "if ("},
        {"#extension GL_KHR_shader_subgroup_arithmetic : require\n" CHOOSE("subgroupAdd(b)"), 1,
         "if ("},
        {CHOOSE("((((b * b + a) * b + a) * b + a) * b + a) * b"), 1, "if ("},
    };
    check_rows(rows, COUNT_OF(rows), as_written);
}

static void results_go_straight_to_where_they_are_wanted(void **state)
{
    (void)state;
    static const Row written[] = {
        {BUFFER "uint f(uint c) { uint r; if (c > 0u) r = w[2]; else r = w[3]; return r; }"
                "void main() { w[0] = f(w[1]) + 1u; }",
         0, "return w[2];"},
        {BUFFER "void real() { w[0] = w[1]; } void main() { real(); }", 0,
         "main() {\n    w[0] = w[1];"},
        {BUFFER "void real() { w[0] = w[1]; } void main() { real(); real(); }", 0, "real();"},
    };
    check_rows(written, COUNT_OF(written), as_written);
    static const Row inlined[] = {
        {BUFFER "uint f() { if (w[1] > 0u) return w[2]; return w[3]; } void main() { w[0] = f(); }",
         0, "w[0] = w[2];"},
        {MAIN("for (uint i = 0u; i < 9u; i++) { if (w[i] == 0u) return; } w[0] = 1u;"), 1,
         "return;"},
    };
    check_rows(inlined, COUNT_OF(inlined), optimised);
}

static void phis_share_a_variable_unless_their_lives_overlap(void **state)
{
    (void)state;
    static const Row rows[] = {
        {MAIN("uint sum = 0u; for (uint i = 0u; i < 4u; i++) for (uint j = 0u; j < i; j++)"
              "if (w[j] > 0u) sum += w[i]; w[0] = sum;"),
         3, "v1 += w[v2];"},
        {MAIN("uint x = w[1] * 3u; w[2] = x; if (w[3] > 0u) x = w[4]; w[0] = x * x;"), 1,
         "w[2] = v1;"},
        {MAIN("uint x = w[1] * 3u, y = x; if (w[3] > 0u) y = w[4]; w[0] = x * y;"), 2, "t1 * v1"},
        /* Unrelated values stay apart, though they could share. */
        {MAIN("for (uint i = 0u; i < 4u; i++) w[i] = 0u; for (uint j = 0u; j < 5u; j++) w[j]++;"),
         2, "for (uint v2 = 0u; v2 < 5u; v2++)"},
    };
    check_rows(rows, COUNT_OF(rows), optimised);
}

static void only_what_changes_is_stored(void **state)
{
    (void)state;
    static const Row rows[] = {
        {MAIN("uvec4 v = uvec4(w[1]); while (w[0] > v.y) { v.y = w[v.x]; } w[3] = v.y;"), 1,
         "v.y = w[v.x]"},
        {MAIN("uvec4 v = uvec4(w[1]); while (w[0] > v.y) { v.y += w[2]; } w[3] = v.y;"), 1,
         "v.y += w[2]"},
    };
    check_rows(rows, COUNT_OF(rows), optimised);

    const char *swizzle = MAIN("uvec4 v = uvec4(w[1]); while (w[0] > v.y) { v.xy += w[2]; }");
    check_rows(&(Row){swizzle, 1, "v.xy += "}, 1, as_written);
    assert_contains(translate(TARGET_WGSL, as_written(swizzle)).text, ", v.zw);");
    /* Another invocation may be writing the other components. */
    const Row shared = {"shared uvec4 v;" MAIN("v.xy = uvec2(w[1], w[2]) * 2u;"), 1, "v.y = "};
    check_rows(&shared, 1, as_written);
}

static void a_counter_moves_only_past_what_ignores_it(void **state)
{
    (void)state;
    static const Row rows[] = {
        {MAIN("uint i = 0u; uint s = w[1]; while (i < 9u) { s *= w[i]; i++; s++; } w[0] = s;"), 2,
         "for (uint i = 0u; i < 9u; i++)"},
        {MAIN("uint i = 0u; while (i < 9u) { i++; w[i] = 0u; }"), 1, "while (i < 9u)"},
        {MAIN("uint i = 0u; while (i < 9u) { if (w[i]-- > 0u) continue; i++; }"), 2,
         "while (i < 9u)"},
    };
    check_rows(rows, COUNT_OF(rows), as_written);
}

static void a_transposition_by_components_is_recognised(void **state)
{
    (void)state;
    const char *source = "layout(binding = 0) buffer B { vec2 v; };"
                         "layout(binding = 1) uniform U { vec2 a, b; };"
                         "void main() { vec2 p = a, q = b; v = v * mat2(p.x, q.x, p.y, q.y); }";
    check_rows(&(Row){source, 0, "mat2(a, b) * v"}, 1, optimised);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(arguments_need_no_copies),
        SANDBOX_TEST(a_parameter_that_may_alias_a_written_one_stays_a_pointer),
        SANDBOX_TEST(variables_go_if_each_load_sees_one_store),
        SANDBOX_TEST(a_promoted_variable_keeps_its_name_and_is_no_temporary),
        SANDBOX_TEST(only_harmless_arms_become_operands),
        SANDBOX_TEST(results_go_straight_to_where_they_are_wanted),
        SANDBOX_TEST(phis_share_a_variable_unless_their_lives_overlap),
        SANDBOX_TEST(only_what_changes_is_stored),
        SANDBOX_TEST(a_counter_moves_only_past_what_ignores_it),
        SANDBOX_TEST(a_transposition_by_components_is_recognised),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
