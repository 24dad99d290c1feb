/* The filters of `shaderstat compare`, and that they hide nothing. */
#include "tests/support/tables.h"

/* Each row has a bit of its own in `bytes`, so a total says which rows it covers. */
static const char *const RUN = "shader,stage,target,variant,status,bytes,Code Size,sends\n"
                               "lit/a,vertex,wgsl,,ok,1,5,\n"
                               "lit/b,fragment,wgsl,,ok,2,5,\n"
                               "post/deep/c,fragment,wgsl,,ok,4,5,\n"
                               "\"x,[1]\",compute,wgsl,,ok,8,5,\n"
                               "lit/a,vertex,model,simd8,ok,,,16\n"
                               "lit/a,vertex,model,simd16,ok,,,32\n";

static void filters_choose_rows_and_count_the_rest(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"--target WGSL", ",wgsl,,bytes,4,15,", "--target WGSL leaves out 2 rows"},
        {"--target model/simd16", ",model,,sends,1,32,", "leaves out 5 rows"},
        {"--stage 'vertex, compute'", ",wgsl,,bytes,2,9,", "leaves out 2 rows"},
        {"--name '*c' --name lit/b", ",wgsl,,bytes,2,6,", "--name *c,lit/b leaves out 4 rows"},
        {"--name 'lit/*' --stage fragment", ",wgsl,,bytes,1,2,", "leaves out 5 rows"},
        {"--name 'x\\,[1]'", ",wgsl,,bytes,1,8,", "leaves out 5 rows"},
        {"--metric 'Code Size'", "shader\n,wgsl,,code_size,4,20,", "leaves out 2 metrics"},
        {"--metric widths", ",model,,widths,1,1,1,0,0,0,0,0,unchanged,", "leaves out 3 metrics"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Finished finished =
            compare_texts(RUN, RUN, sandbox_text("--format csv %s", cases[i][0]));
        assert_int_equal(finished.status, 0);
        assert_contains(finished.out, cases[i][1]);
        assert_contains(finished.err, cases[i][2]);
    }
    assert_lacks(compare_texts(RUN, RUN, "--format csv").out, "widths");
}

static void a_filter_that_matches_nothing_says_what_there_is(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"--target wgsl,wsgl", "'wsgl' matches no row; the targets are: wgsl, model, model/simd8,"},
        {"--stage frag", "the stages are: vertex, fragment, compute\n"},
        {"--stage ''", "--stage '' matches no row"},
        {"--name a", "the names are: lit/a, lit/b, post/deep/c, ...\n"},
        {"--metric bytes --target model", "the metrics are: sends, widths\n"},
        {"--target model --stage fragment", "no row that is in both matches all the filters"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_error(compare_texts(RUN, RUN, cases[i][0]), cases[i][1]);
    }
}

static void a_module_with_no_stage_passes_a_stage_filter(void **state)
{
    (void)state;
    const char *head = replace_text(RUN, "lit/b,fragment,wgsl,,ok,2,5,", "lit/b,,wgsl,,invalid,,,");
    const char *text = compare_texts(RUN, head, "--stage fragment").out;
    assert_contains(text, "Lost (only in base): 1 row\n  lit/b  fragment  wgsl  ok\n");
    assert_contains(text, "Gained (only in head): 1 row\n  lit/b  wgsl  invalid\n");
}

static void a_metric_filter_hides_nothing_from_the_gate(void **state)
{
    (void)state;
    const char *head = replace_text(RUN, "ok,,,32", "ok,,,33");
    const Finished shown = compare_texts(RUN, head, "--metric bytes");
    assert_contains(shown.out, "Counts changed in 1 of 6 rows.\n");
    assert_contains(shown.out, "--metric leaves out 2 metrics; changed among them: sends\n");
    assert_lacks(shown.out, "\nsends ");
    assert_int_equal(compare_texts(RUN, head, "--metric bytes --fail-on 'sends>0'").status, 1);
    assert_int_equal(compare_texts(RUN, head, "--metric bytes --fail-on 'widths>0'").status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(filters_choose_rows_and_count_the_rest),
        SANDBOX_TEST(a_filter_that_matches_nothing_says_what_there_is),
        SANDBOX_TEST(a_module_with_no_stage_passes_a_stage_filter),
        SANDBOX_TEST(a_metric_filter_hides_nothing_from_the_gate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
