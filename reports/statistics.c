#include "reports/statistics.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

double tally_total(Tally tally, Unit unit)
{
    if (unit != UNIT_PERCENT) {
        return (double)tally.amount;
    }
    return tally.weight > 0 ? (double)(tally.amount / tally.weight) : (double)NAN;
}

double change_percent(double base, double head)
{
    const double change = head - base;
    /* 0.1 + 0.2 is no change from 0.3. */
    if (fabs(change) < 1 && fabs(change) <= 4 * DBL_EPSILON * fabs(base)) {
        return 0;
    }
    return base == 0 ? change * (double)INFINITY : 100 * change / fabs(base);
}

double mean(const double *values, size_t count)
{
    long double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
    }
    return (double)(sum / (long double)count);
}

static int value_order(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, value_order);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
