#include "reports/import/builder.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/arena.h"
#include "reports/import/builder_state.h"
#include "reports/spelling.h"
#include "reports/text.h"
#include "reports/timing.h"

#define NAMELESS 0

void builder_locate(Builder *builder, size_t line, size_t row)
{
    builder->place = (Place){line, row};
}

size_t builder_line(const Builder *builder)
{
    return builder->place.line;
}

void builder_fail(Builder *builder, const char *format, ...)
{
    const Place place = builder->place;
    const bool same_place =
        place.line == builder->error_place.line && place.row == builder->error_place.row;
    if (builder->refused || (builder->error && !same_place)) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    char *cause = text_vprintf(format, arguments);
    va_end(arguments);
    const char *path = builder->table->path;
    free(builder->error);
    builder->error = place.row
                         ? text_printf("%s:%zu: row %zu: %s", path, place.line, place.row, cause)
                         : text_printf("%s:%zu: %s", path, place.line, cause);
    builder->error_place = place;
    free(cause);
}

bool builder_has_failed(const Builder *builder)
{
    return builder->error != NULL;
}

void builder_warn(Builder *builder, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *cause = text_vprintf(format, arguments);
    va_end(arguments);
    VECTOR_PUSH(&builder->table->warnings, text_printf("%s: %s", builder->table->path, cause));
    free(cause);
}

Table *builder_table(const Builder *builder)
{
    return builder->table;
}

Column *builder_values(const Builder *builder, size_t column)
{
    return &builder->columns.items[column].values;
}

void builder_doubt_points(Builder *builder)
{
    builder->doubt_points = true;
}

void builder_doubt(Builder *builder, size_t column, size_t line, const char *cause)
{
    Source *source = &builder->columns.items[column];
    const bool is_key = source->role <= ROLE_VARIANT;
    char **doubt = is_key ? &builder->table->doubt : &source->values.doubt;
    if (!*doubt) {
        *doubt = text_printf("%s:%zu: %s", builder->table->path, line, cause);
    }
}

void builder_expect_driver(Builder *builder)
{
    builder->from_driver = true;
}

size_t builder_column(Builder *builder, const char *heading)
{
    char *name = column_name(heading);
    const size_t column = intern_text(&builder->column_names, name);
    if (column > MAX_COLUMNS) {
        builder_fail(builder, "more than the limit of %d columns", MAX_COLUMNS);
    } else if (column == builder->columns.count) {
        const Source source = {.role = column_role(name),
                               .telling = column_telling(name),
                               .is_percent = metric_describe(name).unit == UNIT_PERCENT,
                               .values.name = name};
        VECTOR_PUSH(&builder->columns, source);
        builder->has_run_column |= source.role == ROLE_RUN;
        builder->table->has_samples_column |= source.role == ROLE_TIME_SAMPLES;
        return column;
    }
    free(name);
    return column > MAX_COLUMNS ? NAMELESS : column;
}

bool builder_is_nameless(size_t column)
{
    return column == NAMELESS;
}

Role builder_role(const Builder *builder, size_t column)
{
    return builder->columns.items[column].role;
}

bool builder_has_text(const Builder *builder, size_t column)
{
    return builder->columns.items[column].text_count > 0;
}

Builder *builder_open(Table *table)
{
    Builder *builder = allocated(malloc(sizeof *builder));
    *builder =
        (Builder){.table = table, .place.line = 1, .status = STATUS_COUNT, .stated_rows = NAN};
    builder_column(builder, "");
    return builder;
}

static void take_run_cell(Builder *builder, const char *text)
{
    cJSON *run = cJSON_Parse(text);
    for (const cJSON *member = cJSON_IsObject(run) ? run->child : NULL; member;
         member = member->next) {
        builder_provenance(builder, member->string, member);
    }
    cJSON_Delete(run);
}

/* Neighbouring rows mostly repeat their names, which saves hashing them. */
static void intern_name(Builder *builder, Role role, const char *text, size_t length)
{
    builder->names[role] = builder->previous_names[role] =
        intern_near(&builder->table->catalog->names, text, length, builder->previous_names[role]);
}

/* A copy keeps the file's spellings, so that a history's new runs match its old ones. */
static void unify_label(Builder *builder, Role role)
{
    Catalog *catalog = builder->table->catalog;
    Labels *labels = role == ROLE_STAGE     ? &catalog->stages
                     : role == ROLE_TARGET  ? &catalog->targets
                     : role == ROLE_VARIANT ? &catalog->variants
                                            : NULL;
    if (labels && !builder->table->verbatim) {
        builder->names[role] = labels_first_spelling(labels, &catalog->names, builder->names[role]);
    }
}

/* A new shader, and then its key, would each wait for memory. So that is fetched while the row's
 * other cells are read. */
static void take_name(Builder *builder, Role role, char *text)
{
    unspell(text);
    const size_t length = strlen(text);
    if (role != ROLE_SHADER) {
        intern_name(builder, role, text, length);
        unify_label(builder, role);
        return;
    }
    memcpy(VECTOR_RESERVE(&builder->shader, length), text, length);
    builder->shader.count = length;
    interner_expect(&builder->table->catalog->names, text, length, builder->previous_names[role]);
}

static RowKey key_so_far(Builder *builder)
{
    if (builder->shader.count) {
        intern_name(builder, ROLE_SHADER, builder->shader.items, builder->shader.count);
        builder->shader.count = 0;
    }
    const Name *names = builder->names;
    return (RowKey){names[ROLE_SHADER], names[ROLE_ENTRY], names[ROLE_STAGE], names[ROLE_TARGET],
                    names[ROLE_VARIANT]};
}

static void take_status(Builder *builder, const char *text)
{
    builder->any_status = true;
    for (Status status = 0; status < STATUS_COUNT; status++) {
        if (strcasecmp(text, status_name(status)) == 0) {
            builder->status = status;
            return;
        }
    }
    builder_fail(builder,
                 "status '%.60s' is not ok, unsupported, invalid, failed, crashed or timeout",
                 text);
}

static void take_time_samples(Builder *builder, const char *text)
{
    if (!timing_read_samples(builder->table, (uint32_t)builder->table->rows.count, text)) {
        builder_fail(builder, "%s is '%.60s', not up to %d whole numbers with %s between",
                     TIME_SAMPLES_COLUMN, text, TIMING_MAX_ROUNDS, TIME_SAMPLE_SEPARATOR);
    }
}

static void suspect(const Builder *builder, Suspect *first, const char *text)
{
    if (!first->text) {
        *first = (Suspect){allocated(strdup(text)), builder->place};
    }
}

void builder_fail_as_text(Builder *builder, const Source *source, const char *text)
{
    Number number;
    const bool too_large = parse_number(text, &number) && fabs(number.value) >= EXACT_LIMIT;
    builder_fail(builder, "%s is '%.60s', which is %s", source->values.name, text,
                 too_large ? "past the limit of 2^53 - 1"
                           : "not a number; leave a cell empty if it was not measured");
}

static void store_number(Builder *builder, Source *source, double value)
{
    if (builder->shader.count) {
        table_expect(builder->table, key_so_far(builder));
    }
    column_set(&source->values, (uint32_t)builder->table->rows.count, value);
    source->number_count++;
}

static void take_outcome(Builder *builder, const Source *source, const char *text)
{
    const Status status = status_told(source->telling, text);
    if (status != STATUS_OK && !builder->from_driver) {
        char *cause = text_printf("%s: %s", source->values.name, text);
        builder->told = status;
        builder->told_cause = intern_text(&builder->table->catalog->names, cause);
        free(cause);
    }
}

/* It may be a status, under a heading that does not say so. */
static void take_word(const Builder *builder, Source *source, const char *text)
{
    if (status_told(TELLS_NOTHING, text) != STATUS_OK) {
        suspect(builder, &source->first_failure, text);
    } else if (source->words.starts.count < NAME_VARIETY) {
        intern_text(&source->words, text);
    }
}

static void take_metric(Builder *builder, size_t column, const char *text)
{
    Source *source = &builder->columns.items[column];
    if (source->telling) {
        take_outcome(builder, source, text);
    }
    Number number;
    if (!parse_number(text, &number) || fabs(number.value) >= EXACT_LIMIT ||
        (number.percent && !source->is_percent)) {
        source->text_count++;
        suspect(builder, &source->first_text, text);
        if (source->role == ROLE_METRIC) {
            builder_fail_as_text(builder, source, text);
        } else if (!builder->any_status && !source->telling) {
            take_word(builder, source, text);
        }
        return;
    }
    store_number(builder, source, number.value);
    source->decimal_marks |= number.decimal_mark;
    /* No percentage is in the thousands. */
    if (number.doubtful && !source->is_percent) {
        VECTOR_PUSH(&builder->doubtful,
                    (DoubtfulCell){(uint32_t)builder->table->rows.count, (uint16_t)column,
                                   (uint16_t)number.doubtful});
        suspect(builder, &builder->first_doubtful[number.doubtful], text);
        suspect(builder, &source->first_doubtful, text);
        source->doubtful_count++;
    }
}

/* Returns whether the cell is wanted. */
static bool claim_cell(Builder *builder, Source *source)
{
    if (builder->error || source->role == ROLE_IGNORED) {
        return false;
    }
    const size_t rows = builder->table->rows.count + 1;
    if (source->filled_rows == rows) {
        builder_fail(builder, "%s is given twice", source->values.name);
    }
    source->filled_rows = rows;
    builder->row_cells++;
    return true;
}

static void take_verbatim(Builder *builder, Role role, char *text)
{
    VerbatimCells *cells = &builder->verbatim;
    Name *const places[] = {[ROLE_INPUT_HASH] = &cells->input_hash,
                            [ROLE_OUTPUT_HASH] = &cells->output_hash,
                            [ROLE_TIME_SAMPLES] = &cells->time_samples,
                            [ROLE_FILE] = &cells->file};
    unspell(text);
    *places[role] = intern_text(&builder->table->catalog->names, text);
}

void builder_text(Builder *builder, size_t column, char *text)
{
    Source *source = &builder->columns.items[column];
    if (source->role == ROLE_RUN) {
        take_run_cell(builder, text);
    } else if (!*text || !claim_cell(builder, source)) {
        return;
    } else if (source->role >= ROLE_METRIC) {
        take_metric(builder, column, text);
    } else if (source->role < NAME_ROLES) {
        take_name(builder, source->role, text);
    } else if (source->role == ROLE_STATUS) {
        take_status(builder, text);
    } else if (builder->table->verbatim && source->role <= ROLE_FILE) {
        if (source->role == ROLE_TIME_SAMPLES) {
            take_time_samples(builder, text);
        }
        take_verbatim(builder, source->role, text);
    } else if (source->role == ROLE_INPUT_HASH) {
        builder->input_hash = digest_of(text);
    } else if (source->role == ROLE_OUTPUT_HASH) {
        builder->output_hash = digest_of(text);
    } else if (source->role == ROLE_TIME_SAMPLES) {
        take_time_samples(builder, text);
    }
}

void builder_number(Builder *builder, size_t column, double value)
{
    Source *source = &builder->columns.items[column];
    if (source->role < ROLE_METRIC || !(fabs(value) < EXACT_LIMIT)) {
        char text[32];
        snprintf(text, sizeof text, "%.17g", value);
        builder_text(builder, column, text);
    } else if (claim_cell(builder, source)) {
        if (source->telling && value == 0) {
            take_outcome(builder, source, "0");
        }
        store_number(builder, source, value);
    }
}

static Name first_folder(Catalog *catalog, Name shader)
{
    char *folder = collection_of(name_text(catalog, shader));
    const Name name = intern_text(&catalog->names, folder);
    free(folder);
    return name;
}

static bool add_repeat(Builder *builder, RowKey key, TableRow row)
{
    Catalog *catalog = builder->table->catalog;
    const uint32_t first =
        table_find(builder->table, interner_find(&catalog->keys, &key, sizeof key));
    while (builder->repeats_of_row.count <= first) {
        VECTOR_PUSH(&builder->repeats_of_row, 0);
    }
    char *entry = text_printf("%s#%u", name_text(catalog, key.entry),
                              ++builder->repeats_of_row.items[first] + 1);
    key.entry = intern_text(&catalog->names, entry);
    free(entry);
    builder->repeat_count++;
    return table_add(builder->table, key, row);
}

static void add_row(Builder *builder)
{
    Catalog *catalog = builder->table->catalog;
    const Name *names = builder->names;
    const RowKey key = key_so_far(builder);
    if (key.shader == EMPTY_NAME) {
        builder_fail(builder, "the row names no shader");
        return;
    }
    TableRow row = {.collection = names[ROLE_COLLECTION],
                    .message = names[ROLE_MESSAGE],
                    .status = builder->status,
                    .input_hash = builder->input_hash,
                    .output_hash = builder->output_hash};
    if (row.collection == EMPTY_NAME) {
        row.collection = first_folder(catalog, key.shader);
    }
    if (row.status == STATUS_COUNT) {
        row.status = builder->told;
        row.message = row.message == EMPTY_NAME ? builder->told_cause : row.message;
        if (!builder->first_without_status.line) {
            builder->first_without_status = builder->place;
        }
    }
    if (!table_add(builder->table, key, row) &&
        !(builder->from_driver && add_repeat(builder, key, row))) {
        builder_fail(builder,
                     "repeated row: an earlier one has shader '%s', entry '%s', stage '%s', "
                     "target '%s' and variant '%s' too",
                     name_text(catalog, key.shader), name_text(catalog, key.entry),
                     name_text(catalog, key.stage), name_text(catalog, key.target),
                     name_text(catalog, key.variant));
    }
}

void builder_end_row(Builder *builder)
{
    Table *table = builder->table;
    /* The CSV of a shard that got no shaders has a line with only the `run` cell. */
    if (!builder->error && (builder->row_cells || builder->stated_rows != 0)) {
        add_row(builder);
        if (table->verbatim) {
            VECTOR_PUSH(&table->verbatim_cells, builder->verbatim);
        }
    }
    builder->verbatim = (VerbatimCells){0};
    builder->row_cells = 0;
    memset(builder->names, 0, sizeof builder->names);
    builder->input_hash = builder->output_hash = NO_DIGEST;
    builder->status = STATUS_COUNT;
    builder->told = STATUS_OK;
    builder->told_cause = EMPTY_NAME;
}

char *builder_close(Builder *builder)
{
    if (!builder->error) {
        builder_finish(builder);
    }
    for (size_t i = 0; i < builder->columns.count; i++) {
        column_free(&builder->columns.items[i].values);
        free(builder->columns.items[i].first_text.text);
        free(builder->columns.items[i].first_failure.text);
        free(builder->columns.items[i].first_doubtful.text);
        interner_free(&builder->columns.items[i].words);
    }
    free(builder->first_doubtful[MARK_POINT].text);
    free(builder->first_doubtful[MARK_COMMA].text);
    free(builder->shader.items);
    free(builder->doubtful.items);
    free(builder->repeats_of_row.items);
    free(builder->columns.items);
    interner_free(&builder->column_names);
    char *error = builder->error;
    free(builder);
    return error;
}
