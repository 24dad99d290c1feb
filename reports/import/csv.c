/* Reads a CSV run file, and passes other kinds of text on to their own readers. */
#include <stdlib.h>

#include "reports/import/fossilize.h"
#include "reports/import/sheet.h"
#include "reports/import/splits.h"
#include "reports/spelling.h"

typedef struct {
    Builder *builder;
    Headings headings;
    bool has_commas;
    Splits splits;
} Reader;

static void take_cell(size_t position, char *text, void *context)
{
    Reader *reader = context;
    if (position < reader->headings.columns.count) {
        if (reader->has_commas) {
            splits_take_cell(&reader->splits, position, text);
        }
        const bool guarded = text[0] == '\'' && needs_formula_guard(text + 1);
        builder_text(reader->builder, reader->headings.columns.items[position], text + guarded);
    }
}

static void take_row(SheetRow row, void *context)
{
    Reader *reader = context;
    Headings *headings = &reader->headings;
    if (!headings->columns.count) {
        headings_take(headings, row, reader->builder);
        reader->splits = splits_open(reader->builder, headings);
        return;
    }
    builder_end_row(reader->builder);
    splits_end_row(&reader->splits, row);
    /* Last, because a wrong length explains any other fault of the row. */
    headings_fit(headings, row, reader->builder);
}

static void import_run(const Sheet *sheet)
{
    Reader reader = {.builder = sheet->builder, .has_commas = sheet->separator == ','};
    sheet_read(sheet, (SheetVisitor){take_row, take_cell, &reader});
    if (reader.headings.columns.count) {
        splits_finish(&reader.splits);
    }
    free(reader.headings.columns.items);
}

void import_csv(Input *input, Builder *builder)
{
    const Sheet sheet = sheet_open(input, builder);
    if (sheet.kind == SHEET_RUN) {
        import_run(&sheet);
    } else if (sheet.kind == SHEET_FOSSILIZE) {
        import_fossilize(&sheet);
    } else if (has_log_line(input->next)) {
        import_log(input, builder);
    } else {
        builder_fail(builder,
                     "not a run file: it does not start as JSON does, and none of its first %d "
                     "lines is a header with a `shader` "
                     "column, a header of Fossilize's, or a line of a shader-db log",
                     HEADER_SEARCH_LINES);
    }
}
