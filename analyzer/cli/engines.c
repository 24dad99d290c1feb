#include "analyzer/cli/engines.h"

#include <stdlib.h>
#include <string.h>

#include "analyzer/base/words.h"
#include "analyzer/cli/options.h"
#include "analyzer/engine/builtin.h"
#include "analyzer/engine/choices.h"
#include "analyzer/engine/tool.h"
#include "analyzer/engine/tool_choices.h"
#include "analyzer/vulkan/engine.h"
#include "reports/text.h"

static size_t count_tools_named(const Arguments *arguments, const char *name)
{
    size_t count = 0;
    for (size_t i = 0; i < arguments->option_count; i++) {
        const GivenOption *given = &arguments->options[i];
        count += given->option == RUN_TOOL && strcspn(given->value, "=") == strlen(name) &&
                 strncasecmp(given->value, name, strlen(name)) == 0;
    }
    return count;
}

static bool add_tool(ChosenEngines *chosen, const Arguments *arguments, ToolChoice choice)
{
    if (count_tools_named(arguments, choice.name) > 1) {
        return show_error("two tools are named %s", choice.name);
    }
    RunnerOptions runner;
    if (!read_runner_options(arguments, RUN_JOBS, RUN_TIMEOUT, &runner)) {
        return false;
    }
    const ToolOptions options = {.name = choice.name,
                                 .timeout = runner.timeout,
                                 .command = choice.command,
                                 .keep_text = option_value(arguments, RUN_EMIT) != NULL,
                                 .reproducible = option_value(arguments, RUN_REPRODUCIBLE) != NULL};
    Engine engine;
    if (!tool_engine_new(&options, &engine)) {
        return false;
    }
    VECTOR_PUSH(&chosen->list, engine);
    append_item(&chosen->tools, "; ", "%s=%s", choice.name, choice.command);
    return true;
}

static bool add_tools(ChosenEngines *chosen, const Arguments *arguments)
{
    bool added = true;
    for (size_t i = 0; added && i < arguments->option_count; i++) {
        if (arguments->options[i].option == RUN_TOOL) {
            ToolChoice choice;
            added = parse_tool(arguments->options[i].value, &choice) &&
                    add_tool(chosen, arguments, choice);
            free(choice.name);
        }
    }
    return added;
}

/* It may name a --tool too, which runs in any case. */
static bool parse_target_list(const Arguments *arguments, const char *list, bool *targets,
                              bool *vulkan)
{
    Texts names = split_at_commas(list);
    bool parsed = true;
    for (size_t i = 0; parsed && i < names.count; i++) {
        Target target;
        if (strcasecmp(names.items[i], VULKAN_TARGET) == 0) {
            *vulkan = true;
        } else if (!count_tools_named(arguments, names.items[i]) &&
                   (parsed = parse_target(names.items[i], false, &target))) {
            targets[target] = true;
        }
    }
    texts_free(&names);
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
