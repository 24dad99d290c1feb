/* A summary is four tables. JSON has a list for each; CSV has one line for each figure, with a
 * `section` that says which table it is from. */
#include "core/base/arena.h"
#include "reports/render/data.h"
#include "reports/render/render.h"

typedef struct {
    const char *section;
    GroupNames group;
    const char *name;
    size_t rows;
    double value;
    Unit unit;
    const char *message;
} CsvLine;

static void describe_line(Record *record, const CsvLine *line)
{
    record->count = 0;
    record_text(record, "section", line->section);
    record_group(record, line->group);
    record_text(record, "name", line->name);
    record_integer(record, "rows", (int64_t)line->rows);
    record_value(record, "value", line->value, line->unit);
    record_text(record, "message", line->message);
}

static void write_line(CsvLine line, FILE *stream)
{
    Record record;
    describe_line(&record, &line);
    putc('\n', stream);
    record_write_csv(&record, stream);
}

static void write_count(const char *section, MessageCount count, FILE *stream)
{
    const GroupNames group = {"", count.target, "", false};
    write_line((CsvLine){section, group, status_name(count.status), count.rows, NAN, UNIT_COUNT,
                         count.message},
               stream);
}

static void write_share(const SsaShare *share, const char *name, double value, FILE *stream)
{
    const GroupNames group = {share->collection, "model", "simd8", false};
    write_line((CsvLine){"ssa", group, name, share->rows, value, UNIT_PERCENT, ""}, stream);
}

void render_summary_csv(const Summary *summary, Page page)
{
    Record header;
    describe_line(&header, &(CsvLine){0});
    record_write_csv_header(&header, page.stream);
    for (size_t i = 0; i < summary->statuses.count; i++) {
        const StatusCounts *counts = &summary->statuses.items[i];
        for (Status status = 0; status < STATUS_COUNT; status++) {
            write_count("statuses",
                        (MessageCount){counts->target, "", status, counts->rows[status]},
                        page.stream);
        }
    }
    for (size_t i = 0; i < summary->messages.count; i++) {
        write_count("messages", summary->messages.items[i], page.stream);
    }
    for (size_t i = 0; i < summary->totals.count; i++) {
        const MetricTotal *total = &summary->totals.items[i];
        write_line((CsvLine){"totals", total->group, total->metric->column, total->rows,
                             total->total, total->metric->unit, ""},
                   page.stream);
    }
    for (size_t i = 0; i < summary->ssa.count; i++) {
        const SsaShare *share = &summary->ssa.items[i];
        write_share(share, "median", share->median, page.stream);
        write_share(share, "mean", share->mean, page.stream);
        write_share(share, "pooled", share->pooled, page.stream);
    }
    if (summary->duplicates) {
        write_line((CsvLine){"shaders",
                             {"", "", "", false},
                             "duplicates",
                             summary->shaders,
                             (double)summary->duplicates,
                             UNIT_COUNT,
                             ""},
                   page.stream);
    }
    putc('\n', page.stream);
}

static void describe_statuses(Record *record, const Summary *summary, size_t index)
{
    const StatusCounts *counts = &summary->statuses.items[index];
    record_text(record, "target", counts->target);
    for (Status status = 0; status < STATUS_COUNT; status++) {
        record_integer(record, status_name(status), (int64_t)counts->rows[status]);
    }
}

static void describe_message(Record *record, const Summary *summary, size_t index)
{
    const MessageCount *message = &summary->messages.items[index];
    record_text(record, "target", message->target);
    record_text(record, "status", status_name(message->status));
    record_text(record, "message", message->message);
    record_integer(record, "rows", (int64_t)message->rows);
}

static void describe_total(Record *record, const Summary *summary, size_t index)
{
    const MetricTotal *total = &summary->totals.items[index];
    record_group(record, total->group);
    record_text(record, "metric", total->metric->column);
    record_integer(record, "rows", (int64_t)total->rows);
    record_value(record, "total", total->total, total->metric->unit);
}

static void describe_share(Record *record, const Summary *summary, size_t index)
{
    const SsaShare *share = &summary->ssa.items[index];
    record_text(record, "group", share->collection);
    record_integer(record, "rows", (int64_t)share->rows);
    record_percent(record, "median", share->median);
    record_percent(record, "mean", share->mean);
    record_percent(record, "pooled", share->pooled);
}

void render_summary_json(const Summary *summary, Page page)
{
    const struct {
        const char *name;
        size_t count;
        void (*describe)(Record *record, const Summary *summary, size_t index);
    } lists[] = {
        {"statuses", summary->statuses.count, describe_statuses},
        {"messages", summary->messages.count, describe_message},
        {"totals", summary->totals.count, describe_total},
        {"ssa", summary->ssa.count, describe_share},
    };
    json_begin("shaderstat-summary", page.stream);
    json_run("run", summary->run, page.stream);
    fprintf(page.stream, ",\n\"shaders\":%zu,\"duplicates\":%zu", summary->shaders,
            summary->duplicates);
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        json_begin_list(lists[list].name, page.stream);
        for (size_t i = 0; i < lists[list].count; i++) {
            Record record = {0};
            lists[list].describe(&record, summary, i);
            json_item(&record, i, page.stream);
        }
        json_end_list(page.stream);
    }
    json_end(page.stream);
}
