#include "reports/table.h"

#include <stdlib.h>
#include <string.h>

void catalog_init(Catalog *catalog)
{
    *catalog = (Catalog){0};
    intern(&catalog->names, "", 0);
}

void catalog_free(Catalog *catalog)
{
    interner_free(&catalog->names);
    interner_free(&catalog->keys);
    labels_free(&catalog->stages);
    labels_free(&catalog->targets);
    labels_free(&catalog->variants);
}

int name_order(const Catalog *catalog, Name first, Name second)
{
    return first == second ? 0 : strverscmp(name_text(catalog, first), name_text(catalog, second));
}

static bool fits_narrow(double value)
{
    return fabs(value) <= INT32_MAX && value == (int32_t)value;
}

static void widen(Column *column)
{
    for (uint32_t row = 0; row < column->narrow.count; row++) {
        VECTOR_PUSH(&column->wide, column_value(column, row));
    }
    free(column->narrow.items);
    memset(&column->narrow, 0, sizeof column->narrow);
}

void column_set(Column *column, uint32_t row, double value)
{
    if (!column->wide.count && fits_narrow(value)) {
        size_t count = column->narrow.count;
        int32_t *items = VECTOR_RESERVE(&column->narrow, count <= row ? row + 1 - count : 0);
        while (count < row) {
            items[count++] = NARROW_MISSING;
        }
        items[row] = (int32_t)value;
        column->narrow.count = count + (count == row);
        return;
    }
    if (column->narrow.count) {
        widen(column);
    }
    while (column->wide.count <= row) {
        VECTOR_PUSH(&column->wide, (double)NAN);
    }
    column->wide.items[row] = value;
}

void column_free(Column *column)
{
    free(column->name);
    free(column->doubt);
    free(column->narrow.items);
    free(column->wide.items);
}

void table_init(Table *table, Catalog *catalog, const char *path)
{
    *table = (Table){.catalog = catalog, .path = path};
    run_info_assign(&table->info, (RunInfo){0});
}

void table_free(Table *table)
{
    run_info_free(&table->info);
    for (size_t i = 0; i < table->columns.count; i++) {
        column_free(&table->columns.items[i]);
    }
    for (size_t i = 0; i < table->time_rounds.count; i++) {
        column_free(&table->time_rounds.items[i]);
    }
    free(table->time_rounds.items);
    texts_free(&table->warnings);
    free(table->doubt);
    free(table->titles.items);
    free(table->rows.items);
    free(table->verbatim_cells.items);
    free(table->row_of_key.items);
    free(table->columns.items);
}

static uint32_t last_key(const Table *table)
{
    return table->rows.count ? table->rows.items[table->rows.count - 1].key : 0;
}

void table_expect(const Table *table, RowKey key)
{
    interner_expect(&table->catalog->keys, &key, sizeof key, last_key(table));
}

bool table_add(Table *table, RowKey key, TableRow row)
{
    row.key = intern_near(&table->catalog->keys, &key, sizeof key, last_key(table));
    if (table_find(table, row.key) != NO_ROW) {
        return false;
    }
    while (table->row_of_key.count <= row.key) {
        VECTOR_PUSH(&table->row_of_key, NO_ROW);
    }
    table->row_of_key.items[row.key] = (uint32_t)table->rows.count;
    VECTOR_PUSH(&table->rows, row);
    return true;
}

uint32_t table_find(const Table *table, uint32_t key)
{
    return key < table->row_of_key.count ? table->row_of_key.items[key] : NO_ROW;
}

const char *table_doubt(const Table *table)
{
    const char *doubt = table->doubt;
    for (size_t i = 0; i < table->columns.count && !doubt; i++) {
        doubt = table->columns.items[i].all_in_doubt ? NULL : table->columns.items[i].doubt;
    }
    return doubt;
}

bool table_lost_statuses(const Table *head, const Table *base)
{
    /* A run from a history has no file to go by. */
    const bool is_own = base->statuses == STATUSES_IMPLIED && *base->info.tool_version;
    return head->statuses == STATUSES_ASSUMED && (base->statuses == STATUSES_GIVEN || is_own);
}

const Column *table_column(const Table *table, const char *name)
{
    for (size_t i = 0; i < table->columns.count; i++) {
        if (strcmp(table->columns.items[i].name, name) == 0) {
            return &table->columns.items[i];
        }
    }
    return NULL;
}
