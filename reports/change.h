/* What happened to one metric in one group of rows: totals, spread, intervals and a verdict. */
#ifndef REPORTS_CHANGE_H
#define REPORTS_CHANGE_H

#include "reports/groups.h"
#include "reports/pairs.h"
#include "reports/timing.h"

#define CONFIDENCE_LEVEL 0.95

typedef enum {
    VERDICT_UNCHANGED,
    VERDICT_HELPED,
    VERDICT_HURT,
    VERDICT_INCONCLUSIVE
} ChangeVerdict;

/* How far single rows moved: in the metric's unit (points, for a percentage), or in percent of
 * each row's base, which from zero is infinite. What is not defined is NAN. */
typedef struct {
    Spread helped, hurt; /* of the sizes of the moves, which are positive */
    double mean;         /* of head - base, over the rows that moved either way */
    Interval interval;   /* of that mean; it takes two rows, and none that is infinite */
} Moves;

/* It covers the group's rows that are ok, and have the metric, on both sides. */
typedef struct {
    GroupNames group;
    const MetricInfo *metric;
    /* To walk the rows, read each pair with pair_values, and skip those with a NAN. */
    const MeasurePair *measures;
    const RowPair *pairs;
    size_t pair_count;

    size_t rows, helped, hurt;
    size_t unweighted; /* rows of a pooled percentage that lack their count: it is an estimate */
    double base, head, change_percent;
    double affected_base, affected_head; /* over the rows in which the metric differs */
    Moves absolute, relative;            /* all NAN for a time */
    TimeChange time;
    ChangeVerdict verdict;
} Change;

/* Fills in the figures of a change whose metric, measures and pairs are set. */
void change_measure(Change *change);

/* Gives each change in time_ns its `time`, and the verdict that follows. The list is judged as a
 * whole, since the more totals there are, the likelier one is to move by chance. */
void changes_judge_time(Change *changes, size_t count, const Table *base, const Table *head);

/* Whether reports have it without being asked: all but `widths`, which they have if it changed. */
bool change_is_listed(const Change *change);
/* Whether it is worth a reader's attention: for a time, only if that is helped or hurt. */
bool change_is_news(const Change *change);

const char *verdict_name(ChangeVerdict verdict);

#endif
