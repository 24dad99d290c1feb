#include "reports/import/fossilize.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/arena.h"
#include "reports/import/fossilize_names.h"
#include "reports/import/number.h"

#define HASH_DIGITS 16

/* The columns that are not simply statistics. */
typedef enum {
    SPECIAL_DATABASE,
    SPECIAL_PIPELINE_TYPE,
    SPECIAL_PIPELINE_HASH,
    SPECIAL_EXECUTABLE,
    SPECIAL_CODE_HASH,
    SPECIAL_WORKGROUP_MEMORY,
    SPECIAL_COUNT
} Special;

static const char *const SPECIAL_NAMES[SPECIAL_COUNT] = {
    [SPECIAL_DATABASE] = "database",
    [SPECIAL_PIPELINE_TYPE] = "pipeline_type",
    [SPECIAL_PIPELINE_HASH] = "pipeline_hash",
    [SPECIAL_EXECUTABLE] = "executable_name",
    [SPECIAL_CODE_HASH] = "hash",
    [SPECIAL_WORKGROUP_MEMORY] = "workgroup_memory_size",
};

#define ABSENT SIZE_MAX

typedef struct {
    Builder *builder;
    char separator;
    Headings headings;
    size_t positions[SPECIAL_COUNT]; /* under the latest header */
    struct {
        size_t shader, stage, target, variant, output_hash;
    } columns;
    Interner archives;
    VECTOR(uint32_t) archive_of_row;
    bool warned_of_hash;
} Reader;

static bool is_heading(const char *cell, Special special)
{
    char *name = column_name(cell);
    const bool same = strcmp(name, SPECIAL_NAMES[special]) == 0;
    free(name);
    return same;
}

static bool is_header(SheetRow row)
{
    for (size_t i = 0; i < row.used; i++) {
        if (tolower((unsigned char)*row.cells[i]) == 'p' &&
            is_heading(row.cells[i], SPECIAL_PIPELINE_HASH)) {
            return true;
        }
    }
    return false;
}

static void take_header(Reader *reader, SheetRow header)
{
    /* Each of the files that were joined may have had one. */
    header.cells[0] += byte_order_mark_length(header.cells[0]);
    headings_take(&reader->headings, header, reader->builder);
    for (Special special = 0; special < SPECIAL_COUNT; special++) {
        reader->positions[special] = ABSENT;
        for (size_t i = 0; i < header.used; i++) {
            if (is_heading(header.cells[i], special)) {
                reader->positions[special] = i;
            }
        }
    }
    if (reader->positions[SPECIAL_EXECUTABLE] == ABSENT) {
        builder_fail(reader->builder, "the header has no `Executable name`: is it cut short?");
    }
}

/* Nothing is quoted, so a comma in an archive's path splits it. The pipeline's type follows it. */
static SheetRow with_whole_path(const Reader *reader, SheetRow row)
{
    if (reader->positions[SPECIAL_DATABASE] != 0 || reader->positions[SPECIAL_PIPELINE_TYPE] != 1) {
        return row;
    }
    for (size_t type = 1; type < row.used; type++) {
        if (strcasecmp(row.cells[type], "GRAPHICS") != 0 &&
            strcasecmp(row.cells[type], "COMPUTE") != 0) {
            continue;
        }
        const size_t extra = type - 1;
        for (size_t i = 1; i <= extra; i++) {
            row.cells[i][-1] = reader->separator;
        }
        row.cells[extra] = row.cells[0];
        return (SheetRow){row.cells + extra, row.count - extra, row.used - extra};
    }
    return row;
}

/* NULL if the cell is absent or empty. */
static char *cell_of(const Reader *reader, SheetRow row, Special special)
{
    const size_t position = reader->positions[special];
    return position < row.used && *row.cells[position] ? row.cells[position] : NULL;
}

static uint32_t archive_number(Reader *reader, char *path)
{
    for (char *at = path; at && (at = strchr(at, '\\'));) {
        *at = '/';
    }
    return intern_text(&reader->archives, path ? path : "");
}

/* A spreadsheet takes a hash with no letter, or one `e`, for a number. Only leading zeros can be
 * put back. */
static void name_pipeline(Reader *reader, uint32_t archive, char *hash)
{
    for (char *at = hash; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    const size_t digits = strspn(hash, "0123456789abcdef");
    Number number;
    if (hash[digits] && parse_number(hash, &number) && !reader->warned_of_hash) {
        reader->warned_of_hash = true;
        builder_warn(reader->builder,
                     "pipeline hash '%s' has been turned into a number, so its rows match no "
                     "others; have the spreadsheet import that column as text",
                     hash);
    }
    const int zeros = !hash[digits] && digits < HASH_DIGITS ? HASH_DIGITS - (int)digits : 0;
    char *shader = text_printf("%u/%.*s%s", archive, zeros, "0000000000000000", hash);
    builder_text(reader->builder, reader->columns.shader, shader);
    free(shader);
}

/* RADV's is 32 bits in decimal, whose thousands a spreadsheet may have set off. */
static void take_code_hash(const Reader *reader, char *text)
{
    Number number;
    /* It gets a leading letter, or it might pass for a number that a spreadsheet has rounded. */
    char hex[32];
    if (parse_number(text, &number) && !strpbrk(text, "eE") && number.value >= 0 &&
        number.value <= UINT32_MAX) {
        snprintf(hex, sizeof hex, "f%08llx", llround(number.value * (number.doubtful ? 1000 : 1)));
        text = hex;
    }
    builder_text(reader->builder, reader->columns.output_hash, text);
}

static void take_statistic(const Reader *reader, size_t position, char *text, const char *stage)
{
    const size_t *positions = reader->positions;
    const size_t column = reader->headings.columns.items[position];
    const bool is_true = strcasecmp(text, "true") == 0;
    if (position == positions[SPECIAL_CODE_HASH]) {
        take_code_hash(reader, text);
    } else if (position == positions[SPECIAL_WORKGROUP_MEMORY] && strcmp(stage, "fragment") == 0) {
        /* It has none: Fossilize repeats the figure of the mesh shader before it. */
        builder_number(reader->builder, column, 0);
    } else if (is_true || strcasecmp(text, "false") == 0) {
        builder_number(reader->builder, column, is_true);
    } else if (position != positions[SPECIAL_DATABASE] &&
               position != positions[SPECIAL_EXECUTABLE]) {
        builder_text(reader->builder, column, text);
    }
}

static void take_executable(Reader *reader, SheetRow row)
{
    Builder *builder = reader->builder;
    char *hash = cell_of(reader, row, SPECIAL_PIPELINE_HASH);
    const char *name = cell_of(reader, row, SPECIAL_EXECUTABLE);
    if (!hash || !name) {
        builder_fail(builder, "the row has no %s", hash ? "executable name" : "pipeline hash");
        return;
    }
    const uint32_t archive = archive_number(reader, cell_of(reader, row, SPECIAL_DATABASE));
    VECTOR_PUSH(&reader->archive_of_row, archive);
    name_pipeline(reader, archive, hash);
    const Executable executable = executable_named(name);
    builder_text(builder, reader->columns.target, (char[]){"vulkan"});
    builder_text(builder, reader->columns.stage, executable.stage);
    builder_text(builder, reader->columns.variant, executable.variant);
    for (size_t i = 0; i < row.used; i++) {
        if (*row.cells[i]) {
            take_statistic(reader, i, row.cells[i], executable.stage);
        }
    }
    builder_end_row(builder);
    free(executable.stage);
    free(executable.variant);
}

static void take_row(SheetRow row, void *context)
{
    Reader *reader = context;
    if (!reader->headings.columns.count || is_header(row)) {
        take_header(reader, row);
        return;
    }
    row = with_whole_path(reader, row);
    if (headings_fit(&reader->headings, row, reader->builder)) {
        take_executable(reader, row);
    }
}

/* An app's name depends on the other archives, so until now rows have had its number instead. */
static void name_apps(const Reader *reader)
{
    Table *table = builder_table(reader->builder);
    Catalog *catalog = table->catalog;
    Texts apps = app_names(&reader->archives);
    const size_t count = table->rows.count;
    table->rows.count = table->row_of_key.count = 0;
    for (uint32_t i = 0; i < count && i == table->rows.count; i++) {
        const char *app = apps.items[reader->archive_of_row.items[i]];
        TableRow row = table->rows.items[i];
        RowKey key = table_key(table, i);
        char *shader = text_printf("%s%s", app, strchr(name_text(catalog, key.shader), '/'));
        key.shader = intern_text(&catalog->names, shader);
        row.collection = intern_text(&catalog->names, app);
        if (!table_add(table, key, row)) {
            builder_fail(reader->builder, "two pipelines would both be named '%s'", shader);
        }
        free(shader);
    }
    texts_free(&apps);
}

typedef struct {
    RowKey key;
    uint32_t row;
} KeyedRow;

/* Stages go backwards by name, which puts first those that have no widths to lose. */
static int keyed_order(const void *first, const void *second, void *context)
{
    const RowKey *a = &((const KeyedRow *)first)->key;
    const RowKey *b = &((const KeyedRow *)second)->key;
    int order = ORDER(a->shader, b->shader);
    order = order ? order : name_order(context, b->stage, a->stage);
    order = order ? order : name_order(context, a->variant, b->variant);
    return order ? order : name_order(context, a->entry, b->entry);
}

/* A pipeline's times are repeated on all its rows, and a stage's on all its variants. */
static void keep_times_once(Builder *builder)
{
    static const struct {
        const char *name;
        bool of_stage;
    } times[] = {
        {"pso_wall_duration_ns", false}, {"pso_duration_ns", false}, {"stage_duration_ns", true}};
    const Table *table = builder_table(builder);
    VECTOR(KeyedRow) rows = {0};
    for (uint32_t row = 0; row < table->rows.count; row++) {
        VECTOR_PUSH(&rows, (KeyedRow){table_key(table, row), row});
    }
    VECTOR_SORT(&rows, keyed_order, table->catalog);
    for (size_t t = 0; t < COUNT_OF(times); t++) {
        Column *column = builder_values(builder, builder_column(builder, times[t].name));
        for (size_t i = 1; i < rows.count; i++) {
            const KeyedRow *row = &rows.items[i];
            if (row->key.shader == row[-1].key.shader &&
                (!times[t].of_stage || row->key.stage == row[-1].key.stage)) {
                column_set(column, row->row, (double)NAN);
            }
        }
    }
    free(rows.items);
}

void import_fossilize(const Sheet *sheet)
{
    Builder *builder = sheet->builder;
    Reader reader = {.builder = builder, .separator = sheet->separator};
    reader.columns.shader = builder_column(builder, "shader");
    reader.columns.stage = builder_column(builder, "stage");
    reader.columns.target = builder_column(builder, "target");
    reader.columns.variant = builder_column(builder, "variant");
    reader.columns.output_hash = builder_column(builder, "output_hash");
    builder_expect_driver(builder);
    const size_t open_line =
        sheet_read(sheet, (SheetVisitor){.take_row = take_row, .context = &reader});
    if (open_line) {
        builder_warn(builder,
                     "line %zu may be cut short: Fossilize ends every line, and it has no end",
                     open_line);
        builder_table(builder)->incomplete = true;
    }
    name_apps(&reader);
    keep_times_once(builder);
    interner_free(&reader.archives);
    free(reader.archive_of_row.items);
    free(reader.headings.columns.items);
}
