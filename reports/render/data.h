/* What the CSV and JSON forms of reports have in common. JSON is streamed a record to a line. */
#ifndef REPORTS_RENDER_DATA_H
#define REPORTS_RENDER_DATA_H

#include "reports/compare.h"

#define REPORT_FILE_VERSION 1

void record_group(Record *record, GroupNames group);
void record_row_key(Record *record, LeftOutRow row);
/* To four decimals, unless that would make it zero. */
void record_percent(Record *record, const char *name, double percent);
void record_value(Record *record, const char *name, double value, Unit unit);
/* `base`, `head` and `change_percent`. */
void record_move(Record *record, double base, double head, Unit unit);

void json_begin(const char *format, FILE *stream);
void json_run(const char *name, const Table *run, FILE *stream);
void json_begin_list(const char *name, FILE *stream);
/* For an item that the caller writes itself. */
void json_begin_item(size_t index, FILE *stream);
void json_item(const Record *record, size_t index, FILE *stream);
void json_end_list(FILE *stream);
void json_notes(const Texts *notes, FILE *stream);
void json_end(FILE *stream);

#endif
