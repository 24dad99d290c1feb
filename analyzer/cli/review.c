#include "analyzer/cli/review.h"

#include <string.h>

static void read_filters(Filters *filters, const Arguments *arguments)
{
    static const size_t options[FILTER_KINDS] = {[FILTER_TARGET] = OPTION_ONLY_TARGET,
                                                 [FILTER_STAGE] = OPTION_STAGE,
                                                 [FILTER_NAME] = OPTION_ONLY_NAME,
                                                 [FILTER_METRIC] = OPTION_METRIC};
    for (size_t i = 0; i < arguments->option_count; i++) {
        for (FilterKind kind = 0; kind < FILTER_KINDS; kind++) {
            if (arguments->options[i].option == options[kind]) {
                filters_add(filters, kind, arguments->options[i].value);
            }
        }
    }
}

bool review_open(Review *review, const Arguments *arguments)
{
    const char *by = option_value(arguments, OPTION_BY);
    if (by && strcmp(by, "collection") != 0) {
        return show_error("cannot group by '%s'; --by takes collection", by);
    }
    *review = (Review){.options.by_collection = by != NULL};
    if (!report_open(&review->report, arguments)) {
        return false;
    }
    read_filters(&review->options.filters, arguments);
    return true;
}

ExitCode review_abandon(Review *review)
{
    filters_free(&review->options.filters);
    return report_close(&review->report, false);
}

/* The usual cause is a folder that one run has before every name, and two examples show that. */
static void show_first_shader(const Table *table)
{
    show_note("the first shader in %s is %s", table->path,
              name_text(table->catalog, table_key(table, 0).shader));
}

static bool is_comparable(const Comparison *comparison)
{
    const char *obstacle = comparison_obstacle(comparison);
    if (!obstacle) {
        return true;
    }
    show_error("nothing to compare in %s and %s: %s", comparison->base->path,
               comparison->head->path, obstacle);
    if (!comparison->shared_rows && !comparison->filtered_rows) {
        show_first_shader(comparison->base);
        show_first_shader(comparison->head);
    }
    return false;
}

static void write_report(const Report *report, const Comparison *comparison)
{
    report->format->comparison(comparison, report->page);
    if (report->format->totals_only) {
        render_caveats(comparison, (Page){.stream = stderr, .list_limit = report->page.list_limit});
    }
}

ExitCode review_finish(Review *review, const Table *base, const Table *head)
{
    Comparison comparison;
    comparison_make(&comparison, base, head, &review->options);
    const bool comparable = is_comparable(&comparison);
    if (comparable) {
        write_report(&review->report, &comparison);
    }
    comparison_free(&comparison);
    filters_free(&review->options.filters);
    return report_close(&review->report, comparable);
}
