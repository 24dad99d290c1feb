/* One text as a rule of the gate, and as all else that is small: a project file, a tool's command
 * line, statistics and output, a filter, and bindings for MSL. Nothing is run. */
#include <stdlib.h>
#include <string.h>

#include "analyzer/base/command_line.h"
#include "analyzer/cli/project.h"
#include "analyzer/engine/msl_bindings.h"
#include "analyzer/engine/source_counts.h"
#include "analyzer/engine/tool_stats.h"
#include "reports/filter.h"
#include "reports/gate/rule.h"
#include "tests/fuzz/fuzz.h"

static void try_rule(const char *text)
{
    Rule rule;
    char *error = rule_parse(&rule, text);
    if (!error) {
        promise(isfinite(rule.limit) && rule.limit >= 0, "a limit is negative, or no number");
        promise(!rule_is_exceeded(&rule, metric_info(METRIC_BYTES), 1, 1),
                "a rule is exceeded without a change");
        rule_free(&rule);
    }
    free(error);
}

static void try_command_line(const char *text)
{
    static const char *const placeholders[] = {"{input}", "{output}", NULL};
    static const char *const values[] = {"a b'.spv", "out"};
    CommandLine line;
    if (command_line_parse(&line, text, placeholders, "--tool")) {
        Texts words = {0};
        const bool filled = command_line_fill(&line, values, &words, &(Verdict){0});
        promise(!filled || words.count == line.words.count, "a value became several words");
        free(command_line_extension(&line, 1));
        texts_free(&words);
    }
    command_line_free(&line);
}

static void try_statistics(const Buffer *json)
{
    CounterList counters = {0};
    char *note = NULL;
    tool_stats_read(json, &counters, &note, &(Verdict){0});
    free(note);
    free(counters.items);
}

static void try_filter(const char *text)
{
    Filters filters = {0};
    filters_add(&filters, FILTER_NAME, text);
    filters_keep_name(&filters, "lit/a,b.spv");
    free(filters_describe(&filters));
    filters_free(&filters);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Project project;
    project_read(&project, as_file(data, size));
    project_free(&project);

    char *text = allocated(strndup((const char *)data, size));
    try_rule(text);
    try_command_line(text);
    try_statistics(&(Buffer){.bytes = text, .size = strlen(text)});
    try_filter(text);
    parse_msl_bindings(text, &(Settings){0});
    count_source(text, "output", &(SourceCounts){0});
    free(text);
    return 0;
}
