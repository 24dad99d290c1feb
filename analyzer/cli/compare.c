#include <string.h>

#include "analyzer/cli/commands.h"
#include "analyzer/cli/report.h"
#include "core/base/arena.h"

enum { OPTION_BY = REPORT_OPTION_COUNT };

static const Option OPTIONS[] = {
    REPORT_OPTIONS,
    [OPTION_BY] = {"by", 0, "collection", "add totals for each collection"},
};

/* The usual cause is a folder that one run has before every name, and two examples show that. */
static void show_first_shader(const Table *table)
{
    show_note("the first shader in %s is %s", table->path,
              name_text(table->catalog, table_key(table, 0).shader));
}

static bool write_comparison(const Report *report, const Table *base, const Table *head,
                             bool by_collection)
{
    Comparison comparison;
    comparison_make(&comparison, base, head, by_collection);
    const char *obstacle = comparison_obstacle(&comparison);
    if (obstacle) {
        show_error("nothing to compare in %s and %s: %s", base->path, head->path, obstacle);
        if (!comparison.shared_rows) {
            show_first_shader(base);
            show_first_shader(head);
        }
    } else {
        report->format->comparison(&comparison, report->page);
        if (report->format->totals_only) {
            render_caveats(&comparison, (Page){stderr, report->page.list_limit});
        }
    }
    comparison_free(&comparison);
    return !obstacle;
}

static ExitCode compare(const Arguments *arguments)
{
    const char *by = option_value(arguments, OPTION_BY);
    if (by && strcmp(by, "collection") != 0) {
        show_error("cannot group by '%s'; --by takes collection", by);
        return EXIT_ERROR;
    }
    Report report;
    if (!report_open(&report, arguments)) {
        return EXIT_ERROR;
    }
    Catalog catalog;
    Table base;
    Table head;
    catalog_init(&catalog);
    table_init(&base, &catalog, arguments->operands[0]);
    table_init(&head, &catalog, arguments->operands[1]);
    const bool written = report_read(&base) && report_read(&head) &&
                         write_comparison(&report, &base, &head, by != NULL);
    table_free(&base);
    table_free(&head);
    catalog_free(&catalog);
    return report_close(&report, written);
}

const Command COMPARE_COMMAND = {
    .name = "compare",
    .usage = "BASE HEAD [OPTION]...",
    .summary = "Show what changed between two runs",
    .details =
        "BASE and HEAD are run files, CSV or JSON. Totals cover the rows that are ok in both;\n"
        "all others are counted and named, on standard error if the format is csv.\n\n"
        "Example:\n"
        "  shaderstat run shaders/ --set bake=loads -o base.csv\n"
        "  shaderstat run shaders/ -o head.csv\n"
        "  shaderstat compare base.csv head.csv --by collection\n",
    .print_choices = print_metrics,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .min_operands = 2,
    .max_operands = 2,
    .run = compare,
};
