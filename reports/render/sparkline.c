#include "reports/render/sparkline.h"

#include <stdlib.h>
#include <sys/param.h>

#include "core/base/arena.h"
#include "reports/statistics.h"

/* The least height, in standard deviations, so that mere noise does not fill it. */
#define NOISES_HIGH 12

static const char *const BLOCKS[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};

/* A side branch's commit gets the column of the next on the main line. */
static size_t *place_in_columns(const Trend *trend, size_t *width)
{
    size_t length = 0;
    for (size_t i = 0; i < trend->commits.count; i++) {
        length += !trend->commits.items[i].side;
    }
    *width = MIN(length, SPARKLINE_WIDTH);
    size_t *columns = allocated(calloc(trend->commits.count + 1, sizeof *columns));
    for (size_t i = 0, passed = 0; i < trend->commits.count && length; i++) {
        columns[i] = passed * *width / length;
        passed += !trend->commits.items[i].side;
    }
    return columns;
}

/* Of a count, the value that strays most from the last before them, so that a step shows though it
 * is soon undone. */
static double fold(const Series *series, double *values, size_t count, double before)
{
    if (series->noisy) {
        return median(values, count);
    }
    double shown = values[0];
    for (size_t i = 1; i < count; i++) {
        shown = fabs(values[i] - before) > fabs(shown - before) ? values[i] : shown;
    }
    return shown;
}

static void draw(Sparkline *line, const Series *series, const double *shown, size_t width)
{
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < width; i++) {
        low = fmin(low, shown[i]);
        high = fmax(high, shown[i]);
    }
    const double height = fmax(high - low, low * NOISES_HIGH * series->noise_percent / 100);
    const size_t top = COUNT_OF(BLOCKS) - 1;
    char *end = line->blocks;
    for (size_t i = 0; i < width; i++) {
        const double share = height > 0 ? (shown[i] - low) / height : 0;
        end = stpcpy(end, isnan(shown[i]) ? " " : BLOCKS[lround(share * (double)top)]);
    }
}

static Sparkline sparkline_of(const Trend *trend, const Series *series, const size_t *columns,
                              size_t width)
{
    Sparkline line = {.first = NAN, .last = NAN, .last_total = NAN};
    double *values = allocated(calloc(trend->commits.count, sizeof *values));
    double shown[SPARKLINE_WIDTH];
    for (size_t column = 0, place = 0; column < width; column++) {
        const double before = line.last;
        size_t count = 0;
        for (; place < trend->commits.count && columns[place] == column; place++) {
            const Point point = series->points[place];
            if (point.rows && !trend->commits.items[place].side) {
                line.first = isnan(line.first) ? point.value : line.first;
                line.last = values[count++] = point.value;
                line.last_total = point.total;
            }
        }
        shown[column] =
            count ? fold(series, values, count, isnan(before) ? line.first : before) : (double)NAN;
    }
    draw(&line, series, shown, width);
    free(values);
    return line;
}

Sparkline *sparklines_of(const Trend *trend)
{
    size_t width = 0;
    size_t *columns = place_in_columns(trend, &width);
    Sparkline *lines = allocated(calloc(trend->series.count + 1, sizeof *lines));
    for (size_t i = 0; i < trend->series.count; i++) {
        lines[i] = sparkline_of(trend, &trend->series.items[i], columns, width);
    }
    for (size_t i = 0; i < trend->steps.count; i++) {
        char *steps = lines[trend->steps.items[i].series].steps;
        const size_t column = columns[trend->steps.items[i].commit];
        for (size_t blank = strlen(steps); blank < column; blank++) {
            steps[blank] = ' ';
        }
        steps[column] = '^';
    }
    free(columns);
    return lines;
}
