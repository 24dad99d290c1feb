/* The printers' parts that work on characters: names, copies, literals and the count of tokens. */
#include "tests/support/translation.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "core/print/glsl/writer.h"
#include "core/print/hlsl/writer.h"
#include "core/print/lexical.h"
#include "core/print/measure.h"
#include "core/print/msl/writer.h"
#include "core/print/wgsl/writer.h"
#include "tests/support/mutate.h"

static int open_arena(void **state)
{
    static Failure failure;
    static Arena arena;
    arena_init(&arena, MAX_MODULE_BYTES, &failure);
    *state = &arena;
    return 0;
}

static int close_arena(void **state)
{
    arena_free(*state);
    return 0;
}

static void each_language_reserves_its_families(void **state)
{
    (void)state;
    static const struct {
        const ReservedNames *language;
        const char *name;
        Reach reach;
    } cases[] = {
        {&glsl_reserved_names, "in", FOR_ALL},
        {&glsl_reserved_names, "inn", FOR_NONE},
        {&glsl_reserved_names, "i", FOR_NONE},
        {&glsl_reserved_names, "f16mat4x2", FOR_ALL},
        {&glsl_reserved_names, "vec3_1", FOR_NONE},
        {&glsl_reserved_names, "gl_Mine", FOR_ALL},
        {&glsl_reserved_names, "textureLodOffset", FOR_ALL_BUT_MEMBERS},
        {&msl_reserved_names, "packed_half4x4", FOR_ALL},
        {&msl_reserved_names, "M_PI", FOR_ALL},
        {&msl_reserved_names, "simd_sum", FOR_ALL_BUT_MEMBERS},
        {&msl_reserved_names, "floats", FOR_NONE},
        {&hlsl_reserved_names, "_own", FOR_ALL},
        {&hlsl_reserved_names, "_12", FOR_NONE},
        {&hlsl_reserved_names, "min16uint2x3", FOR_ALL},
        {&hlsl_reserved_names, "float44", FOR_NONE},
        {&wgsl_reserved_names, "fn", FOR_ALL},
        {&wgsl_reserved_names, "mat3x4h", FOR_ALL_BUT_MEMBERS},
        {&wgsl_reserved_names, "rg11b10ufloat", FOR_ALL_BUT_MEMBERS},
        {&wgsl_reserved_names, "rgb", FOR_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ReservedNames *language = cases[i].language;
        assert_true(language->count <= 8 * sizeof language->trie->families[0]);
        reserved_prepare(language);
        if (reserved_reach(language, cases[i].name) != cases[i].reach) {
            fail_msg("%s is misjudged", cases[i].name);
        }
    }
}

static void names_are_free_in_their_scope(void **state)
{
    Namer namer = namer_new(*state, &glsl_reserved_names, 0);
    assert_string_equal(namer_take(&namer, NAME_GLOBAL, "light(vf3;", ""), "light");
    assert_string_equal(namer_take(&namer, NAME_GLOBAL, "gl_Own", ""), "xgl_Own_1");
    for (int function = 0; function < 2; function++) {
        namer_open_scope(&namer, NAME_LOCAL);
        assert_string_equal(namer_take(&namer, NAME_LOCAL, "light", ""), "light_1");
        assert_string_equal(namer_take(&namer, NAME_LOCAL, "t2", ""), "t2");
        assert_string_equal(namer_take(&namer, NAME_LOCAL, NULL, "t"), "t1");
        /* Enough for the table to grow. */
        for (int i = 3; i < 300; i++) {
            namer_take(&namer, NAME_LOCAL, NULL, "t");
        }
        assert_string_equal(namer_take(&namer, NAME_LOCAL, "?", "t"), "t300");
    }
    assert_string_equal(namer_take(&namer, NAME_GLOBAL, "t7", ""), "t7_1");
    namer_open_scope(&namer, NAME_MEMBER);
    assert_string_equal(namer_take(&namer, NAME_MEMBER, "light", ""), "light");
    assert_string_equal(namer_take(&namer, NAME_MEMBER, "light", ""), "light_1");
    assert_string_equal(namer_take(&namer, NAME_MEMBER, "sin", ""), "sin");
}

static void strings_of_every_size_are_copied(void **state)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz";
    for (size_t start = 0; start < sizeof letters; start++) {
        Text text = {.arena = *state};
        text_add(&text, letters + start);
        assert_string_equal(text_string(&text), letters + start);
    }
}

static void floats_take_the_fewest_digits(void **state)
{
    static const struct {
        float value;
        const char *text;
    } cases[] = {{-0.0F, "-0.0"},         {120, "120.0"},   {0.1F, "0.1"},
                 {0.00125F, "0.00125"},   {1e-5F, "1e-05"}, {9.5e20F, "9.5e+20"},
                 {FLT_TRUE_MIN, "1e-45"}, {1e10F, "1e+10"}, {FLT_MIN, "1.1754944e-38"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text = {.arena = *state};
        text_add_float(&text, cases[i].value);
        assert_string_equal(text_string(&text), cases[i].text);
    }
}

static void assert_reads_back(Arena *arena, float value)
{
    Text text = {.arena = arena};
    text_add_float(&text, value);
    const char *literal = text_string(&text);
    char *end = NULL;
    const double read = strtod(literal, &end);
    if (*end || !strpbrk(literal, ".e") || fabs(read) > FLT_MAX || (float)read != value ||
        !signbit(read) != !signbit(value) ||
        text_measure(literal, 0).tokens != 1U + !!signbit(value)) {
        fail_msg("%a is written as %s", (double)value, literal);
    }
}

static void float_literals_read_back(void **state)
{
    static const float edges[] = {0, 1, 0.1F, 1e-4F, 1e9F, 0x1p24F, FLT_MIN, FLT_TRUE_MIN, FLT_MAX};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        assert_reads_back(*state, edges[i]);
        assert_reads_back(*state, -edges[i]);
        assert_reads_back(*state, nextafterf(edges[i], 0));
    }
    enum { ODD_STEP = 104729, INFINITY_BITS = 0x7F800000 };
    for (uint32_t bits = 0; bits < INFINITY_BITS; bits += ODD_STEP) {
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        assert_reads_back(*state, value);
    }
}

/* The text is scanned in blocks, and each token must count once wherever a block ends. */
static void measures_do_not_depend_on_alignment(void **state)
{
    enum { TOKENS = 19, DEPTH = 4 };
    for (size_t indent = 0; indent < 130; indent++) {
        Text text = {.arena = *state};
        text_add(&text, "#define A (((((\n");
        text_add_spaces(&text, indent);
        text_add(&text, "{ f(t12.x[1.5e-10] / size-1, 0x1Fu); }\n// (((((\nend\n");
        const TextMeasures measures = text_measure(text_string(&text), DEPTH);
        assert_int_equal(measures.tokens, TOKENS);
        assert_false(measures.is_too_deep);
        assert_true(text_measure(text_string(&text), DEPTH - 1).is_too_deep);
    }
}

/* The same source, as tests/tests.mk builds it for a processor without SSE2. */
TextMeasures portable_text_measure(const char *text, uint32_t max_depth);

static void measures_do_not_depend_on_the_processor(void **state)
{
    (void)state;
    static const char letters[] = "  \n1908eEx_..+-([{}])/#;\xc3";
    unsigned short seed[3] = {0};
    for (size_t size = 0; size < 1000; size++) {
        char text[1000] = {0};
        for (size_t i = 0; i < size; i++) {
            text[i] = letters[random_below(seed, sizeof letters - 1)];
        }
        const TextMeasures usual = text_measure(text, 4);
        const TextMeasures portable = portable_text_measure(text, 4);
        assert_int_equal(portable.tokens, usual.tokens);
        assert_int_equal(portable.is_too_deep, usual.is_too_deep);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_language_reserves_its_families),
        cmocka_unit_test(names_are_free_in_their_scope),
        cmocka_unit_test(strings_of_every_size_are_copied),
        cmocka_unit_test(floats_take_the_fewest_digits),
        cmocka_unit_test(float_literals_read_back),
        cmocka_unit_test(measures_do_not_depend_on_alignment),
        cmocka_unit_test(measures_do_not_depend_on_the_processor),
    };
    return cmocka_run_group_tests(tests, open_arena, close_arena);
}
