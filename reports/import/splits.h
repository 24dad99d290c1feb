/* Finds where a comma-separated file may have an unquoted 1,234. That moves the rest of its row to
 * the right, which is no error if there is room. Two cells such as 1 and 234 are common, so they
 * are suspect only in a row that also shows a cell too many. */
#ifndef REPORTS_IMPORT_SPLITS_H
#define REPORTS_IMPORT_SPLITS_H

#include "reports/import/sheet.h"

typedef struct {
    size_t line, cells;
    size_t half; /* the position of the row's first cell that may be a second half, or zero */
    bool spills; /* a number lies where none belongs */
} SplitRow;

/* All zero but for the first two is none yet. */
typedef struct {
    Builder *builder;
    const Headings *headings;
    SplitRow row;           /* so far */
    size_t after_lead;      /* the position after the row's last cell that may be a first half */
    size_t shortest;        /* the cells of the shortest row */
    size_t shortest_intact; /* and of the shortest that cannot have been split */
    VECTOR(SplitRow) suspects;
} Splits;

/* For each cell that is not empty, and has a place in the header. */
void splits_take_cell(Splits *splits, size_t position, const char *text);
void splits_end_row(Splits *splits, SheetRow row);
/* Warns, puts the columns that may have moved in doubt, and frees. */
void splits_finish(Splits *splits);

#endif
