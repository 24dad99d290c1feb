#include "reports/gate/doubts.h"

#include "core/base/arena.h"

static char *refusal_for(const char *doubt)
{
    return doubt ? text_printf("%s. A gate does not guess", doubt) : NULL;
}

/* What failed has no figures, or zeros, though it may have taken time. */
static bool has_figures(const Table *table, uint32_t row)
{
    for (size_t i = 0; i < table->columns.count; i++) {
        const Column *column = &table->columns.items[i];
        if (column_value(column, row) > 0 && !varies_between_runs(column->name)) {
            return true;
        }
    }
    return false;
}

static char *doubt_of_statuses(const Table *base, const Table *head)
{
    for (uint32_t row = 0; row < head->rows.count; row++) {
        const uint32_t before = table_find(base, head->rows.items[row].key);
        if (row_is_ok(head, row) && !has_figures(head, row) &&
            (before == NO_ROW || has_figures(base, before))) {
            return text_printf(
                "%s has no `status`, though %s has, and %s has no figure above zero, "
                "as if it had failed; add that column, or give it that name",
                head->path, base->path, name_text(head->catalog, table_key(head, row).shader));
        }
    }
    return NULL;
}

static char *doubt_of_runs(const Table *base, const Table *head)
{
    if (base->doubt || head->doubt) {
        return refusal_for(head->doubt ? head->doubt : base->doubt);
    }
    return table_lost_statuses(head, base) ? doubt_of_statuses(base, head) : NULL;
}

/* A row that base has lost to its title would pass as a new one. */
static char *doubt_of_titles(const Comparison *comparison)
{
    const Table *base = comparison->base;
    const Pairs *gained = &comparison->left_out[LEFT_GAINED];
    for (size_t t = 0; t < base->titles.count; t++) {
        for (size_t i = 0; i < gained->count; i++) {
            if (comparison_key(comparison, gained->items[i]).shader == base->titles.items[t]) {
                return text_printf("%s: %s looks like a row, but the header is below it",
                                   base->path, name_text(base->catalog, base->titles.items[t]));
            }
        }
    }
    return NULL;
}

static bool is_all_whole(const Column *column)
{
    for (size_t row = 0; row < column->wide.count; row++) {
        if (fabs(fmod(column->wide.items[row], 1)) > 0) {
            return false;
        }
    }
    return true;
}

/* A program that always prints three decimals does so on both sides. */
static bool is_in_doubt(const Column *column, const Column *other)
{
    return column && column->doubt &&
           (!column->all_in_doubt || (other && !other->doubt && is_all_whole(other)));
}

static char *doubt_of_columns(const MeasurePair *measures)
{
    const Column *const columns[][2] = {{measures->base.values, measures->head.values},
                                        {measures->base.part, measures->head.part},
                                        {measures->base.whole, measures->head.whole}};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        for (size_t side = 0; side < 2; side++) {
            if (is_in_doubt(columns[i][side], columns[i][1 - side])) {
                return refusal_for(columns[i][side]->doubt);
            }
        }
    }
    return NULL;
}

/* Scripts write -1 for a shader that failed, and a cost that falls to that would pass as a gain. */
static char *doubt_of_signs(const Comparison *comparison, const Change *total)
{
    const MetricInfo *metric = total->metric;
    if (metric_named(metric->column) == METRIC_COUNT || metric->direction != LESS_IS_BETTER) {
        return NULL;
    }
    for (size_t i = 0; i < total->pair_count; i++) {
        const PairValues values = pair_values(total->measures, total->pairs[i]);
        if (values.head < 0 && values.base >= 0) {
            return text_printf("%s: %s is %g for %s, but cannot be negative; if the shader "
                               "failed, say so under `status`",
                               comparison->head->path, metric->column, values.head,
                               comparison_row(comparison, total->pairs[i]).shader);
        }
    }
    return NULL;
}

static char *doubt_of_weights(const Finding *finding)
{
    const size_t rows = finding->total.unweighted;
    if (!rows || finding->rule->each_row) {
        return NULL;
    }
    return text_printf(
        "the rule '%s' needs a pooled total, but ssa_percent comes without registers "
        "in %zu row%s; fill those in, or judge each row with any:",
        finding->rule->text, rows, plural(rows));
}

char *find_doubt(const Judgement *judgement)
{
    const Comparison *comparison = judgement->comparison;
    char *doubt = doubt_of_runs(comparison->base, comparison->head);
    doubt = doubt ? doubt : doubt_of_titles(comparison);
    for (size_t i = 0; i < judgement->findings.count && !doubt; i++) {
        const Finding *finding = &judgement->findings.items[i];
        if (finding->total.rows) {
            doubt = doubt_of_columns(finding->total.measures);
            doubt = doubt ? doubt : doubt_of_signs(comparison, &finding->total);
            doubt = doubt ? doubt : doubt_of_weights(finding);
        }
    }
    return doubt;
}
