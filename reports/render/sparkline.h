/* A series along the main line, as a row of block characters. A long one is folded to fit. */
#ifndef REPORTS_RENDER_SPARKLINE_H
#define REPORTS_RENDER_SPARKLINE_H

#include "reports/trend/trend.h"

#define SPARKLINE_WIDTH 40

typedef struct {
    char blocks[SPARKLINE_WIDTH * sizeof "█"];
    /* A ^ under each column with a step, which may be too small to change a block. */
    char steps[SPARKLINE_WIDTH + 1];
    double first, last, last_total; /* NAN if the main line has no point */
} Sparkline;

/* One for each series. The caller frees them. */
Sparkline *sparklines_of(const Trend *trend);

#endif
