/* The SIMD widths of a shader: its rows for one target whose variants start with "simd". To gain
 * or lose one is a figure of its own, and not a shader that has come or gone. */
#ifndef REPORTS_WIDTHS_H
#define REPORTS_WIDTHS_H

#include "reports/pairs.h"

/* More than any compiler has. Further ones are ordinary variants. */
#define MAX_WIDTHS 32

typedef struct {
    const Table *base, *head;
    size_t count;
    Name variants[MAX_WIDTHS]; /* the narrowest first */
} Widths;

Widths widths_of(const Table *base, const Table *head);

/* If the pair counts towards the `widths` metric, an ok row of the same shader in head. Else
 * NO_ROW. */
uint32_t widths_witness(const Widths *widths, RowPair pair, RowKey key);
/* Whether the row's shader has a width that is ok on both sides, and so a place in the totals. */
bool widths_in_common(const Widths *widths, RowKey key);

#endif
