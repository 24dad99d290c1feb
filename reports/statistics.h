/* Arithmetic on measurements. NAN stands for "not measured" or "not defined" throughout. */
#ifndef REPORTS_STATISTICS_H
#define REPORTS_STATISTICS_H

#include <math.h>
#include <stddef.h>

#include "reports/metric.h"

/* One row's value is amount / weight. A count weighs 1, and a percentage as much as its whole. */
typedef struct {
    double amount, weight;
} Sample;

/* A share of nothing has none, though its counts were measured. */
static inline bool has_value(Sample sample)
{
    return !isnan(sample.amount) && sample.weight != 0;
}

/* The extra precision keeps the order of the rows from showing in a sum of fractions. */
typedef struct {
    long double amount, weight;
} Tally;

static inline void tally_add(Tally *tally, Sample sample)
{
    tally->amount += sample.amount;
    tally->weight += sample.weight;
}

/* The sum or, for a percentage, the pooled value. */
double tally_total(Tally tally, Unit unit);

/* From zero, any change is infinite. */
double change_percent(double base, double head);

/* Both need at least one value. `median` sorts them. */
double mean(const double *values, size_t count);
double median(double *values, size_t count);

#endif
