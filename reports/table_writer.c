#include "reports/table_writer.h"

#include <stdlib.h>

void table_list_counters(const Table *table, Interner *names)
{
    for (size_t i = 0; i < table->columns.count; i++) {
        const char *name = table->columns.items[i].name;
        if (metric_named(name) == METRIC_COUNT) {
            intern_text(names, name);
        }
    }
}

/* Every figure goes as a counter, which the writer prints just as it was read. */
Row table_row(const Table *table, uint32_t index, CounterList *figures)
{
    figures->count = 0;
    for (size_t i = 0; i < table->columns.count; i++) {
        const Column *column = &table->columns.items[i];
        if (!isnan(column_value(column, index))) {
            counters_add(figures, column->name, column_value(column, index));
        }
    }
    const Catalog *catalog = table->catalog;
    const RowKey key = table_key(table, index);
    const TableRow *row = &table->rows.items[index];
    const VerbatimCells *cells = &table->verbatim_cells.items[index];
    return (Row){.shader = name_text(catalog, key.shader),
                 .collection = name_text(catalog, row->collection),
                 .entry = name_text(catalog, key.entry),
                 .stage = name_text(catalog, key.stage),
                 .target = name_text(catalog, key.target),
                 .variant = name_text(catalog, key.variant),
                 .status = row->status,
                 .message = name_text(catalog, row->message),
                 .input_hash = name_text(catalog, cells->input_hash),
                 .output_hash = name_text(catalog, cells->output_hash),
                 .file = name_text(catalog, cells->file),
                 .counters = counters_of(figures),
                 .time_samples = name_text(catalog, cells->time_samples)};
}

bool table_write(const Table *table, FILE *stream, RunFormat format)
{
    Interner counters = {0};
    table_list_counters(table, &counters);
    const bool fits = counters.starts.count <= MAX_COUNTERS;
    if (fits) {
        RunWriter *writer = run_writer_open(stream, format, &table->info);
        run_writer_set_counters(writer, &counters);
        CounterList figures = {0};
        for (uint32_t index = 0; index < table->rows.count; index++) {
            Row row = table_row(table, index, &figures);
            row.time_samples = table->has_samples_column ? row.time_samples : NULL;
            run_writer_add(writer, &row);
        }
        run_writer_close(writer);
        free(figures.items);
    }
    interner_free(&counters);
    return fits;
}
