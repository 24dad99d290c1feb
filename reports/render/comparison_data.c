#include <stdlib.h>

#include "reports/render/data.h"
#include "reports/render/gate.h"
#include "reports/render/render.h"
#include "reports/render/times.h"

#define SPREAD_NAMES(side, suffix)                                                                 \
    {                                                                                              \
        side "_min" suffix, side "_max" suffix, side "_mean" suffix, side "_median" suffix         \
    }

typedef struct {
    const char *mean, *low, *high;
    const char *helped[4], *hurt[4];
} MovesNames;

static const MovesNames ABSOLUTE_NAMES = {"mean_change", "mean_change_low", "mean_change_high",
                                          SPREAD_NAMES("helped", ""), SPREAD_NAMES("hurt", "")};
static const MovesNames RELATIVE_NAMES = {
    "mean_change_percent", "mean_change_low_percent", "mean_change_high_percent",
    SPREAD_NAMES("helped", "_percent"), SPREAD_NAMES("hurt", "_percent")};

static void describe_spread(Record *record, const char *const names[4], Spread spread)
{
    record_percent(record, names[0], spread.min);
    record_percent(record, names[1], spread.max);
    record_percent(record, names[2], spread.mean);
    record_percent(record, names[3], spread.median);
}

static void describe_moves(Record *record, const MovesNames *names, const Moves *moves)
{
    record_percent(record, names->mean, moves->mean);
    record_percent(record, names->low, moves->interval.low);
    record_percent(record, names->high, moves->interval.high);
    describe_spread(record, names->helped, moves->helped);
    describe_spread(record, names->hurt, moves->hurt);
}

static void describe_change(Record *record, const Change *change)
{
    const Unit unit = change->metric->unit;
    record->count = 0;
    record_group(record, change->group);
    record_text(record, "metric", change->metric->column);
    record_integer(record, "rows", (int64_t)change->rows);
    record_move(record, change->base, change->head, unit);
    record_value(record, "affected_base", change->affected_base, unit);
    record_value(record, "affected_head", change->affected_head, unit);
    record_integer(record, "helped", (int64_t)change->helped);
    record_integer(record, "hurt", (int64_t)change->hurt);
    record_text(record, "verdict", verdict_name(change->verdict));
    record_percent(record, "affected_change_percent",
                   change_percent(change->affected_base, change->affected_head));
    describe_moves(record, &ABSOLUTE_NAMES, &change->absolute);
    describe_moves(record, &RELATIVE_NAMES, &change->relative);
    record_time_change(record, &change->time);
}

typedef struct {
    Pairs worst, best;
} Extremes;

static Extremes find_extremes(const Comparison *comparison, const Change *change, size_t limit)
{
    return (Extremes){comparison_ranked(comparison, change, RANK_WORST, limit),
                      comparison_ranked(comparison, change, RANK_BEST, limit)};
}

static void extremes_free(Extremes *extremes)
{
    free(extremes->worst.items);
    free(extremes->best.items);
}

static const char *first_shader(const Comparison *comparison, const Pairs *pairs)
{
    return pairs->count ? comparison_row(comparison, pairs->items[0]).shader : "";
}

static void describe_extremes(Record *record, const Comparison *comparison,
                              const Extremes *extremes)
{
    record_text(record, "worst_shader", first_shader(comparison, &extremes->worst));
    record_text(record, "best_shader", first_shader(comparison, &extremes->best));
}

void render_comparison_csv(const Comparison *comparison, Page page)
{
    Record record;
    describe_change(&record, &(Change){.metric = metric_info(METRIC_BYTES)});
    describe_extremes(&record, comparison, &(Extremes){0});
    record_write_csv_header(&record, page.stream);
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const Change *change = &comparison->changes.items[i];
        Extremes extremes = find_extremes(comparison, change, 1);
        putc('\n', page.stream);
        describe_change(&record, change);
        describe_extremes(&record, comparison, &extremes);
        record_write_csv(&record, page.stream);
        extremes_free(&extremes);
    }
    putc('\n', page.stream);
}

static void write_ranked(const Comparison *comparison, const Change *change, const char *name,
                         const Pairs *pairs, FILE *stream)
{
    json_begin_list(name, stream);
    Record record;
    for (size_t i = 0; i < pairs->count; i++) {
        const PairValues values = pair_values(change->measures, pairs->items[i]);
        record.count = 0;
        record_row_key(&record, comparison_row(comparison, pairs->items[i]));
        record_move(&record, values.base, values.head, change->metric->unit);
        json_item(&record, i, stream);
    }
    json_end_list(stream);
}

static void write_totals(const Comparison *comparison, Page page)
{
    Record record;
    json_begin_list("totals", page.stream);
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const Change *change = &comparison->changes.items[i];
        Extremes extremes = find_extremes(comparison, change, page.list_limit);
        describe_change(&record, change);
        describe_extremes(&record, comparison, &extremes);
        json_begin_item(i, page.stream);
        record_open_json(&record, page.stream);
        write_ranked(comparison, change, "worst", &extremes.worst, page.stream);
        write_ranked(comparison, change, "best", &extremes.best, page.stream);
        putc('}', page.stream);
        extremes_free(&extremes);
    }
    json_end_list(page.stream);
}

static void write_output_changed(const Comparison *comparison, FILE *stream)
{
    Record record;
    json_begin_list("output_changed", stream);
    for (size_t i = 0; i < comparison->output_changed.count; i++) {
        const RowPair pair = comparison->output_changed.items[i];
        const HashMatch inputs = comparison_inputs(comparison, pair);
        record.count = 0;
        record_row_key(&record, comparison_row(comparison, pair));
        record_text(&record, "input",
                    inputs == HASHES_DIFFER  ? "changed"
                    : inputs == HASHES_EQUAL ? "same"
                                             : "");
        json_item(&record, i, stream);
    }
    json_end_list(stream);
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
    json_begin("shaderstat-comparison", page.stream);
    render_gate_json(page);
    json_run("base", comparison->base, page.stream);
    json_run("head", comparison->head, page.stream);
    fprintf(page.stream, ",\n\"compared_rows\":%zu,\"changed_rows\":%zu,\"filtered_rows\":%zu",
            comparison->compared_rows, comparison->changed_rows, comparison->filtered_rows);
    json_notes(&comparison->notes, page.stream);
    write_totals(comparison, page);
    write_output_changed(comparison, page.stream);
    write_left_out(comparison, page.stream);
    json_end(page.stream);
}
