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

const char *metric_former_name(Metric metric)
{
    static const char *const names[METRIC_COUNT + 1] = {
        [METRIC_INSTRUCTIONS] = "instruction_count",
        [METRIC_SENDS] = "send_count",
        [METRIC_LOOPS] = "loop_count",
        [METRIC_CYCLES] = "cycle_count",
        [METRIC_SPILLS] = "spill_count",
        [METRIC_FILLS] = "fill_count",
    };
    return names[metric];
}

/* Whether the first `length` characters of the column's name do. */
static bool ends_in_words(const char *column, size_t length, const char *words)
{
    if (length < strlen(words)) {
        return false;
    }
    const size_t start = length - strlen(words);
    return starts_with(column + start, words) && (!start || column[start - 1] == '_');
}

static bool ends_in_any(const char *column, size_t length, const char *const *endings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (ends_in_words(column, length, endings[i])) {
            return true;
        }
    }
    return false;
}

/* Drivers' statistics are costs, but for these: how much runs at once, and what is done early. */
static bool more_is_better(const char *column, Unit unit)
{
    static const char *const endings[] = {
        "avoided",        "occupancy",      "threads",        "thread_count",
        "waves",          "maxwaves",       "waves_per_core", "subgroups_per_simd",
        "max_warps_sm",   "dispatch_width", "subgroup_size",  "vopd",
        "early_preamble",
    };
    /* What a percentage is of comes before its last word. */
    const char *gap = strrchr(column, '_');
    const size_t length = unit == UNIT_PERCENT && gap ? (size_t)(gap - column) : strlen(column);
    return ends_in_any(column, length, endings, COUNT_OF(endings));
}

MetricInfo metric_describe(const char *column)
{
    const Metric known = metric_named(column);
    if (known != METRIC_COUNT) {
        return *metric_info(known);
    }
    MetricInfo info = {column, UNIT_COUNT, LESS_IS_BETTER, ""};
    const size_t length = strlen(column);
    if (ends_in_words(column, length, "percent") || ends_in_words(column, length, "pct")) {
        info.unit = UNIT_PERCENT;
    } else if (ends_in_words(column, length, "ns")) {
        info.unit = UNIT_NANOSECONDS;
    }
    if (more_is_better(column, info.unit)) {
        info.direction = MORE_IS_BETTER;
    }
    return info;
}

bool has_samples(const MetricInfo *metric)
{
    return metric_named(metric->column) == METRIC_TIME_NS;
}

bool is_noisy(const MetricInfo *metric)
{
    return metric->unit == UNIT_NANOSECONDS || strcmp(metric->column, PEAK_RSS_COLUMN) == 0;
}

bool is_noisy_column(const char *column)
{
    const MetricInfo metric = metric_describe(column);
    return is_noisy(&metric);
}

bool varies_between_runs(const char *column)
{
    /* A bare `s` would take in a heading such as "Spill(s)". */
    static const char *const units[] = {"us",   "µs",      "usec",         "microseconds",
                                        "ms",   "msec",    "milliseconds", "sec",
                                        "secs", "seconds", "time_s"};
    return is_noisy_column(column) || ends_in_any(column, strlen(column), units, COUNT_OF(units));
}

bool is_hash_column(const char *column)
{
    return ends_with(column, "hash");
}
