#include "reports/record.h"

#include <assert.h>
#include <cjson/cJSON.h>
#include <csv.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "reports/memory.h"
#include "reports/spelling.h"

static Field *add_field(Record *record, const char *name, const char *text)
{
    assert(record->count < RECORD_MAX_FIELDS);
    Field *field = &record->fields[record->count++];
    *field = (Field){.name = name, .text = text};
    return field;
}

void record_text(Record *record, const char *name, const char *text)
{
    add_field(record, name, text);
}

void record_integer(Record *record, const char *name, int64_t value)
{
    Field *field = add_field(record, name, NULL);
    snprintf(field->number, sizeof field->number, "%" PRId64, value);
}

void record_number(Record *record, const char *name, double value)
{
    if (value == trunc(value) && fabs(value) < (double)INT64_MAX) {
        record_integer(record, name, (int64_t)value);
        return;
    }
    Field *field = add_field(record, name, NULL);
    if (!isnan(value)) {
        snprintf(field->number, sizeof field->number, "%.15g", value);
        /* Spreadsheets, and our reader of what they save, may take 1.125 for 1125. */
        char *point = strchr(field->number, '.');
        if (point && strlen(point) == strlen(".125") && !strchr(point, 'e')) {
            memcpy(point + strlen(point), "0", sizeof "0");
        }
    }
}

/* Semicolons and tabs are quoted too, because spreadsheets may split on them. */
static bool needs_quotes(const char *cell, size_t length)
{
    return strpbrk(cell, ",;\t\"\r\n") || cell[0] == ' ' || cell[length - 1] == ' ';
}

static void write_csv_text(const char *text, FILE *stream)
{
    if (!*text) {
        return;
    }
    char *cell = spell_for_file(text);
    size_t length = strlen(cell);
    if (needs_formula_guard(cell)) {
        cell = allocated(realloc(cell, ++length + 1));
        memmove(cell + 1, cell, length);
        cell[0] = '\'';
    }
    if (needs_quotes(cell, length)) {
        csv_fwrite(stream, cell, length);
    } else {
        fputs(cell, stream);
    }
    free(cell);
}

void record_write_csv_header(const Record *record, FILE *stream)
{
    for (size_t i = 0; i < record->count; i++) {
        fprintf(stream, "%s%s", i ? "," : "", record->fields[i].name);
    }
}

void record_write_csv(const Record *record, FILE *stream)
{
    for (size_t i = 0; i < record->count; i++) {
        const Field *field = &record->fields[i];
        if (i) {
            putc(',', stream);
        }
        if (field->text) {
            write_csv_text(field->text, stream);
        } else if (*field->number) {
            fputs(field->number, stream);
        }
    }
}

/* Numbers go in raw, because cJSON rounds large integers. */
static cJSON *json_value(const Field *field)
{
    if (!field->text) {
        const bool finite = *field->number && !strstr(field->number, "inf");
        return finite ? cJSON_CreateRaw(field->number) : cJSON_CreateNull();
    }
    char *spelled = spell_for_file(field->text);
    cJSON *value = cJSON_CreateString(spelled);
    free(spelled);
    return value;
}

char *record_json(const Record *record)
{
    cJSON *object = allocated(cJSON_CreateObject());
    for (size_t i = 0; i < record->count; i++) {
        const Field *field = &record->fields[i];
        cJSON_AddItemToObjectCS(object, field->name, allocated(json_value(field)));
    }
    char *json = allocated(cJSON_PrintUnformatted(object));
    cJSON_Delete(object);
    return json;
}

void record_open_json(const Record *record, FILE *stream)
{
    char *json = record_json(record);
    fwrite(json, 1, strlen(json) - 1, stream);
    free(json);
}

void record_write_json(const Record *record, FILE *stream)
{
    record_open_json(record, stream);
    putc('}', stream);
}
