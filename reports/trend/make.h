/* Makes a trend from a history, in time that grows with its commits and their rows. */
#ifndef REPORTS_TREND_MAKE_H
#define REPORTS_TREND_MAKE_H

#include "reports/filter.h"
#include "reports/trend/lineage.h"

typedef struct {
    Filters filters;
    Filters collections; /* as a filter of names */
    CommitRange range;
    bool by_collection;
    bool same_machine; /* take all times to be from one machine, whatever its name */
    /* How many collections, and how many shaders, a step names. Only with SIZE_MAX does a count's
     * step in a collection name its shaders. */
    size_t cause_limit;
} TrendOptions;

/* Returns NULL, or why there is no trend, for the caller to free. Either way trend_free ends it. */
char *trend_make(Trend *trend, History *history, const TrendOptions *options);

#endif
