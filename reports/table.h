/* A run in memory, whatever file it came from. Text is interned in a catalog that the tables of one
 * comparison share, so rows are matched by number. Metrics are stored by column, in four bytes a
 * value until a column needs more. No two rows of a table have the same key. */
#ifndef REPORTS_TABLE_H
#define REPORTS_TABLE_H

#include <math.h>
#include <string.h>

#include "reports/digest.h"
#include "reports/interner.h"
#include "reports/labels.h"
#include "reports/row.h"
#include "reports/run_writer.h"
#include "reports/text.h"

typedef uint32_t Name;
#define EMPTY_NAME 0
#define NO_ROW UINT32_MAX

typedef struct {
    Name shader, entry, stage, target, variant;
} RowKey;

typedef struct {
    Interner names, keys;
    Labels stages, targets, variants;
} Catalog;

void catalog_init(Catalog *catalog);
void catalog_free(Catalog *catalog);

/* Text from a catalog stays in place once all its tables are read. */
static inline const char *name_text(const Catalog *catalog, Name name)
{
    return interned(&catalog->names, name);
}

/* Orders names as people do, simd8 before simd16. */
int name_order(const Catalog *catalog, Name first, Name second);

#define NARROW_MISSING INT32_MIN

typedef struct {
    char *name;
    VECTOR(int32_t) narrow;
    VECTOR(double) wide; /* replaces `narrow` at the first value that does not fit there */
    char *doubt;         /* why its figures may have been misread, with the line; or NULL */
    bool all_in_doubt;   /* all have three decimals, which is suspect only beside whole numbers */
} Column;

/* NAN if the row was not measured, or `column` is NULL. */
static inline double column_value(const Column *column, uint32_t row)
{
    if (column && row < column->narrow.count) {
        const int32_t value = column->narrow.items[row];
        return value == NARROW_MISSING ? (double)NAN : (double)value;
    }
    return column && row < column->wide.count ? column->wide.items[row] : (double)NAN;
}

void column_set(Column *column, uint32_t row, double value);
void column_free(Column *column);

typedef struct {
    uint32_t key; /* in the catalog's keys */
    Name collection, message;
    Status status;
    Digest input_hash, output_hash;
} TableRow;

/* The cells that a comparison needs only in brief, or not at all. */
typedef struct {
    Name input_hash, output_hash, file, time_samples;
} VerbatimCells;

typedef enum {
    STATUSES_IMPLIED, /* by the kind of source: a log, say, has rows only for what compiled */
    STATUSES_GIVEN,
    STATUSES_ASSUMED, /* the file could have given them, and its rows are ok for want of any */
} Statuses;

typedef struct {
    Catalog *catalog;
    const char *path;
    RunInfo info;
    bool incomplete;       /* the file shows that it has lost or gained rows since it was written */
    double stated_seconds; /* CPU time of the whole run, if the file gives that; else zero */
    Texts warnings;
    Statuses statuses;
    char *doubt;         /* as a column's, but of names or statuses, which every rule reads */
    VECTOR(Name) titles; /* the first cells of the lines above its header */
    VECTOR(TableRow) rows;
    VECTOR(uint32_t) row_of_key;
    VECTOR(Column) columns;
    /* Samples of time_ns, a nameless column for each round. timing.h fills in all three. */
    VECTOR(Column) time_rounds;
    bool interleaved; /* its rounds took turns with the other side's */
    bool unstable;    /* its rounds differ in more than time */
    /* Set before reading, to keep all that writing the rows again needs. There may then be none. */
    bool verbatim;
    bool has_samples_column;
    VECTOR(VerbatimCells) verbatim_cells; /* by row */
} Table;

static inline bool row_is_ok(const Table *table, uint32_t row)
{
    return row != NO_ROW && table->rows.items[row].status == STATUS_OK;
}

/* Borrows both arguments. */
void table_init(Table *table, Catalog *catalog, const char *path);
void table_free(Table *table);

/* Fills in the row's key. Returns false, and adds nothing, if the table has that key already. */
bool table_add(Table *table, RowKey key, TableRow row);

/* Makes table_add quicker, if it comes a little later with this key. */
void table_expect(const Table *table, RowKey key);

static inline RowKey table_key(const Table *table, uint32_t row)
{
    RowKey key;
    memcpy(&key, interned(&table->catalog->keys, table->rows.items[row].key), sizeof key);
    return key;
}

/* NO_ROW or NULL if there is none. */
uint32_t table_find(const Table *table, uint32_t key);
const Column *table_column(const Table *table, const char *name);

/* Its first doubt, or NULL. A copy of the rows would lose it, and a gate would then trust them. */
const char *table_doubt(const Table *table);
/* Whether base says which rows failed, and head does not. */
bool table_lost_statuses(const Table *head, const Table *base);

#endif
