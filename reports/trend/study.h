/* What the parts that make a trend share. A cell is one collection, target and variant. Each row is
 * in one cell, and each cell in up to four groups. Collections have groups whether or not they get
 * series, since steps name them. */
#ifndef REPORTS_TREND_STUDY_H
#define REPORTS_TREND_STUDY_H

#include "reports/history/rows.h"
#include "reports/pairs.h"
#include "reports/trend/make.h"

#define NO_CELL UINT32_MAX

/* Of a row or, with only the first, of a collection. */
typedef struct {
    const char *name, *entry, *variant;
} Names;

typedef struct {
    Trend *trend;
    History *history;
    const TrendOptions *options;
    Lineage lineage;
    DistinctRows rows;
    Table table; /* the same rows, for what takes a table, but without figures */
    Metrics metrics;
    Groups groups;
    VECTOR(Membership) cells;
    uint32_t *cell_of_row; /* NO_CELL unless it is ok and the filters keep it */
    bool *row_is_kept;     /* by the filters */
    /* By commit, from follow_counts: whether each key is in the cell that it has in the base. */
    bool *keeps_cells;
    uint32_t *whole_of_group; /* its target and variant in the whole corpus */
    uint32_t *group_order;
    Names *key_names, *group_names;
    /* For each group, a series for each metric. Steps refer to these until the trend is done. */
    Series *series;
} Study;

static inline uint32_t cell_of(const Study *study, uint32_t row)
{
    return row == NO_ROW ? NO_CELL : study->cell_of_row[row];
}

static inline size_t series_number(const Study *study, uint32_t group, size_t metric)
{
    return group * study->metrics.count + metric;
}

static inline bool group_is_shown(const Study *study, uint32_t group)
{
    return study->options->by_collection || study->whole_of_group[group] == group;
}

/* An array with a place for each key, in which no key has a row. The caller frees it. */
uint32_t *study_no_rows(const Study *study);
/* The rows of the commit at this place; none for NO_BASE. */
bool study_read(Study *study, size_t place, uint32_t *row_of_key);

/* A commit's figures in one series. */
typedef struct {
    double total;
    uint32_t rows;
    bool shares_rows;  /* with its base */
    double base, head; /* the totals of those */
} Reading;

/* The nearest commit before this one, from base to base, that has a point; or NO_BASE. */
size_t last_measured(const Study *study, const Series *series, size_t place);
/* Adds the point, chained to its base's. */
void study_add_point(Study *study, size_t series, size_t place, Reading reading);

/* A row or collection that may be behind a step. */
typedef struct {
    const Names *names;
    double base, head;
    bool input_changed;
} Suspect;

typedef VECTOR(Suspect) Suspects;

/* Adds those that moved most to the trend's causes, and empties the list. */
Causes study_blame(Study *study, Suspects *suspects);
/* "helped", "hurt" or "even". */
const char *verdict_of(const MetricInfo *metric, double base, double head);
/* Takes over the text. */
void study_mark(Study *study, size_t place, MarkKind kind, char *text);

/* Each adds points, steps and marks, and fails only if the history does. Only the steps of counts
 * come in order. */
bool follow_counts(Study *study);
bool follow_noisy(Study *study, size_t metric);

#endif
