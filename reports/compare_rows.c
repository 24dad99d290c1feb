/* Single rows of a comparison: their names, their order, and the worst and best of them. */
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "reports/compare.h"

RowKey comparison_key(const Comparison *comparison, RowPair pair)
{
    return pair.head == NO_ROW ? table_key(comparison->base, pair.base)
                               : table_key(comparison->head, pair.head);
}

static TableRow side_of(const Table *table, uint32_t row)
{
    return row == NO_ROW ? (TableRow){0} : table->rows.items[row];
}

HashMatch comparison_inputs(const Comparison *comparison, RowPair pair)
{
    return digests_match(side_of(comparison->base, pair.base).input_hash,
                         side_of(comparison->head, pair.head).input_hash);
}

HashMatch comparison_outputs(const Comparison *comparison, RowPair pair)
{
    return digests_match(side_of(comparison->base, pair.base).output_hash,
                         side_of(comparison->head, pair.head).output_hash);
}

int comparison_order(const Comparison *comparison, RowPair first, RowPair second)
{
    const Catalog *catalog = comparison->head->catalog;
    const RowKey a = comparison_key(comparison, first);
    const RowKey b = comparison_key(comparison, second);
    int order = name_order(catalog, a.shader, b.shader);
    order = order ? order : name_order(catalog, a.entry, b.entry);
    order = order ? order : name_order(catalog, a.stage, b.stage);
    order = order ? order : name_order(catalog, a.target, b.target);
    return order ? order : name_order(catalog, a.variant, b.variant);
}

static int pair_order(const void *first, const void *second, void *context)
{
    return comparison_order(context, *(const RowPair *)first, *(const RowPair *)second);
}

void comparison_sort(const Comparison *comparison, Pairs *pairs)
{
    VECTOR_SORT(pairs, pair_order, comparison);
}

static void describe_side(const Table *table, uint32_t row, const char **status,
                          const char **message)
{
    if (row == NO_ROW) {
        return;
    }
    const TableRow *found = &table->rows.items[row];
    *status = status_name(found->status);
    if (found->message != EMPTY_NAME) {
        *message = name_text(table->catalog, found->message);
    }
}

LeftOutRow comparison_row(const Comparison *comparison, RowPair pair)
{
    const Catalog *catalog = comparison->head->catalog;
    const RowKey key = comparison_key(comparison, pair);
    LeftOutRow row = {
        .shader = name_text(catalog, key.shader),
        .entry = name_text(catalog, key.entry),
        .stage = name_text(catalog, key.stage),
        .target = name_text(catalog, key.target),
        .variant = name_text(catalog, key.variant),
        .base_status = "",
        .head_status = "",
        .message = "",
    };
    describe_side(comparison->base, pair.base, &row.base_status, &row.message);
    describe_side(comparison->head, pair.head, &row.head_status, &row.message);
    return row;
}

LeftOutRow comparison_left_out(const Comparison *comparison, LeftOut kind, size_t index)
{
    const RowPair pair = comparison->left_out[kind].items[index];
    LeftOutRow row = comparison_row(comparison, pair);
    row.metrics = allocated(strdup(""));
    if (kind != LEFT_METRIC_LOST && kind != LEFT_METRIC_GAINED) {
        return row;
    }
    const Sides only = kind == LEFT_METRIC_LOST ? SIDE_BASE : SIDE_HEAD;
    for (size_t m = 0; m < comparison->metrics.count; m++) {
        if (measured_sides(&comparison->measures[m], pair) == only) {
            append_item(&row.metrics, " ", "%s", comparison->metrics.items[m].column);
        }
    }
    return row;
}

bool comparison_lists_row(const Comparison *comparison, LeftOut kind, size_t index)
{
    const RowPair pair = comparison->left_out[kind].items[index];
    const Sides only = kind == LEFT_METRIC_LOST ? SIDE_BASE : SIDE_HEAD;
    bool listed = kind != LEFT_METRIC_LOST && kind != LEFT_METRIC_GAINED;
    for (size_t m = 0; m < comparison->metrics.count && !listed; m++) {
        listed = measured_sides(&comparison->measures[m], pair) == only &&
                 !is_noisy_column(comparison->metrics.items[m].column);
    }
    return listed;
}

size_t comparison_listed_rows(const Comparison *comparison, LeftOut kind)
{
    size_t count = 0;
    for (size_t i = 0; i < comparison->left_out[kind].count; i++) {
        count += comparison_lists_row(comparison, kind, i);
    }
    return count;
}

typedef struct {
    double size, tie_break;
    RowPair pair;
} Mover;

static int mover_order(const void *first, const void *second, void *context)
{
    const Mover *a = first;
    const Mover *b = second;
    if (a->size != b->size) {
        return a->size > b->size ? -1 : 1;
    }
    if (a->tie_break != b->tie_break) {
        return a->tie_break > b->tie_break ? -1 : 1;
    }
    return pair_order(&a->pair, &b->pair, context);
}

Pairs comparison_ranked(const Comparison *comparison, const Change *change, Ranking ranking,
                        size_t limit)
{
    Pairs ranked = {0};
    limit = MIN(limit, ranking == RANK_WORST ? change->hurt : change->helped);
    if (!limit || is_noisy(change->metric)) {
        return ranked;
    }
    /* As sort_first does it, but without a list of all the rows that moved. */
    VECTOR(Mover) movers = {0};
    Mover bar = {.size = -1};
    for (size_t i = 0; i < change->pair_count; i++) {
        const PairValues values = pair_values(change->measures, change->pairs[i]);
        const double move =
            worsening(change->metric, values.base, values.head) * (ranking == RANK_WORST ? 1 : -1);
        const double size = change->metric->unit == UNIT_PERCENT
                                ? move
                                : copysign(change_percent(values.base, values.head), move);
        if (!(size >= bar.size && move > 0)) {
            continue;
        }
        const Mover mover = {size, move, change->pairs[i]};
        if (mover_order(&mover, &bar, (void *)comparison) < 0) {
            VECTOR_PUSH(&movers, mover);
        }
        if (movers.count == 2 * limit) {
            VECTOR_SORT(&movers, mover_order, comparison);
            movers.count = limit;
            bar = movers.items[limit - 1];
        }
    }
    VECTOR_SORT(&movers, mover_order, comparison);
    for (size_t i = 0; i < MIN(limit, movers.count); i++) {
        VECTOR_PUSH(&ranked, movers.items[i].pair);
    }
    free(movers.items);
    return ranked;
}
