/* How a metric is read from a table's rows. ssa_percent comes from its two counts wherever a row
 * has them, so the rounded figure in a file never enters a total. */
#ifndef REPORTS_MEASURE_H
#define REPORTS_MEASURE_H

#include "reports/statistics.h"
#include "reports/table.h"

typedef VECTOR(MetricInfo) Metrics;

/* The metrics of either table: shaderstat's own in their usual order, then the rest by name. */
Metrics metrics_of(const Table *first, const Table *second);

typedef struct {
    const Column *values;
    const Column *part, *whole; /* of a percentage that can be pooled; else NULL */
    const Table *counted;       /* if set, the metric is 1 for a row that is ok there, and else 0 */
} Measure;

/* A percentage is pooled only if `other` allows it too, so that both sides are alike. */
Measure measure_of(const Table *table, const char *metric, const Table *other);

/* A row's percentage, from its counts as far as it has them. */
static inline Sample pooled_sample(double percent, double part, double whole)
{
    if (isnan(whole)) {
        return (Sample){percent, 1};
    }
    return (Sample){isnan(part) ? percent * whole : 100 * part, whole};
}

/* The amount is NAN if the row was not measured. */
static inline Sample measure_row(const Measure *measure, uint32_t row)
{
    if (measure->counted) {
        return (Sample){row_is_ok(measure->counted, row), 1};
    }
    const double value = column_value(measure->values, row);
    if (!measure->whole) {
        return (Sample){value, 1};
    }
    return pooled_sample(value, column_value(measure->part, row),
                         column_value(measure->whole, row));
}

#endif
