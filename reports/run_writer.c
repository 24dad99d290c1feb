#include "reports/run_writer.h"

#include <assert.h>
#include <cjson/cJSON.h>
#include <csv.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "reports/text.h"

struct RunWriter {
    FILE *stream;
    RunFormat format;
    bool is_shard;
    int64_t row_count;
    cJSON *run_cell;   /* CSV only: all of it but the row count */
    Interner counters; /* numbered in the order of their columns */
};

RunFormat run_format_for(const char *path)
{
    return path && ends_with(path, ".json") ? RUN_FORMAT_JSON : RUN_FORMAT_CSV;
}

static bool is_shard(const RunInfo *info)
{
    return info->shard_corpus && *info->shard_corpus;
}

static double ssa_percent(const Row *row)
{
    if (!row->measured[METRIC_REGISTERS] || !row->measured[METRIC_SSA_REGISTERS] ||
        row->values[METRIC_REGISTERS] == 0) {
        return NAN;
    }
    const double ssa = (double)row->values[METRIC_SSA_REGISTERS];
    return round(ssa * 10000 / (double)row->values[METRIC_REGISTERS]) / 100;
}

/* One value for each of shaderstat's own metrics, and then for each further column. */
static void gather_counters(const RunWriter *writer, Counters rest, double *values)
{
    for (size_t i = 0; i < METRIC_COUNT + MAX_COUNTERS; i++) {
        values[i] = NAN;
    }
    for (Counter counter; counters_next(&rest, &counter);) {
        const uint32_t further = interner_find_text(&writer->counters, counter.name);
        const size_t at =
            further == UINT32_MAX ? metric_named(counter.name) : METRIC_COUNT + further;
        assert(further != UINT32_MAX || at < METRIC_COUNT);
        values[at] = counter.value;
    }
}

static void describe_metrics(const RunWriter *writer, Record *record, const Row *row)
{
    double counted[METRIC_COUNT + MAX_COUNTERS];
    gather_counters(writer, row->counters, counted);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        const char *column = metric_info(metric)->column;
        if (metric == METRIC_SSA_PERCENT && isnan(counted[metric])) {
            record_number(record, column, ssa_percent(row));
        } else if (row->measured[metric]) {
            record_integer(record, column, row->values[metric]);
        } else {
            record_number(record, column, counted[metric]);
        }
    }
    for (uint32_t i = 0; i < writer->counters.starts.count; i++) {
        record_number(record, interned(&writer->counters, i), counted[METRIC_COUNT + i]);
    }
}

static void describe_row(const RunWriter *writer, Record *record, const Row *row)
{
    record->count = 0;
    record_text(record, "shader", row->shader);
    record_text(record, "collection", row->collection);
    record_text(record, "entry", row->entry);
    record_text(record, "stage", row->stage);
    record_text(record, "target", row->target);
    record_text(record, "variant", row->variant);
    record_text(record, "status", status_name(row->status));
    record_text(record, "message", row->message);
    record_text(record, "input_hash", row->input_hash);
    record_text(record, "output_hash", row->output_hash);
    record_text(record, "file", row->file);
    describe_metrics(writer, record, row);
    if (row->time_samples) {
        record_text(record, TIME_SAMPLES_COLUMN, row->time_samples);
    }
}

/* It waits for the first row, which shows whether there are samples. */
static void write_csv_header(const Record *record, FILE *stream)
{
    record_write_csv_header(record, stream);
    fputs(",run", stream);
}

RunWriter *run_writer_open(FILE *stream, RunFormat format, const RunInfo *info)
{
    RunWriter *writer = allocated(malloc(sizeof *writer));
    *writer = (RunWriter){.stream = stream, .format = format, .is_shard = is_shard(info)};
    Record record = {0};
    record_text(&record, "format", RUN_FILE_FORMAT);
    record_integer(&record, "format_version", RUN_FILE_VERSION);
    record_run_info(&record, *info);
    if (format == RUN_FORMAT_JSON) {
        record_open_json(&record, stream);
        fputs(",\n\"rows\":[", stream);
        return writer;
    }
    char *json = record_json(&record);
    writer->run_cell = allocated(cJSON_Parse(json));
    free(json);
    return writer;
}

void run_writer_set_counters(RunWriter *writer, const Interner *names)
{
    const char *sorted[MAX_COUNTERS];
    const size_t count = names->starts.count;
    assert(count <= MAX_COUNTERS);
    for (uint32_t i = 0; i < count; i++) {
        sorted[i] = interned(names, i);
    }
    sort_texts(sorted, count);
    for (size_t i = 0; i < count; i++) {
        intern_text(&writer->counters, sorted[i]);
    }
}

/* Each row's line is left open, since only closing the writer shows which row is the last. */
void run_writer_add(RunWriter *writer, const Row *row)
{
    Record record;
    describe_row(writer, &record, row);
    if (writer->format == RUN_FORMAT_JSON) {
        fputs(writer->row_count ? ",\n" : "\n", writer->stream);
        record_write_json(&record, writer->stream);
    } else {
        if (!writer->row_count) {
            write_csv_header(&record, writer->stream);
        }
        putc('\n', writer->stream);
        record_write_csv(&record, writer->stream);
        putc(',', writer->stream);
    }
    writer->row_count++;
}

static void write_run_cell(const RunWriter *writer)
{
    allocated(cJSON_AddNumberToObject(writer->run_cell, "row_count", (double)writer->row_count));
    char *json = allocated(cJSON_PrintUnformatted(writer->run_cell));
    csv_fwrite(writer->stream, json, strlen(json));
    free(json);
}

/* A shard must say which it is even so, in a line that has only the `run` cell. */
static void write_empty_csv(const RunWriter *writer)
{
    Record record;
    describe_row(writer, &record, &(Row){0});
    write_csv_header(&record, writer->stream);
    if (writer->is_shard) {
        putc('\n', writer->stream);
        for (size_t i = 0; i < record.count; i++) {
            putc(',', writer->stream);
        }
        write_run_cell(writer);
    }
}

void run_writer_close(RunWriter *writer)
{
    if (writer->format == RUN_FORMAT_JSON) {
        fputs("\n]", writer->stream);
        if (writer->is_shard) {
            fprintf(writer->stream, ",\"row_count\":%" PRId64, writer->row_count);
        }
        putc('}', writer->stream);
    } else if (writer->row_count) {
        write_run_cell(writer);
    } else {
        write_empty_csv(writer);
    }
    putc('\n', writer->stream);
    cJSON_Delete(writer->run_cell);
    interner_free(&writer->counters);
    free(writer);
}
