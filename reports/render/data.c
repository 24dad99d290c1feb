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

void record_move(Record *record, double base, double head, Unit unit)
{
    record_value(record, "base", base, unit);
    record_value(record, "head", head, unit);
    record_percent(record, "change_percent", change_percent(base, head));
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

void json_begin_item(size_t index, FILE *stream)
{
    fputs(index ? ",\n" : "\n", stream);
}

void json_item(const Record *record, size_t index, FILE *stream)
{
    json_begin_item(index, stream);
    record_write_json(record, stream);
}

void json_end_list(FILE *stream)
{
    putc(']', stream);
}

void json_notes(const Texts *notes, FILE *stream)
{
    Record record;
    json_begin_list("notes", stream);
    for (size_t i = 0; i < notes->count; i++) {
        record.count = 0;
        record_text(&record, "text", notes->items[i]);
        json_item(&record, i, stream);
    }
    json_end_list(stream);
}

void json_end(FILE *stream)
{
    fputs("}\n", stream);
}
