#include "analyzer/cli/commands.h"
#include "analyzer/cli/report.h"
#include "core/base/arena.h"

enum { HISTORY = REPORT_OPTION_COUNT };

static const Option OPTIONS[] = {REPORT_OPTIONS, [HISTORY] = RECORDED_OPTION};

static ExitCode summarise(const Arguments *arguments)
{
    Report report;
    if (!report_open(&report, arguments, REPORT_SUMMARY)) {
        return EXIT_ERROR;
    }
    Catalog catalog;
    Table run;
    catalog_init(&catalog);
    table_init(&run, &catalog, arguments->operands[0]);
    Texts labels = {0};
    const bool read =
        report_read_runs(arguments, option_value(arguments, HISTORY), (Table *[]){&run}, &labels);
    if (read) {
        Summary summary;
        summary_make(&summary, &run);
        report.format->summary(&summary, report.page);
        summary_free(&summary);
    }
    table_free(&run);
    texts_free(&labels);
    catalog_free(&catalog);
    return report_close(&report, read);
}

const Command SUMMARY_COMMAND = {
    .name = "summary",
    .usage = "RUN [OPTION]...",
    .summary = "Show one run's statuses, totals and SSA percentages",
    .details =
        "RUN is a run file (CSV or JSON), a shader-db log or a Fossilize CSV. Totals cover its\n"
        "ok rows. Each collection's median, mean and pooled SSA percentage come from the\n"
        "model's simd8 rows.\n",
    .print_choices = print_summary_choices,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .min_operands = 1,
    .max_operands = 1,
    .run = summarise,
};
