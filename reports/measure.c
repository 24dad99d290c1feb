#include "reports/measure.h"

#include <stdlib.h>
#include <string.h>

/* The table's column that the other has only under the later name `metric`, or NULL. */
static const Column *renamed_column(const Table *table, const char *metric, const Table *other)
{
    const char *former = metric_former_name(metric_named(metric));
    const bool renamed = former && !table_column(table, metric) && table_column(other, metric) &&
                         !table_column(other, former);
    return renamed ? table_column(table, former) : NULL;
}

static bool is_renamed(const Table *table, const Column *column, const Table *other)
{
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (renamed_column(table, metric_info(metric)->column, other) == column) {
            return true;
        }
    }
    return false;
}

static void add_other_metrics(Metrics *metrics, const Table *table, const Table *other,
                              bool other_is_done)
{
    for (size_t i = 0; i < table->columns.count; i++) {
        const char *name = table->columns.items[i].name;
        if (metric_named(name) == METRIC_COUNT && !(other_is_done && table_column(other, name)) &&
            !is_renamed(table, &table->columns.items[i], other)) {
            VECTOR_PUSH(metrics, metric_describe(name));
        }
    }
}

static int metric_order(const void *first, const void *second)
{
    return strcmp(((const MetricInfo *)first)->column, ((const MetricInfo *)second)->column);
}

Metrics metrics_of(const Table *first, const Table *second)
{
    Metrics metrics = {0};
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        VECTOR_PUSH(&metrics, *metric_info(metric));
    }
    add_other_metrics(&metrics, first, second, false);
    add_other_metrics(&metrics, second, first, true);
    qsort(metrics.items + METRIC_COUNT, metrics.count - METRIC_COUNT, sizeof *metrics.items,
          metric_order);
    return metrics;
}

Measure measure_of(const Table *table, const char *metric, const Table *other)
{
    const Column *renamed = renamed_column(table, metric, other);
    Measure measure = {.values = renamed ? renamed : table_column(table, metric)};
    const char *part = metric_info(METRIC_SSA_REGISTERS)->column;
    const char *whole = metric_info(METRIC_REGISTERS)->column;
    if (metric_named(metric) == METRIC_SSA_PERCENT && table_column(other, whole)) {
        measure.part = table_column(other, part) ? table_column(table, part) : NULL;
        measure.whole = table_column(table, whole);
    }
    return measure;
}
