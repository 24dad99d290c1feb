#include "analyzer/cli/tool_options.h"

#include <stdlib.h>
#include <string.h>

#include "analyzer/cli/options.h"
#include "analyzer/engine/tool.h"
#include "analyzer/engine/tool_choices.h"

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

bool is_tool_name(const Arguments *arguments, const char *name)
{
    return count_tools_named(arguments, name) > 0;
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

bool add_tools(ChosenEngines *chosen, const Arguments *arguments)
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
