/* The metrics that shaderstat measures itself. This one table drives the columns of a run file,
 * comparison and help. A run file may hold further numeric columns, described by their names. */
#ifndef REPORTS_METRIC_H
#define REPORTS_METRIC_H

#include <stdbool.h>

typedef enum { LESS_IS_BETTER, MORE_IS_BETTER } Direction;

typedef enum {
    UNIT_COUNT,
    UNIT_BYTES,
    UNIT_NANOSECONDS,
    UNIT_PERCENT, /* derived from two counts, and pooled from them: never summed */
} Unit;

/* X(identifier, column, unit, direction, meaning), in the order of a run file's columns. */
#define METRICS(X)                                                                                 \
    X(TIME_NS, "time_ns", NANOSECONDS, LESS, "CPU time from the module's bytes to this target")    \
    X(BYTES, "bytes", BYTES, LESS, "size of the output")                                           \
    X(TOKENS, "tokens", COUNT, LESS, "names, numbers and punctuation marks in the output")         \
    X(LOCALS, "locals", COUNT, LESS, "variables declared in function bodies")                      \
    X(TEMPORARIES, "temporaries", COUNT, LESS, "locals that the translator introduced")            \
    X(TEMPORARIES_AVOIDED, "temporaries_avoided", COUNT, MORE,                                     \
      "how many more bake=loads with spill=per-use would introduce")                               \
    X(SCOPE_SPILLS, "scope_spills", COUNT, LESS, "variables that carry a value out of its scope")  \
    X(SPILLS_AVOIDED, "spills_avoided", COUNT, MORE, "out-of-scope uses, less scope_spills")       \
    X(REGISTERS, "registers", COUNT, LESS, "virtual registers in use")                             \
    X(SSA_REGISTERS, "ssa_registers", COUNT, MORE, "virtual registers that are SSA")               \
    X(SSA_PERCENT, "ssa_percent", PERCENT, MORE, "ssa_registers as a share of registers")          \
    X(INSTRUCTIONS, "instructions", COUNT, LESS, "instructions in the final code")                 \
    X(SENDS, "sends", COUNT, LESS, "memory, sampler and output messages")                          \
    X(LOOPS, "loops", COUNT, LESS, "loops in the final code")                                      \
    X(CYCLES, "cycles", COUNT, LESS, "estimated cycles")                                           \
    X(MAX_LIVE, "max_live", COUNT, LESS, "peak register pressure")                                 \
    X(SPILLS, "spills", COUNT, LESS, "scratch stores")                                             \
    X(FILLS, "fills", COUNT, LESS, "scratch loads")

typedef enum {
#define METRIC_ENUM(identifier, column, unit, direction, meaning) METRIC_##identifier,
    METRICS(METRIC_ENUM)
#undef METRIC_ENUM
        METRIC_COUNT
} Metric;

typedef struct {
    const char *column;
    Unit unit;
    Direction direction;
    const char *meaning;
} MetricInfo;

const MetricInfo *metric_info(Metric metric);
/* METRIC_COUNT for a column that shaderstat does not measure itself. */
Metric metric_named(const char *column);
/* What ANV called the metric before it took this name, or NULL. */
const char *metric_former_name(Metric metric);
/* Describes any numeric column, going by its name. The result borrows `column`. */
MetricInfo metric_describe(const char *column);

static inline bool is_time(const MetricInfo *metric)
{
    return metric->unit == UNIT_NANOSECONDS;
}

/* Whether it is time_ns, the one metric that can have several samples. */
bool has_samples(const MetricInfo *metric);

/* A tool's peak memory. Only runs with a tool have the column. */
#define PEAK_RSS_COLUMN "peak_rss_kb"
/* Times and peak memory differ from run to run, so they make no row count as changed, worst or
 * best. */
bool is_noisy(const MetricInfo *metric);
bool is_noisy_column(const char *column);
/* Those, and times in other units, such as `time_ms`. Trends, and the test for an unstable
 * compiler, allow for the noise of these too. All else takes them for counts: a rule on one goes by
 * its plain figures, and would go blind if a cache or a baseline left them out. */
bool varies_between_runs(const char *column);

/* Figures lie below this, from where a double no longer holds every whole number. */
#define EXACT_LIMIT 0x1p53

/* Whether the column's numbers identify something, and so are no metric. */
bool is_hash_column(const char *column);

#endif
