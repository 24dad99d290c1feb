#include "reports/distribution.h"

#include <stdlib.h>

#include "reports/pairs.h"

static bool is_in_group(const Table *run, uint32_t row, GroupNames group)
{
    const RowKey key = table_key(run, row);
    return name_text(run->catalog, key.target) == group.target &&
           (!*group.variant || name_text(run->catalog, key.variant) == group.variant);
}

static int largest_first(const void *first, const void *second)
{
    const CollectionRows *a = first;
    const CollectionRows *b = second;
    const int order = ORDER(b->rows.count, a->rows.count);
    return order ? order : strverscmp(a->collection, b->collection);
}

Partition partition_by_collection(const Table *run, GroupNames group)
{
    Partition parts = {0};
    Interner numbers = {0};
    VECTOR_PUSH(&parts, (CollectionRows){.collection = ""});
    intern(&numbers, &(Name){EMPTY_NAME}, sizeof(Name));
    for (uint32_t row = 0; row < run->rows.count; row++) {
        if (!row_is_ok(run, row) || !is_in_group(run, row, group)) {
            continue;
        }
        const Name collection = run->rows.items[row].collection;
        const uint32_t number = intern(&numbers, &collection, sizeof collection);
        if (number == parts.count) {
            VECTOR_PUSH(&parts,
                        (CollectionRows){.collection = name_text(run->catalog, collection)});
        }
        VECTOR_PUSH(&parts.items[0].rows, row);
        if (number) {
            VECTOR_PUSH(&parts.items[number].rows, row);
        }
    }
    interner_free(&numbers);
    qsort(parts.items + 1, parts.count - 1, sizeof *parts.items, largest_first);
    return parts;
}

void partition_free(Partition *partition)
{
    for (size_t i = 0; i < partition->count; i++) {
        free(partition->items[i].rows.items);
    }
    free(partition->items);
}

Distribution distribution_of(const Table *run, const MetricInfo *metric, const CollectionRows *part)
{
    const Measure measure = measure_of(run, metric->column, run);
    VECTOR(double) values = {0};
    Tally tally = {0};
    for (size_t i = 0; i < part->rows.count; i++) {
        const Sample sample = measure_row(&measure, part->rows.items[i]);
        if (has_value(sample)) {
            tally_add(&tally, sample);
            VECTOR_PUSH(&values, sample_value(sample));
        }
    }
    Distribution result = {.rows = values.count};
    if (values.count) {
        result.total = tally_total(tally, metric->unit);
        result.spread = spread_of(values.items, values.count);
        result.lower_quartile = sample_quantile(values.items, values.count, 0.25);
        result.upper_quartile = sample_quantile(values.items, values.count, 0.75);
    }
    free(values.items);
    return result;
}
