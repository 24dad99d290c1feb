/* What one run holds. Totals and SSA figures cover its ok rows. Nothing in the result depends on
 * the order of the rows. */
#ifndef REPORTS_SUMMARY_H
#define REPORTS_SUMMARY_H

#include "reports/groups.h"
#include "reports/measure.h"

typedef struct {
    const char *target;
    size_t rows[STATUS_COUNT];
} StatusCounts;

typedef struct {
    const char *target, *message;
    Status status;
    size_t rows;
} MessageCount;

typedef struct {
    GroupNames group;
    const MetricInfo *metric;
    size_t rows;
    double total;
} MetricTotal;

/* Over the model's simd8 rows that use any register. */
typedef struct {
    const char *collection; /* empty for the whole corpus */
    size_t rows;
    double median, mean, pooled;
} SsaShare;

typedef struct {
    const Table *run;
    Metrics metrics;
    size_t shaders;
    size_t duplicates; /* of those, the ones that have the input_hash of an earlier one */
    VECTOR(StatusCounts) statuses;
    VECTOR(MessageCount) messages; /* of rows that are not ok, the commonest first */
    VECTOR(MetricTotal) totals;    /* by group, then by metric */
    VECTOR(SsaShare) ssa;          /* the whole corpus first */
} Summary;

/* The table must outlive the summary. */
void summary_make(Summary *summary, const Table *run);
void summary_free(Summary *summary);

#endif
