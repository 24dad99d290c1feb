/* Series are written as strings with a cell for each commit, since most cells repeat the one before
 * and can be empty. assets/trend_data.js describes the cells, and reads them. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "reports/html/trend_page.h"

#define MOST_COMMITS 2000
#define COMMITS_ROOM 1000000
/* Whole numbers up to this have exact differences. */
#define LARGEST_EXACT 1e15
#define LINE_DIGITS 10

typedef VECTOR(const Step *) StepList;

typedef struct {
    const Trend *trend;
    size_t first; /* the earliest commit that is drawn */
    VECTOR(char) cells;
} Packer;

static cJSON *commit_data(const Trend *trend, size_t place)
{
    const TrendCommit *commit = &trend->commits.items[place];
    cJSON *object = allocated(cJSON_CreateObject());
    char *hash = text_printf("%.*s", HASH_DIGITS, commit->hash);
    html_set(object, "hash", html_string(hash));
    html_set(object, "subject", html_string(commit->subject));
    html_set(object, "date", html_string(commit->date));
    free(hash);
    if (commit->base != NO_BASE) {
        allocated(cJSON_AddNumberToObject(object, "back", (double)(place - commit->base)));
    }
    if (commit->unrecorded && commit->unrecorded != UNKNOWN_GAP) {
        allocated(cJSON_AddNumberToObject(object, "unrecorded", (double)commit->unrecorded));
    }
    if (commit->side) {
        allocated(cJSON_AddTrueToObject(object, "side"));
    }
    return object;
}

static cJSON *mark_data(const Mark *mark)
{
    cJSON *object = allocated(cJSON_CreateObject());
    allocated(cJSON_AddStringToObject(object, "kind", mark_name(mark->kind)));
    html_set(object, "text", html_string(mark->text));
    return object;
}

/* Adds the latest commits, last first, and returns the place of the earliest that fits. */
static size_t add_commits(cJSON *list, const Trend *trend, size_t *room)
{
    size_t first = trend->commits.count;
    size_t mark = trend->marks.count;
    for (; first > 0 && trend->commits.count - first < MOST_COMMITS; first--) {
        cJSON *commit = commit_data(trend, first - 1);
        cJSON *marks = allocated(cJSON_AddArrayToObject(commit, "marks"));
        for (; mark > 0 && trend->marks.items[mark - 1].commit == first - 1; mark--) {
            cJSON_InsertItemInArray(marks, 0, mark_data(&trend->marks.items[mark - 1]));
        }
        if (!html_append(list, commit, room)) {
            break;
        }
    }
    return first;
}

static void add_text(Packer *packer, const char *format, ...) PRINTF_LIKE(2);

static void add_text(Packer *packer, const char *format, ...)
{
    enum { LONGEST = 64 };
    va_list arguments;
    va_start(arguments, format);
    VECTOR_RESERVE(&packer->cells, LONGEST);
    packer->cells.count +=
        (size_t)vsnprintf(packer->cells.items + packer->cells.count, LONGEST, format, arguments);
    va_end(arguments);
}

static void finish_cells(Packer *packer, cJSON *object, const char *name)
{
    VECTOR_PUSH(&packer->cells, '\0');
    allocated(cJSON_AddStringToObject(object, name, packer->cells.items));
    packer->cells.count = 0;
}

static bool is_exact(double value)
{
    return fabs(value) < LARGEST_EXACT && value == trunc(value);
}

static bool same_value(double first, double second)
{
    return first == second || (isnan(first) && isnan(second));
}

static void add_values(Packer *packer, const Series *series, bool totals)
{
    double last = NAN;
    for (size_t i = packer->first; i < packer->trend->commits.count; i++) {
        const double value = totals ? series->points[i].total : series->points[i].value;
        if (is_exact(value) && is_exact(last) && value != last) {
            add_text(packer, "%" PRId64, (int64_t)(value - last));
        } else if (!same_value(value, last)) {
            add_text(packer, "=%.*g", totals || is_exact(value) ? 15 : LINE_DIGITS, value);
        }
        VECTOR_PUSH(&packer->cells, ',');
        last = value;
    }
}

static bool totals_differ(const Packer *packer, const Series *series)
{
    for (size_t i = packer->first; i < packer->trend->commits.count; i++) {
        if (!same_value(series->points[i].total, series->points[i].value)) {
            return true;
        }
    }
    return false;
}

static void add_steps(Packer *packer, const Series *series, const StepList *steps)
{
    size_t place = packer->first;
    for (size_t i = 0; i < steps->count; i++) {
        const Step *step = steps->items[i];
        const size_t base = packer->trend->commits.items[step->commit].base;
        for (; place < step->commit; place++) {
            VECTOR_PUSH(&packer->cells, ',');
        }
        if (base != NO_BASE && base >= packer->first && step->base == series->points[base].total &&
            step->head == series->points[place].total) {
            VECTOR_PUSH(&packer->cells, '*');
        } else {
            add_text(packer, "%.15g:%.15g", step->base, step->head);
        }
    }
}

static cJSON *series_data(Packer *packer, const Series *series, const StepList *steps)
{
    cJSON *object = allocated(cJSON_CreateObject());
    html_set(object, "collection", html_string(series->group.collection));
    html_set(object, "target", html_string(series->group.target));
    html_set(object, "variant", html_string(series->group.variant));
    html_set(object, "metric", html_metric(&series->metric));
    if (series->noisy) {
        allocated(cJSON_AddNumberToObject(object, "noise", series->noise_percent));
    }
    add_values(packer, series, false);
    finish_cells(packer, object, "values");
    if (totals_differ(packer, series)) {
        add_values(packer, series, true);
        finish_cells(packer, object, "totals");
    }
    add_steps(packer, series, steps);
    finish_cells(packer, object, "steps");
    return object;
}

/* Returns how many do not fit. The whole corpus comes first, so collections are the first to go. */
static size_t add_series(cJSON *list, const Trend *trend, size_t first, size_t room)
{
    StepList *steps = allocated(calloc(trend->series.count + 1, sizeof *steps));
    for (size_t i = 0; i < trend->steps.count; i++) {
        const Step *step = &trend->steps.items[i];
        if (step->commit >= first) {
            VECTOR_PUSH(&steps[step->series], step);
        }
    }
    Packer packer = {.trend = trend, .first = first};
    size_t left_out = 0;
    for (size_t i = 0; i < trend->series.count; i++) {
        const Series *series = &trend->series.items[i];
        if (!series->group.redundant) {
            left_out +=
                left_out || !html_append(list, series_data(&packer, series, &steps[i]), &room);
        }
        free((void *)steps[i].items);
    }
    free(packer.cells.items);
    free(steps);
    return left_out;
}

cJSON *html_trend_data(Html *html, const Trend *trend)
{
    cJSON *data = allocated(cJSON_CreateObject());
    size_t room = COMMITS_ROOM;
    const size_t first =
        add_commits(allocated(cJSON_AddArrayToObject(data, "commits")), trend, &room);
    room += HTML_DATA_ROOM - COMMITS_ROOM;
    const size_t left_out =
        add_series(allocated(cJSON_AddArrayToObject(data, "series")), trend, first, room);
    if (first) {
        html_element(html, "p class=cut",
                     "The lines leave out the earliest %s commit%s; --format csv has all.",
                     figure_count(first).text, plural(first));
    }
    if (left_out) {
        html_element(html, "p class=cut",
                     "The page leaves out its last %s line%s; --collection, --target and --metric "
                     "make room for others.",
                     figure_count(left_out).text, plural(left_out));
    }
    return data;
}
