#include "analyzer/cli/report.h"

#include <stdlib.h>
#include <string.h>

#include "analyzer/cli/gate_options.h"
#include "analyzer/cli/options.h"
#include "analyzer/record/recall.h"
#include "core/base/arena.h"
#include "reports/import/import.h"
#include "reports/text.h"

#define LIST_LIMIT 10

static bool serves(const ReportFormat *format, ReportKind kind)
{
    return kind == REPORT_COMPARISON || (kind == REPORT_SUMMARY && format->summary) ||
           (kind == REPORT_TREND && format->trend);
}

static void print_formats(ReportKind kind, FILE *stream)
{
    fputs("\nFormats:\n", stream);
    for (const ReportFormat *format = REPORT_FORMATS; format->name; format++) {
        const char *extension = format->extensions[0];
        if (serves(format, kind)) {
            fprintf(stream, "  %-12s%-10s%s\n", format->name, extension ? extension : "",
                    format->purpose);
        }
    }
}

static void print_metrics(FILE *stream)
{
    fputs("\nMetrics (less is better, except for those marked +):\n", stream);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        const MetricInfo *info = metric_info(metric);
        fprintf(stream, "  %-20s%c %s\n", info->column,
                info->direction == MORE_IS_BETTER ? '+' : ' ', info->meaning);
    }
}

void print_comparison_choices(FILE *stream)
{
    print_formats(REPORT_COMPARISON, stream);
    print_rules(stream);
    print_metrics(stream);
}

void print_summary_choices(FILE *stream)
{
    print_formats(REPORT_SUMMARY, stream);
    print_metrics(stream);
}

void print_trend_choices(FILE *stream)
{
    print_formats(REPORT_TREND, stream);
    print_metrics(stream);
}

void read_filter(Filters *filters, FilterKind kind, const Arguments *arguments, size_t option)
{
    for (size_t i = 0; i < arguments->option_count; i++) {
        if (arguments->options[i].option == option) {
            filters_add(filters, kind, arguments->options[i].value);
        }
    }
}

bool read_grouping(const Arguments *arguments, size_t by, bool *by_collection)
{
    const char *word = option_value(arguments, by);
    *by_collection = word != NULL;
    return !word || strcmp(word, "collection") == 0 ||
           show_error("cannot group by '%s'; --by takes collection", word);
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

const ReportFormat *report_format_for_path(const char *path)
{
    for (const ReportFormat *format = REPORT_FORMATS; path && format->name; format++) {
        for (size_t i = 0; i < COUNT_OF(format->extensions) && format->extensions[i]; i++) {
            if (ends_with(path, format->extensions[i])) {
                return format;
            }
        }
    }
    return REPORT_FORMATS;
}

char *format_choices(ReportKind kind)
{
    char *list = NULL;
    for (const ReportFormat *format = REPORT_FORMATS; format->name; format++) {
        append_item(&list, ", ", "%s", serves(format, kind) ? format->name : "");
    }
    return list;
}

static const ReportFormat *choose_format(const char *name, const char *path, ReportKind kind)
{
    const ReportFormat *format = name ? format_named(name) : report_format_for_path(path);
    if (format && serves(format, kind)) {
        return format;
    }
    char *choices = format_choices(kind);
    if (format) {
        show_error("the format %s is for comparisons%s only; here --format takes one of %s",
                   format->name, format->summary ? " and summaries" : "", choices);
    } else {
        show_error("there is no format '%s'; --format takes one of %s", name, choices);
    }
    free(choices);
    return NULL;
}

size_t read_list_limit(const Arguments *arguments, size_t all)
{
    return option_value(arguments, all) ? SIZE_MAX : LIST_LIMIT;
}

bool report_open(Report *report, const Arguments *arguments, ReportKind kind)
{
    const char *path = option_value(arguments, OPTION_OUTPUT);
    report->format = choose_format(option_value(arguments, OPTION_FORMAT), path, kind);
    if (!report->format || !open_result(&report->output, path, arguments)) {
        return false;
    }
    report->page = (Page){.stream = report->output.stream,
                          .list_limit = read_list_limit(arguments, OPTION_ALL)};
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

bool report_read_runs(const Arguments *arguments, const char *history, Table *const *tables,
                      Texts *labels)
{
    if (history) {
        return output_spares(option_value(arguments, OPTION_OUTPUT), history) &&
               recall_runs(history, tables, arguments->operand_count, labels);
    }
    bool read = true;
    for (size_t i = 0; read && i < arguments->operand_count; i++) {
        read = report_read(tables[i]);
    }
    return read;
}

ExitCode report_close(Report *report, bool written)
{
    return output_finish(&report->output, written) ? EXIT_DONE : EXIT_ERROR;
}
