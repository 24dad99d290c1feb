/* A trend as CSV and as JSON. */
#include <stdlib.h>

#include "core/base/arena.h"
#include "reports/render/data.h"
#include "reports/render/render.h"

static const char *hash_of(const Trend *trend, size_t place)
{
    return place == NO_BASE ? "" : trend->commits.items[place].hash;
}

/* A level in nanoseconds or kilobytes has more digits than mean anything. */
static void record_trend_value(Record *record, const char *name, double value, const Series *series)
{
    const bool is_rough = series->noise_percent != 0 && value >= 1000 && is_noisy(&series->metric);
    record_value(record, name, is_rough ? round(value) : value, series->metric.unit);
}

static void record_commit(Record *record, const Trend *trend, size_t place)
{
    const TrendCommit *commit = &trend->commits.items[place];
    record_text(record, "commit", commit->hash);
    record_text(record, "date", commit->date);
    record_text(record, "subject", commit->subject);
    record_text(record, "line", commit->side ? "side" : "main");
    record_number(record, "unrecorded",
                  commit->unrecorded == UNKNOWN_GAP ? (double)NAN : (double)commit->unrecorded);
}

static void record_series(Record *record, const Series *series)
{
    record_group(record, series->group);
    record_text(record, "metric", series->metric.column);
}

/* Without a step the fields are empty. */
static void record_step(Record *record, const Series *series, const Step *step)
{
    const bool has_rows = step && !series->noisy;
    record_text(record, "step", step ? step->verdict : "");
    record_trend_value(record, "base", step ? step->base : (double)NAN, series);
    record_trend_value(record, "head", step ? step->head : (double)NAN, series);
    record_percent(record, "change_percent",
                   step ? change_percent(step->base, step->head) : (double)NAN);
    record_number(record, "helped", has_rows ? (double)step->helped : (double)NAN);
    record_number(record, "hurt", has_rows ? (double)step->hurt : (double)NAN);
    record_number(record, "changed_inputs", step ? (double)step->changed_inputs : (double)NAN);
    record_number(record, "leeway", step ? (double)step->leeway : (double)NAN);
}

typedef VECTOR(char) Characters;

static const char *join_causes(Characters *text, const Trend *trend, Causes causes)
{
    text->count = 0;
    *VECTOR_RESERVE(text, 1) = '\0';
    for (size_t i = 0; i < causes.count; i++) {
        const char *name = trend->causes.items[causes.first + i].name;
        VECTOR_RESERVE(text, strlen(name) + sizeof " | ");
        char *end = stpcpy(stpcpy(text->items + text->count, i ? " | " : ""), name);
        text->count = (size_t)(end - text->items);
    }
    return text->items;
}

typedef struct {
    const Trend *trend;
    FILE *stream;
    Characters collections, shaders;
    Record record;
} Sheet;

static void record_figures(Sheet *sheet, const Series *series, Point point, const Step *step)
{
    Record *record = &sheet->record;
    record_series(record, series);
    record_integer(record, "rows", point.rows);
    record_trend_value(record, "value", point.value, series);
    record_trend_value(record, "total", point.total, series);
    record_step(record, series, step);
    record_text(record, "collections",
                step ? join_causes(&sheet->collections, sheet->trend, step->collections) : "");
    record_text(record, "shaders",
                step ? join_causes(&sheet->shaders, sheet->trend, step->shaders) : "");
}

static void record_opening(Record *record, const Trend *trend, size_t place, const char *marks)
{
    record->count = 0;
    record_commit(record, trend, place);
    record_text(record, "marks", marks);
}

/* The cells that all of a commit's lines start with. Moves `mark` past the commit's. */
static char *opening_cells(Sheet *sheet, size_t place, size_t *mark)
{
    const Trend *trend = sheet->trend;
    char *marks = allocated(strdup(""));
    for (MarkKind last = MARK_KINDS;
         *mark < trend->marks.count && trend->marks.items[*mark].commit == place; ++*mark) {
        const MarkKind kind = trend->marks.items[*mark].kind;
        append_item(&marks, " ", "%s", kind == last ? "" : mark_name(kind));
        last = kind;
    }
    record_opening(&sheet->record, trend, place, marks);
    char *cells = NULL;
    size_t size = 0;
    FILE *stream = allocated(open_memstream(&cells, &size));
    record_write_csv(&sheet->record, stream);
    putc(',', stream);
    fclose(stream);
    free(marks);
    return allocated(cells);
}

static void write_line(Sheet *sheet, const char *opening, const Series *series, Point point,
                       const Step *step)
{
    sheet->record.count = 0;
    record_figures(sheet, series, point, step);
    fputs(opening, sheet->stream);
    record_write_csv(&sheet->record, sheet->stream);
    putc('\n', sheet->stream);
}

void render_trend_csv(const Trend *trend, Page page)
{
    static const Series no_series = {.group = {"", "", "", false}, .metric = {.column = ""}};
    static const Point no_point = {NAN, NAN, 0};
    Sheet sheet = {.trend = trend, .stream = page.stream};
    record_opening(&sheet.record, trend, 0, "");
    record_figures(&sheet, &no_series, no_point, NULL);
    record_write_csv_header(&sheet.record, page.stream);
    putc('\n', page.stream);
    size_t mark = 0;
    size_t next = 0;
    for (size_t place = 0; place < trend->commits.count; place++) {
        char *opening = opening_cells(&sheet, place, &mark);
        bool has_line = false;
        for (size_t s = 0; s < trend->series.count; s++) {
            const Series *series = &trend->series.items[s];
            const bool steps = next < trend->steps.count &&
                               trend->steps.items[next].commit == place &&
                               trend->steps.items[next].series == s;
            if (series->points[place].rows) {
                write_line(&sheet, opening, series, series->points[place],
                           steps ? &trend->steps.items[next] : NULL);
                has_line = true;
            }
            next += steps;
        }
        if (!has_line) {
            write_line(&sheet, opening, &no_series, no_point, NULL);
        }
        free(opening);
    }
    free(sheet.collections.items);
    free(sheet.shaders.items);
}

static void write_commits(const Trend *trend, Record *record, FILE *stream)
{
    json_begin_list("commits", stream);
    for (size_t place = 0; place < trend->commits.count; place++) {
        record->count = 0;
        record_commit(record, trend, place);
        record_text(record, "base_commit", hash_of(trend, trend->commits.items[place].base));
        json_item(record, place, stream);
    }
    json_end_list(stream);
}

static void write_series(const Trend *trend, const Series *series, Record *record, FILE *stream)
{
    static const char *const lists[] = {"values", "totals", "rows"};
    record->count = 0;
    record_series(record, series);
    record_percent(record, "noise_percent", series->noise_percent);
    record_open_json(record, stream);
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        fprintf(stream, ",\"%s\":[", lists[list]);
        for (size_t place = 0; place < trend->commits.count; place++) {
            const Point point = series->points[place];
            record->count = 0;
            record_trend_value(record, "", (double[]){point.value, point.total, point.rows}[list],
                               series);
            fputs(place ? "," : "", stream);
            fputs(*record->fields[0].number ? record->fields[0].number : "null", stream);
        }
        putc(']', stream);
    }
    putc('}', stream);
}

static void write_causes(const Trend *trend, const Series *series, Causes causes, bool are_rows,
                         Record *record, FILE *stream)
{
    fputs(are_rows ? ",\"shaders\":[" : ",\"collections\":[", stream);
    for (size_t i = 0; i < causes.count; i++) {
        const Cause *cause = &trend->causes.items[causes.first + i];
        record->count = 0;
        record_text(record, are_rows ? "shader" : "collection", cause->name);
        if (are_rows) {
            record_text(record, "entry", cause->entry);
            record_text(record, "variant", cause->variant);
        }
        record_trend_value(record, "base", cause->base, series);
        record_trend_value(record, "head", cause->head, series);
        if (i) {
            putc(',', stream);
        }
        record_open_json(record, stream);
        fputs(cause->input_changed ? ",\"input_changed\":true}" : "}", stream);
    }
    putc(']', stream);
}

static void write_step(const Trend *trend, const Step *step, Record *record, FILE *stream)
{
    const Series *series = &trend->series.items[step->series];
    record->count = 0;
    record_text(record, "commit", hash_of(trend, step->commit));
    if (step->since != trend->commits.items[step->commit].base) {
        record_text(record, "since", hash_of(trend, step->since));
    }
    record_series(record, series);
    record_step(record, series, step);
    record_integer(record, "collection_count", (int64_t)step->collections.total);
    record_integer(record, "shader_count", (int64_t)step->shaders.total);
    record_open_json(record, stream);
    write_causes(trend, series, step->collections, false, record, stream);
    write_causes(trend, series, step->shaders, true, record, stream);
    putc('}', stream);
}

static void write_marks(const Trend *trend, Record *record, FILE *stream)
{
    json_begin_list("marks", stream);
    for (size_t i = 0; i < trend->marks.count; i++) {
        const Mark *mark = &trend->marks.items[i];
        record->count = 0;
        record_text(record, "commit", hash_of(trend, mark->commit));
        record_text(record, "kind", mark_name(mark->kind));
        record_text(record, "text", mark->text);
        json_item(record, i, stream);
    }
    json_end_list(stream);
}

void render_trend_json(const Trend *trend, Page page)
{
    Record record = {0};
    json_begin("shaderstat-trend", page.stream);
    write_commits(trend, &record, page.stream);
    json_begin_list("series", page.stream);
    for (size_t i = 0; i < trend->series.count; i++) {
        json_begin_item(i, page.stream);
        write_series(trend, &trend->series.items[i], &record, page.stream);
    }
    json_end_list(page.stream);
    json_begin_list("steps", page.stream);
    for (size_t i = 0; i < trend->steps.count; i++) {
        json_begin_item(i, page.stream);
        write_step(trend, &trend->steps.items[i], &record, page.stream);
    }
    json_end_list(page.stream);
    write_marks(trend, &record, page.stream);
    json_notes(&trend->notes, page.stream);
    json_end(page.stream);
}
