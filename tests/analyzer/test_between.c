/* `compare --between`: two targets of one run as the two sides. */
#include "tests/support/sandbox.h"

static void write_run(void)
{
    write_file("run.csv", "shader,target,variant,status,bytes,temporaries,peak_rss_kb\n"
                          "a,cross,,ok,100,,5000\n"
                          "a,msl,,ok,60,2,\n"
                          "a,model,simd16,ok,30,,\n"
                          "a,model,simd8,ok,20,,\n"
                          "b,cross,,crashed,,,\n"
                          "b,msl,,ok,7,1,\n"
                          "b,model,simd8,failed,,,\n"
                          "a,broken,,failed,,,\n"
                          "b,broken,,failed,,,\n");
}

static Finished between(const char *arguments)
{
    return run_shaderstat("compare run.csv --between %s", arguments);
}

static void only_shared_rows_and_metrics_are_totalled(void **state)
{
    (void)state;
    write_run();
    const Finished csv = between("cross,msl --format csv");
    assert_contains(csv.out, "\n,msl,,bytes,1,100,60,-40,");
    assert_lacks(csv.out, "temporaries");
    assert_contains(csv.err, "crashed -> ok");
    assert_lacks(csv.err, "peak_rss_kb");
    static const char *const formats[] = {"text", "markdown", "json"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        assert_contains(between(sandbox_text("cross,msl --format %s", formats[i])).out,
                        "cross in run.csv");
    }
    assert_contains(between("cross,msl --format shader-db").out, "100 -> 60");
}

static void a_variant_is_the_first_unless_it_is_named(void **state)
{
    (void)state;
    write_run();
    assert_contains(between("model,msl --format csv").out, ",msl,,bytes,1,20,60,");
    assert_contains(between("model/simd8,model/simd16 --format csv").out, ",model,,bytes,1,20,30,");
}

static void the_gate_fails_closed(void **state)
{
    (void)state;
    write_run();
    assert_int_equal(between("cross,msl --fail-on 'msl.bytes>0'").status, 0);
    assert_int_equal(between("model,msl --fail-on 'bytes>0'").status, 1);
    assert_int_equal(between("msl,cross --fail-on 'bytes>99%'").status, 1);
    assert_int_equal(between("msl,broken --fail-on 'bytes>0'").status, 1);
    assert_int_equal(between("cross,msl --fail-on 'temporaries>0'").status, 2);
}

static void each_target_may_have_a_run_of_its_own(void **state)
{
    (void)state;
    write_run();
    write_file("other.csv", "shader,target,bytes\na,naga,150\n");
    assert_contains(between("cross,naga other.csv --format csv").out, ",naga,,bytes,1,100,150,");
}

static void a_slip_says_what_there_is(void **state)
{
    (void)state;
    write_run();
    assert_error(between("cross,wgsl"),
                 "no target 'wgsl'; it has cross, msl, model/simd16, model/simd8");
    assert_contains(between("cross").err, "takes two targets");
    assert_contains(run_shaderstat("compare run.csv").err, "or one run and --between");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(only_shared_rows_and_metrics_are_totalled),
        SANDBOX_TEST(a_variant_is_the_first_unless_it_is_named),
        SANDBOX_TEST(the_gate_fails_closed),
        SANDBOX_TEST(each_target_may_have_a_run_of_its_own),
        SANDBOX_TEST(a_slip_says_what_there_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
