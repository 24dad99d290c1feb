/* What all CSV formats share: finding the header however a spreadsheet saved the file, splitting
 * the rest into rows, and matching a row's cells with headings. Faults go to the builder. */
#ifndef REPORTS_IMPORT_SHEET_H
#define REPORTS_IMPORT_SHEET_H

#include "reports/import/formats.h"

#define HEADER_SEARCH_LINES 50

typedef enum { SHEET_UNKNOWN, SHEET_RUN, SHEET_FOSSILIZE } SheetKind;

typedef struct {
    Input *input;
    Builder *builder;
    SheetKind kind;
    char separator;
    size_t header_line;
} Sheet;

typedef struct {
    char **cells; /* back to back in memory, where they may be changed */
    size_t count;
    size_t used; /* up to the last that is not empty */
} SheetRow;

typedef struct {
    void (*take_row)(SheetRow row, void *context);
    /* Optional, and quicker, since nothing is copied. Below the header it gets each cell that is
     * not empty, and may change it; those rows then come without `cells`. */
    void (*take_cell)(size_t position, char *text, void *context);
    void *context;
} SheetVisitor;

/* Moves the input to the header, if there is one of a known kind. */
Sheet sheet_open(Input *input, Builder *builder);

/* Hands over each row that is not empty, the header first, having told the builder its line.
 * Returns the line of the last row if that has no line end, and else zero. */
size_t sheet_read(const Sheet *sheet, SheetVisitor visitor);

/* All zero is none yet; free(columns.items) ends them. */
typedef struct {
    VECTOR(size_t) columns; /* the builder's, by position */
    size_t required_cells;  /* up to the last heading that is not empty */
    size_t padding;         /* the empty cells that the last row had beyond the header */
    bool has_rows, is_uneven;
} Headings;

/* Replaces any earlier headings. */
void headings_take(Headings *headings, SheetRow header, Builder *builder);
/* Fails, and returns false, if the row has too few cells or too many. */
bool headings_fit(Headings *headings, SheetRow row, Builder *builder);

#endif
