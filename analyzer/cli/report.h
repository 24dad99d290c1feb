/* What the commands that turn run files into a report have in common. */
#ifndef ANALYZER_CLI_REPORT_H
#define ANALYZER_CLI_REPORT_H

#include "analyzer/base/output_file.h"
#include "analyzer/cli/command.h"
#include "reports/render/render.h"

#define ALL_OPTION                                                                                 \
    {                                                                                              \
        "all", 0, NULL, "show whole lists, not just their first entries"                           \
    }
#define RECORDED_OPTION                                                                            \
    {                                                                                              \
        "history", 0, "PATH", "name commits that are recorded there, not files"                    \
    }
/* For a Page. `all` is the index of that option in the command's table. */
size_t read_list_limit(const Arguments *arguments, size_t all);

/* These come first among such a command's options. */
enum { OPTION_FORMAT, OPTION_OUTPUT, OPTION_ALL, REPORT_OPTION_COUNT };
#define REPORT_OPTIONS                                                                             \
    [OPTION_FORMAT] = {"format", 0, "FORMAT",                                                      \
                       "one of those below (default: text, or by -o's extension)"},                \
    [OPTION_OUTPUT] = {"output", 'o', "FILE", "write to FILE instead of standard output"},         \
    [OPTION_ALL] = ALL_OPTION

typedef struct {
    const ReportFormat *format;
    OutputFile output;
    Page page;
} Report;

typedef enum { REPORT_COMPARISON, REPORT_SUMMARY, REPORT_TREND } ReportKind;

#define INSPECT_FORMATS "text, csv, json"
/* The names of the formats that serve, with ", " between. The caller frees them. */
char *format_choices(ReportKind kind);

/* For help: the formats, what each of shaderstat's own metrics means, and which way is better. */
void print_comparison_choices(FILE *stream);
void print_summary_choices(FILE *stream);
void print_trend_choices(FILE *stream);

/* Each size_t is the index of that option in the command's table. read_grouping says why it fails.
 */
void read_filter(Filters *filters, FilterKind kind, const Arguments *arguments, size_t option);
bool read_grouping(const Arguments *arguments, size_t by, bool *by_collection);

/* By its extension. `path` may be NULL. */
const ReportFormat *report_format_for_path(const char *path);

/* Each says why it fails. */
bool report_open(Report *report, const Arguments *arguments, ReportKind kind);
bool report_read(Table *table);
/* Reads one for each operand. With a `history`, each table's `path` names a commit that is recorded
 * there, and becomes a label, which `labels` owns. */
bool report_read_runs(const Arguments *arguments, const char *history, Table *const *tables,
                      Texts *labels);
/* Publishes an open report if it was written, and else leaves any earlier one as it was. */
ExitCode report_close(Report *report, bool written);

#endif
