/* A table for a terminal, in columns as wide as their contents. Every cell is spelled for the
 * terminal, so names from users' files may be passed as they are. */
#ifndef REPORTS_RENDER_GRID_H
#define REPORTS_RENDER_GRID_H

#include <stdio.h>

#include "reports/text.h"

typedef enum { LINE_CELLS, LINE_HEADING, LINE_BLANK } LineKind;

typedef struct {
    LineKind kind;
    Texts cells;
} GridLine;

typedef struct {
    const char *layout; /* a letter for each column: 'l' aligns it left, and 'r' right */
    VECTOR(GridLine) lines;
} Grid;

/* Starts a line. A heading is underlined, and follows a blank line. */
void grid_row(Grid *grid);
void grid_heading(Grid *grid);
/* Adds a cell to the line. */
void grid_cell(Grid *grid, const char *format, ...) PRINTF_LIKE(2);
/* Lengthens the last cell, unless that would make it wider than `width`. Returns whether it did. */
bool grid_extend_cell(Grid *grid, const char *separator, const char *text, size_t width);
/* Adds each of the cells that bars separate. */
void grid_cells(Grid *grid, const char *cells);

/* For formats that have tables of their own: the lines under one heading. */
typedef struct {
    const Texts *headings;
    const GridLine *rows;
    size_t count;
} GridTable;

typedef VECTOR(GridTable) GridTables;

/* First lines that have no heading get `headings`, with bars between. The result borrows from the
 * grid, which may then only be freed. The caller frees the items. */
GridTables grid_tables(Grid *grid, const char *headings);
/* The layout, with a space for each column but the first that is empty in all these tables' rows.
 * The caller frees it. */
char *grid_used_layout(const Grid *grid, const GridTable *tables, size_t count);
/* Less the spaces that indent it on a terminal. */
const char *grid_cell_at(const Texts *cells, size_t column);

/* Prints the grid, less columns that are empty throughout, and frees it. */
void grid_finish(Grid *grid, FILE *stream);
void grid_free(Grid *grid);

#endif
