/* How a metric is spread over the ok rows of one target, in the whole corpus and in each
 * collection. Nothing in the result depends on the order of the rows. */
#ifndef REPORTS_DISTRIBUTION_H
#define REPORTS_DISTRIBUTION_H

#include "reports/groups.h"
#include "reports/measure.h"

typedef struct {
    const char *collection; /* empty for the whole corpus */
    VECTOR(uint32_t) rows;
} CollectionRows;

/* The whole corpus first, and then the collections, the largest first. */
typedef VECTOR(CollectionRows) Partition;

/* The group's names must be the run's own, as a summary's are. */
Partition partition_by_collection(const Table *run, GroupNames group);
void partition_free(Partition *partition);

/* Of the rows that have a value. Without any, the figures mean nothing. */
typedef struct {
    size_t rows;
    double total; /* pooled, for a percentage */
    Spread spread;
    double lower_quartile, upper_quartile;
} Distribution;

Distribution distribution_of(const Table *run, const MetricInfo *metric,
                             const CollectionRows *part);

#endif
