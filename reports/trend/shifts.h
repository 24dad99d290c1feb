/* Finds where the level of a noisy series shifts, from one sample a commit. The noise, and how
 * often a sample is wild, are estimated from the series itself. shifts.c has the method. */
#ifndef REPORTS_TREND_SHIFTS_H
#define REPORTS_TREND_SHIFTS_H

#include <stdbool.h>

#include "reports/memory.h"

/* With fewer samples nothing is judged. */
#define FEWEST_SAMPLES 6

typedef struct {
    size_t place;         /* of the first sample at the new level */
    size_t leeway;        /* how many places off that may be */
    double before, after; /* the levels */
} Shift;

typedef struct {
    VECTOR(Shift) list;
    double noise_percent; /* one sample's standard deviation; NAN if there are too few */
    bool last_is_wild;    /* the last sample is an outlier, or the start of a shift */
} Shifts;

/* The samples must be positive. free(list.items) ends the result. */
Shifts find_shifts(const double *samples, size_t count);

#endif
