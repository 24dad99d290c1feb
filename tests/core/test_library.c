/* The installed library's face. tests/install uses it as its callers do. */
#include "core/library/shaderstat.h"

#include <locale.h>
#include <stdlib.h>

#include "tests/support/compile.h"
#include "tests/support/sandbox.h"

static shaderstat_translator *translator;

static int make_translator(void **state)
{
    (void)state;
    translator = shaderstat_new();
    return translator == NULL;
}

static int free_translator(void **state)
{
    (void)state;
    shaderstat_free(translator);
    shaderstat_free(NULL);
    return 0;
}

static void load_store(void)
{
    const Assembled module = assemble_text(compute_shader("", "", "OpStore %w0 %c1\n"));
    assert_int_equal(shaderstat_load(translator, module.words, module.size), SHADERSTAT_OK);
}

static void assert_refused(size_t entry, shaderstat_target target, shaderstat_status status)
{
    const char *text = "";
    assert_int_equal(shaderstat_translate(translator, entry, target, &text), status);
    assert_null(text);
    assert_string_not_equal(shaderstat_message(translator), "");
}

static void each_target_gives_its_own_text(void **state)
{
    (void)state;
    static const char *const marks[] = {
        [SHADERSTAT_WGSL] = "@compute",
        [SHADERSTAT_GLSL] = "#version",
        [SHADERSTAT_MSL] = "metal_stdlib",
        [SHADERSTAT_HLSL] = "[numthreads",
        [SHADERSTAT_MSL_MAPPING] = "resource,kind,index",
    };
    load_store();
    for (shaderstat_target target = 0; target < COUNT_OF(marks); target++) {
        const char *text = NULL;
        assert_int_equal(shaderstat_translate(translator, 0, target, &text), SHADERSTAT_OK);
        assert_contains(text, marks[target]);
    }
}

static void what_is_not_there_is_refused(void **state)
{
    (void)state;
    load_store();
    assert_string_equal(shaderstat_entry_stage(translator, 0), "compute");
    assert_null(shaderstat_entry_name(translator, 1));
    assert_refused(1, SHADERSTAT_WGSL, SHADERSTAT_FAILED);
    assert_refused(0, SHADERSTAT_MSL_MAPPING + 1, SHADERSTAT_UNSUPPORTED);
}

static void a_failed_load_leaves_no_module(void **state)
{
    (void)state;
    load_store();
    assert_int_equal(shaderstat_load(translator, NULL, 0), SHADERSTAT_INVALID);
    assert_int_equal(shaderstat_entry_count(translator), 0);
    assert_refused(0, SHADERSTAT_WGSL, SHADERSTAT_FAILED);
}

static void the_callers_locale_does_not_reach_the_text(void **state)
{
    (void)state;
    assert_shell("localedef -i de_DE -f ISO-8859-1 ./comma");
    setenv("LOCPATH", ".", 1);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    const Assembled module = assemble_text(compute_shader(
        "",
        "%number = OpConstant %f32 1.5e+20\n%float_ptr = OpTypePointer Workgroup %f32\n"
        "%shared = OpVariable %float_ptr Workgroup\n",
        "OpStore %shared %number\n"));
    const char *text = NULL;
    assert_int_equal(shaderstat_load(translator, module.words, module.size), SHADERSTAT_OK);
    assert_int_equal(shaderstat_translate(translator, 0, SHADERSTAT_WGSL, &text), SHADERSTAT_OK);
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_NUMERIC, "C");
    assert_contains(text, "1.5e+20");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_target_gives_its_own_text),
        cmocka_unit_test(what_is_not_there_is_refused),
        cmocka_unit_test(a_failed_load_leaves_no_module),
        SANDBOX_TEST(the_callers_locale_does_not_reach_the_text),
    };
    return cmocka_run_group_tests(tests, make_translator, free_translator);
}
