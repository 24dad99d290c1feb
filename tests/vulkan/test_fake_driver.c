/* `run --target vulkan` on tests/vulkan/fake_loader.c, for what RADV never does. */
#include "tests/support/shader_files.h"
#include "tests/support/tables.h"

static Finished with_fake(const char *variables, const char *words)
{
    return run_shell("%s LD_LIBRARY_PATH=\"${SHADERSTAT%%/*}/fake-vulkan\" \"$SHADERSTAT\" %s",
                     variables, words);
}

static Finished run_fake(const char *variables, const char *options)
{
    return with_fake(variables, sandbox_text("run c --target vulkan -j 1 %s", options));
}

#define SAME " alu_cycles=1.5 has_loop=1 send_count=-2 subgroup_size="

static void each_executable_of_the_stage_is_a_row(void **state)
{
    (void)state;
    write_shader("c/a.spv", 1);
    const Finished run = run_fake("", "--reproducible --emit out");
    assert_contains(run.err, "chatter");
    assert_lacks(run.out, "chatter");
    assert_contains(run.out, ",fills,alu_cycles,has_loop,send_count,subgroup_size,run\n");
    assert_contains(run.out, ",0000000000abcdef,");
    assert_string_equal(import_text(run.out),
                        "a.spv main compute vulkan simd8 instructions=11" SAME "8;"
                        "a.spv main compute vulkan ../Prolog instructions=12" SAME "nan;"
                        "a.spv main compute vulkan ../Prolog #2 instructions=13" SAME "nan;"
                        "a.spv main compute vulkan simd16 instructions=14" SAME "16;");
    assert_string_equal(run_shell("ls out").out,
                        "a.spv.main.compute.prolog.vulkan\na.spv.main.compute.prolog_2.vulkan\n"
                        "a.spv.main.compute.simd16.vulkan\na.spv.main.compute.vulkan\n");
    assert_string_equal(read_file("out/a.spv.main.compute.vulkan", NULL), "== Code ==\nnop\n");
}

static void a_lost_width_and_a_new_failure_are_seen_as_such(void **state)
{
    (void)state;
    write_shader("c/a.spv", 1);
    run_fake("", "-o base.csv");
    run_fake("FAKE=narrow", "-o narrow.csv");
    run_fake("FAKE=sick", "-o sick.csv");
    assert_int_equal(
        run_shaderstat("compare base.csv narrow.csv --fail-on 'instructions>0'").status, 0);
    assert_int_equal(run_shaderstat("compare base.csv narrow.csv --fail-on 'widths>0'").status, 1);
    const Finished broken =
        run_shaderstat("compare base.csv sick.csv --format json --fail-on 'instructions>0'");
    assert_int_equal(broken.status, 1);
    assert_contains(broken.out, "\"base_status\":\"ok\",\"head_status\":\"failed\"");
    assert_lacks(broken.out, "\"base_status\":\"\"");
    const char *mended = run_shaderstat("compare sick.csv base.csv --format json").out;
    assert_contains(mended, "\"base_status\":\"failed\",\"head_status\":\"ok\"");
    assert_lacks(mended, "\"head_status\":\"\"");
}

static void write_changed(const char *path, const char *old, const char *new)
{
    write_assembled(path, replace_text(shader_text(1, ""), old, new));
}

static void a_crash_or_an_error_costs_one_row(void **state)
{
    (void)state;
    write_changed("c/a.spv", "\"main\"", "\"crash\"");
    write_changed("c/b.spv", "\"main\"", "\"fail\"");
    write_shader("c/c.spv", 1);
    const Finished run = run_fake("", "");
    assert_contains(run.out, "a.spv,.,crash,compute,vulkan,,crashed,signal 9");
    assert_contains(run.out, "b.spv,.,fail,compute,vulkan,,failed,vkCreateComputePipelines: ");
    assert_contains(run.err, "6 rows: 4 ok, 1 failed, 1 crashed");
}

static void what_the_device_lacks_never_reaches_it(void **state)
{
    (void)state;
    write_assembled("c/a.spv", shader_text(1, "OpCapability Float64\n"));
    write_assembled("c/b.spv", shader_text(1, "OpExtension \"SPV_KHR_shader_clock\"\n"));
    write_assembled("c/c.spv", shader_text(1, "OpExtension \"SPV_XYZ_future\"\n"));
    write_file("c/d.spvasm", replace_text(shader_text(1, ""), "Version: 1.3", "Version: 1.6"));
    write_changed("c/e.spv", "LocalSize 2 1", "LocalSize 4 4");
    const Finished run = run_fake("", "");
    assert_contains(run.err, "5 rows: 0 ok, 5 unsupported");
    assert_contains(run.out, "the device lacks the capability Float64");
    assert_contains(run.out, "the device lacks SPV_KHR_shader_clock");
    assert_contains(run.out, "cannot turn on SPV_XYZ_future");
    assert_contains(run.out, "the device lacks SPIR-V 1.6");
    assert_contains(run.out, "needs maxComputeWorkGroupInvocations of ");
}

/* The runner's limit is on CPU time too, so a device that was charged would give a timeout. */
static void no_shader_is_charged_for_the_device(void **state)
{
    (void)state;
    write_shader("c/a.spv", 1);
    assert_contains(run_fake("FAKE=slow", "--timeout 0.9").err, "4 rows: 4 ok");
}

static void a_parent_may_ignore_its_children(void **state)
{
    (void)state;
    assert_exit(with_fake("env --ignore-signal=CHLD", "devices"), 0);
}

static void an_unusable_device_ends_the_run(void **state)
{
    (void)state;
    write_shader("c/a.spv", 1);
    assert_error(run_fake("FAKE=broken", ""), "vkCreateDevice: initialisation failed");
    assert_error(run_fake("FAKE=fatal", ""), "ended while it listed its devices");
    assert_error(run_fake("", "--device 1"), "matches no device: 0 is Fake");
    assert_error(run_shaderstat("run c --device 0"), "--device needs --target vulkan");
    assert_int_equal(run_fake("", "--device 0").status, 0);
    assert_int_equal(run_fake("", "--device fAK").status, 0);
    assert_contains(with_fake("", "devices").out, "0       yes         1.2     Fake");
}

static void only_this_target_needs_vulkan(void **state)
{
    (void)state;
    write_shader("c/a.spv", 1);
    write_file("lib/libvulkan.so.1", "");
    assert_shell("LD_LIBRARY_PATH=lib \"$SHADERSTAT\" run c");
    const Finished run = run_shell("LD_LIBRARY_PATH=lib \"$SHADERSTAT\" run c --target vulkan");
    assert_error(run, "cannot load Vulkan");
    assert_error(run, "RADV_FORCE_FAMILY=navi21");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_executable_of_the_stage_is_a_row),
        SANDBOX_TEST(a_lost_width_and_a_new_failure_are_seen_as_such),
        SANDBOX_TEST(a_crash_or_an_error_costs_one_row),
        SANDBOX_TEST(what_the_device_lacks_never_reaches_it),
        SANDBOX_TEST(no_shader_is_charged_for_the_device),
        SANDBOX_TEST(a_parent_may_ignore_its_children),
        SANDBOX_TEST(an_unusable_device_ends_the_run),
        SANDBOX_TEST(only_this_target_needs_vulkan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
