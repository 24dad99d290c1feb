/* A comparison in the wording of Mesa's commit messages, which is that of shader-db's report.py.
 * Its lines are kept to the byte. What they would hide gets further lines: see
 * docs/reference/mesa.md. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/arena.h"
#include "reports/mesa_names.h"
#include "reports/render/render.h"
#include "reports/render/wording.h"
#include "reports/spelling.h"

#define ROW_NAME_WIDTH 50
#define MIN_INTERVAL_ROWS 4

typedef struct {
    const Comparison *comparison;
    FILE *stream;
    VECTOR(const Change *) changes; /* those that get a paragraph, in order */
    bool several_groups;
} Writer;

typedef struct {
    char text[128];
} Phrase;

static void end_paragraph(const Writer *writer)
{
    fputc('\n', writer->stream);
}

static Phrase number(double value)
{
    Phrase phrase;
    if (value != 0 && fabs(value) < 0.01) {
        snprintf(phrase.text, sizeof phrase.text, "%.2g", value);
    } else {
        snprintf(phrase.text, sizeof phrase.text, "%.*f", value == trunc(value) ? 0 : 2, value);
    }
    return phrase;
}

/* It scales a fraction as report.py does, so that a tie such as 4.375% rounds the same way. */
static Phrase percent(double fraction)
{
    Phrase phrase = {"<.01%"};
    if (fraction == 0 || fabs(fraction) >= 0.0001) {
        snprintf(phrase.text, sizeof phrase.text, "%.2f%%", fraction * 100);
    }
    return phrase;
}

static Phrase move(double base, double head)
{
    if (isnan(base) || isnan(head)) {
        return (Phrase){"none"};
    }
    Phrase phrase;
    const int length = snprintf(phrase.text, sizeof phrase.text, "%.32s -> %.32s",
                                number(base).text, number(head).text);
    if (base != 0 && head != 0) {
        snprintf(phrase.text + length, sizeof phrase.text - (size_t)length, " (%.32s)",
                 percent(base > 0 ? head / base - 1 : 1 - head / base).text);
    }
    return phrase;
}

/* "shaders/a.shader_test FS SIMD8". The caller frees it. */
static char *row_name(const Writer *writer, RowPair pair)
{
    const LeftOutRow row = comparison_row(writer->comparison, pair);
    char *name = allocated(strdup(row.shader));
    append_item(&name, " ", "%s", row.entry);
    append_item(&name, " ", "%s", stage_for_mesa(row.stage));
    append_item(&name, " ", "%s", writer->several_groups ? row.target : "");
    const bool is_width = starts_with(row.variant, "simd");
    append_item(&name, " ", "%s%s", is_width ? "SIMD" : "",
                row.variant + (is_width ? strlen("simd") : 0));
    return name;
}

static void list_moved(const Writer *writer, const Change *change, Ranking ranking)
{
    Pairs pairs = comparison_ranked(writer->comparison, change, ranking, SIZE_MAX);
    for (size_t i = pairs.count; i-- > 0;) {
        const PairValues values = pair_values(change->measures, pairs.items[i]);
        char *name = row_name(writer, pairs.items[i]);
        append_item(&name, "", ": ");
        print_spelled_line(writer->stream, "%s %s:   %-*s%s", change->metric->column,
                           ranking == RANK_BEST ? "helped" : "HURT", ROW_NAME_WIDTH, name,
                           move(values.base, values.head).text);
        free(name);
    }
    if (pairs.count) {
        end_paragraph(writer);
    }
    free(pairs.items);
}

/* A shader that fails writes no line to a log, so Mesa counts it as lost. */
typedef struct {
    const char *label;
    LeftOut kinds[3];
} OneSided;

static const OneSided ONE_SIDED[] = {
    {"LOST:   ", {LEFT_LOST, LEFT_WIDTH_LOST, LEFT_NEWLY_FAILING}},
    {"GAINED: ", {LEFT_GAINED, LEFT_WIDTH_GAINED, LEFT_FIXED}},
};

static size_t count_one_sided(const Comparison *comparison, const OneSided *side)
{
    size_t count = 0;
    for (size_t k = 0; k < COUNT_OF(side->kinds); k++) {
        count += comparison->left_out[side->kinds[k]].count;
    }
    return count;
}

static void list_one_sided(const Writer *writer, const OneSided *side)
{
    for (size_t k = 0; k < COUNT_OF(side->kinds); k++) {
        const Pairs *pairs = &writer->comparison->left_out[side->kinds[k]];
        for (size_t i = 0; i < pairs->count; i++) {
            char *name = row_name(writer, pairs->items[i]);
            print_spelled_line(writer->stream, "%s%s", side->label, name);
            free(name);
        }
    }
    if (count_one_sided(writer->comparison, side)) {
        end_paragraph(writer);
    }
}

static void list_rows(const Writer *writer)
{
    for (size_t i = 0; i < writer->changes.count; i++) {
        if (!*writer->changes.items[i]->group.collection) {
            list_moved(writer, writer->changes.items[i], RANK_BEST);
            list_moved(writer, writer->changes.items[i], RANK_WORST);
        }
    }
    for (size_t i = 0; i < COUNT_OF(ONE_SIDED); i++) {
        list_one_sided(writer, &ONE_SIDED[i]);
    }
}

static bool base_is_not_zero(PairValues values)
{
    return values.base != 0;
}

static bool did_not_move(PairValues values)
{
    return !(fabs(values.head - values.base) > 0);
}

/* The figures of `whole` over just the rows whose values of `tested` pass. */
static Change part_of(const Change *whole, const MeasurePair *tested, bool (*passes)(PairValues))
{
    Pairs pairs = {0};
    for (size_t i = 0; i < whole->pair_count; i++) {
        if (passes(pair_values(tested, whole->pairs[i]))) {
            VECTOR_PUSH(&pairs, whole->pairs[i]);
        }
    }
    Change part = *whole;
    if (pairs.count < whole->pair_count) {
        part = (Change){.metric = whole->metric,
                        .measures = whole->measures,
                        .pairs = pairs.items,
                        .pair_count = pairs.count};
        change_measure(&part);
    }
    free(pairs.items);
    part.pairs = NULL;
    return part;
}

static void print_spread(const Writer *writer, const char *side, Spread absolute, Spread relative)
{
    const char *gap = strcmp(side, "HURT") == 0 ? "  " : "";
    const bool is_count =
        absolute.min == trunc(absolute.min) && absolute.max == trunc(absolute.max);
    print_spelled_line(writer->stream, "%s stats (abs)%s min: %s max: %s x\u0304: %.2f x\u0303: %s",
                       side, gap, number(absolute.min).text, number(absolute.max).text,
                       absolute.mean,
                       number(is_count ? trunc(absolute.median) : absolute.median).text);
    if (!isnan(relative.min)) {
        print_spelled_line(writer->stream,
                           "%s stats (rel)%s min: %s max: %s x\u0304: %s x\u0303: %s", side, gap,
                           percent(relative.min / 100).text, percent(relative.max / 100).text,
                           percent(relative.mean / 100).text, percent(relative.median / 100).text);
    }
}

static bool includes_zero(Interval interval)
{
    return interval.low < 0 && interval.high > 0;
}

static void print_direction(const Writer *writer, const MetricInfo *metric, bool helped)
{
    print_spelled_line(writer->stream, "%c%s are %s.", toupper((unsigned char)*metric->column),
                       metric->column + 1, helped ? "helped" : "HURT");
}

static void print_intervals(const Writer *writer, const MetricInfo *metric, Interval value,
                            Interval relative)
{
    const bool has_relative = !isnan(relative.low);
    print_spelled_line(writer->stream, "95%% mean confidence interval for %s value: %.2f %.2f",
                       metric->column, value.low, value.high);
    if (has_relative) {
        print_spelled_line(writer->stream, "95%% mean confidence interval for %s %%-change: %s %s",
                           metric->column, percent(relative.low / 100).text,
                           percent(relative.high / 100).text);
    }
    if (includes_zero(value) || includes_zero(relative)) {
        print_spelled_line(writer->stream,
                           "Inconclusive result (%s mean confidence interval includes 0).",
                           includes_zero(value) ? "value" : "%-change");
    } else if (has_relative && (value.low < 0) != (relative.low < 0)) {
        print_spelled_line(writer->stream,
                           "Inconclusive result (value mean confidence interval and %%-change mean "
                           "confidence interval disagree).");
    } else {
        print_direction(writer, metric, (value.low < 0) == (metric->direction == LESS_IS_BETTER));
    }
}

/* `relative` has the rows that did not start from zero, since only they have a relative change. */
static void print_statistics(const Writer *writer, const Change *change, const Change *relative)
{
    const bool both_ways = change->helped && change->hurt;
    if (both_ways || change->helped > 2) {
        print_spread(writer, "helped", change->absolute.helped, relative->relative.helped);
    }
    if (both_ways || change->hurt > 2) {
        print_spread(writer, "HURT", change->absolute.hurt, relative->relative.hurt);
    }
    if (change->helped + change->hurt >= MIN_INTERVAL_ROWS) {
        const bool enough = relative->helped + relative->hurt >= MIN_INTERVAL_ROWS;
        print_intervals(writer, change->metric, change->absolute.interval,
                        enough ? relative->relative.interval : (Interval){NAN, NAN});
    }
}

static void print_from_zero(const Writer *writer, const Change *change, const Change *rest)
{
    const size_t count = change->helped + change->hurt - rest->helped - rest->hurt;
    if (count) {
        print_spelled_line(writer->stream,
                           "%s changed from 0, which no percentage shows, in %zu program%s",
                           change->metric->column, count, plural(count));
    }
}

/* report.py leaves such rows out of its totals, so this line gives the total that it would. */
static void print_without_changed_loops(const Writer *writer, const Change *change)
{
    const Comparison *comparison = writer->comparison;
    const MeasurePair *loops = &comparison->measures[METRIC_LOOPS];
    if (change->measures == loops || change->measures->base.counted) {
        return;
    }
    const Change rest = part_of(change, loops, did_not_move);
    const size_t count = change->rows - rest.rows;
    if (count) {
        print_spelled_line(
            writer->stream, "%s without the %zu program%s whose loop count changed: %s",
            change->metric->column, count, plural(count), move(rest.base, rest.head).text);
    }
}

static void print_counts(const Writer *writer, const Change *change)
{
    const Metric metric = metric_named(change->metric->column);
    const bool moved = change->helped || change->hurt;
    print_spelled_line(
        writer->stream, "%s in affected programs: %s", change->metric->column,
        (moved ? move(change->affected_base, change->affected_head) : move(0, 0)).text);
    print_spelled_line(writer->stream, "helped: %zu", change->helped);
    print_spelled_line(writer->stream, "HURT: %zu", change->hurt);
    if (moved) {
        const Change relative = part_of(change, change->measures, base_is_not_zero);
        if (metric != METRIC_SPILLS && metric != METRIC_FILLS) {
            print_statistics(writer, change, &relative);
        }
        print_from_zero(writer, change, &relative);
    }
    print_without_changed_loops(writer, change);
}

/* Single times and peaks of memory are mostly noise, so their rows are not counted. */
static void print_change(const Writer *writer, const Change *change)
{
    print_spelled_line(writer->stream, "total %s in shared programs: %s", change->metric->column,
                       move(change->base, change->head).text);
    if (!is_noisy(change->metric)) {
        print_counts(writer, change);
    } else if (change_is_news(change)) {
        print_direction(writer, change->metric, change->verdict == VERDICT_HELPED);
    } else if (change->verdict == VERDICT_INCONCLUSIVE) {
        print_spelled_line(writer->stream,
                           "Inconclusive result (the difference in %s may be noise).",
                           is_time(change->metric) ? "time" : "memory");
    }
    end_paragraph(writer);
}

static bool starts_group(const Writer *writer, size_t index)
{
    return !index || !same_group(writer->changes.items[index]->group,
                                 writer->changes.items[index - 1]->group);
}

static void print_changes(const Writer *writer)
{
    for (size_t i = 0; i < writer->changes.count; i++) {
        const Change *change = writer->changes.items[i];
        if (writer->several_groups && starts_group(writer, i)) {
            char *title = group_title(change->group);
            print_spelled_line(writer->stream, "%s:", title);
            free(title);
        }
        print_change(writer, change);
    }
}

static void print_tally(const Writer *writer, const char *label, size_t count)
{
    if (count) {
        print_spelled_line(writer->stream, "%s: %zu", label, count);
    }
}

static void print_left_out(const Writer *writer)
{
    const Comparison *comparison = writer->comparison;
    const Pairs *left_out = comparison->left_out;
    for (size_t i = 0; i < COUNT_OF(ONE_SIDED); i++) {
        print_spelled_line(writer->stream, "%s%zu", ONE_SIDED[i].label,
                           count_one_sided(comparison, &ONE_SIDED[i]));
    }
    print_tally(writer, "LOST because they now fail", left_out[LEFT_NEWLY_FAILING].count);
    print_tally(writer, "GAINED because they no longer fail", left_out[LEFT_FIXED].count);
    print_tally(writer, "Programs that fail before and after", left_out[LEFT_STILL_FAILING].count);
    print_tally(writer, "Programs with a metric measured only before",
                left_out[LEFT_METRIC_LOST].count);
    print_tally(writer, "Programs with a metric measured only after",
                left_out[LEFT_METRIC_GAINED].count);
    print_tally(writer, "Programs whose output changed at equal counts",
                comparison->output_changed.count);
    print_tally(writer, "Programs left out by filters", comparison->filtered_rows);
}

/* A log gives its time as a whole, and a run file row by row. */
static void print_cpu_time(const Writer *writer)
{
    const Comparison *comparison = writer->comparison;
    double base = comparison->base->stated_seconds;
    double head = comparison->head->stated_seconds;
    for (size_t i = 0; i < comparison->totals.count; i++) {
        const Change *total = &comparison->totals.items[i];
        if (has_samples(total->metric) && !*total->group.variant) {
            base += total->base / 1e9;
            head += total->head / 1e9;
        }
    }
    if (base > 0 && head > 0) {
        end_paragraph(writer);
        print_spelled_line(writer->stream, "Total CPU time (seconds): %s", move(base, head).text);
    }
}

/* Mesa totals all widths together. The last lines tell of widths and of compile time. */
static bool has_paragraph(const Comparison *comparison, const Change *change)
{
    const bool told_later =
        change->measures->base.counted || (has_samples(change->metric) && !change_is_news(change));
    return !*change->group.variant &&
           (!told_later || comparison->options->filters.words[FILTER_METRIC].count);
}

static size_t place_in_file(const Change *change, const Table *base)
{
    const Column *column = change->measures->base.values;
    return column ? (size_t)(column - base->columns.items) : base->columns.count;
}

/* Within a group, metrics follow the order in which the driver gives them. */
static int change_order(const void *first, const void *second, void *base)
{
    const Change *a = *(const Change *const *)first;
    const Change *b = *(const Change *const *)second;
    const size_t place_a = place_in_file(a, base);
    const size_t place_b = place_in_file(b, base);
    if (same_group(a->group, b->group) && place_a != place_b) {
        return place_a < place_b ? -1 : 1;
    }
    return ORDER(a, b);
}

void render_comparison_shader_db(const Comparison *comparison, Page page)
{
    Writer writer = {.comparison = comparison, .stream = page.stream};
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const Change *change = &comparison->changes.items[i];
        if (has_paragraph(comparison, change)) {
            VECTOR_PUSH(&writer.changes, change);
            writer.several_groups |= !same_group(change->group, writer.changes.items[0]->group);
        }
    }
    VECTOR_SORT(&writer.changes, change_order, comparison->base);
    if (page.list_limit == SIZE_MAX) {
        list_rows(&writer);
    }
    print_changes(&writer);
    print_left_out(&writer);
    print_cpu_time(&writer);
    free((void *)writer.changes.items);
}
