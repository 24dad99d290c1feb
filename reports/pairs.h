/* A row of BASE and the row of HEAD that has the same key, and how to read a metric from them. */
#ifndef REPORTS_PAIRS_H
#define REPORTS_PAIRS_H

#include "reports/measure.h"

/* NO_ROW on the side that lacks it. */
typedef struct {
    uint32_t base, head;
} RowPair;

typedef VECTOR(RowPair) Pairs;

/* One metric, on both sides. */
typedef struct {
    Measure base, head;
} MeasurePair;

/* In the metric's own unit. NAN on a side that lacks the row or the metric. */
typedef struct {
    double base, head;
} PairValues;

static inline double sample_value(Sample sample)
{
    if (sample.weight == 1) {
        return sample.amount;
    }
    return has_value(sample) ? sample.amount / sample.weight : (double)NAN;
}

static inline PairValues pair_values(const MeasurePair *measures, RowPair pair)
{
    return (PairValues){sample_value(measure_row(&measures->base, pair.base)),
                        sample_value(measure_row(&measures->head, pair.head))};
}

typedef enum { NO_SIDE, SIDE_BASE, SIDE_HEAD, BOTH_SIDES } Sides;

/* A share of nothing has no value, but was measured. */
static inline Sides measured_sides(const MeasurePair *measures, RowPair pair)
{
    return (isnan(measure_row(&measures->base, pair.base).amount) ? NO_SIDE : SIDE_BASE) |
           (isnan(measure_row(&measures->head, pair.head).amount) ? NO_SIDE : SIDE_HEAD);
}

/* How much worse a value got: negative if it got better, and NAN if either is missing. */
static inline double worsening(const MetricInfo *metric, double base, double head)
{
    return metric->direction == MORE_IS_BETTER ? base - head : head - base;
}

#endif
