/* What changed between two runs. Every row of either run is in the totals, in one of the lists of
 * rows left out, or among those that a note says the filters left out. Nothing in the result
 * depends on the order of the rows. The metric filter affects `changes`, and nothing else. */
#ifndef REPORTS_COMPARE_H
#define REPORTS_COMPARE_H

#include "reports/change.h"
#include "reports/filter.h"
#include "reports/text.h"

/* All zero is every row and metric, for the whole corpus. */
typedef struct {
    bool by_collection;
    Filters filters;
} CompareOptions;

typedef enum {
    LEFT_NEWLY_FAILING,
    LEFT_LOST,
    LEFT_METRIC_LOST, /* such a row still counts for its other metrics */
    LEFT_FIXED,
    LEFT_GAINED,
    LEFT_METRIC_GAINED,
    LEFT_STILL_FAILING,
    /* A wider variant that only one side has, of a shader that is ok on both. */
    LEFT_WIDTH_LOST,
    LEFT_WIDTH_GAINED,
    LEFT_OUT_KINDS
} LeftOut;

typedef VECTOR(Change) Changes;

typedef struct {
    Pairs compared; /* ok on both sides */
    Pairs widths;   /* wider variants, ok on either side, of shaders that are ok on both */
} GroupRows;

typedef struct {
    const Table *base, *head;
    const CompareOptions *options;
    Metrics metrics;       /* those that either table may have, and last of all `widths` */
    MeasurePair *measures; /* one for each metric */

    /* Both go by group, the whole corpus first, and then by metric. */
    Changes changes; /* to show: the metrics asked for, and `widths` only if asked for or changed */
    Changes totals;  /* to judge: every metric that was measured, for the whole corpus only */

    GroupRows all;            /* in no particular order */
    VECTOR(GroupRows) groups; /* what the changes point to */
    size_t shared_rows;       /* on both sides */
    size_t compared_rows;     /* ok on both sides */
    size_t changed_rows;      /* of those, with another value of a metric that is not a time */
    size_t filtered_rows;     /* left out by the filters; one on both sides counts once */

    /* The lists are in order of name. */
    Pairs left_out[LEFT_OUT_KINDS];
    Pairs output_changed; /* compared rows with equal counts, and another output_hash */

    Texts notes;    /* what a reader should know before trusting the figures */
    char *obstacle; /* see comparison_obstacle */
} Comparison;

/* The tables must share a catalog. They and the options must outlive the comparison. */
void comparison_make(Comparison *comparison, const Table *base, const Table *head,
                     const CompareOptions *options);
void comparison_free(Comparison *comparison);

/* Why there is nothing to compare, or NULL if there is something. */
const char *comparison_obstacle(const Comparison *comparison);

/* An index into `metrics` and `measures`, or metrics.count if there is no such metric. */
size_t comparison_find_metric(const Comparison *comparison, const char *name);
/* The pairs of every target to read that metric from, with pair_values. */
const Pairs *comparison_pairs(const Comparison *comparison, size_t metric);

/* Reports for people list no row whose only news is that one side lacks its time or peak memory, as
 * cached rows do. A note counts those. */
bool comparison_lists_row(const Comparison *comparison, LeftOut kind, size_t index);
size_t comparison_listed_rows(const Comparison *comparison, LeftOut kind);

RowKey comparison_key(const Comparison *comparison, RowPair pair);
HashMatch comparison_inputs(const Comparison *comparison, RowPair pair);
HashMatch comparison_outputs(const Comparison *comparison, RowPair pair);
/* Both go by shader, entry, stage, target and variant. */
int comparison_order(const Comparison *comparison, RowPair first, RowPair second);
void comparison_sort(const Comparison *comparison, Pairs *pairs);

/* A pair in words. A side that lacks the row has an empty status. */
typedef struct {
    const char *shader, *entry, *stage, *target, *variant;
    const char *base_status, *head_status;
    const char *message; /* head's, unless only base has one */
    char *metrics;       /* those on one side only, with spaces between; the caller frees them */
} LeftOutRow;

/* Any pair. Its `metrics` is NULL. */
LeftOutRow comparison_row(const Comparison *comparison, RowPair pair);
LeftOutRow comparison_left_out(const Comparison *comparison, LeftOut kind, size_t index);

typedef enum { RANK_WORST, RANK_BEST } Ranking;

/* Up to `limit` of a change's hurt or helped rows, the largest move first: relative or, for a
 * percentage, in points. A time has none. The caller frees the items. */
Pairs comparison_ranked(const Comparison *comparison, const Change *change, Ranking ranking,
                        size_t limit);

#endif
