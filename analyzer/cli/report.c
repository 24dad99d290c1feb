#include "analyzer/cli/report.h"

#include <stdlib.h>
#include <string.h>

#include "analyzer/cli/options.h"
#include "reports/import/import.h"
#include "reports/text.h"

#define LIST_LIMIT 10

void print_metrics(FILE *stream)
{
    fputs("\nMetrics (less is better, except for those marked +):\n", stream);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        const MetricInfo *info = metric_info(metric);
        fprintf(stream, "  %-20s%c %s\n", info->column,
                info->direction == MORE_IS_BETTER ? '+' : ' ', info->meaning);
    }
}

static const ReportFormat *format_named(const char *name)
{
    for (const ReportFormat *format = REPORT_FORMATS; format->name; format++) {
        if (strcasecmp(format->name, name) == 0) {
            return format;
        }
    }
    return NULL;
}

static const ReportFormat *format_for_path(const char *path)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    const ReportFormat *format = dot ? format_named(dot + 1) : NULL;
    return format ? format : REPORT_FORMATS;
}

/* Plain text under such a name would have the names of shaders read as markup. */
static bool is_markup_name(const char *path)
{
    return path && (ends_with(path, ".html") || ends_with(path, ".htm") || ends_with(path, ".md"));
}

bool report_open(Report *report, const Arguments *arguments)
{
    const char *name = option_value(arguments, OPTION_FORMAT);
    const char *path = option_value(arguments, OPTION_OUTPUT);
    if (!name && is_markup_name(path)) {
        return show_error("there is no format for %s; --format takes text, csv or json", path);
    }
    report->format = name ? format_named(name) : format_for_path(path);
    if (!report->format) {
        return show_error("there is no format '%s'; --format takes text, csv or json", name);
    }
    if (!open_result(&report->output, path, arguments)) {
        return false;
    }
    report->page =
        (Page){.stream = report->output.stream,
               .list_limit = option_value(arguments, OPTION_ALL) ? SIZE_MAX : LIST_LIMIT};
    return true;
}

bool report_read(Table *table)
{
    char *error = table_import(table);
    if (error) {
        show_error("%s", error);
        free(error);
        return false;
    }
    for (size_t i = 0; i < table->warnings.count; i++) {
        show_warning("%s", table->warnings.items[i]);
    }
    return true;
}

ExitCode report_close(Report *report, bool written)
{
    return output_finish(&report->output, written) ? EXIT_DONE : EXIT_ERROR;
}
