/* `run --target vulkan` on Mesa's RADV, which compiles for a GPU that is not there. */
#include <spirv/unified1/spirv.h>

#include "tests/support/shader_files.h"

#define SAMPLES "\"${SHADERSTAT%/*}/../corpus\""

static Finished run_radv(const char *variables, const char *words)
{
    return assert_shell(
        "RADV_FORCE_FAMILY=navi21 %s \"$SHADERSTAT\" run --target vulkan --device radv -j 1 %s",
        variables, words);
}

/* The assembler would not keep a language that it does not know. */
static void write_slang_module(const char *path)
{
    const uint32_t source[] = {3 << 16 | SpvOpSource, SpvSourceLanguageGLSL};
    const uint32_t slang[] = {source[0], 11};
    write_shader(path, 0);
    size_t size = 0;
    char *bytes = read_file(path, &size);
    memcpy(memmem(bytes, size, source, sizeof source), slang, sizeof slang);
    write_bytes(path, bytes, size);
}

/* The planted module breaks a rule of Vulkan's alone, and so shows that the layer was watching. */
static void the_samples_pass_the_validation_layer(void **state)
{
    (void)state;
    write_slang_module("planted/b.comp.spv");
    const char *fragment = replace_text(shader_text(0, ""), "GLCompute", "Fragment");
    write_assembled("planted/a.spv", replace_text(fragment, "LocalSize 1 1 1", "OriginLowerLeft"));
    run_radv("VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation",
             "planted " SAMPLES " --name '[!o]*' -o run.csv");
    const char *rows = run_shell("grep -Ev '[.](vert|frag|comp)[.]spv,.*,ok,' run.csv | grep -Ev "
                                 "'^(shader,|geometry/.*,unsupported,)'")
                           .out;
    assert_contains(rows, "a.spv,.,main,fragment,vulkan,,failed,");
    assert_contains(rows, "validation layer: ");
    assert_contains(rows, "OriginLowerLeft");
    assert_string_equal(strchr(rows, '\n'), "\n");
    const char *all = read_file("run.csv", NULL);
    assert_contains(all, "lit.frag.spv,materials,main,fragment,vulkan,Fragment Shader,ok,");
    assert_contains(all, "ocean.vert.spv,materials,main,vertex,vulkan,Vertex Shader,ok,");
    assert_contains(all, "cloth.comp.spv,compute,main,compute,vulkan,Compute Shader,ok,");
    assert_lacks(all, ",fragment,vulkan,Vertex");
}

/* The two runs share a cache, which must tell them apart. */
static void turning_value_numbering_off_is_a_regression(void **state)
{
    (void)state;
    const char *const few = SAMPLES " --name '*/static_mesh.*,*/cutout.*,*/fog_volume.*'";
    run_radv("", sandbox_text("%s -o base.json --emit out --cache cache", few));
    run_radv("ACO_DEBUG=novn", sandbox_text("%s -o head.json --emit out2 --cache cache", few));
    assert_contains(read_file("base.json", NULL), "\"device\":\"Null hardware (RADV NAVI21)\"");
    assert_contains(
        read_file("out/features/cutout.frag.spv.main.fragment.fragment_shader.vulkan", NULL),
        "s_endpgm");
    const Finished worse =
        run_shaderstat("compare base.json head.json --fail-on 'vulkan.instructions>1%%'");
    assert_int_equal(worse.status, 1);
    assert_contains(worse.out, "the driver's variables differ: (none) -> ACO_DEBUG=novn");
    assert_lacks(
        run_shell("RADV_FORCE_FAMILY=navi21 \"$SHADERSTAT\" explain features/cutout.frag.spv "
                  "base.json head.json --base-emit out --head-emit out2 -- %s --target vulkan 2>&1",
                  few)
            .out,
        "not at hand");
    assert_shaderstat("compare head.json base.json --fail-on 'vulkan.instructions>0'");
}

static void without_a_driver_it_says_how_to_get_one(void **state)
{
    (void)state;
    const Finished listed = run_shell("VK_DRIVER_FILES=none.json \"$SHADERSTAT\" devices");
    assert_error(listed, "no driver could be loaded");
    assert_contains(listed.err, "RADV_FORCE_FAMILY=navi21");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_samples_pass_the_validation_layer),
        SANDBOX_TEST(turning_value_numbering_off_is_a_regression),
        SANDBOX_TEST(without_a_driver_it_says_how_to_get_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
