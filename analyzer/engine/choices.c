#include "analyzer/engine/choices.h"

#include <stdlib.h>
#include <string.h>

#include "analyzer/base/message.h"
#include "analyzer/engine/msl_bindings.h"
#include "core/base/arena.h"
#include "reports/text.h"

static const TargetInfo TARGETS[TARGET_COUNT] = {
    [TARGET_WGSL] = {"wgsl", TARGET_KIND_LANGUAGE, "", "the WebGPU Shading Language"},
    [TARGET_GLSL] = {"glsl", TARGET_KIND_LANGUAGE, "", "GLSL 4.60 for Vulkan"},
    [TARGET_MSL] = {"msl", TARGET_KIND_LANGUAGE, "", "the Metal Shading Language, version 3"},
    [TARGET_HLSL] = {"hlsl", TARGET_KIND_LANGUAGE, "", "HLSL for shader model 6"},
    [TARGET_MODEL] = {"model", TARGET_KIND_MODEL, "simd8", "code for an abstract SIMD machine"},
    [TARGET_IR] = {"ir", TARGET_KIND_DUMP, "", "the compiler's own form of the module"},
};

enum { MAX_VALUES = 3 };

typedef struct {
    const char *key;
    size_t offset;                      /* of its enum in Settings */
    const char *values[MAX_VALUES + 1]; /* in that enum's order */
    const char *help;
} SettingInfo;

static const SettingInfo SETTINGS[] = {
    {"bake", offsetof(Settings, bake), {"needed", "loads", "all"}, "which values get a temporary"},
    {"spill",
     offsetof(Settings, spill),
     {"once", "per-use"},
     "variables for a value used out of its scope"},
    {"cse",
     offsetof(Settings, cse),
     {"global", "local", "off"},
     "how far the model looks for a repeated instruction"},
    {"copy-prop",
     offsetof(Settings, copy_prop),
     {"ssa", "local", "off"},
     "how far the model propagates copies"},
    {"vector-writes",
     offsetof(Settings, vector_writes),
     {"whole", "partial"},
     "how the model writes a vector"},
};

_Static_assert(sizeof(BakeSetting) == sizeof(unsigned), "settings are reached as unsigned");

const TargetInfo *target_info(Target target)
{
    return &TARGETS[target];
}

static bool is_offered(Target target, bool with_dumps)
{
    return with_dumps || TARGETS[target].kind != TARGET_KIND_DUMP;
}

char *target_choices(bool with_dumps)
{
    char *list = NULL;
    for (Target target = 0; target < TARGET_COUNT; target++) {
        append_item(&list, ", ", "%s", is_offered(target, with_dumps) ? TARGETS[target].name : "");
    }
    append_item(&list, ", ", "%s", with_dumps ? "" : VULKAN_TARGET);
    return list;
}

bool parse_target(const char *name, bool with_dumps, Target *target)
{
    for (*target = 0; name && *target < TARGET_COUNT; ++*target) {
        if (is_offered(*target, with_dumps) && strcasecmp(name, TARGETS[*target].name) == 0) {
            return true;
        }
    }
    char *known = target_choices(with_dumps);
    if (name) {
        show_error("this command has no target '%s'; it has %s", name, known);
    } else {
        show_error("--target is needed; the targets are %s", known);
    }
    free(known);
    return false;
}

/* KEY=FIRST|SECOND. The caller frees it. */
static char *describe_values(const SettingInfo *setting)
{
    char *text = text_printf("%s=%s", setting->key, setting->values[0]);
    for (size_t i = 1; setting->values[i]; i++) {
        append_item(&text, "|", "%s", setting->values[i]);
    }
    return text;
}

char *setting_choices(void)
{
    char *list = NULL;
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        for (const char *const *value = SETTINGS[i].values; *value; value++) {
            append_item(&list, ", ", "%s=%s", SETTINGS[i].key, *value);
        }
    }
    return list;
}

bool parse_setting(const char *assignment, Settings *settings)
{
    for (const SettingInfo *setting = SETTINGS; setting < SETTINGS + COUNT_OF(SETTINGS);
         setting++) {
        const size_t length = strlen(setting->key);
        if (!starts_with(assignment, setting->key) || assignment[length] != '=') {
            continue;
        }
        for (unsigned value = 0; setting->values[value]; value++) {
            if (strcmp(assignment + length + 1, setting->values[value]) == 0) {
                memcpy((char *)settings + setting->offset, &value, sizeof value);
                return true;
            }
        }
    }
    char *known = NULL;
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        char *values = describe_values(&SETTINGS[i]);
        append_item(&known, ", ", "%s", values);
        free(values);
    }
    show_error("cannot set '%s'; the settings are %s", assignment, known);
    free(known);
    return false;
}

char *describe_settings(const Settings *settings)
{
    char *text = NULL;
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        unsigned value = 0;
        memcpy(&value, (const char *)settings + SETTINGS[i].offset, sizeof value);
        append_item(&text, " ", "%s=%s", SETTINGS[i].key, SETTINGS[i].values[value]);
    }
    for (size_t i = 0; i < settings->msl_binding_count; i++) {
        char *binding = describe_msl_binding(&settings->msl_bindings[i]);
        append_item(&text, " ", "msl-bind=%s", binding);
        free(binding);
    }
    return text;
}

void print_choices(FILE *stream, bool with_dumps)
{
    fputs("\nTargets:\n", stream);
    for (Target target = 0; target < TARGET_COUNT; target++) {
        if (is_offered(target, with_dumps)) {
            fprintf(stream, "  %-8s%s\n", TARGETS[target].name, TARGETS[target].help);
        }
    }
    if (!with_dumps) {
        fputs("  " VULKAN_TARGET "  a real driver's statistics; only when it is named\n", stream);
    }
    fputs("\nSettings, each with its default first:\n", stream);
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        char *values = describe_values(&SETTINGS[i]);
        fprintf(stream, "  %-30s%s\n", values, SETTINGS[i].help);
        free(values);
    }
}
