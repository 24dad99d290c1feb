/* The stages of following one noisy metric: its points, their steps, and what is behind each. */
#ifndef REPORTS_TREND_NOISY_H
#define REPORTS_TREND_NOISY_H

#include "reports/trend/study.h"

/* How many commits on each side of a step show which rows moved. */
#define WINDOW 5

typedef struct {
    size_t count;
    size_t places[WINDOW]; /* the nearest first */
} Window;

typedef struct {
    Step step;
    Window before, after;
} NoisyStep;

/* Adds the points. `turnover` gets, for each group that is shown and each commit, the total of the
 * rows that came or went there as a multiple of the total of those that stayed. */
bool add_noisy_points(Study *study, size_t metric, float **turnover);
/* Fills in the step's collections and shaders. */
bool blame_noisy(Study *study, size_t metric, NoisyStep *found);

#endif
