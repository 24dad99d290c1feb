#include "reports/statistics.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "reports/memory.h"

/* Far more than either iteration below needs. */
#define MOST_STEPS 10000

double tally_total(Tally tally, Unit unit)
{
    if (unit != UNIT_PERCENT) {
        return (double)tally.amount;
    }
    return tally.weight > 0 ? (double)(tally.amount / tally.weight) : (double)NAN;
}

static int value_order(const void *first, const void *second)
{
    return ORDER(*(const double *)first, *(const double *)second);
}

void sort_values(double *values, size_t count)
{
    qsort(values, count, sizeof *values, value_order);
}

double mean(const double *values, size_t count)
{
    long double sum = 0;
    double infinite = 0; /* kept apart, since a long double adds these a hundred times slower */
    for (size_t i = 0; i < count; i++) {
        if (isfinite(values[i])) {
            sum += values[i];
        } else {
            infinite += values[i];
        }
    }
    return (double)(sum / (long double)count) + infinite;
}

/* Moves the values below `limit` to the front, and counts them. It has no branch to mispredict. */
static size_t partition(double *values, size_t count, double limit)
{
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        const double value = values[i];
        values[i] = values[below];
        values[below] = value;
        below += value < limit;
    }
    return below;
}

/* Puts the value of this rank in its place, with none greater before it and none less after it.
 * Sorting a million changes for each metric would take longer than reading them. */
static void select_rank(double *values, size_t count, size_t rank)
{
    for (uint64_t scatter = 0; count > 1;) {
        scatter = scatter * 6364136223846793005U + 1442695040888963407U;
        const double pivot = values[(scatter >> 32) % count];
        size_t below = partition(values, count, pivot);
        if (rank < below) {
            count = below;
            continue;
        }
        /* Nothing is less than the pivot, so what equals it must go for the search to narrow. */
        if (!below) {
            below = isfinite(pivot) || pivot < 0
                        ? partition(values, count, nextafter(pivot, INFINITY))
                        : count;
            if (rank < below) {
                return;
            }
        }
        values += below;
        count -= below;
        rank -= below;
    }
}

double sample_quantile(double *values, size_t count, double share)
{
    const double place = share * (double)(count - 1);
    const size_t rank = (size_t)ceil(place);
    const double short_of_rank = (double)rank - place;
    select_rank(values, count, rank);
    if (short_of_rank == 0) {
        return values[rank];
    }
    double below = values[0];
    for (size_t i = 1; i < rank; i++) {
        below = values[i] > below ? values[i] : below;
    }
    return below * short_of_rank + values[rank] * (1 - short_of_rank);
}

double median(double *values, size_t count)
{
    return sample_quantile(values, count, 0.5);
}

Spread spread_of(double *values, size_t count)
{
    if (!count) {
        return (Spread){NAN, NAN, NAN, NAN};
    }
    Spread spread = {.min = values[0], .max = values[0], .mean = mean(values, count)};
    for (size_t i = 1; i < count; i++) {
        spread.min = values[i] < spread.min ? values[i] : spread.min;
        spread.max = values[i] > spread.max ? values[i] : spread.max;
    }
    spread.median = median(values, count);
    return spread;
}

/* The continued fraction of the incomplete beta function, by Lentz's method. It converges quickly
 * for x below (a + 1) / (a + b + 2). */
static long double beta_fraction(long double a, long double b, long double x)
{
    long double upper = 1;
    long double lower = 1 / (1 - (a + b) * x / (a + 1));
    long double fraction = lower;
    for (int term = 2; term < MOST_STEPS; term++) {
        const long double m = floorl((long double)term / 2);
        const long double above = term % 2 ? -(a + m) * (a + b + m) : m * (b - m);
        const long double step = above * x / ((a + term - 1) * (a + term));
        upper = 1 + step / upper;
        lower = 1 / (1 + step * lower);
        fraction *= upper * lower;
        if (term % 2 && fabsl(upper * lower - 1) < DBL_EPSILON) {
            break;
        }
    }
    return fraction;
}

/* The chance that Student's t exceeds a positive `t`, at which its density is `density`. */
static long double student_tail(long double t, long double freedom, long double density)
{
    const long double half = freedom / 2;
    const long double x = freedom / (freedom + t * t);
    if (x < (half + 1) / (half + 2.5L)) {
        return t * density / freedom * beta_fraction(half, 0.5L, x);
    }
    return 0.5L - t * density * beta_fraction(0.5L, half, t * t / (freedom + t * t));
}

double student_quantile(double probability, double freedom)
{
    if (!(probability > 0 && probability < 1 && freedom > 0)) {
        return NAN;
    }
    const long double tail = fmin(probability, 1 - probability);
    /* Beyond this it is the normal distribution, to eight digits. */
    const long double n = fmin(freedom, 1e9);
    const long double peak = expl(lgammal((n + 1) / 2) - lgammal(n / 2)) / sqrtl(n * M_PI);
    /* The tail is convex, so Newton's method climbs from zero and never overshoots. */
    long double t = 0;
    for (int i = 0; i < MOST_STEPS; i++) {
        const long double density = peak * expl(-(n + 1) / 2 * log1pl(t * t / n));
        const long double step = (student_tail(t, n, density) - tail) / density;
        t += step;
        if (step <= t * 1e-10L) {
            break;
        }
    }
    return copysign((double)t, probability - 0.5);
}

static double error_about(double centre, const double *values, size_t count)
{
    if (count < 2 || !isfinite(centre)) {
        return NAN;
    }
    long double squares = 0;
    for (size_t i = 0; i < count; i++) {
        squares += (values[i] - centre) * (values[i] - centre);
    }
    return sqrt((double)squares / (double)(count - 1) / (double)count);
}

double standard_error(const double *values, size_t count)
{
    return count ? error_about(mean(values, count), values, count) : (double)NAN;
}

Interval mean_interval(const double *values, size_t count, double level)
{
    if (count < 2) {
        return (Interval){NAN, NAN};
    }
    const double centre = mean(values, count);
    const double reach =
        student_quantile((1 + level) / 2, (double)(count - 1)) * error_about(centre, values, count);
    return (Interval){centre - reach, centre + reach};
}
