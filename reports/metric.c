#include "reports/metric.h"

const MetricInfo *metric_info(Metric metric)
{
    static const MetricInfo table[METRIC_COUNT] = {
#define METRIC_INFO(identifier, column, unit, direction, meaning)                                  \
    {column, UNIT_##unit, direction##_IS_BETTER, meaning},
        METRICS(METRIC_INFO)
#undef METRIC_INFO
    };
    return &table[metric];
}
