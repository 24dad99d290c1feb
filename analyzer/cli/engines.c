#include "analyzer/cli/engines.h"

#include <stdlib.h>
#include <string.h>

#include "analyzer/cli/options.h"
#include "analyzer/cli/tool_options.h"
#include "analyzer/engine/builtin.h"
#include "analyzer/engine/choices.h"
#include "analyzer/vulkan/engine.h"
#include "reports/text.h"

static bool parse_target_list(const Arguments *arguments, const char *list, bool *targets,
                              bool *vulkan)
{
    char *copy = text_printf("%s", list);
    bool parsed = true;
    for (char *rest = copy; parsed && rest;) {
        const char *name = strsep(&rest, ",");
        name += strspn(name, " ");
        if (is_tool_name(arguments, name)) {
            continue;
        }
        if (strcasecmp(name, VULKAN_TARGET) == 0) {
            *vulkan = true;
            continue;
        }
        Target target;
        parsed = parse_target(name, false, &target);
        if (parsed) {
            targets[target] = true;
        }
    }
    free(copy);
    return parsed;
}

static bool read_targets(const Arguments *arguments, bool *targets, bool *vulkan)
{
    const bool chosen = option_value(arguments, RUN_TARGET) || option_value(arguments, RUN_TOOL);
    for (Target target = 0; target < TARGET_COUNT; target++) {
        targets[target] = !chosen && target_info(target)->kind != TARGET_KIND_DUMP;
    }
    for (size_t i = 0; i < arguments->option_count; i++) {
        const GivenOption *given = &arguments->options[i];
        if (given->option == RUN_TARGET &&
            !parse_target_list(arguments, given->value, targets, vulkan)) {
            return false;
        }
    }
    return true;
}

static bool add_vulkan(ChosenEngines *chosen, const Arguments *arguments, bool is_wanted)
{
    const char *device = option_value(arguments, RUN_DEVICE);
    if (!is_wanted) {
        return !device || show_error("--device needs --target " VULKAN_TARGET);
    }
    if (!vulkan_engine_new(&chosen->vulkan, device, option_value(arguments, RUN_EMIT) != NULL)) {
        return false;
    }
    VECTOR_PUSH(&chosen->list, chosen->vulkan);
    return true;
}

bool engines_choose(ChosenEngines *chosen, const Arguments *arguments)
{
    *chosen = (ChosenEngines){0};
    bool vulkan = false;
    BuiltinOptions builtin = {.keep_text = option_value(arguments, RUN_EMIT) != NULL};
    if (!read_targets(arguments, builtin.targets, &vulkan) ||
        !read_settings(arguments, RUN_SET, RUN_MSL_BIND, RUN_VERIFY, &builtin.settings)) {
        return false;
    }
    chosen->settings = describe_settings(&builtin.settings);
    if (memchr(builtin.targets, true, sizeof builtin.targets)) {
        VECTOR_PUSH(&chosen->list, builtin_engine_new(&builtin));
    } else if (option_value(arguments, RUN_SET)) {
        show_warning("--set does nothing, since none of shaderstat's own targets is run");
    }
    return add_vulkan(chosen, arguments, vulkan) && add_tools(chosen, arguments);
}

void engines_free(ChosenEngines *chosen)
{
    for (size_t i = 0; i < chosen->list.count; i++) {
        const Engine *engine = &chosen->list.items[i];
        if (engine->close) {
            engine->close(engine->context);
        }
    }
    free(chosen->list.items);
    free(chosen->settings);
    free(chosen->tools);
}
