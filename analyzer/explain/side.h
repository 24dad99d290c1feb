/* One side of an explanation: a module, the program that compiles it, and its settings.
 *
 * A side's program may be another build of shaderstat, and may crash. So all that is known of a
 * side comes from that program's `run` and `translate`, on a copy of the one module. */
#ifndef ANALYZER_EXPLAIN_SIDE_H
#define ANALYZER_EXPLAIN_SIDE_H

#include "analyzer/explain/source.h"
#include "reports/table.h"

typedef struct {
    const char *role; /* "base" or "head"; "shader" if it is the only side */
    /* The rest of this group may be NULL. */
    const char *label;   /* its revision or file */
    const char *program; /* else it is this process's */
    const char *folder;  /* where the program runs */
    const char *kept;    /* where the run that wrote its file emitted to */
    Texts run_options;   /* those that are no settings */
    Texts settings;      /* KEY=VALUE, as in a run's provenance */
    Source source;
    Table recorded; /* its run file, if that has a path */
    Table fresh;    /* what the program makes of the module now */
    char *scratch;
} Side;

/* A row of a side. One that the side lacks has no table. */
typedef struct {
    const Table *table;
    uint32_t index;
    RowKey key;
} SideRow;

void side_init(Side *side, const char *role, Catalog *catalog);
void side_free(Side *side);

/* Fills `fresh`, if the side has the module. Says why it fails. */
bool side_run(Side *side);

/* The table that has the side's metrics, and whether a row of it is of the shader. */
const Table *side_table(const Side *side);
bool side_owns_row(const Side *side, uint32_t row);
/* A key's shader is ignored, since a run of the copy calls it something else. A module that could
 * not be read has no entry points, and its row serves for all. */
SideRow side_row(const Side *side, RowKey key);

/* The key of the first variant of the same entry point and target, whose passes all share. */
RowKey side_first_variant(const Side *side, RowKey key);

static inline const TableRow *row_data(SideRow row)
{
    return &row.table->rows.items[row.index];
}

static inline bool side_row_is_ok(SideRow row)
{
    return row.table && row_data(row)->status == STATUS_OK;
}

/* Why the program no longer gives a row of the side's file, or NULL if it does. */
const char *side_departure(const Side *side, RowKey key);

/* The output of an `ok` row, for the caller to free. NULL if it cannot be had. */
char *side_output(const Side *side, RowKey key);

/* Whether `translate` knows the key's target. */
bool is_builtin_target(const Catalog *catalog, RowKey key);

/* Each adds the words that follow the module's path, to give that row. */
void side_add_translate_words(const Side *side, RowKey key, Texts *words);
void side_add_run_words(const Side *side, Texts *words);

/* What `translate` prints for the row with one more option, even if it then fails; or else NULL,
 * and why in `excuse`. The caller frees either. */
char *side_translate(const Side *side, RowKey key, const char *option, char **excuse);

#endif
