/* What a history shows over time: its commits in git's order, a series of totals for each group
 * and metric, the steps in them, and marks for all else that happened. Renderers are given this and
 * compute nothing. Commits and series are referred to by their place in these lists. Names are
 * borrowed from the history, and may be any bytes. docs/reference/history.md has the method. */
#ifndef REPORTS_TREND_TREND_H
#define REPORTS_TREND_TREND_H

#include "reports/groups.h"

#define NO_BASE SIZE_MAX
#define UNKNOWN_GAP SIZE_MAX

typedef struct {
    const char *hash, *subject, *date;
    /* The nearest recorded ancestor, which it is judged against: an earlier place, or NO_BASE.
     * With side branches that need not be the place just before. */
    size_t base;
    size_t unrecorded; /* how many commits lie between the two, or UNKNOWN_GAP */
    bool side; /* off the main line, which leads from base to base back from the last commit */
} TrendCommit;

typedef struct {
    /* Follows the rows that each commit shares with its base, so rows that come, go or fail do not
     * move it. This is the line to draw. NAN if the commit has no such figure. */
    double value;
    double total; /* over all the commit's ok rows; equal to `value` until rows come or go */
    uint32_t rows;
} Point;

typedef struct {
    GroupNames group;
    MetricInfo metric;
    bool noisy;    /* the metric varies between runs */
    Point *points; /* one for each commit */
    size_t step_count;
    /* Of a noisy metric: one commit's standard deviation in percent, or NAN if there are too few
     * commits to judge. Zero for a count. */
    double noise_percent;
} Series;

/* A collection, or a row, behind a step. Its figures are as the step's. */
typedef struct {
    const char *name;
    const char *entry, *variant; /* empty for a collection */
    double base, head;
    bool input_changed;
} Cause;

/* A stretch of Trend.causes, the largest move first. */
typedef struct {
    size_t first, count;
    size_t total; /* how many there were before the list was cut */
} Causes;

typedef struct {
    size_t commit, series;
    /* Totals of the rows that are ok on both sides, which may be equal if changes cancel out. For a
     * noisy metric, the levels before and after. */
    double base, head;
    const char *verdict;   /* "helped", "hurt", or "even" if the total did not move */
    size_t helped, hurt;   /* rows; zero for a noisy metric */
    size_t changed_inputs; /* of those rows, how many had their shader edited */
    /* The commit that `base` was last seen at: the commit's base, or for a noisy metric the last
     * one that was measured on the same machine. */
    size_t since;
    size_t leeway; /* how many commits off a noisy metric's step may be placed */
    Causes collections, shaders;
} Step;

typedef enum {
    MARK_CORPUS, /* shaders were added or removed */
    MARK_ROWS,   /* rows or figures of the same shaders came or went */
    MARK_NEWLY_FAILING,
    MARK_FIXED,
    MARK_WIDTHS_LOST,
    MARK_WIDTHS_GAINED,
    MARK_SETTINGS,
    MARK_VERSION,
    MARK_MACHINE,
    MARK_MERGE, /* it brings in changes that are steps of a side branch */
    MARK_KINDS
} MarkKind;

typedef struct {
    size_t commit;
    MarkKind kind;
    char *text; /* a phrase that says it all, such as "2 shaders added: a.spv, b.spv" */
} Mark;

typedef struct {
    const char *path;
    VECTOR(TrendCommit) commits; /* ancestors first */
    VECTOR(Series) series;       /* by group, the whole corpus first, then by metric */
    VECTOR(Step) steps;          /* by commit, then by series */
    VECTOR(Cause) causes;
    VECTOR(Mark) marks; /* by commit */
    Texts notes;        /* sentences about the whole */
    Texts dates;        /* the commits' */
} Trend;

/* The word for it in files, such as "newly_failing". */
const char *mark_name(MarkKind kind);
void trend_free(Trend *trend);

#endif
