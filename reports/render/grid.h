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

/* Prints the grid, less columns that are empty throughout, and frees it. */
void grid_finish(Grid *grid, FILE *stream);
void grid_free(Grid *grid);

#endif
