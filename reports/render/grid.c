#include "reports/render/grid.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "reports/spelling.h"

#define GAP 2
/* One freak name overflows its column, instead of widening every line. */
#define WIDEST_COLUMN 120
#define LONGEST_RULE 120

void grid_row(Grid *grid)
{
    VECTOR_PUSH(&grid->lines, (GridLine){.kind = LINE_CELLS});
}

void grid_heading(Grid *grid)
{
    VECTOR_PUSH(&grid->lines, (GridLine){.kind = LINE_BLANK});
    VECTOR_PUSH(&grid->lines, (GridLine){.kind = LINE_HEADING});
}

void grid_cell(Grid *grid, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vprintf(format, arguments);
    va_end(arguments);
    VECTOR_PUSH(&grid->lines.items[grid->lines.count - 1].cells, spell_for_terminal(text));
    free(text);
}

bool grid_extend_cell(Grid *grid, const char *separator, const char *text, size_t width)
{
    const Texts *cells = &grid->lines.items[grid->lines.count - 1].cells;
    char **cell = &cells->items[cells->count - 1];
    char *spelled = spell_for_terminal(text);
    const bool fits = terminal_width(*cell) + strlen(separator) + terminal_width(spelled) <= width;
    if (fits) {
        append_item(cell, separator, "%s", spelled);
    }
    free(spelled);
    return fits;
}

void grid_cells(Grid *grid, const char *cells)
{
    while (*cells) {
        const size_t length = strcspn(cells, "|");
        grid_cell(grid, "%.*s", (int)length, cells);
        cells += length + (cells[length] == '|');
    }
}

GridTables grid_tables(Grid *grid, const char *headings)
{
    const size_t count = grid->lines.count;
    grid_row(grid);
    grid_cells(grid, headings);
    const GridLine *lines = grid->lines.items;
    const Texts *heading = &lines[count].cells;
    GridTables tables = {0};
    for (size_t i = 0; i < count; i++) {
        if (lines[i].kind == LINE_HEADING) {
            heading = &lines[i].cells;
        } else if (lines[i].kind == LINE_CELLS) {
            if (!tables.count || lines[i - 1].kind != LINE_CELLS) {
                VECTOR_PUSH(&tables, (GridTable){heading, &lines[i], 0});
            }
            tables.items[tables.count - 1].count++;
        }
    }
    return tables;
}

const char *grid_cell_at(const Texts *cells, size_t column)
{
    const char *cell = column < cells->count ? cells->items[column] : "";
    return cell + strspn(cell, " ");
}

char *grid_used_layout(const Grid *grid, const GridTable *tables, size_t count)
{
    char *layout = allocated(strdup(grid->layout));
    for (size_t column = 0; layout[column]; column++) {
        bool used = column == 0;
        for (size_t i = 0; i < count; i++) {
            for (size_t row = 0; row < tables[i].count && !used; row++) {
                used = *grid_cell_at(&tables[i].rows[row].cells, column);
            }
        }
        if (!used) {
            layout[column] = ' ';
        }
    }
    return layout;
}

static void repeat(char character, size_t count, FILE *stream)
{
    while (count--) {
        putc(character, stream);
    }
}

/* Spaces are owed until text follows them, so that no line ends in any. */
static void print_cells(const Texts *cells, const char *layout, const size_t *widths, FILE *stream)
{
    size_t owed = 0;
    for (size_t i = 0; i < cells->count; i++) {
        const size_t width = terminal_width(cells->items[i]);
        const size_t padding = widths[i] > width ? widths[i] - width : 0;
        const size_t before = layout[i] == 'r' ? padding : 0;
        owed += before;
        if (*cells->items[i]) {
            repeat(' ', owed, stream);
            fputs(cells->items[i], stream);
            owed = 0;
        }
        owed += padding - before + (widths[i] ? GAP : 0);
    }
    putc('\n', stream);
}

static size_t *column_widths(const Grid *grid)
{
    size_t *widths = allocated(calloc(strlen(grid->layout), sizeof *widths));
    for (size_t line = 0; line < grid->lines.count; line++) {
        const Texts *cells = &grid->lines.items[line].cells;
        for (size_t i = 0; i < cells->count; i++) {
            const size_t width = terminal_width(cells->items[i]);
            widths[i] = MAX(widths[i], MIN(width, WIDEST_COLUMN));
        }
    }
    return widths;
}

void grid_finish(Grid *grid, FILE *stream)
{
    size_t *widths = column_widths(grid);
    size_t total = 0;
    for (size_t i = 0; grid->layout[i]; i++) {
        total += widths[i] + (total && widths[i] ? GAP : 0);
    }
    for (size_t i = 0; i < grid->lines.count; i++) {
        const GridLine *line = &grid->lines.items[i];
        print_cells(&line->cells, grid->layout, widths, stream);
        if (line->kind == LINE_HEADING) {
            repeat('-', MIN(total, LONGEST_RULE), stream);
            putc('\n', stream);
        }
    }
    free(widths);
    grid_free(grid);
}

void grid_free(Grid *grid)
{
    for (size_t i = 0; i < grid->lines.count; i++) {
        texts_free(&grid->lines.items[i].cells);
    }
    free(grid->lines.items);
}
