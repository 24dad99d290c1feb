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

typedef struct {
    Builder *builder;
    const Headings *headings;
    size_t first_spare; /* the position from which a cell of any length may matter */
    SplitRow row;       /* so far */
    SplitRow at_end;    /* the first with a half in the last column, which may prove to be text */
    size_t shortest;    /* the cells of the shortest row */
    size_t shortest_intact; /* and of the shortest that cannot have been split */
    VECTOR(SplitRow) suspects;
} Splits;

/* Borrows both, once the header has been taken. */
Splits splits_open(Builder *builder, const Headings *headings);

static inline bool has_group_length(const char *text)
{
    return text[1] && text[2] && (!text[3] || text[3] == '.');
}

void splits_examine(Splits *splits, size_t position, const char *text);

/* For each cell that is not empty and has a place in the header, once the builder has had those
 * before it. Most cost only this test. */
static inline void splits_take_cell(Splits *splits, size_t position, const char *text)
{
    if (position >= splits->first_spare || (position && has_group_length(text))) {
        splits_examine(splits, position, text);
    }
}

void splits_end_row(Splits *splits, SheetRow row);
/* Warns, puts the columns that may have moved in doubt, and frees. */
void splits_finish(Splits *splits);

#endif
