#include "analyzer/engine/tool_choices.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "analyzer/base/message.h"
#include "analyzer/engine/choices.h"
#include "core/base/arena.h"
#include "reports/text.h"

/* With it, the name of an emitted file still fits. */
enum { MAX_NAME_LENGTH = 28 };

#define CROSS "spirv-cross {input} --entry {entry} --stage {short_stage} "
#define TINT "tint {input} --entry-point {entry} "

static const struct {
    const char *name, *command;
} PRESETS[] = {
    {"spirv-cross-glsl", CROSS "-V --version 460 --no-es --output {output}.glsl"},
    {"spirv-cross-msl", CROSS "--msl --msl-version 30000 --output {output}.metal"},
    {"spirv-cross-hlsl", CROSS "--hlsl --shader-model 62 --output {output}.hlsl"},
    {"spirv-opt", "spirv-opt -O {input} -o {output}.spv"},
    {"spirv-opt-size", "spirv-opt -Os {input} -o {output}.spv"},
    {"naga-wgsl", "naga {input} {output}.wgsl"},
    {"naga-glsl", "naga --profile core460 --entry-point {entry} {input} {output}.{short_stage}"},
    {"naga-msl", "naga --metal-version 3.0 {input} {output}.metal"},
    {"naga-hlsl", "naga --shader-model 60 {input} {output}.hlsl"},
    {"tint-wgsl", "tint {input} --format wgsl -o {output}.wgsl"},
    {"tint-glsl", TINT "--format glsl -o {output}.glsl"},
    {"tint-msl", TINT "--format msl -o {output}.metal"},
    {"tint-hlsl", TINT "--format hlsl -o {output}.hlsl"},
};

static bool find_preset(ToolChoice *choice)
{
    char *names = NULL;
    for (size_t i = 0; i < COUNT_OF(PRESETS); i++) {
        append_item(&names, ", ", "%s", PRESETS[i].name);
        if (strcmp(choice->name, PRESETS[i].name) == 0) {
            choice->command = PRESETS[i].command;
        }
    }
    if (!choice->command) {
        show_error("--tool takes NAME=COMMAND or a preset, not '%s'. The presets: %s", choice->name,
                   names);
    }
    free(names);
    return choice->command != NULL;
}

/* Rules, lists of targets and the names of emitted files give other characters a meaning. */
static bool check_name(const char *name)
{
    bool is_plain = isalnum((unsigned char)*name) && strlen(name) <= MAX_NAME_LENGTH;
    for (const char *next = name; *next; next++) {
        is_plain = is_plain && (isalnum((unsigned char)*next) || strchr("-_", *next));
    }
    if (!is_plain) {
        return show_error("--tool takes NAME=COMMAND, with a name of 1 to %d letters, digits, - "
                          "and _, not '%s'",
                          MAX_NAME_LENGTH, name);
    }
    bool is_taken = strcasecmp(name, VULKAN_TARGET) == 0;
    for (Target target = 0; target < TARGET_COUNT; target++) {
        is_taken = is_taken || strcasecmp(name, target_info(target)->name) == 0;
    }
    return !is_taken ||
           show_error("--tool %s: a built-in target has that name; try my-%s", name, name);
}

bool parse_tool(const char *value, ToolChoice *choice)
{
    const char *equals = strchrnul(value, '=');
    *choice = (ToolChoice){allocated(strndup(value, (size_t)(equals - value))),
                           *equals ? equals + 1 : NULL};
    return *equals ? check_name(choice->name) : find_preset(choice);
}

void print_tool_presets(FILE *stream)
{
    fputs("\nPresets for --tool:\n", stream);
    for (size_t i = 0; i < COUNT_OF(PRESETS); i++) {
        const char *command = PRESETS[i].command;
        const bool has_new_program =
            !i || strncmp(command, PRESETS[i - 1].command, strcspn(command, " ")) != 0;
        fprintf(stream, "%s%s", !has_new_program ? ", " : i ? "\n  " : "  ", PRESETS[i].name);
    }
    putc('\n', stream);
}
