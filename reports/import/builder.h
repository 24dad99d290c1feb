/* Turns the cells of any file format into a table: which columns are metrics, and what makes a row
 * wrong, is decided here alone.
 *
 * After a fault it ignores rows but still takes provenance, so readers should carry on where they
 * can: a CSV file gives its version last, and being too new explains any other fault. */
#ifndef REPORTS_IMPORT_BUILDER_H
#define REPORTS_IMPORT_BUILDER_H

#include <cjson/cJSON.h>

#include "reports/columns.h"
#include "reports/table.h"

#define MAX_COLUMNS 1024

typedef struct Builder Builder;

Builder *builder_open(Table *table);
/* Frees the builder, and returns as table_import does. */
char *builder_close(Builder *builder);

/* Where the cells that follow are. `row` is zero unless the line may hold several. */
void builder_locate(Builder *builder, size_t line, size_t row);
size_t builder_line(const Builder *builder);
/* The first place at fault is kept, with the last cause given for it. */
void builder_fail(Builder *builder, const char *format, ...) PRINTF_LIKE(2);
bool builder_has_failed(const Builder *builder);
/* Adds a warning that names the file, but no line. */
void builder_warn(Builder *builder, const char *format, ...) PRINTF_LIKE(2);
/* For a file of a kind whose writers may put a point between thousands. */
void builder_doubt_points(Builder *builder);
/* Keeps a gate from reading the column, whose cell on this line may have been misread. */
void builder_doubt(Builder *builder, size_t column, size_t line, const char *cause);
/* For a driver's own output. It has rows only for what compiled, and a key may repeat: its second
 * row then gets "#2" after its entry, and so on. */
void builder_expect_driver(Builder *builder);

/* The number of the column with this heading, which is added if it is new. */
size_t builder_column(Builder *builder, const char *heading);
/* Whether the column has no name, as a spreadsheet's spare ones do. Its cells are ignored. */
bool builder_is_nameless(size_t column);
Role builder_role(const Builder *builder, size_t column);
/* Whether a column that may be a metric has had a cell that is no number. */
bool builder_has_text(const Builder *builder, size_t column);

/* Empty cells need not be given. `text` is changed in place. */
void builder_text(Builder *builder, size_t column, char *text);
void builder_number(Builder *builder, size_t column, double value);
void builder_end_row(Builder *builder);

/* For a reader that has to revise rows once it has seen them all. */
Table *builder_table(const Builder *builder);
Column *builder_values(const Builder *builder, size_t column);

/* One member of a JSON run file, or of the `run` cell, other than the rows. */
void builder_provenance(Builder *builder, const char *name, const cJSON *value);

#endif
