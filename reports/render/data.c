#include "reports/render/data.h"

void record_group(Record *record, GroupNames group)
{
    record_text(record, "group", group.collection);
    record_text(record, "target", group.target);
    record_text(record, "variant", group.variant);
}

void record_row_key(Record *record, LeftOutRow row)
{
    record_text(record, "shader", row.shader);
    record_text(record, "entry", row.entry);
    record_text(record, "stage", row.stage);
    record_text(record, "target", row.target);
    record_text(record, "variant", row.variant);
}

void record_percent(Record *record, const char *name, double percent)
{
    const double rounded = round(percent * 1e4) / 1e4;
    record_number(record, name, rounded == 0 ? percent : rounded);
}

void record_value(Record *record, const char *name, double value, Unit unit)
{
    (unit == UNIT_PERCENT ? record_percent : record_number)(record, name, value);
}

void json_begin(const char *format, FILE *stream)
{
    Record record = {0};
    record_text(&record, "format", format);
    record_integer(&record, "format_version", REPORT_FILE_VERSION);
    record_open_json(&record, stream);
}

void json_run(const char *name, const Table *run, FILE *stream)
{
    Record record = {0};
    record_text(&record, "path", run->path);
    record_run_info(&record, run->info);
    record_integer(&record, "row_count", (int64_t)run->rows.count);
    fprintf(stream, ",\n\"%s\":", name);
    record_open_json(&record, stream);
    fprintf(stream, ",\"incomplete\":%s}", run->incomplete ? "true" : "false");
}

void json_begin_list(const char *name, FILE *stream)
{
    fprintf(stream, ",\n\"%s\":[", name);
}

void json_item(const Record *record, size_t index, FILE *stream)
{
    fputs(index ? ",\n" : "\n", stream);
    record_write_json(record, stream);
}

void json_end_list(FILE *stream)
{
    putc(']', stream);
}

void json_end(FILE *stream)
{
    fputs("}\n", stream);
}
