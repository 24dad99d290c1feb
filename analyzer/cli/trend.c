#include <stdlib.h>

#include "analyzer/cli/commands.h"
#include "analyzer/cli/options.h"
#include "analyzer/cli/report.h"
#include "analyzer/record/recall.h"
#include "analyzer/record/record.h"
#include "core/base/arena.h"
#include "reports/trend/make.h"

#define CAUSE_LIMIT 3

enum {
    HISTORY = REPORT_OPTION_COUNT,
    BY,
    METRIC,
    TARGET,
    STAGE,
    COLLECTION,
    NAME,
    FROM,
    TO,
    LAST,
    SAME_MACHINE
};

static const Option OPTIONS[] = {
    REPORT_OPTIONS,
    [HISTORY] = {"history", 0, "PATH", "the history that 'record' wrote"},
    [BY] = {"by", 0, "collection", "add series for each collection"},
    [METRIC] = {"metric", 0, "LIST", "follow only these metrics"},
    [TARGET] = {"target", 0, "LIST", "follow only these targets, as in wgsl,model/simd8"},
    [STAGE] = {"stage", 0, "LIST", "follow only these stages"},
    [COLLECTION] = {"collection", 0, "LIST", "follow only these collections; globs serve too"},
    [NAME] = {"name", 0, "LIST", "follow only the shaders with these names; globs serve too"},
    [FROM] = {"from", 0, "REV", "start at this recorded commit, leaving out its ancestors"},
    [TO] = {"to", 0, "REV", "follow only this recorded commit and its ancestors"},
    [LAST] = {"last", 0, "N", "follow only the last N recorded commits"},
    [SAME_MACHINE] = {"same-machine", 0, NULL, "compare times though the machines' names differ"},
};

static bool read_last(const char *text, size_t *last)
{
    *last = SIZE_MAX;
    return !text || parse_count("--last", text, INT32_MAX, last);
}

static bool read_options(const Arguments *arguments, TrendOptions *options)
{
    const char *history = option_value(arguments, HISTORY);
    if (!history || !*history) {
        return show_error("trend needs --history PATH; see 'shaderstat trend --help'");
    }
    read_filter(&options->filters, FILTER_METRIC, arguments, METRIC);
    read_filter(&options->filters, FILTER_TARGET, arguments, TARGET);
    read_filter(&options->filters, FILTER_STAGE, arguments, STAGE);
    read_filter(&options->filters, FILTER_NAME, arguments, NAME);
    read_filter(&options->collections, FILTER_NAME, arguments, COLLECTION);
    options->same_machine = option_value(arguments, SAME_MACHINE);
    options->cause_limit = option_value(arguments, OPTION_ALL) ? SIZE_MAX : CAUSE_LIMIT;
    return read_grouping(arguments, BY, &options->by_collection) &&
           read_last(option_value(arguments, LAST), &options->range.last) &&
           output_spares(option_value(arguments, OPTION_OUTPUT), history);
}

static bool find_end(const History *history, const char *name, uint32_t *commit)
{
    const RecordedRun *run = name ? find_recorded(history, name) : NULL;
    *commit = run ? run->commit : NO_COMMIT;
    return run || !name;
}

static bool write_trend(History *history, const TrendOptions *options, const Report *report)
{
    /* A long trend is many megabytes. The stream keeps its buffer until it is closed. */
    static char buffer[1 << 17];
    setvbuf(report->page.stream, buffer, _IOFBF, sizeof buffer);
    Trend trend;
    char *error = trend_make(&trend, history, options);
    if (!error) {
        report->format->trend(&trend, report->page);
    } else if (!history->error) {
        show_error("%s", error);
    }
    for (size_t i = 0; !error && report->format->totals_only && i < trend.notes.count; i++) {
        show_warning("%s", trend.notes.items[i]);
    }
    const bool written = !error;
    trend_free(&trend);
    free(error);
    return written;
}

static ExitCode show_trend(const Arguments *arguments)
{
    TrendOptions options = {0};
    Report report;
    ExitCode code = EXIT_ERROR;
    if (read_options(arguments, &options) && report_open(&report, arguments, REPORT_TREND)) {
        History history;
        const bool written =
            history_open(&history, option_value(arguments, HISTORY), HISTORY_READ) &&
            find_end(&history, option_value(arguments, FROM), &options.range.from) &&
            find_end(&history, option_value(arguments, TO), &options.range.to) &&
            write_trend(&history, &options, &report);
        code = report_close(&report, close_history(&history, written));
    }
    filters_free(&options.filters);
    filters_free(&options.collections);
    return code;
}

const Command TREND_COMMAND = {
    .name = "trend",
    .usage = "--history PATH [OPTION]...",
    .summary = "Follow a history, and name the commits behind its steps",
    .details =
        "Commits go in git's order, and each is judged against its nearest recorded ancestor.\n"
        "Any change of a count is a step; a time must shift by more than its noise. Series\n"
        "follow the shaders that commits have in common, so adding shaders is no step.\n\n"
        "Examples:\n"
        "  shaderstat trend --history history.db --last 50\n"
        "  shaderstat trend --history history.db --target wgsl --name post/blur.frag.spv\n"
        "  shaderstat trend --history history.db -o trend.html\n",
    .print_choices = print_trend_choices,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .run = show_trend,
};
