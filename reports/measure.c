#include "reports/measure.h"

#include <stdlib.h>
#include <string.h>

static void add_other_metrics(Metrics *metrics, const Table *table, const Table *done)
{
    for (size_t i = 0; i < table->columns.count; i++) {
        const char *name = table->columns.items[i].name;
        if (metric_named(name) == METRIC_COUNT && !(done && table_column(done, name))) {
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
    add_other_metrics(&metrics, first, NULL);
    add_other_metrics(&metrics, second, first);
    qsort(metrics.items + METRIC_COUNT, metrics.count - METRIC_COUNT, sizeof *metrics.items,
          metric_order);
    return metrics;
}

Measure measure_of(const Table *table, const char *metric, const Table *other)
{
    Measure measure = {.values = table_column(table, metric)};
    const char *part = metric_info(METRIC_SSA_REGISTERS)->column;
    const char *whole = metric_info(METRIC_REGISTERS)->column;
    if (metric_named(metric) == METRIC_SSA_PERCENT && table_column(other, whole)) {
        measure.part = table_column(other, part) ? table_column(table, part) : NULL;
        measure.whole = table_column(table, whole);
    }
    return measure;
}
