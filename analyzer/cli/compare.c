#include <stdlib.h>
#include <string.h>

#include "analyzer/cli/commands.h"
#include "analyzer/cli/review.h"
#include "core/base/arena.h"
#include "reports/between.h"

enum { BETWEEN = REVIEW_OPTION_COUNT, HISTORY };

static const Option OPTIONS[] = {
    REVIEW_OPTIONS,
    [BETWEEN] = {"between", 0, "BASE,HEAD", "compare two targets, of one run or one of each"},
    [HISTORY] = RECORDED_OPTION,
};

static bool check_sides(const Arguments *arguments)
{
    const char *between = option_value(arguments, BETWEEN);
    if (!between) {
        return arguments->operand_count == 2 ||
               show_error("compare needs BASE and HEAD, or one run and --between; "
                          "see 'shaderstat compare --help'");
    }
    const char *comma = strchr(between, ',');
    return (comma && comma > between && comma[1] && !strchr(comma + 1, ',')) ||
           show_error("--between takes two targets, as in cross,msl, not '%s'", between);
}

static ExitCode compare_targets(Review *review, const Table *base_run, const Table *head_run,
                                const char *between)
{
    const char *comma = strchr(between, ',');
    char *first = allocated(strndup(between, (size_t)(comma - between)));
    const char *second = comma + 1 + strspn(comma + 1, " ");
    char *base_label = text_printf("%s in %s", first, base_run->path);
    char *head_label = text_printf("%s in %s", second, head_run->path);
    Table base;
    Table head;
    table_init(&base, base_run->catalog, base_label);
    table_init(&head, head_run->catalog, head_label);
    char *error = tables_between((BetweenSide){base_run, first, &base},
                                 (BetweenSide){head_run, second, &head});
    const bool split = !error || show_error("%s", error);
    const ExitCode code = split ? review_finish(review, &base, &head) : review_abandon(review);
    table_free(&base);
    table_free(&head);
    free(error);
    free(base_label);
    free(head_label);
    free(first);
    return code;
}

static ExitCode compare(const Arguments *arguments)
{
    Review review;
    if (!check_sides(arguments) || !review_open(&review, arguments)) {
        return EXIT_ERROR;
    }
    Catalog catalog;
    Table base;
    Table head;
    catalog_init(&catalog);
    const bool has_head = arguments->operand_count == 2;
    table_init(&base, &catalog, arguments->operands[0]);
    table_init(&head, &catalog, has_head ? arguments->operands[1] : NULL);
    const char *between = option_value(arguments, BETWEEN);
    Texts labels = {0};
    const bool read = report_read_runs(arguments, option_value(arguments, HISTORY),
                                       (Table *[]){&base, &head}, &labels);
    const ExitCode code = !read ? review_abandon(&review)
                          : between
                              ? compare_targets(&review, &base, has_head ? &head : &base, between)
                              : review_finish(&review, &base, &head);
    table_free(&base);
    table_free(&head);
    texts_free(&labels);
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
        "  shaderstat compare base.csv head.csv --by collection\n\n"
        "With --between, one run is enough:\n"
        "  shaderstat compare run.csv --between spirv-cross-msl,msl\n",
    .print_choices = print_comparison_choices,
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .min_operands = 1,
    .max_operands = 2,
    .run = compare,
};
