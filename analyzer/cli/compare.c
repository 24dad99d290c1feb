#include "analyzer/cli/commands.h"
#include "analyzer/cli/review.h"
#include "core/base/arena.h"

static const Option OPTIONS[] = {REVIEW_OPTIONS};

static ExitCode compare(const Arguments *arguments)
{
    Review review;
    if (!review_open(&review, arguments)) {
        return EXIT_ERROR;
    }
    Catalog catalog;
    Table base;
    Table head;
    catalog_init(&catalog);
    table_init(&base, &catalog, arguments->operands[0]);
    table_init(&head, &catalog, arguments->operands[1]);
    const ExitCode code = report_read(&base) && report_read(&head)
                              ? review_finish(&review, &base, &head)
                              : review_abandon(&review);
    table_free(&base);
    table_free(&head);
    catalog_free(&catalog);
    return code;
}

const Command COMPARE_COMMAND = {
    .name = "compare",
    .usage = "BASE HEAD [OPTION]...",
    .summary = "Show what changed between two runs",
    .details =
        "BASE and HEAD are run files (CSV or JSON), shader-db logs or Fossilize CSVs. Totals\n"
        "cover the rows that are ok in both; all others are counted and named, on standard\n"
        "error if the format is csv or shader-db.\n\n"
        "Example:\n"
        "  shaderstat run shaders/ --set bake=loads -o base.csv\n"
        "  shaderstat run shaders/ -o head.csv\n"
        "  shaderstat compare base.csv head.csv --by collection\n",
    .print_choices = print_comparison_choices,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .min_operands = 2,
    .max_operands = 2,
    .run = compare,
};
