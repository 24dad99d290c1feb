#include "reports/metric.h"

#include <string.h>

#include "core/base/arena.h"
#include "reports/text.h"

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

Metric metric_named(const char *column)
{
    Metric metric = 0;
    while (metric < METRIC_COUNT && strcmp(metric_info(metric)->column, column) != 0) {
        metric++;
    }
    return metric;
}

static bool last_word_is(const char *column, const char *word)
{
    const char *underscore = strrchr(column, '_');
    return strcmp(underscore ? underscore + 1 : column, word) == 0;
}

MetricInfo metric_describe(const char *column)
{
    const Metric known = metric_named(column);
    if (known != METRIC_COUNT) {
        return *metric_info(known);
    }
    MetricInfo info = {column, UNIT_COUNT, LESS_IS_BETTER, ""};
    if (last_word_is(column, "percent") || last_word_is(column, "pct")) {
        info.unit = UNIT_PERCENT;
    } else if (last_word_is(column, "ns")) {
        info.unit = UNIT_NANOSECONDS;
    }
    static const char *const wanted[] = {"avoided", "occupancy", "threads", "waves"};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        if (last_word_is(column, wanted[i])) {
            info.direction = MORE_IS_BETTER;
        }
    }
    return info;
}

bool is_hash_column(const char *column)
{
    return ends_with(column, "hash");
}
