#include "tests/support/translation.h"

Assembled compile_glsl(const char *extension, const char *source)
{
    write_file("shader.glsl", sandbox_text("#version 460\n%s\n", source));
    /* Mesh and ray-tracing stages need a later SPIR-V. */
    const bool is_recent = extension[0] == 'r' || strcmp(extension, "mesh") == 0;
    assert_shell("glslc --target-env=vulkan1.%d -fshader-stage=%s shader.glsl -o shader.spv",
                 is_recent ? 2 : 1, extension);
    Assembled module = {0};
    module.words = (void *)read_file("shader.spv", &module.size);
    return module;
}

Compiled compile_source(Target target, const char *extension, const char *source, Settings settings)
{
    const Assembled module = compile_glsl(extension, source);
    return compile_bytes(module.words, module.size, target, settings);
}

Output accepted(Compiled compiled)
{
    assert_string_equal(compiled.message, "");
    assert_int_equal(compiled.outcome, OUTCOME_OK);
    return compiled.output;
}

Output translate_assembly(Target target, const char *assembly, Settings settings)
{
    return accepted(compile_text(assembly, target, settings));
}

const char *translate_glsl(Target target, const char *extension, const char *source)
{
    return accepted(compile_source(target, extension, source, (Settings){0})).text;
}

Output wgsl_from_assembly(const char *assembly, Settings settings)
{
    return translate_assembly(TARGET_WGSL, assembly, settings);
}

const char *wgsl_from_glsl(const char *extension, const char *source)
{
    return translate_glsl(TARGET_WGSL, extension, source);
}

void assert_refused(Compiled compiled, Outcome outcome, const char *reason)
{
    assert_contains(compiled.message, reason);
    assert_int_equal(compiled.outcome, outcome);
}
