#include "tests/support/tables.h"

#include <stdlib.h>

#include "core/base/arena.h"
#include "reports/import/import.h"

static char *describe_key(const Catalog *catalog, RowKey key)
{
    const Name rest[] = {key.entry, key.stage, key.target, key.variant};
    char *text = sandbox_text("%s", name_text(catalog, key.shader));
    for (size_t i = 0; i < COUNT_OF(rest); i++) {
        if (rest[i] != EMPTY_NAME) {
            text = sandbox_text("%s %s", text, name_text(catalog, rest[i]));
        }
    }
    return text;
}

static char *describe_rows(const Table *table)
{
    char *text = sandbox_text("%s", "");
    for (uint32_t row = 0; row < table->rows.count; row++) {
        text = sandbox_text("%s%s", text, describe_key(table->catalog, table_key(table, row)));
        for (size_t i = 0; i < table->columns.count; i++) {
            const Column *column = &table->columns.items[i];
            text = sandbox_text("%s %s=%.16g", text, column->name, column_value(column, row));
        }
        text = sandbox_text("%s;", text);
    }
    for (size_t i = 0; i < table->warnings.count; i++) {
        text = sandbox_text("%s warning: %s", text, table->warnings.items[i]);
    }
    return text;
}

char *import_path(const char *path)
{
    Catalog catalog;
    Table table;
    catalog_init(&catalog);
    table_init(&table, &catalog, path);
    char *error = table_import(&table);
    char *result = error ? sandbox_text("error: %s", error) : describe_rows(&table);
    free(error);
    table_free(&table);
    catalog_free(&catalog);
    return result;
}

char *import_text(const char *text)
{
    write_file("f", text);
    return import_path("f");
}

Finished compare_texts(const char *base, const char *head, const char *options)
{
    write_file("base", base);
    write_file("head", head);
    return run_shaderstat("compare base head %s", options);
}
