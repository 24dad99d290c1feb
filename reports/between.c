#include "reports/between.h"

#include <stdlib.h>

typedef struct {
    BetweenSide side;
    char *target;
    Name found;               /* the target, as the run spells it */
    const char *variant;      /* or NULL */
    VECTOR(uint32_t) sources; /* for each row of the table, that of the run */
} Part;

static Part part_of(BetweenSide side)
{
    const char *slash = strchrnul(side.choice, '/');
    return (Part){.side = side,
                  .target = allocated(strndup(side.choice, (size_t)(slash - side.choice))),
                  .variant = *slash ? slash + 1 : NULL};
}

static bool is_named(const Part *part, Name name, const char *text)
{
    return !text || strcasecmp(name_text(part->side.run->catalog, name), text) == 0;
}

/* A target that fails has one row, which stands for all its variants. */
static bool is_wanted(const Part *part, uint32_t row)
{
    const RowKey key = table_key(part->side.run, row);
    return is_named(part, key.target, part->target) &&
           (is_named(part, key.variant, part->variant) || !row_is_ok(part->side.run, row));
}

static char *find_lack(Part *part)
{
    const Table *run = part->side.run;
    Interner seen = {0};
    char *known = NULL;
    bool found = false;
    for (uint32_t row = 0; row < run->rows.count && !found; row++) {
        const RowKey key = table_key(run, row);
        found =
            is_named(part, key.target, part->target) && is_named(part, key.variant, part->variant);
        part->found = key.target;
        const size_t count = seen.starts.count;
        if (intern(&seen, (Name[]){key.target, key.variant}, 2 * sizeof(Name)) == count) {
            append_item(&known, ", ", "%s%s%s", name_text(run->catalog, key.target),
                        key.variant ? "/" : "", name_text(run->catalog, key.variant));
        }
    }
    char *lack = found ? NULL
                       : text_printf("%s has no target '%s'; it has %s", run->path,
                                     part->side.choice, known && *known ? known : "none");
    interner_free(&seen);
    free(known);
    return lack;
}

static int by_variant(const void *first, const void *second, void *context)
{
    const Table *run = context;
    const uint32_t rows[] = {*(const uint32_t *)first, *(const uint32_t *)second};
    const int order =
        name_order(run->catalog, table_key(run, rows[0]).variant, table_key(run, rows[1]).variant);
    return order ? order : ORDER(rows[0], rows[1]);
}

/* The table refuses a second row of one entry point, so the first variant is the one that stays. */
static void take_rows(Part *part, Name target)
{
    const Table *run = part->side.run;
    for (uint32_t row = 0; row < run->rows.count; row++) {
        if (is_wanted(part, row)) {
            VECTOR_PUSH(&part->sources, row);
        }
    }
    VECTOR_SORT(&part->sources, by_variant, run);
    size_t kept = 0;
    for (size_t i = 0; i < part->sources.count; i++) {
        const uint32_t row = part->sources.items[i];
        const RowKey key = table_key(run, row);
        const RowKey shared = {key.shader, key.entry, key.stage, target, EMPTY_NAME};
        if (table_add(part->side.table, shared, run->rows.items[row])) {
            part->sources.items[kept++] = row;
        }
    }
    part->sources.count = kept;
}

static char *copy_if_any(const char *text)
{
    return text ? allocated(strdup(text)) : NULL;
}

static Column column_of(const Part *part, const Column *source)
{
    Column column = {.name = copy_if_any(source->name),
                     .doubt = copy_if_any(source->doubt),
                     .all_in_doubt = source->all_in_doubt};
    for (uint32_t row = 0; row < part->sources.count; row++) {
        const double value = column_value(source, part->sources.items[row]);
        if (!isnan(value)) {
            column_set(&column, row, value);
        }
    }
    return column;
}

/* A target that failed on every shader may have any metric, and a gate must see that it failed. */
static bool may_have(const Part *part, const char *metric)
{
    const Column *column = table_column(part->side.run, metric);
    bool any_ok = false;
    for (size_t i = 0; i < part->sources.count; i++) {
        if (!isnan(column_value(column, part->sources.items[i]))) {
            return true;
        }
        any_ok = any_ok || row_is_ok(part->side.run, part->sources.items[i]);
    }
    return !any_ok;
}

static void take_figures(const Part *part, const Part *other)
{
    const Table *run = part->side.run;
    Table *table = part->side.table;
    for (size_t i = 0; i < run->columns.count; i++) {
        const Column *column = &run->columns.items[i];
        if (may_have(part, column->name) && may_have(other, column->name)) {
            const Column taken = column_of(part, column);
            VECTOR_PUSH(&table->columns, taken);
        }
    }
    for (size_t i = 0; i < run->time_rounds.count; i++) {
        const Column taken = column_of(part, &run->time_rounds.items[i]);
        VECTOR_PUSH(&table->time_rounds, taken);
    }
}

static void take_circumstances(const Table *run, bool with_warnings, Table *table)
{
    run_info_assign(&table->info, run->info);
    for (size_t i = 0; with_warnings && i < run->warnings.count; i++) {
        VECTOR_PUSH(&table->warnings, text_printf("%s", run->warnings.items[i]));
    }
    table->incomplete = run->incomplete;
    table->statuses = run->statuses;
    table->doubt = copy_if_any(run->doubt);
}

char *tables_between(BetweenSide base, BetweenSide head)
{
    Part parts[] = {part_of(base), part_of(head)};
    char *lack = find_lack(&parts[0]);
    lack = lack ? lack : find_lack(&parts[1]);
    if (!lack) {
        take_rows(&parts[0], parts[1].found);
        take_rows(&parts[1], parts[1].found);
    }
    for (size_t i = 0; !lack && i < 2; i++) {
        take_figures(&parts[i], &parts[1 - i]);
        take_circumstances(parts[i].side.run, i == 0 || head.run != base.run, parts[i].side.table);
    }
    for (size_t i = 0; i < 2; i++) {
        free(parts[i].target);
        free(parts[i].sources.items);
    }
    return lack;
}
