/* How figures and groups read in reports for people. */
#ifndef REPORTS_RENDER_WORDING_H
#define REPORTS_RENDER_WORDING_H

#include "reports/groups.h"
#include "reports/render/grid.h"

/* Returned by value, so that figure_count(n).text can be an argument. */
typedef struct {
    char text[64];
} Figure;

Figure figure_count(size_t count);
/* "1 row", "2 rows". */
Figure figure_rows(size_t count);
Figure figure_value(double value, Unit unit);
/* Relative or, for a percentage, in points. No change ever reads as zero; none at all is empty. */
Figure figure_change(double base, double head, Unit unit);
/* A difference, with a suffix such as "%". A negative one always has its sign. */
Figure figure_move(double move, bool with_sign, const char *suffix);

/* "model simd8 in lit", or empty. The caller frees it. */
char *group_title(GroupNames group);
/* Starts a heading whose first cell names the group. */
void grid_group_heading(Grid *grid, GroupNames group);
bool same_group(GroupNames first, GroupNames second);

/* Ends a list that shows only `shown` entries of `count`. */
void print_remainder(size_t count, size_t shown, FILE *stream);

#endif
