#include "reports/compare_notes.h"

#include <stdlib.h>
#include <string.h>

#include "reports/provenance.h"

static void note_inputs(Comparison *comparison)
{
    size_t other_inputs = 0;
    size_t unclear_outputs = 0;
    for (size_t i = 0; i < comparison->all.compared.count; i++) {
        const RowPair pair = comparison->all.compared.items[i];
        other_inputs += comparison_inputs(comparison, pair) == HASHES_DIFFER;
        unclear_outputs += comparison_outputs(comparison, pair) == HASHES_UNCLEAR;
    }
    if (other_inputs) {
        VECTOR_PUSH(&comparison->notes,
                    text_printf("the shader itself differs in %zu compared row%s", other_inputs,
                                plural(other_inputs)));
    }
    if (unclear_outputs) {
        VECTOR_PUSH(&comparison->notes,
                    text_printf("output_hash cannot be compared for %zu row%s: it is not hex text "
                                "of one size, or a spreadsheet took it for a number",
                                unclear_outputs, plural(unclear_outputs)));
    }
}

static void note_one_sided(Comparison *comparison, size_t metric, LeftOut kind)
{
    const Pairs *pairs = &comparison->left_out[kind];
    size_t rows = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        rows += measured_sides(&comparison->measures[metric], pairs->items[i]) ==
                (kind == LEFT_METRIC_LOST ? SIDE_BASE : SIDE_HEAD);
    }
    if (rows) {
        VECTOR_PUSH(&comparison->notes,
                    text_printf("%s is measured only in %s for %zu row%s",
                                comparison->metrics.items[metric].column,
                                kind == LEFT_METRIC_LOST ? "base" : "head", rows, plural(rows)));
    }
}

static bool has_total(const Comparison *comparison, const MetricInfo *metric)
{
    for (size_t i = 0; i < comparison->totals.count; i++) {
        const Change *total = &comparison->totals.items[i];
        if (total->metric == metric && change_is_listed(total)) {
            return true;
        }
    }
    return false;
}

static void note_metrics(Comparison *comparison)
{
    for (size_t m = 0; m < comparison->metrics.count; m++) {
        const MetricInfo *metric = &comparison->metrics.items[m];
        const Measure *base = &comparison->measures[m].base;
        note_one_sided(comparison, m, LEFT_METRIC_LOST);
        note_one_sided(comparison, m, LEFT_METRIC_GAINED);
        if (metric->unit == UNIT_PERCENT && !base->whole && has_total(comparison, metric)) {
            VECTOR_PUSH(&comparison->notes,
                        text_printf("%s is a mean over rows, for want of counts to pool it from",
                                    metric->column));
        }
    }
}

static void note_weights(Comparison *comparison)
{
    size_t rows = 0;
    for (size_t i = 0; i < comparison->totals.count; i++) {
        const Change *total = &comparison->totals.items[i];
        rows += *total->group.variant ? 0 : total->unweighted;
    }
    if (rows) {
        VECTOR_PUSH(&comparison->notes,
                    text_printf("the totals of ssa_percent are estimates, for want of registers "
                                "to weigh %zu row%s by",
                                rows, plural(rows)));
    }
}

static void note_statuses(Comparison *comparison)
{
    if (table_lost_statuses(comparison->head, comparison->base)) {
        VECTOR_PUSH(
            &comparison->notes,
            text_printf(
                "only base has a `status`, so a row of head is ok unless it says otherwise"));
    }
}

static void note_time(Comparison *comparison)
{
    char *caveat = timing_caveat(comparison->base, comparison->head);
    if (caveat) {
        VECTOR_PUSH(&comparison->notes, caveat);
    }
}

static void note_filtered_rows(Comparison *comparison)
{
    if (comparison->filtered_rows) {
        char *filters = filters_describe(&comparison->options->filters);
        VECTOR_PUSH(&comparison->notes,
                    text_printf("%s leaves out %zu row%s", filters, comparison->filtered_rows,
                                plural(comparison->filtered_rows)));
        free(filters);
    }
}

static void note_hidden_metrics(Comparison *comparison)
{
    size_t hidden = 0;
    char *changed = NULL;
    for (size_t m = 0; m < comparison->metrics.count; m++) {
        const MetricInfo *metric = &comparison->metrics.items[m];
        if (filters_show_metric(&comparison->options->filters, metric->column)) {
            continue;
        }
        bool is_news = false;
        for (size_t i = 0; i < comparison->totals.count; i++) {
            const Change *total = &comparison->totals.items[i];
            is_news |= total->metric == metric && change_is_news(total);
        }
        hidden += has_total(comparison, metric);
        if (is_news) {
            append_item(&changed, ", ", "%s", metric->column);
        }
    }
    if (hidden) {
        VECTOR_PUSH(&comparison->notes,
                    text_printf("--metric leaves out %zu metric%s; changed among them: %s", hidden,
                                plural(hidden), changed ? changed : "none"));
    }
    free(changed);
}

static bool has_measured(const Comparison *comparison, size_t metric, const Pairs *pairs)
{
    for (size_t i = 0; i < pairs->count; i++) {
        if (measured_sides(&comparison->measures[metric], pairs->items[i])) {
            return true;
        }
    }
    return false;
}

/* A metric whose rows have all failed or gone still counts: that is a result, and no slip. */
static bool is_measured(const Comparison *comparison, size_t metric)
{
    const Pairs *pairs = comparison_pairs(comparison, metric);
    bool measured = has_measured(comparison, metric, pairs);
    for (LeftOut kind = 0; kind < LEFT_OUT_KINDS && pairs != &comparison->all.widths; kind++) {
        measured = measured || has_measured(comparison, metric, &comparison->left_out[kind]);
    }
    return measured;
}

static char *unmatched_metric(const Comparison *comparison)
{
    const Texts *words = &comparison->options->filters.words[FILTER_METRIC];
    for (size_t i = 0; i < words->count; i++) {
        const size_t metric = comparison_find_metric(comparison, words->items[i]);
        if (metric < comparison->metrics.count && is_measured(comparison, metric)) {
            continue;
        }
        NameList choices = {.most = SIZE_MAX};
        for (size_t m = 0; m < comparison->metrics.count; m++) {
            if (is_measured(comparison, m)) {
                name_list_add(&choices, comparison->metrics.items[m].column);
            }
        }
        return filter_complaint("metric", words->items[i], &choices);
    }
    return NULL;
}

static const char *lack_of_results(const Comparison *comparison)
{
    if (!comparison->shared_rows) {
        return comparison->filtered_rows
                   ? "no row that is in both matches all the filters"
                   : "no row has the same shader, entry, stage, target and variant in both";
    }
    bool any_total = false;
    for (size_t i = 0; i < comparison->totals.count; i++) {
        any_total |= change_is_listed(&comparison->totals.items[i]);
    }
    if (any_total || comparison->output_changed.count ||
        comparison->left_out[LEFT_NEWLY_FAILING].count || comparison->left_out[LEFT_FIXED].count) {
        return NULL;
    }
    return comparison->compared_rows ? "no metric is measured in both"
                                     : "no row that they share is ok in either";
}

static char *find_obstacle(const Comparison *comparison)
{
    char *unmatched =
        filters_unmatched(&comparison->options->filters, comparison->base, comparison->head);
    if (unmatched) {
        return unmatched;
    }
    const char *lack = lack_of_results(comparison);
    return lack ? allocated(strdup(lack)) : unmatched_metric(comparison);
}

void comparison_annotate(Comparison *comparison)
{
    note_provenance(&comparison->notes, &comparison->base->info, &comparison->head->info);
    note_inputs(comparison);
    note_statuses(comparison);
    note_metrics(comparison);
    note_weights(comparison);
    note_time(comparison);
    note_filtered_rows(comparison);
    note_hidden_metrics(comparison);
    comparison->obstacle = find_obstacle(comparison);
}
