#include "analyzer/cli/review.h"

#include <stdlib.h>
#include <string.h>

#include "reports/render/gate.h"

static void read_filters(Filters *filters, const Arguments *arguments)
{
    read_filter(filters, FILTER_TARGET, arguments, OPTION_ONLY_TARGET);
    read_filter(filters, FILTER_STAGE, arguments, OPTION_STAGE);
    read_filter(filters, FILTER_NAME, arguments, OPTION_ONLY_NAME);
    read_filter(filters, FILTER_METRIC, arguments, OPTION_METRIC);
}

bool review_open(Review *review, const Arguments *arguments)
{
    *review = (Review){0};
    if (!read_grouping(arguments, OPTION_BY, &review->options.by_collection) ||
        !read_gate(arguments, OPTION_FAIL_ON, OPTION_ALLOW, &review->gate) ||
        !report_open(&review->report, arguments, REPORT_COMPARISON)) {
        gate_free(&review->gate);
        return false;
    }
    read_filters(&review->options.filters, arguments);
    return true;
}

static ExitCode review_close(Review *review, ExitCode code)
{
    filters_free(&review->options.filters);
    gate_free(&review->gate);
    return report_close(&review->report, code != EXIT_ERROR) == EXIT_DONE ? code : EXIT_ERROR;
}

ExitCode review_abandon(Review *review)
{
    return review_close(review, EXIT_ERROR);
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

static ExitCode write_plain(const Review *review, const Comparison *comparison)
{
    if (!is_comparable(comparison)) {
        return EXIT_ERROR;
    }
    for (BreachKind kind = 0; kind < BREACH_KINDS; kind++) {
        if (review->gate.allowed[kind]) {
            show_warning("--allow %s does nothing: without a rule there is no gate",
                         breach_name(kind));
        }
    }
    write_report(&review->report, comparison);
    return EXIT_DONE;
}

/* After the report, so that it is the last thing in a terminal or a log. */
static void show_judgement(const Judgement *judgement, FILE *report)
{
    fflush(report);
    Texts lines = judgement_in_brief(judgement);
    for (size_t i = 0; i < lines.count; i++) {
        show_note("%s", lines.items[i]);
    }
    texts_free(&lines);
}

static ExitCode write_judged(Review *review, const Comparison *comparison)
{
    Judgement judgement;
    char *refusal = gate_judge(&judgement, &review->gate, comparison);
    const bool comparable =
        (!refusal && judgement_shows_breakage(&judgement)) || is_comparable(comparison);
    ExitCode code = EXIT_ERROR;
    if (comparable && refusal) {
        show_error("%s", refusal);
    } else if (comparable) {
        review->report.page.judgement = &judgement;
        write_report(&review->report, comparison);
        review->report.page.judgement = NULL;
        show_judgement(&judgement, review->report.page.stream);
        code = judgement.outcome == GATE_BROKEN ? EXIT_REJECTED : EXIT_DONE;
    }
    free(refusal);
    judgement_free(&judgement);
    return code;
}

static bool has_change(const Comparison *comparison)
{
    bool changed = comparison->changed_rows > 0;
    for (LeftOut kind = 0; kind < LEFT_OUT_KINDS; kind++) {
        changed |= kind != LEFT_STILL_FAILING && comparison->left_out[kind].count > 0;
    }
    return changed;
}

ExitCode review_finish(Review *review, const Table *base, const Table *head)
{
    if (review->report.format->comparison == render_comparison_html) {
        review->options.by_collection |= html_wants_collections(head);
    }
    Comparison comparison;
    comparison_make(&comparison, base, head, &review->options);
    review->found_change = has_change(&comparison);
    const ExitCode code = review->gate.rules.count ? write_judged(review, &comparison)
                                                   : write_plain(review, &comparison);
    comparison_free(&comparison);
    return review_close(review, code);
}
