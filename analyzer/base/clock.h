/* Elapsed time, which no setting of the date upsets. */
#ifndef ANALYZER_BASE_CLOCK_H
#define ANALYZER_BASE_CLOCK_H

#include <time.h>

static inline double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
