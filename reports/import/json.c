/* A million rows as one cJSON document take gigabytes. So this walks the outer object and the array
 * of rows itself, and hands cJSON one row, or one other member, at a time. */
#include <stdlib.h>
#include <string.h>

#include "reports/import/formats.h"

#define MAX_VALUE_BYTES ((size_t)4 << 20)

typedef struct {
    Input *input;
    Builder *builder;
    size_t line, row;
    VECTOR(char) value;
    Interner keys;          /* as rows spell them */
    VECTOR(size_t) columns; /* the builder's, by key */
} Reader;

static int peek(Reader *reader)
{
    Input *input = reader->input;
    return input->next < input->end || input_advance(input) ? (unsigned char)*input->next : EOF;
}

static void advance(Reader *reader)
{
    reader->line += *reader->input->next++ == '\n';
}

static int peek_past_space(Reader *reader)
{
    int next = peek(reader);
    for (; next == ' ' || next == '\t' || next == '\r' || next == '\n'; next = peek(reader)) {
        advance(reader);
    }
    return next;
}

static bool accept(Reader *reader, char wanted)
{
    if (peek_past_space(reader) != wanted) {
        return false;
    }
    advance(reader);
    return true;
}

static bool fail(Reader *reader, const char *cause)
{
    builder_locate(reader->builder, reader->line, 0);
    builder_fail(reader->builder, "%s",
                 peek(reader) == EOF ? "the JSON ends early: is the file cut short?" : cause);
    return false;
}

/* Gathers text up to a value's closing bracket, or to the punctuation that follows it. cJSON judges
 * what it holds. */
static bool gather_value(Reader *reader)
{
    size_t depth = 0;
    bool in_string = false;
    bool escaped = false;
    reader->value.count = 0;
    for (int next = peek(reader); next != EOF; next = peek(reader)) {
        const bool closes = !in_string && (next == '}' || next == ']');
        if (in_string) {
            in_string = escaped || next != '"';
            escaped = !escaped && next == '\\';
        } else if (!depth && (closes || next == ',' || next == ':')) {
            VECTOR_PUSH(&reader->value, '\0');
            return true;
        } else {
            in_string = next == '"';
            depth = depth + (next == '{' || next == '[') - closes;
        }
        if (reader->value.count == MAX_VALUE_BYTES) {
            return fail(reader, "a JSON value is longer than the limit of 4 MB");
        }
        VECTOR_PUSH(&reader->value, (char)next);
        advance(reader);
        if (closes && !depth) {
            VECTOR_PUSH(&reader->value, '\0');
            return true;
        }
    }
    return fail(reader, "");
}

static cJSON *read_value(Reader *reader, size_t row)
{
    peek_past_space(reader);
    size_t line = reader->line;
    if (!gather_value(reader)) {
        return NULL;
    }
    const char *text = reader->value.items;
    const char *stop = text;
    cJSON *value = cJSON_ParseWithLengthOpts(text, reader->value.count, &stop, true);
    for (const char *at = text; !value && at < stop; at++) {
        line += *at == '\n';
    }
    builder_locate(reader->builder, line, row);
    if (!*text) {
        builder_fail(reader->builder,
                     "malformed JSON: a value is missing, or a comma is left over");
    } else if (!value) {
        builder_fail(reader->builder, "malformed JSON at '%.20s'", stop);
    }
    return value;
}

static size_t column_of(Reader *reader, const char *key)
{
    const uint32_t number = intern_text(&reader->keys, key);
    if (number == reader->columns.count) {
        VECTOR_PUSH(&reader->columns, builder_column(reader->builder, key));
    }
    return reader->columns.items[number];
}

static void take_cell(Reader *reader, const cJSON *cell)
{
    const size_t column = column_of(reader, cell->string);
    if (cJSON_IsNumber(cell)) {
        builder_number(reader->builder, column, cell->valuedouble);
    } else if (cJSON_IsString(cell)) {
        builder_text(reader->builder, column, cell->valuestring);
    } else {
        char *text = allocated(cJSON_PrintUnformatted(cell));
        builder_text(reader->builder, column, text);
        free(text);
    }
}

static bool read_row(Reader *reader)
{
    cJSON *row = read_value(reader, ++reader->row);
    if (!row) {
        return false;
    }
    if (cJSON_IsObject(row)) {
        for (const cJSON *cell = row->child; cell; cell = cell->next) {
            if (!cJSON_IsNull(cell)) {
                take_cell(reader, cell);
            } else if (reader->row == 1 && builder_table(reader->builder)->verbatim) {
                column_of(reader, cell->string); /* it may be null in every row */
            }
        }
        builder_end_row(reader->builder);
    } else {
        builder_fail(reader->builder, "a row must be a JSON object");
    }
    cJSON_Delete(row);
    return true;
}

/* Reads the items of an array or object, whose opening bracket has been read. */
static bool read_items(Reader *reader, bool (*read_item)(Reader *), char closer)
{
    if (accept(reader, closer)) {
        return true;
    }
    do {
        if (!read_item(reader)) {
            return false;
        }
    } while (accept(reader, ','));
    return accept(reader, closer) ||
           fail(reader, "malformed JSON: expected a comma or a closing bracket");
}

static bool read_member_value(Reader *reader, const char *name)
{
    if (strcmp(name, "rows") == 0 && accept(reader, '[')) {
        return read_items(reader, read_row, ']');
    }
    cJSON *value = read_value(reader, 0);
    const bool read = value != NULL;
    if (read) {
        builder_provenance(reader->builder, name, value);
    }
    cJSON_Delete(value);
    return read;
}

static bool read_member(Reader *reader)
{
    cJSON *name = read_value(reader, 0);
    if (!name) {
        return false;
    }
    const bool read = cJSON_IsString(name) && accept(reader, ':')
                          ? read_member_value(reader, name->valuestring)
                          : fail(reader, "malformed JSON: expected a name and a colon");
    cJSON_Delete(name);
    return read;
}

static bool starts_with_row(const char *text)
{
    cJSON *first = cJSON_ParseWithOpts(text, NULL, false);
    const bool is_row = cJSON_IsObject(first) && cJSON_HasObjectItem(first, "shader") &&
                        !cJSON_IsArray(cJSON_GetObjectItem(first, "rows"));
    cJSON_Delete(first);
    return is_row;
}

static bool read_document(Reader *reader)
{
    /* `jq '.rows[]'` leaves one row after another, and `jq .rows` a bare array. */
    if (starts_with_row(reader->input->next)) {
        while (peek_past_space(reader) != EOF) {
            if (!read_row(reader)) {
                return false;
            }
        }
        return true;
    }
    return accept(reader, '[') ? read_items(reader, read_row, ']')
                               : accept(reader, '{') && read_items(reader, read_member, '}');
}

void import_json(Input *input, Builder *builder)
{
    Reader reader = {.input = input, .builder = builder, .line = 1};
    const bool read = read_document(&reader);
    if (read && peek_past_space(&reader) != EOF) {
        fail(&reader, "more follows the JSON document; rows belong in one array, under `rows`");
    } else if (read && !reader.row && !builder_table(builder)->verbatim) {
        builder_locate(builder, 1, 0);
        builder_fail(builder, "the file has no rows under `rows`");
    }
    interner_free(&reader.keys);
    free(reader.columns.items);
    free(reader.value.items);
}
