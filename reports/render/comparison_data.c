#include <stdlib.h>

#include "reports/render/data.h"
#include "reports/render/gate.h"
#include "reports/render/render.h"

static void describe_change(Record *record, const Change *change)
{
    const Unit unit = change->metric->unit;
    record->count = 0;
    record_group(record, change->group);
    record_text(record, "metric", change->metric->column);
    record_integer(record, "rows", (int64_t)change->rows);
    record_value(record, "base", change->base, unit);
    record_value(record, "head", change->head, unit);
    record_percent(record, "change_percent", change->change_percent);
    record_value(record, "affected_base", change->affected_base, unit);
    record_value(record, "affected_head", change->affected_head, unit);
    record_integer(record, "helped", (int64_t)change->helped);
    record_integer(record, "hurt", (int64_t)change->hurt);
    record_text(record, "verdict", verdict_name(change->verdict));
}

void render_comparison_csv(const Comparison *comparison, Page page)
{
    Record record;
    describe_change(&record, &(Change){.metric = metric_info(METRIC_BYTES)});
    record_write_csv_header(&record, page.stream);
    for (size_t i = 0; i < comparison->changes.count; i++) {
        putc('\n', page.stream);
        describe_change(&record, &comparison->changes.items[i]);
        record_write_csv(&record, page.stream);
    }
    putc('\n', page.stream);
}

static void describe_left_out(Record *record, const LeftOutRow *row)
{
    record->count = 0;
    record_row_key(record, *row);
    record_text(record, "base_status", row->base_status);
    record_text(record, "head_status", row->head_status);
    record_text(record, "message", row->message);
    record_text(record, "metrics", row->metrics);
}

static void write_left_out(const Comparison *comparison, FILE *stream)
{
    static const char *const names[LEFT_OUT_KINDS] = {
        [LEFT_NEWLY_FAILING] = "newly_failing",
        [LEFT_LOST] = "lost",
        [LEFT_METRIC_LOST] = "metrics_lost",
        [LEFT_FIXED] = "fixed",
        [LEFT_GAINED] = "gained",
        [LEFT_METRIC_GAINED] = "metrics_gained",
        [LEFT_STILL_FAILING] = "still_failing",
        [LEFT_WIDTH_LOST] = "widths_lost",
        [LEFT_WIDTH_GAINED] = "widths_gained",
    };
    Record record;
    for (LeftOut kind = 0; kind < LEFT_OUT_KINDS; kind++) {
        json_begin_list(names[kind], stream);
        for (size_t i = 0; i < comparison->left_out[kind].count; i++) {
            const LeftOutRow row = comparison_left_out(comparison, kind, i);
            describe_left_out(&record, &row);
            json_item(&record, i, stream);
            free(row.metrics);
        }
        json_end_list(stream);
    }
}

void render_comparison_json(const Comparison *comparison, Page page)
{
    Record record;
    json_begin("shaderstat-comparison", page.stream);
    render_gate_json(page);
    json_run("base", comparison->base, page.stream);
    json_run("head", comparison->head, page.stream);
    fprintf(page.stream, ",\n\"compared_rows\":%zu", comparison->compared_rows);
    json_begin_list("notes", page.stream);
    for (size_t i = 0; i < comparison->notes.count; i++) {
        record.count = 0;
        record_text(&record, "text", comparison->notes.items[i]);
        json_item(&record, i, page.stream);
    }
    json_end_list(page.stream);
    json_begin_list("totals", page.stream);
    for (size_t i = 0; i < comparison->changes.count; i++) {
        describe_change(&record, &comparison->changes.items[i]);
        json_item(&record, i, page.stream);
    }
    json_end_list(page.stream);
    write_left_out(comparison, page.stream);
    json_end(page.stream);
}
