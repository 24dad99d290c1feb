/* Arithmetic on measurements. NAN stands for "not measured" or "not defined" throughout. */
#ifndef REPORTS_STATISTICS_H
#define REPORTS_STATISTICS_H

#include <float.h>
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
    long double amount;
    double weight;
} Tally;

static inline void tally_add(Tally *tally, Sample sample)
{
    tally->amount += sample.amount;
    tally->weight += sample.weight;
}

/* The sum or, for a percentage, the pooled value. */
double tally_total(Tally tally, Unit unit);

/* From zero, any change is infinite. */
static inline double change_percent(double base, double head)
{
    const double change = head - base;
    /* 0.1 + 0.2 is no change from 0.3. */
    if (fabs(change) < 1 && fabs(change) <= 4 * DBL_EPSILON * fabs(base)) {
        return 0;
    }
    return base == 0 ? change * (double)INFINITY : 100 * change / fabs(base);
}

/* Ascending. None may be NAN. */
void sort_values(double *values, size_t count);

/* Both need at least one value. `median` leaves them in another order, which is not sorted. */
double mean(const double *values, size_t count);
double median(double *values, size_t count);
/* As `median`, for any share from 0 to 1. It interpolates between the two nearest values. */
double sample_quantile(double *values, size_t count, double share);

typedef struct {
    double min, max, mean, median;
} Spread;

/* All NAN if there are no values. It changes their order. */
Spread spread_of(double *values, size_t count);

/* The value that Student's t stays below with this probability. `freedom` need not be whole. */
double student_quantile(double probability, double freedom);

/* The standard error of the mean. NAN with fewer than two values, or an infinite one. */
double standard_error(const double *values, size_t count);

typedef struct {
    double low, high;
} Interval;

/* The confidence interval of the mean, at a level such as 0.95. NAN where the standard error is. */
Interval mean_interval(const double *values, size_t count, double level);

#endif
