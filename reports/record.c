#include "reports/record.h"

#include <assert.h>
#include <cjson/cJSON.h>
#include <csv.h>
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

/* Writes value / 10^decimals, less zeros at the end of the fraction. A large report would spend
 * more time in snprintf than in all else. */
static void write_fixed(char *text, int64_t value, int decimals)
{
    char digits[sizeof((Field *)NULL)->number];
    int count = 0;
    for (; decimals && value % 10 == 0; decimals--) {
        value /= 10;
    }
    for (uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value; rest || count <= decimals;
         rest /= 10) {
        digits[count++] = (char)('0' + rest % 10);
    }
    text = stpcpy(text, value < 0 ? "-" : "");
    while (count--) {
        *text++ = digits[count];
        if (count == decimals && decimals) {
            *text++ = '.';
        }
    }
    *text = '\0';
}

void record_integer(Record *record, const char *name, int64_t value)
{
    write_fixed(add_field(record, name, NULL)->number, value, 0);
}

void record_number(Record *record, const char *name, double value)
{
    if (value == trunc(value) && fabs(value) < (double)INT64_MAX) {
        record_integer(record, name, (int64_t)value);
        return;
    }
    Field *field = add_field(record, name, NULL);
    if (!isnan(value)) {
        const double scaled = round(value * 1e4);
        if (fabs(scaled) < 1e15 && scaled / 1e4 == value) {
            write_fixed(field->number, (int64_t)scaled, 4);
        } else {
            snprintf(field->number, sizeof field->number, "%.15g", value);
        }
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

/* Whether the text stands for itself in any file, as nearly all names do. */
static bool is_plain(const char *text)
{
    while (*text >= ' ' && *text <= '~' && *text != '"' && *text != '\\') {
        text++;
    }
    return !*text;
}

static void put_text(const char *text, FILE *stream)
{
    while (*text) {
        putc_unlocked(*text++, stream);
    }
}

static void write_csv_text(const char *text, FILE *stream)
{
    if (!*text) {
        return;
    }
    if (is_plain(text) && !needs_formula_guard(text) && !needs_quotes(text, strlen(text))) {
        put_text(text, stream);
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
            putc_unlocked(',', stream);
        }
        if (field->text) {
            write_csv_text(field->text, stream);
        } else {
            put_text(field->number, stream);
        }
    }
}

static void write_json_string(const char *text, bool is_name, FILE *stream)
{
    if (is_plain(text)) {
        putc_unlocked('"', stream);
        put_text(text, stream);
        putc_unlocked('"', stream);
        return;
    }
    char *spelled = is_name ? spell_for_file(text) : NULL;
    cJSON *string = allocated(cJSON_CreateString(is_name ? spelled : text));
    char *json = allocated(cJSON_PrintUnformatted(string));
    fputs(json, stream);
    cJSON_Delete(string);
    free(json);
    free(spelled);
}

/* Numbers go in raw, because cJSON rounds large integers. */
void record_open_json(const Record *record, FILE *stream)
{
    putc_unlocked('{', stream);
    for (size_t i = 0; i < record->count; i++) {
        const Field *field = &record->fields[i];
        put_text(i ? "," : "", stream);
        write_json_string(field->name, false, stream);
        putc_unlocked(':', stream);
        if (field->text) {
            write_json_string(field->text, true, stream);
        } else {
            const bool finite = *field->number && !strchr(field->number, 'i');
            put_text(finite ? field->number : "null", stream);
        }
    }
}

char *record_json(const Record *record)
{
    char *json = NULL;
    size_t size = 0;
    FILE *stream = allocated(open_memstream(&json, &size));
    record_write_json(record, stream);
    fclose(stream);
    return allocated(json);
}

void record_write_json(const Record *record, FILE *stream)
{
    record_open_json(record, stream);
    putc('}', stream);
}
