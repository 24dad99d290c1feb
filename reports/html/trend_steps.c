/* A line for each commit that has steps, which opens on its steps, which open on their causes. */
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "reports/html/trend_page.h"

#define PROMINENT_COMMITS 10 /* the others are folded away, so that the lines are near the top */
#define MOST_COMMITS 500
#define HEADLINE_STEPS 3
#define MOST_CAUSES 5
/* In bytes. The steps' tables must end within the room that html.c gives to tables. */
#define PROMINENT_ROOM 300000
#define STEPS_ROOM 1100000
#define MARKS_ROOM 150000
/* About what a commit takes with one step, and what a collection and a shader add to that. */
#define EVENT_SIZE 1300
#define CAUSES_SIZE 300

/* A commit that has steps. */
typedef struct {
    size_t commit;
    VECTOR(const Step *) steps; /* the most telling first */
    double size;                /* of the largest */
} Event;

typedef VECTOR(Event) Events;

static const Series *series_of(const Trend *trend, const Step *step)
{
    return &trend->series.items[step->series];
}

/* Code size and time say most, exact figures before noisy ones, and a whole before its parts. */
static int step_rank(const Series *series)
{
    enum { SIZE, TIME, COST, GAIN, PART };
    const Metric metric = metric_named(series->metric.column);
    const int part = *series->group.variant || *series->group.collection ? PART : 0;
    if (metric == METRIC_BYTES || metric == METRIC_INSTRUCTIONS) {
        return part + SIZE;
    }
    if (metric == METRIC_TIME_NS) {
        return part + TIME;
    }
    return part + (series->metric.direction == LESS_IS_BETTER ? COST : GAIN);
}

static int most_telling_first(const void *left, const void *right, void *trend)
{
    const Step *first = *(const Step *const *)left;
    const Step *second = *(const Step *const *)right;
    const int rank = step_rank(series_of(trend, first)) - step_rank(series_of(trend, second));
    const int size = ORDER(step_size(second), step_size(first));
    return rank ? rank : size ? size : ORDER(first->series, second->series);
}

static int latest_first(const void *left, const void *right)
{
    return ORDER(((const Event *)right)->commit, ((const Event *)left)->commit);
}

static int largest_first(const void *left, const void *right)
{
    const int size = ORDER(((const Event *)right)->size, ((const Event *)left)->size);
    return size ? size : latest_first(left, right);
}

static Events find_events(const Trend *trend)
{
    Events events = {0};
    VECTOR_RESERVE(&events, 0);
    for (size_t i = 0; i < trend->steps.count; i++) {
        const Step *step = &trend->steps.items[i];
        if (!step_is_listed(trend, step)) {
            continue;
        }
        if (!events.count || events.items[events.count - 1].commit != step->commit) {
            VECTOR_PUSH(&events, (Event){.commit = step->commit});
        }
        Event *event = &events.items[events.count - 1];
        VECTOR_PUSH(&event->steps, step);
        event->size = fmax(event->size, step_size(step));
    }
    return events;
}

void html_trend_commit(Html *html, const TrendCommit *commit)
{
    html_element(html, "code", "%.*s", HASH_DIGITS, commit->hash);
    html_element(html, "bdi class=subject", "%s", commit->subject);
    html_element(html, "span class='date muted'", "%.*s", DAY_LENGTH, commit->date);
}

static bool is_hurt(const Step *step)
{
    return strcmp(step->verdict, "hurt") == 0;
}

static void write_name_and_change(Html *html, const Series *series, const Step *step)
{
    char *name = group_title(series->group);
    append_item(&name, " ", "%s", series->metric.column);
    html_element(html, "bdi", "%s", name);
    free(name);
    const Figure change = figure_change(step->base, step->head, series->metric.unit);
    const char *tag = is_hurt(step)  ? "span class='key hurt'"
                      : *change.text ? "span class='key helped'"
                                     : "span class='key unchanged'";
    html_element(html, tag, "%s", *change.text ? change.text : "even");
}

/* One step for each of the first few metrics. The largest is added, and one that hurts. */
static void write_headline(Html *html, const Trend *trend, const Event *event)
{
    const Step *shown[HEADLINE_STEPS + 2];
    size_t count = 0;
    bool has_hurt = false;
    bool has_largest = false;
    for (size_t i = 0; i < event->steps.count; i++) {
        const Step *step = event->steps.items[i];
        const char *metric = series_of(trend, step)->metric.column;
        bool repeats = false;
        for (size_t j = 0; j < count; j++) {
            repeats |= strcmp(series_of(trend, shown[j])->metric.column, metric) == 0;
        }
        /* Any start from zero is infinite, and so says little unless it hurts. */
        const bool largest = step_size(step) == event->size && (is_hurt(step) || step->base != 0);
        const bool wanted = count < HEADLINE_STEPS || (largest && !has_largest);
        if ((wanted && !repeats) || (is_hurt(step) && !has_hurt)) {
            shown[count++] = step;
            has_hurt |= is_hurt(step);
            has_largest |= largest;
        }
    }
    html_markup(html, "<span class=headline>");
    for (size_t i = 0; i < count; i++) {
        html_markup(html, "<span>");
        write_name_and_change(html, series_of(trend, shown[i]), shown[i]);
        html_markup(html, "</span>");
    }
    if (event->steps.count > count) {
        html_element(html, "span class=muted", "and %s more",
                     figure_count(event->steps.count - count).text);
    }
    html_markup(html, "</span>");
}

static void add_causes(Grid *grid, const Trend *trend, Causes causes, size_t most, const char *kind,
                       const Series *series)
{
    const size_t shown = MIN(causes.count, most);
    if (!shown) {
        return;
    }
    grid_heading(grid);
    grid_cell(grid, "%s", kind);
    if (causes.total > shown) {
        char *part = text_printf("%zu of %s", shown, figure_count(causes.total).text);
        grid_extend_cell(grid, ", ", part, SIZE_MAX);
        free(part);
    }
    grid_cells(grid, "before|after|change");
    for (size_t i = 0; i < shown; i++) {
        const Cause *cause = &trend->causes.items[causes.first + i];
        char *name = cause_name(cause, series);
        grid_row(grid);
        grid_cell(grid, "%s%s", name, cause->input_changed ? " (edited)" : "");
        grid_cell(grid, "%s", figure_chained(cause->base, series).text);
        grid_cell(grid, "%s", figure_chained(cause->head, series).text);
        grid_cell(grid, "%s", figure_change(cause->base, cause->head, series->metric.unit).text);
        free(name);
    }
}

/* Frees the text, which may be NULL. */
static void write_aside(Html *html, char *text)
{
    if (text) {
        html_element(html, "span class=aside", "%s", text);
    }
    free(text);
}

static void write_step(Html *html, const Trend *trend, const Step *step, size_t causes, bool open)
{
    const Series *series = series_of(trend, step);
    html_markup(html, "<details class=step%s><summary>", open ? " open" : "");
    write_name_and_change(html, series, step);
    html_element(html, "span", "%s → %s", figure_chained(step->base, series).text,
                 figure_chained(step->head, series).text);
    if (series->noisy) {
        html_element(html, "span class=muted", "with noise of %.1f%%", series->noise_percent);
    } else {
        html_element(html, "span class=muted", "%s helped, %s hurt", figure_rows(step->helped).text,
                     figure_count(step->hurt).text);
    }
    write_aside(html, step_doubts(trend, step));
    html_markup(html, "</summary>");
    if (step->changed_inputs) {
        html_element(html, "p class=note", "The shader itself was edited in %s.",
                     figure_rows(step->changed_inputs).text);
    }
    Grid grid = {.layout = "lrrr"};
    add_causes(&grid, trend, step->collections, causes, "collections", series);
    add_causes(&grid, trend, step->shaders, causes, "shader rows", series);
    html_grid(html, grid, "");
    html_markup(html, "</details>\n");
}

/* What may explain the steps, apart from the commit's own change. */
static void write_circumstances(Html *html, const Trend *trend, const Event *event)
{
    const size_t place = event->commit;
    const TrendCommit *commit = &trend->commits.items[place];
    write_aside(html, step_doubts(trend, event->steps.items[0]));
    write_aside(html, commit_doubts(commit));
    if (commit->side) {
        html_element(html, "span class=aside", "on a side branch");
    }
    for (size_t i = 0; i < trend->marks.count && trend->marks.items[i].commit <= place; i++) {
        if (trend->marks.items[i].commit == place) {
            html_element(html, "bdi class=aside", "%s", trend->marks.items[i].text);
        }
    }
}

/* With little room it has only its first step, and fewer causes. */
static void write_event(Html *html, const Trend *trend, Event *event, size_t room)
{
    /* Half, since the step that passes the mark is written whole. */
    const size_t end = html->size + room / 2;
    const size_t fitting = (room - MIN(room, EVENT_SIZE)) / CAUSES_SIZE;
    const size_t causes = MAX(MIN(fitting, MOST_CAUSES), 1);
    VECTOR_SORT(&event->steps, most_telling_first, trend);
    html_markup(html, "<details class=event><summary><span class=commit>");
    html_trend_commit(html, &trend->commits.items[event->commit]);
    html_markup(html, "</span>");
    write_headline(html, trend, event);
    write_circumstances(html, trend, event);
    html_markup(html, "</summary>\n");
    size_t shown = 0;
    for (; shown < event->steps.count && (!shown || html->size < end); shown++) {
        write_step(html, trend, event->steps.items[shown], causes, !shown);
    }
    html_left_out(html, event->steps.count - shown, "step");
    html_markup(html, "</details>\n");
}

/* They share the room up to the size `end`. Returns how many fit. */
static size_t write_events(Html *html, const Trend *trend, Event *events, size_t count, size_t end)
{
    qsort(events, count, sizeof *events, latest_first);
    size_t shown = 0;
    for (; shown < count && html->size < end; shown++) {
        write_event(html, trend, &events[shown], (end - html->size) / (count - shown));
    }
    return shown;
}

static void write_all_events(Html *html, const Trend *trend, Events events)
{
    const size_t start = html->size;
    qsort(events.items, events.count, sizeof *events.items, largest_first);
    const size_t prominent = MIN(events.count, PROMINENT_COMMITS);
    const size_t folded = MIN(events.count, MOST_COMMITS) - prominent;
    size_t shown = write_events(html, trend, events.items, prominent,
                                start + (folded ? PROMINENT_ROOM : STEPS_ROOM));
    if (folded) {
        html_markup(html, "<details id=smaller>");
        html_element(html, "summary", "%s commit%s with smaller steps", figure_count(folded).text,
                     plural(folded));
        shown += write_events(html, trend, events.items + prominent, folded, start + STEPS_ROOM);
        html_markup(html, "</details>\n");
    }
    html_left_out(html, events.count - shown, "commit");
}

static void write_marks_title(Html *html, const Trend *trend)
{
    size_t failures = 0;
    for (size_t i = 0; i < trend->marks.count; i++) {
        failures += trend->marks.items[i].kind == MARK_NEWLY_FAILING;
    }
    char *title = text_printf("%s other change%s", figure_count(trend->marks.count).text,
                              plural(trend->marks.count));
    if (failures) {
        append_item(&title, ", ", "with shaders newly failing at %s commit%s",
                    figure_count(failures).text, plural(failures));
    }
    html_element(html, failures ? "summary class=hurt" : "summary", "%s", title);
    free(title);
}

static void write_marks(Html *html, const Trend *trend)
{
    const size_t end = html->size + MARKS_ROOM;
    html_markup(html, "<details id=marks>");
    write_marks_title(html, trend);
    size_t rest = trend->marks.count;
    for (; rest > 0 && html->size < end; rest--) {
        const Mark *mark = &trend->marks.items[rest - 1];
        if (rest == trend->marks.count || mark[1].commit != mark->commit) {
            html_markup(html, "<p class=commit>");
            html_trend_commit(html, &trend->commits.items[mark->commit]);
            html_markup(html, "</p>");
        }
        html_element(html, "bdi class=aside", "%s", mark->text);
    }
    html_left_out(html, rest, "change");
    html_markup(html, "</details>\n");
}

void html_trend_steps(Html *html, const Trend *trend)
{
    const Events events = find_events(trend);
    html_markup(html, "<section id=steps>\n");
    if (events.count) {
        html_element(html, "h2", "Steps at %s commit%s", figure_count(events.count).text,
                     plural(events.count));
        html_markup(html, "<p class=muted><span class='key helped'>helped</span>"
                          "<span class='key hurt'>hurt</span> The latest come first. Open one for "
                          "the collections and shaders behind it.</p>\n");
        write_all_events(html, trend, events);
    } else {
        html_element(html, "h2", "No steps");
    }
    if (trend->marks.count) {
        write_marks(html, trend);
    }
    html_markup(html, "</section>\n");
    for (size_t i = 0; i < events.count; i++) {
        free((void *)events.items[i].steps.items);
    }
    free(events.items);
}
