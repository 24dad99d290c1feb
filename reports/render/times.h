/* How the judgement of time reads in reports. */
#ifndef REPORTS_RENDER_TIMES_H
#define REPORTS_RENDER_TIMES_H

#include "reports/compare.h"
#include "reports/render/grid.h"

/* The time_* fields, which are empty unless time was judged. */
void record_time_change(Record *record, const TimeChange *time);

#define TIMES_TITLE "Compile time, judged from all rounds"
/* A line for each target, and for each collection that changed. It has none without samples. */
Grid times_grid(const Comparison *comparison);

#endif
