/* The installed library's face. It exposes no layout, so the compiler's own types may change. */
#include "core/library/shaderstat.h"

#include <locale.h>
#include <stdlib.h>

#include "core/shaderstat.h"

struct shaderstat_translator {
    Compiler *compiler;
    locale_t locale; /* "C": the caller's may write 1.5 as 1,5, or take other bytes for letters */
};

static const shaderstat_status STATUSES[] = {
    [OUTCOME_OK] = SHADERSTAT_OK,
    [OUTCOME_UNSUPPORTED] = SHADERSTAT_UNSUPPORTED,
    [OUTCOME_INVALID] = SHADERSTAT_INVALID,
    [OUTCOME_FAILED] = SHADERSTAT_FAILED,
};

static Target compiler_target(shaderstat_target target)
{
    switch (target) {
    case SHADERSTAT_WGSL: return TARGET_WGSL;
    case SHADERSTAT_GLSL: return TARGET_GLSL;
    case SHADERSTAT_MSL:
    case SHADERSTAT_MSL_MAPPING: return TARGET_MSL;
    case SHADERSTAT_HLSL: return TARGET_HLSL;
    }
    return TARGET_COUNT; /* of a later header; the compiler calls it unsupported */
}

shaderstat_translator *shaderstat_new(void)
{
    shaderstat_translator *translator = malloc(sizeof *translator);
    if (!translator) {
        return NULL;
    }
    translator->compiler = compiler_new();
    translator->locale = newlocale(LC_ALL_MASK, "C", NULL);
    if (!translator->compiler || !translator->locale) {
        shaderstat_free(translator);
        return NULL;
    }
    return translator;
}

void shaderstat_free(shaderstat_translator *translator)
{
    if (!translator) {
        return;
    }
    if (translator->locale) {
        freelocale(translator->locale);
    }
    compiler_free(translator->compiler);
    free(translator);
}

shaderstat_status shaderstat_load(shaderstat_translator *translator, const void *bytes, size_t size)
{
    return STATUSES[compiler_load(translator->compiler, bytes, size)];
}

size_t shaderstat_entry_count(const shaderstat_translator *translator)
{
    return compiler_entry_count(translator->compiler);
}

static EntryPoint entry_at(const shaderstat_translator *translator, size_t entry)
{
    return entry < shaderstat_entry_count(translator) ? compiler_entry(translator->compiler, entry)
                                                      : (EntryPoint){0};
}

const char *shaderstat_entry_name(const shaderstat_translator *translator, size_t entry)
{
    return entry_at(translator, entry).name;
}

const char *shaderstat_entry_stage(const shaderstat_translator *translator, size_t entry)
{
    return entry_at(translator, entry).stage;
}

shaderstat_status shaderstat_translate(shaderstat_translator *translator, size_t entry,
                                       shaderstat_target target, const char **text)
{
    const Settings settings = {.lists_msl_bindings = target == SHADERSTAT_MSL_MAPPING};
    Output output;
    locale_t callers = uselocale(translator->locale);
    const Outcome outcome =
        compiler_compile(translator->compiler, entry, compiler_target(target), &settings, &output);
    uselocale(callers);
    *text = outcome == OUTCOME_OK ? output.text : NULL;
    return STATUSES[outcome];
}

const char *shaderstat_message(const shaderstat_translator *translator)
{
    return compiler_message(translator->compiler);
}
