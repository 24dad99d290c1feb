/* Writes an inventory as text, CSV or JSON. */
#include <math.h>

#include "analyzer/corpus/inventory.h"
#include "analyzer/corpus/outline.h"
#include "reports/render/data.h"
#include "reports/render/wording.h"

static const struct {
    const char *heading, *key;
} GROUPINGS[GROUPING_COUNT] = {
    [BY_COLLECTION] = {"Collection", "collections"},
    [BY_STAGE] = {"Stage", "stages"},
    [BY_PRODUCER] = {"Producer", "producers"},
    [BY_VERSION] = {"SPIR-V version", "spirv_versions"},
};

static const char *text_of(const Inventory *inventory, uint32_t number)
{
    return interned(&inventory->texts, number);
}

static void write_totals(const Inventory *inventory, FILE *stream)
{
    const Stock *total = &inventory->total;
    fprintf(stream, "%s shader%s, %s distinct, with %s entry point%s; %s file%s skipped\n",
            figure_count(total->shaders).text, plural(total->shaders),
            figure_count(total->distinct).text, figure_count(inventory->entry_points).text,
            plural(inventory->entry_points), figure_count(inventory->skipped).text,
            plural(inventory->skipped));
    fprintf(stream, "%s bytes, %s without duplicates; smallest %s, median %s, largest %s\n",
            figure_count(total->bytes).text, figure_count(inventory->distinct_bytes).text,
            figure_count(inventory->least_size).text, figure_count(inventory->median_size).text,
            figure_count(inventory->greatest_size).text);
}

/* Prints a grid that holds the first lines of a list, if there is one. */
static void finish_list(Grid *grid, size_t count, size_t limit, FILE *stream)
{
    if (count == 0) {
        grid_free(grid);
        return;
    }
    grid_finish(grid, stream);
    print_remainder(count, count < limit ? count : limit, stream);
}

static void write_stocks(const Inventory *inventory, Grouping grouping, size_t limit, FILE *stream)
{
    const Stocks *stocks = &inventory->groups[grouping];
    Grid grid = {.layout = "lrrr"};
    grid_heading(&grid);
    grid_cell(&grid, "%s", GROUPINGS[grouping].heading);
    grid_cells(&grid, "Shaders|Distinct|Bytes");
    for (size_t i = 0; i < stocks->count && i < limit; i++) {
        const Stock *stock = &stocks->items[i];
        grid_row(&grid);
        grid_cell(&grid, "%s", stock->name ? text_of(inventory, stock->name) : "(none)");
        grid_cell(&grid, "%s", figure_count(stock->shaders).text);
        grid_cell(&grid, "%s", figure_count(stock->distinct).text);
        grid_cell(&grid, "%s", figure_count(stock->bytes).text);
    }
    finish_list(&grid, stocks->count, limit, stream);
}

static void write_modules(const Inventory *inventory, const char *heading, const uint32_t *indices,
                          size_t count, size_t limit, FILE *stream)
{
    Grid grid = {.layout = "lrr"};
    grid_heading(&grid);
    grid_cell(&grid, "%s", heading);
    grid_cells(&grid, "Copies|Bytes");
    for (size_t i = 0; i < count && i < limit; i++) {
        const Holding *holding = &inventory->shaders.items[indices[i]];
        grid_row(&grid);
        grid_cell(&grid, "%s", text_of(inventory, holding->name));
        grid_cell(&grid, "%s", figure_count(holding->copies).text);
        grid_cell(&grid, "%s", figure_count(holding->size).text);
    }
    finish_list(&grid, count, limit, stream);
}

static void write_unreadable(const Inventory *inventory, size_t limit, FILE *stream)
{
    Grid grid = {.layout = "ll"};
    grid_heading(&grid);
    grid_cells(&grid, "Cannot be read|Why");
    for (size_t i = 0, shown = 0; i < inventory->shaders.count && shown < limit; i++) {
        const Holding *holding = &inventory->shaders.items[i];
        if (holding->status != STATUS_OK) {
            grid_row(&grid);
            grid_cell(&grid, "%s", text_of(inventory, holding->name));
            grid_cell(&grid, "%s", text_of(inventory, holding->message));
            shown++;
        }
    }
    finish_list(&grid, inventory->unreadable, limit, stream);
}

void inventory_write_text(const Inventory *inventory, size_t list_limit, FILE *stream)
{
    write_totals(inventory, stream);
    for (Grouping grouping = 0; grouping < GROUPING_COUNT; grouping++) {
        write_stocks(inventory, grouping, grouping == BY_STAGE ? SIZE_MAX : list_limit, stream);
    }
    write_modules(inventory, "Largest", inventory->largest.items, inventory->largest.count,
                  list_limit, stream);
    write_modules(inventory, "Most duplicated", inventory->most_copied.items,
                  inventory->most_copied.count, list_limit, stream);
    write_unreadable(inventory, list_limit, stream);
}

static void record_known(Record *record, const char *name, bool known, size_t value)
{
    record_number(record, name, known ? (double)value : (double)NAN);
}

static void record_holding(Record *record, const Inventory *inventory, size_t index, HashText *hash)
{
    const Holding *holding = &inventory->shaders.items[index];
    const Holding *original = &inventory->shaders.items[holding->original];
    *hash = hash_text(holding->hash);
    record->count = 0;
    record_text(record, "shader", text_of(inventory, holding->name));
    record_text(record, "collection", text_of(inventory, holding->collection));
    record_text(record, "status", status_name(holding->status));
    record_text(record, "message", text_of(inventory, holding->message));
    record_text(record, "input_hash", holding->hashed ? hash->digits : "");
    record_known(record, "bytes", holding->hashed, holding->size);
    record_text(record, "stages", text_of(inventory, holding->stages));
    record_known(record, "entry_points", holding->status == STATUS_OK, holding->entry_count);
    record_text(record, "spirv_version", text_of(inventory, holding->version));
    record_text(record, "producer", text_of(inventory, holding->producer));
    record_known(record, "generator_id", holding->version, GENERATOR_TOOL(holding->generator));
    record_known(record, "generator_version", holding->version, (uint16_t)holding->generator);
    record_integer(record, "copies", original->copies);
    record_text(record, "duplicate_of",
                original == holding ? "" : text_of(inventory, original->name));
}

void inventory_write_csv(const Inventory *inventory, FILE *stream)
{
    Record record;
    HashText hash;
    for (size_t i = 0; i < inventory->shaders.count; i++) {
        record_holding(&record, inventory, i, &hash);
        if (i == 0) {
            record_write_csv_header(&record, stream);
            putc('\n', stream);
        }
        record_write_csv(&record, stream);
        putc('\n', stream);
    }
}

static void record_stock(Record *record, const Stock *stock)
{
    record_integer(record, "shaders", (int64_t)stock->shaders);
    record_integer(record, "distinct", (int64_t)stock->distinct);
    record_integer(record, "bytes", (int64_t)stock->bytes);
}

static void write_json_totals(const Inventory *inventory, FILE *stream)
{
    Record record = {0};
    record_stock(&record, &inventory->total);
    record_integer(&record, "distinct_bytes", (int64_t)inventory->distinct_bytes);
    record_integer(&record, "min_bytes", (int64_t)inventory->least_size);
    record_integer(&record, "median_bytes", (int64_t)inventory->median_size);
    record_integer(&record, "max_bytes", (int64_t)inventory->greatest_size);
    record_integer(&record, "entry_points", (int64_t)inventory->entry_points);
    record_integer(&record, "unreadable", (int64_t)inventory->unreadable);
    record_integer(&record, "files_skipped", (int64_t)inventory->skipped);
    fputs(",\n\"totals\":", stream);
    record_write_json(&record, stream);
}

void inventory_write_json(const Inventory *inventory, FILE *stream)
{
    Record record;
    json_begin("shaderstat-corpus", stream);
    write_json_totals(inventory, stream);
    for (Grouping grouping = 0; grouping < GROUPING_COUNT; grouping++) {
        const Stocks *stocks = &inventory->groups[grouping];
        json_begin_list(GROUPINGS[grouping].key, stream);
        for (size_t i = 0; i < stocks->count; i++) {
            record.count = 0;
            record_text(&record, "name", text_of(inventory, stocks->items[i].name));
            record_stock(&record, &stocks->items[i]);
            json_item(&record, i, stream);
        }
        json_end_list(stream);
    }
    json_begin_list("shaders", stream);
    for (size_t i = 0; i < inventory->shaders.count; i++) {
        HashText hash;
        record_holding(&record, inventory, i, &hash);
        json_item(&record, i, stream);
    }
    json_end_list(stream);
    json_end(stream);
}
