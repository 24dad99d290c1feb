/* Reads the log that shader-db's `run` writes. docs/reference/mesa.md says what becomes of its
 * lines. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "reports/import/formats.h"
#include "reports/import/log_line.h"
#include "reports/mesa_names.h"
#include "reports/text.h"

#define MAX_LINE_BYTES ((size_t)64 << 10)
#define TARGET "gl"
#define CRASH_MARK "=> CRASHED <="

typedef VECTOR(char) Characters;

/* What a driver's words for a stage stand for. */
typedef struct {
    char *stage, *variant;
} StageNames;

typedef struct {
    Builder *builder;
    size_t shader, collection, stage, target, variant; /* the builder's columns */

    Characters text, cell;
    size_t line_number;
    LogLine line;

    /* A log repeats a few spellings a million times, so each is converted once. */
    Interner field_spellings, stage_spellings;
    VECTOR(size_t) field_columns;
    VECTOR(StageNames) stage_names;
    VECTOR(uint32_t) row_before; /* the spellings of its fields */

    size_t rows, trailers, other_lines, first_other_number;
    char *first_other;
    bool crashed;
} Reader;

static void append(Characters *characters, const char *text, size_t length)
{
    VECTOR_RESERVE(characters, length + 1);
    memcpy(characters->items + characters->count, text, length);
    characters->count += length;
    characters->items[characters->count] = '\0';
}

static const char *trim(Characters *line)
{
    while (line->count && strchr(" \t", line->items[line->count - 1])) {
        line->count--;
    }
    line->items[line->count] = '\0';
    return line->items + strspn(line->items, " \t");
}

static void give_text(Reader *reader, size_t column, const char *text, size_t length)
{
    reader->cell.count = 0;
    append(&reader->cell, text, length);
    builder_text(reader->builder, column, reader->cell.items);
}

/* An app is a folder, and shader-db keeps them all below one called shaders. */
static void give_collection(Reader *reader, Slice path)
{
    static const char root[] = "/shaders/";
    const char *end = memrchr(path.text, '/', path.length);
    if (!end) {
        return;
    }
    const char *start = path.text;
    const char *inner = memmem(start, (size_t)(end - start), root, strlen(root));
    if (starts_with(start, root + 1) && end > start + strlen(root + 1)) {
        start += strlen(root + 1);
    } else if (inner) {
        start = inner + strlen(root);
    }
    give_text(reader, reader->collection, start, (size_t)(end - start));
}

/* Intel puts the width, or vec4, after the stage. */
static StageNames name_stage(const char *spelling)
{
    char *name = column_name(spelling);
    char *gap = strrchr(name, '_');
    const char *variant = "";
    if (gap && (starts_with(gap, "_simd") || strcmp(gap, "_vec4") == 0)) {
        *gap = '\0';
        variant = gap + 1;
    }
    const StageNames names = {allocated(strdup(stage_from_mesa(name))), allocated(strdup(variant))};
    free(name);
    return names;
}

static void give_stage(Reader *reader, Slice spelling)
{
    const uint32_t id = intern(&reader->stage_spellings, spelling.text, spelling.length);
    if (id == reader->stage_names.count) {
        VECTOR_PUSH(&reader->stage_names, name_stage(interned(&reader->stage_spellings, id)));
    }
    const StageNames names = reader->stage_names.items[id];
    give_text(reader, reader->stage, names.stage, strlen(names.stage));
    give_text(reader, reader->variant, names.variant, strlen(names.variant));
}

static void give_field(Reader *reader, LogField field)
{
    const uint32_t id = intern(&reader->field_spellings, field.name.text, field.name.length);
    if (id == reader->field_columns.count) {
        const char *name = interned(&reader->field_spellings, id);
        const char *heading = strcmp(name, "inst") == 0 ? "instructions" : name;
        VECTOR_PUSH(&reader->field_columns, builder_column(reader->builder, heading));
    }
    builder_number(reader->builder, reader->field_columns.items[id], field.value);
    VECTOR_PUSH(&reader->row_before, id);
}

static void give_row(Reader *reader)
{
    const LogLine *line = &reader->line;
    give_text(reader, reader->shader, line->path.text, line->path.length);
    give_collection(reader, line->path);
    give_stage(reader, line->stage);
    give_text(reader, reader->target, TARGET, strlen(TARGET));
    reader->row_before.count = 0;
    for (size_t i = 0; i < line->fields.count; i++) {
        give_field(reader, line->fields.items[i]);
    }
    builder_end_row(reader->builder);
    reader->rows++;
}

/* "Thread 0 took 6.95 seconds and compiled ...". */
static bool is_trailer(const char *text, double *seconds)
{
    static const char verb[] = " took ";
    const char *number = starts_with(text, "Thread ") ? strstr(text, verb) : NULL;
    char *end = NULL;
    *seconds = number ? strtod(number + strlen(verb), &end) : 0;
    return end && starts_with(end, " seconds") && isfinite(*seconds);
}

static Slice last_name(const LogLine *line)
{
    return line->fields.items[line->fields.count - 1].name;
}

/* A row that lacks its line end is whole only if it ends as the row before did, and in no number
 * that might have gone on. */
static bool ends_whole(const Reader *reader)
{
    const Slice last = last_name(&reader->line);
    const size_t before = reader->row_before.count;
    return !isdigit((unsigned char)reader->text.items[reader->text.count - 1]) &&
           (!before || interner_find(&reader->field_spellings, last.text, last.length) ==
                           reader->row_before.items[before - 1]);
}

/* An editor gives a cut line an end, and "0 loo" must not pass for a new metric then. */
static bool ends_within_name(const Reader *reader)
{
    const size_t position = reader->line.fields.count - 1;
    if (position >= reader->row_before.count) {
        return false;
    }
    const Slice last = last_name(&reader->line);
    const char *expected = interned(&reader->field_spellings, reader->row_before.items[position]);
    return strncmp(expected, last.text, last.length) == 0 && expected[last.length] &&
           interner_find(&reader->field_spellings, last.text, last.length) == UINT32_MAX;
}

static void count_other(Reader *reader, const char *text)
{
    if (!reader->other_lines++) {
        reader->first_other = text_printf("%.80s", text);
        reader->first_other_number = reader->line_number;
    }
    reader->crashed |= strstr(text, CRASH_MARK) != NULL;
}

static void read_line(Reader *reader, bool has_line_end)
{
    const char *text = trim(&reader->text);
    double seconds = 0;
    if (!*text) {
        return;
    }
    const LogLineKind kind = log_line_parse(&reader->line, text);
    if (kind == LOG_OTHER && is_trailer(text, &seconds)) {
        builder_table(reader->builder)->stated_seconds += seconds;
        reader->trailers++;
    } else if (!has_line_end && !(kind == LOG_STATISTICS && ends_whole(reader))) {
        builder_fail(reader->builder, "the last line has no end: is the log cut short?");
    } else if (kind == LOG_STATISTICS && ends_within_name(reader)) {
        builder_fail(reader->builder, "the line ends within a name: is the log cut short?");
    } else if (kind == LOG_STATISTICS) {
        give_row(reader);
    } else if (kind == LOG_GARBLED) {
        builder_fail(reader->builder,
                     "the statistics are garbled at '%.60s': was other output written into the "
                     "line? Keep standard error out of the log",
                     reader->line.fault);
    } else {
        count_other(reader, text);
    }
}

static void read_lines(Input *input, Reader *reader)
{
    bool after_return = false;
    append(&reader->text, "", 0);
    while (input->next < input->end || input_advance(input)) {
        const size_t length = strcspn(input->next, "\r\n");
        const char end = input->next[length];
        const bool ends_crlf = after_return && end == '\n' && !length;
        append(&reader->text, input->next, length);
        input->next += length + (end != '\0');
        after_return = end == '\r';
        if (reader->text.count > MAX_LINE_BYTES) {
            builder_fail(reader->builder, "the line is longer than the limit of %zu bytes",
                         MAX_LINE_BYTES);
            return;
        }
        if (end && !ends_crlf) {
            read_line(reader, true);
            reader->text.count = 0;
            builder_locate(reader->builder, ++reader->line_number, 0);
        }
    }
    read_line(reader, false);
}

static void report_rest(const Reader *reader)
{
    Builder *builder = reader->builder;
    if (!reader->rows && !builder_has_failed(builder)) {
        builder_locate(builder, 1, 0);
        builder_fail(builder, "the log has no statistics: did the driver compile any shader?");
    }
    if (reader->other_lines) {
        builder_warn(builder, "%zu line%s without statistics skipped, from line %zu: '%s'",
                     reader->other_lines, plural(reader->other_lines), reader->first_other_number,
                     reader->first_other);
    }
    if (reader->crashed) {
        builder_warn(builder, "the run crashed, so shaders are missing");
        builder_table(builder)->incomplete = true;
    } else if (!reader->trailers) {
        builder_warn(builder, "no line says how long a thread took: did the run finish?");
    }
}

static void reader_free(Reader *reader)
{
    for (size_t i = 0; i < reader->stage_names.count; i++) {
        free(reader->stage_names.items[i].stage);
        free(reader->stage_names.items[i].variant);
    }
    free(reader->stage_names.items);
    free(reader->field_columns.items);
    free(reader->row_before.items);
    interner_free(&reader->stage_spellings);
    interner_free(&reader->field_spellings);
    free(reader->line.fields.items);
    free(reader->text.items);
    free(reader->cell.items);
    free(reader->first_other);
}

void import_log(Input *input, Builder *builder)
{
    Reader reader = {.builder = builder,
                     .shader = builder_column(builder, "shader"),
                     .collection = builder_column(builder, "collection"),
                     .stage = builder_column(builder, "stage"),
                     .target = builder_column(builder, "target"),
                     .variant = builder_column(builder, "variant"),
                     .line_number = 1};
    builder_expect_driver(builder);
    read_lines(input, &reader);
    report_rest(&reader);
    reader_free(&reader);
}

bool has_log_line(const char *text)
{
    char *copy = allocated(strdup(text));
    char *rest = NULL;
    LogLine parsed = {0};
    double seconds = 0;
    const char *line = strtok_r(copy, "\r\n", &rest);
    while (line && log_line_parse(&parsed, line) == LOG_OTHER && !is_trailer(line, &seconds)) {
        line = strtok_r(NULL, "\r\n", &rest);
    }
    const bool found = line != NULL;
    free(parsed.fields.items);
    free(copy);
    return found;
}
