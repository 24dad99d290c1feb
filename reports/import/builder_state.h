/* What the parts of the builder share. builder.c takes cells and rows, builder_provenance.c what a
 * file says of itself, and builder_finish.c decides all that must wait for the file's end. */
#ifndef REPORTS_IMPORT_BUILDER_STATE_H
#define REPORTS_IMPORT_BUILDER_STATE_H

#include "reports/import/builder.h"
#include "reports/import/number.h"
#include "reports/import/outcome.h"

/* A column that has this many different texts, and one in every row, holds names. */
#define NAME_VARIETY 4

typedef struct {
    size_t line, row;
} Place;

/* A cell that may turn out to be at fault once the whole file is read. */
typedef struct {
    char *text; /* NULL if there is none */
    Place place;
} Suspect;

typedef struct {
    Role role;
    Telling telling;
    bool is_percent;
    Column values;
    size_t filled_rows; /* as of its last cell, to notice a second one in the same row */
    size_t number_count, text_count, doubtful_count;
    unsigned decimal_marks; /* those that its numbers have shown */
    bool has_fractions;     /* a doubtful number was read as one */
    Suspect first_text, first_failure, first_doubtful;
    Interner words; /* its first texts that tell of no failure, up to NAME_VARIETY */
} Source;

typedef struct {
    uint32_t row;
    uint16_t column, mark;
} DoubtfulCell;

struct Builder {
    Table *table;
    Place place, error_place;
    char *error;
    bool refused; /* the error is about the whole file, and final */

    Interner column_names;
    VECTOR(Source) columns;

    Name names[NAME_ROLES], previous_names[NAME_ROLES];
    VECTOR(char) shader; /* the row's, until it is interned */
    Digest input_hash, output_hash;
    VerbatimCells verbatim;
    size_t row_cells; /* filled so far, other than `run` */
    Status status;    /* STATUS_COUNT until the row gives one */
    Status told;      /* by its other cells */
    Name told_cause;
    bool any_status;
    Place first_without_status;

    bool from_driver;
    size_t repeat_count;
    VECTOR(uint32_t) repeats_of_row; /* how many later rows had its key */

    bool doubt_points;
    VECTOR(DoubtfulCell) doubtful;
    Suspect first_doubtful[MARK_COMMA + 1];

    bool has_run_column;
    double stated_rows; /* NAN until a `run` cell gives it */
};

/* Says why the text cannot be one of the column's figures. */
void builder_fail_as_text(Builder *builder, const Source *source, const char *text);
/* Hands the columns that are metrics to the table, and checks the file as a whole. */
void builder_finish(Builder *builder);

#endif
