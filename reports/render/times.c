#include "reports/render/times.h"

#include <stdlib.h>
#include <string.h>

#include "reports/render/data.h"
#include "reports/render/wording.h"

void record_time_change(Record *record, const TimeChange *time)
{
    const bool judged = time->verdict != TIME_TOO_FEW_SAMPLES;
    const double none = NAN;
    record_number(record, "time_rounds", judged ? (double)time->rounds : none);
    record_percent(record, "time_change_percent", judged ? time->percent : none);
    record_percent(record, "time_low_percent", judged ? time->low_percent : none);
    record_percent(record, "time_high_percent", judged ? time->high_percent : none);
    record_percent(record, "time_detectable_percent", judged ? time->detectable_percent : none);
}

static void add_time(Grid *grid, const Change *change)
{
    const TimeChange *time = &change->time;
    char *title = group_title(change->group);
    grid_row(grid);
    grid_cell(grid, "%s", *title ? title : "(all rows)");
    free(title);
    if (time->verdict == TIME_TOO_FEW_SAMPLES) {
        grid_cells(grid, "-|-|-|-|too few samples");
        return;
    }
    grid_cell(grid, "%zu %s", time->rounds, time->interleaved ? "interleaved" : "separate");
    grid_cell(grid, "%+.1f%%", time->percent);
    grid_cell(grid, "%+.1f%% to %+.1f%%", time->low_percent, time->high_percent);
    grid_cell(grid, "%.1f%%", time->detectable_percent);
    grid_cell(grid, "%s",
              time->verdict == TIME_SLOWER   ? "slower"
              : time->verdict == TIME_FASTER ? "faster"
                                             : "no change found");
}

/* The model has all its time in one variant, whose line would repeat the target's. */
static bool repeats(const Change *change, const Change *previous)
{
    return previous && *change->group.variant && !*previous->group.variant &&
           change->rows == previous->rows &&
           strcmp(change->group.target, previous->group.target) == 0 &&
           strcmp(change->group.collection, previous->group.collection) == 0;
}

Grid times_grid(const Comparison *comparison)
{
    Grid grid = {.layout = "lrrlrl"};
    const bool sampled = comparison->base->time_rounds.count || comparison->head->time_rounds.count;
    const Change *previous = NULL;
    for (size_t i = 0; sampled && i < comparison->changes.count; i++) {
        const Change *change = &comparison->changes.items[i];
        if (!has_samples(change->metric) || change->group.redundant ||
            (*change->group.collection && !change_is_news(change)) || repeats(change, previous)) {
            continue;
        }
        if (!previous) {
            grid_heading(&grid);
            grid_cells(&grid, "target|rounds|change|interval|detectable|verdict");
        }
        add_time(&grid, change);
        previous = change;
    }
    return grid;
}
