/* Matches the rows of two runs, sorts the pairs into groups and lists, and totals each group. */
#include "reports/compare.h"

#include <stdlib.h>
#include <string.h>

#include "reports/compare_notes.h"
#include "reports/widths.h"

/* Counted from the rows themselves, and totalled after the metrics that they hold. */
static const MetricInfo WIDTHS = {.column = "widths",
                                  .unit = UNIT_COUNT,
                                  .direction = MORE_IS_BETTER,
                                  .meaning = "SIMD widths kept beyond a shader's first"};

static size_t widths_index(const Comparison *comparison)
{
    return comparison->metrics.count - 1;
}

static Pairs *pairs_for(GroupRows *rows, bool widths)
{
    return widths ? &rows->widths : &rows->compared;
}

/* `head_row` gives the collection. */
static void join_groups(Comparison *comparison, Groups *groups, RowPair pair, uint32_t head_row,
                        bool widths)
{
    const RowKey key = comparison_key(comparison, pair);
    const Name collection = comparison->options->by_collection
                                ? comparison->head->rows.items[head_row].collection
                                : EMPTY_NAME;
    const Membership holding = groups_holding(groups, (Group){collection, key.target, key.variant});
    while (comparison->groups.count < groups->list.count) {
        VECTOR_PUSH(&comparison->groups, (GroupRows){0});
    }
    for (size_t g = 0; g < holding.count; g++) {
        Pairs *pairs = pairs_for(&comparison->groups.items[holding.numbers[g]], widths);
        VECTOR_PUSH(pairs, pair);
    }
    Pairs *all = pairs_for(&comparison->all, widths);
    VECTOR_PUSH(all, pair);
}

static void classify_compared(Comparison *comparison, RowPair pair)
{
    bool lost = false;
    bool gained = false;
    bool changed = false;
    for (size_t m = 0; m < widths_index(comparison); m++) {
        const MeasurePair *measures = &comparison->measures[m];
        const Sides sides = measured_sides(measures, pair);
        lost |= sides == SIDE_BASE;
        gained |= sides == SIDE_HEAD;
        if (!changed && sides == BOTH_SIDES) {
            const PairValues values = pair_values(measures, pair);
            changed =
                fabs(values.head - values.base) > 0 && !is_noisy(&comparison->metrics.items[m]);
        }
    }
    comparison->compared_rows++;
    comparison->changed_rows += changed;
    if (lost) {
        VECTOR_PUSH(&comparison->left_out[LEFT_METRIC_LOST], pair);
    }
    if (gained) {
        VECTOR_PUSH(&comparison->left_out[LEFT_METRIC_GAINED], pair);
    }
    if (!changed && comparison_outputs(comparison, pair) == HASHES_DIFFER) {
        VECTOR_PUSH(&comparison->output_changed, pair);
    }
}

static bool is_kept(const Comparison *comparison, RowPair pair)
{
    const Filters *filters = &comparison->options->filters;
    return (pair.head != NO_ROW && filters_keep_row(filters, comparison->head, pair.head)) ||
           (pair.base != NO_ROW && filters_keep_row(filters, comparison->base, pair.base));
}

static void add_pair(Comparison *comparison, Groups *groups, const Widths *widths, RowPair pair)
{
    if (!is_kept(comparison, pair)) {
        comparison->filtered_rows++;
        return;
    }
    const uint32_t witness = widths_witness(widths, pair, comparison_key(comparison, pair));
    const bool is_width = witness != NO_ROW;
    if (is_width) {
        join_groups(comparison, groups, pair, witness, true);
    }
    const bool was_ok = row_is_ok(comparison->base, pair.base);
    const bool is_ok = row_is_ok(comparison->head, pair.head);
    comparison->shared_rows += pair.base != NO_ROW && pair.head != NO_ROW;
    if (was_ok && is_ok) {
        join_groups(comparison, groups, pair, pair.head, false);
        classify_compared(comparison, pair);
        return;
    }
    LeftOut kind = was_ok ? LEFT_NEWLY_FAILING : is_ok ? LEFT_FIXED : LEFT_STILL_FAILING;
    if (pair.base == NO_ROW) {
        kind = is_width ? LEFT_WIDTH_GAINED : LEFT_GAINED;
    } else if (pair.head == NO_ROW) {
        kind = is_width ? LEFT_WIDTH_LOST : LEFT_LOST;
    }
    VECTOR_PUSH(&comparison->left_out[kind], pair);
}

/* A shader that fails in a driver has no executable to name, so its row has no variant. That row of
 * `other` goes with the first ok one of `own` that has no partner, and both are then `taken`. */
static uint32_t take_failure(const Table *own, uint32_t row, const Table *other, bool *taken)
{
    RowKey key = table_key(own, row);
    if (key.variant == EMPTY_NAME || !row_is_ok(own, row)) {
        return NO_ROW;
    }
    key.variant = EMPTY_NAME;
    const uint32_t number = interner_find(&own->catalog->keys, &key, sizeof key);
    const uint32_t failure = table_find(other, number);
    if (failure == NO_ROW || row_is_ok(other, failure) || taken[number] ||
        table_find(own, number) != NO_ROW) {
        return NO_ROW;
    }
    taken[number] = taken[own->rows.items[row].key] = true;
    return failure;
}

static void match_rows(Comparison *comparison, Groups *groups)
{
    const Table *base = comparison->base;
    const Table *head = comparison->head;
    const Widths widths = widths_of(base, head);
    bool *taken = allocated(calloc(head->catalog->keys.starts.count + 1, sizeof *taken));
    for (uint32_t row = 0; row < base->rows.count; row++) {
        const bool is_alone = table_find(head, base->rows.items[row].key) == NO_ROW;
        const uint32_t failure = is_alone ? take_failure(base, row, head, taken) : NO_ROW;
        if (failure != NO_ROW) {
            add_pair(comparison, groups, &widths, (RowPair){row, failure});
        }
    }
    for (uint32_t row = 0; row < head->rows.count; row++) {
        const uint32_t key = head->rows.items[row].key;
        const uint32_t same = table_find(base, key);
        if (!taken[key]) {
            const uint32_t partner = same == NO_ROW ? take_failure(head, row, base, taken) : same;
            add_pair(comparison, groups, &widths, (RowPair){partner, row});
        }
    }
    for (uint32_t row = 0; row < base->rows.count; row++) {
        const uint32_t key = base->rows.items[row].key;
        if (!taken[key] && table_find(head, key) == NO_ROW) {
            add_pair(comparison, groups, &widths, (RowPair){row, NO_ROW});
        }
    }
    free(taken);
}

static bool is_shown(const Comparison *comparison, const Change *change)
{
    const Filters *filters = &comparison->options->filters;
    return filters->words[FILTER_METRIC].count
               ? filters_show_metric(filters, change->metric->column)
               : change_is_listed(change);
}

static void measure_group(const Comparison *comparison, GroupRows *rows, Change *by_metric)
{
    for (size_t m = 0; m < comparison->metrics.count; m++) {
        const Pairs *pairs = pairs_for(rows, m == widths_index(comparison));
        by_metric[m] = (Change){.metric = &comparison->metrics.items[m],
                                .measures = &comparison->measures[m],
                                .pairs = pairs->items,
                                .pair_count = pairs->count};
        change_measure(&by_metric[m]);
    }
}

static void list_change(Comparison *comparison, Change change, GroupNames group)
{
    change.group = group;
    if (change.rows && !*group.collection) {
        VECTOR_PUSH(&comparison->totals, change);
    }
    if (change.rows && is_shown(comparison, &change)) {
        VECTOR_PUSH(&comparison->changes, change);
    }
}

static void total_groups(Comparison *comparison, const Groups *groups)
{
    const Catalog *catalog = comparison->head->catalog;
    Change *by_metric = allocated(calloc(comparison->metrics.count, sizeof *by_metric));
    uint32_t *order = groups_in_order(groups, catalog);
    GroupNames names = {0};
    for (size_t i = 0; i < comparison->groups.count; i++) {
        /* After a redundant group comes its one variant, with the same rows. */
        if (!names.redundant) {
            measure_group(comparison, &comparison->groups.items[order[i]], by_metric);
        }
        names = group_names(groups, order[i], catalog);
        for (size_t m = 0; m < comparison->metrics.count; m++) {
            list_change(comparison, by_metric[m], names);
        }
    }
    free(order);
    free(by_metric);
}

static void choose_measures(Comparison *comparison)
{
    const Table *base = comparison->base;
    const Table *head = comparison->head;
    comparison->metrics = metrics_of(base, head);
    VECTOR_PUSH(&comparison->metrics, WIDTHS);
    comparison->measures = allocated(calloc(comparison->metrics.count, sizeof(MeasurePair)));
    for (size_t m = 0; m < widths_index(comparison); m++) {
        const char *name = comparison->metrics.items[m].column;
        comparison->measures[m] =
            (MeasurePair){measure_of(base, name, head), measure_of(head, name, base)};
    }
    comparison->measures[widths_index(comparison)] =
        (MeasurePair){{.counted = base}, {.counted = head}};
}

void comparison_make(Comparison *comparison, const Table *base, const Table *head,
                     const CompareOptions *options)
{
    *comparison = (Comparison){.base = base, .head = head, .options = options};
    choose_measures(comparison);
    Groups groups = {0};
    match_rows(comparison, &groups);
    total_groups(comparison, &groups);
    changes_judge_time(comparison->totals.items, comparison->totals.count, base, head);
    changes_judge_time(comparison->changes.items, comparison->changes.count, base, head);
    groups_free(&groups);
    for (LeftOut kind = 0; kind < LEFT_OUT_KINDS; kind++) {
        comparison_sort(comparison, &comparison->left_out[kind]);
    }
    comparison_sort(comparison, &comparison->output_changed);
    comparison_annotate(comparison);
}

static void group_rows_free(GroupRows *rows)
{
    free(rows->compared.items);
    free(rows->widths.items);
}

void comparison_free(Comparison *comparison)
{
    for (LeftOut kind = 0; kind < LEFT_OUT_KINDS; kind++) {
        free(comparison->left_out[kind].items);
    }
    for (size_t i = 0; i < comparison->groups.count; i++) {
        group_rows_free(&comparison->groups.items[i]);
    }
    group_rows_free(&comparison->all);
    texts_free(&comparison->notes);
    free(comparison->obstacle);
    free(comparison->output_changed.items);
    free(comparison->groups.items);
    free(comparison->totals.items);
    free(comparison->changes.items);
    free(comparison->measures);
    free(comparison->metrics.items);
}

const char *comparison_obstacle(const Comparison *comparison)
{
    return comparison->obstacle;
}

size_t comparison_find_metric(const Comparison *comparison, const char *name)
{
    size_t metric = 0;
    while (metric < comparison->metrics.count &&
           strcmp(comparison->metrics.items[metric].column, name) != 0) {
        metric++;
    }
    return metric;
}

const Pairs *comparison_pairs(const Comparison *comparison, size_t metric)
{
    return metric == widths_index(comparison) ? &comparison->all.widths : &comparison->all.compared;
}
