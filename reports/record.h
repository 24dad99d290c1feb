/* Named fields that can be written as a CSV row or as a JSON object, so that the two forms of a
 * file cannot drift apart. Text is spelled as spelling.h says. A record borrows its strings. */
#ifndef REPORTS_RECORD_H
#define REPORTS_RECORD_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define RECORD_MAX_FIELDS 256

typedef struct {
    const char *name;
    const char *text; /* NULL for a number */
    char number[32];  /* empty if it was not measured */
} Field;

/* Start with `count` at zero. */
typedef struct {
    size_t count;
    Field fields[RECORD_MAX_FIELDS];
} Record;

void record_text(Record *record, const char *name, const char *text);
void record_integer(Record *record, const char *name, int64_t value);
/* Whole numbers in full, others to 15 digits. NAN is "not measured": an empty cell, or null.
 * An infinity is `inf` in CSV, and null in JSON, which has no word for it. */
void record_number(Record *record, const char *name, double value);

/* Neither ends the line. */
void record_write_csv_header(const Record *record, FILE *stream);
void record_write_csv(const Record *record, FILE *stream);

/* One line of JSON, which the caller frees. */
char *record_json(const Record *record);
void record_write_json(const Record *record, FILE *stream);
/* Leaves the object open, so that members of any size can be streamed after the record's. */
void record_open_json(const Record *record, FILE *stream);

#endif
