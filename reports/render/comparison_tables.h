/* The parts of a comparison for people, as grids that text and Markdown each print in their own
 * way. A grid with nothing to say has no lines. The caller ends each with grid_finish. */
#ifndef REPORTS_RENDER_COMPARISON_TABLES_H
#define REPORTS_RENDER_COMPARISON_TABLES_H

#include "reports/compare.h"
#include "reports/render/grid.h"

/* What changed, or that nothing did, in one line. It may hold names from users' files. The caller
 * frees it. */
char *comparison_headline(const Comparison *comparison);

Grid sides_grid(const Comparison *comparison);

typedef enum { TOTALS_ALL, TOTALS_NOT_UNCHANGED, TOTALS_NEWS } TotalsChoice;

/* A table for each target and variant, over the whole corpus. The news takes variants together. */
Grid totals_grid(const Comparison *comparison, TotalsChoice choice);
/* The totals that did not change, several to a line. */
Grid unchanged_grid(const Comparison *comparison);

#define AFFECTED_TITLE "Affected rows, and the mean change in one"
#define SPREAD_TITLE "How far rows moved"
#define COLLECTIONS_TITLE "By collection (a dot is no change)"
#define RANKED_TITLE "Worst and best rows"

/* These four cover the metrics that changed. They take a target's variants together, and with a
 * `limit` of SIZE_MAX also apart. */
Grid affected_grid(const Comparison *comparison, size_t limit);
Grid spread_grid(const Comparison *comparison, size_t limit);
Grid collections_grid(const Comparison *comparison, size_t limit);
/* Up to `limit` of the worst and of the best rows for each; fewer, the more metrics changed. */
Grid ranked_grid(const Comparison *comparison, size_t limit);

/* For a list's first four columns, in a format that wants headings. */
#define ROW_HEADINGS "shader|entry|stage|target|"

/* The first `limit` rows of a list, with no heading. */
const char *left_out_title(LeftOut kind);
Grid left_out_grid(const Comparison *comparison, LeftOut kind, size_t limit);
#define OUTPUT_CHANGED_TITLE "Output changed at equal counts"
Grid output_changed_grid(const Comparison *comparison, size_t limit);

#endif
