/* The headline of a comparison, and its lists of rows. */
#include <stdlib.h>
#include <string.h>

#include "reports/render/comparison_tables.h"
#include "reports/render/wording.h"

/* The headline names this many metrics for each verdict, and counts the rest. */
#define METRICS_NAMED 3

/* Whether it is news of this metric in a whole target. */
static bool tells_of(const Change *change, const MetricInfo *metric)
{
    return change->metric == metric && change_is_news(change) && !*change->group.collection &&
           !*change->group.variant;
}

static bool has_other_verdict(const Comparison *comparison, const MetricInfo *metric,
                              ChangeVerdict verdict)
{
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const Change *change = &comparison->changes.items[i];
        if (tells_of(change, metric) && change->verdict != verdict) {
            return true;
        }
    }
    return false;
}

/* A metric is named once or, if its targets disagree, for each of them as a rule would. */
static void name_metric(char **names, size_t *count, const Comparison *comparison,
                        const MetricInfo *metric, ChangeVerdict verdict)
{
    const bool by_target = has_other_verdict(comparison, metric, verdict);
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const Change *change = &comparison->changes.items[i];
        if (!tells_of(change, metric) || change->verdict != verdict) {
            continue;
        }
        const char *target = by_target ? change->group.target : "";
        if ((*count)++ < METRICS_NAMED) {
            append_item(names, ", ", "%s%s%s", target, *target ? "." : "", metric->column);
        }
        if (!by_target) {
            return;
        }
    }
}

static void append_verdict(char **line, const Comparison *comparison, ChangeVerdict verdict)
{
    char *names = NULL;
    size_t count = 0;
    for (size_t m = 0; m < comparison->metrics.count; m++) {
        name_metric(&names, &count, comparison, &comparison->metrics.items[m], verdict);
    }
    if (count > METRICS_NAMED) {
        append_item(&names, " ", "and %zu more", count - METRICS_NAMED);
    }
    if (names) {
        append_item(line, "; ", "%s: %s", verdict_name(verdict), names);
    }
    free(names);
}

static void append_count(char **line, size_t count, const char *what)
{
    if (count) {
        append_item(line, "; ", "%s %s", figure_rows(count).text, what);
    }
}

static size_t count_other_failures(const Comparison *comparison)
{
    const Pairs *failing = &comparison->left_out[LEFT_STILL_FAILING];
    size_t count = 0;
    for (size_t i = 0; i < failing->count; i++) {
        count += comparison->base->rows.items[failing->items[i].base].status !=
                 comparison->head->rows.items[failing->items[i].head].status;
    }
    return count;
}

static char *list_findings(const Comparison *comparison)
{
    static const char *const phrases[LEFT_OUT_KINDS] = {
        [LEFT_NEWLY_FAILING] = "newly failing",
        [LEFT_LOST] = "lost",
        [LEFT_METRIC_LOST] = "lost a metric",
        [LEFT_FIXED] = "fixed",
        [LEFT_GAINED] = "gained",
        [LEFT_METRIC_GAINED] = "gained a metric",
    };
    char *line = NULL;
    for (LeftOut kind = 0; kind < LEFT_OUT_KINDS; kind++) {
        if (phrases[kind]) {
            append_count(&line, comparison_listed_rows(comparison, kind), phrases[kind]);
        }
    }
    for (LeftOut kind = LEFT_WIDTH_LOST; kind <= LEFT_WIDTH_GAINED; kind++) {
        const size_t count = comparison->left_out[kind].count;
        if (count) {
            append_item(&line, "; ", "%s SIMD width%s %s", figure_count(count).text, plural(count),
                        kind == LEFT_WIDTH_LOST ? "lost" : "gained");
        }
    }
    append_count(&line, count_other_failures(comparison), "failing in another way");
    append_count(&line, comparison->output_changed.count, "with other output at equal counts");
    append_verdict(&line, comparison, VERDICT_HURT);
    append_verdict(&line, comparison, VERDICT_HELPED);
    append_verdict(&line, comparison, VERDICT_INCONCLUSIVE);
    return line;
}

char *comparison_headline(const Comparison *comparison)
{
    /* Where this decides the wording, no other metric is on one side only. */
    bool times_unjudged = comparison->left_out[LEFT_METRIC_LOST].count ||
                          comparison->left_out[LEFT_METRIC_GAINED].count;
    for (size_t i = 0; i < comparison->totals.count; i++) {
        const Change *total = &comparison->totals.items[i];
        times_unjudged |= is_time(total->metric) && total->verdict != VERDICT_UNCHANGED &&
                          (total->time.verdict == TIME_TOO_FEW_SAMPLES || change_is_news(total));
    }
    char *findings = list_findings(comparison);
    const Figure rows = figure_rows(comparison->compared_rows);
    char *line = NULL;
    if (!findings && !comparison->changed_rows) {
        return text_printf("No change in %s%s.", rows.text, times_unjudged ? ", times aside" : "");
    }
    append_item(&line, "", "Counts changed in %s of %s",
                figure_count(comparison->changed_rows).text, rows.text);
    append_item(&line, "; ", "%s", findings ? findings : "");
    append_item(&line, "", ".");
    free(findings);
    return line;
}

static void add_side(Grid *grid, const char *side, const Table *table)
{
    grid_row(grid);
    grid_cell(grid, "%s", side);
    grid_cell(grid, "%s", table->path);
    grid_cell(grid, "%s", figure_rows(table->rows.count).text);
    grid_cell(grid, "%s", table->incomplete ? "(incomplete)" : "");
}

Grid sides_grid(const Comparison *comparison)
{
    Grid grid = {.layout = "llrl"};
    add_side(&grid, "base", comparison->base);
    add_side(&grid, "head", comparison->head);
    return grid;
}

const char *left_out_title(LeftOut kind)
{
    static const char *const titles[LEFT_OUT_KINDS] = {
        [LEFT_NEWLY_FAILING] = "Newly failing",
        [LEFT_LOST] = "Lost (only in base)",
        [LEFT_METRIC_LOST] = "Metrics measured only in base",
        [LEFT_FIXED] = "Fixed",
        [LEFT_GAINED] = "Gained (only in head)",
        [LEFT_METRIC_GAINED] = "Metrics measured only in head",
        [LEFT_STILL_FAILING] = "Not ok on either side",
        [LEFT_WIDTH_LOST] = "SIMD widths lost",
        [LEFT_WIDTH_GAINED] = "SIMD widths gained",
    };
    return titles[kind];
}

static void add_row(Grid *grid, LeftOutRow row, const char *remark)
{
    grid_row(grid);
    grid_cell(grid, "  %s", row.shader);
    grid_cell(grid, "%s", row.entry);
    grid_cell(grid, "%s", row.stage);
    grid_cell(grid, "%s%s%s", row.target, *row.target && *row.variant ? " " : "", row.variant);
    grid_cell(grid, "%s", remark);
}

Grid left_out_grid(const Comparison *comparison, LeftOut kind, size_t limit)
{
    Grid grid = {.layout = "lllll"};
    for (size_t i = 0; i < comparison->left_out[kind].count && limit > 0; i++) {
        if (!comparison_lists_row(comparison, kind, i)) {
            continue;
        }
        limit--;
        const LeftOutRow row = comparison_left_out(comparison, kind, i);
        char *outcome = row.metrics;
        if (!*outcome) {
            append_item(&outcome, "", "%s", row.base_status);
            if (strcmp(row.base_status, row.head_status) != 0) {
                append_item(&outcome, " -> ", "%s", row.head_status);
            }
            append_item(&outcome, ": ", "%s", row.message);
        }
        add_row(&grid, row, outcome);
        free(outcome);
    }
    return grid;
}

Grid output_changed_grid(const Comparison *comparison, size_t limit)
{
    Grid grid = {.layout = "lllll"};
    for (size_t i = 0; i < comparison->output_changed.count && i < limit; i++) {
        const RowPair pair = comparison->output_changed.items[i];
        add_row(&grid, comparison_row(comparison, pair),
                comparison_inputs(comparison, pair) == HASHES_DIFFER ? "the input differs too"
                                                                     : "");
    }
    return grid;
}
