#include "reports/render/summary_tables.h"

#include "reports/render/wording.h"

Grid summary_statuses(const Summary *summary)
{
    Grid grid = {.layout = "lrrrrrr"};
    grid_heading(&grid);
    grid_cell(&grid, "rows");
    for (Status status = 0; status < STATUS_COUNT; status++) {
        grid_cell(&grid, "%s", status_name(status));
    }
    for (size_t i = 0; i < summary->statuses.count; i++) {
        const StatusCounts *counts = &summary->statuses.items[i];
        grid_row(&grid);
        grid_cell(&grid, "%s", *counts->target ? counts->target : "(no target)");
        for (Status status = 0; status < STATUS_COUNT; status++) {
            grid_cell(&grid, "%s", figure_count(counts->rows[status]).text);
        }
    }
    return grid;
}

Grid summary_messages(const Summary *summary, size_t limit)
{
    Grid grid = {.layout = "rlll"};
    for (size_t i = 0; i < summary->messages.count && i < limit; i++) {
        const MessageCount *message = &summary->messages.items[i];
        grid_row(&grid);
        grid_cell(&grid, "  %s", figure_count(message->rows).text);
        grid_cell(&grid, "%s", message->target);
        grid_cell(&grid, "%s", status_name(message->status));
        grid_cell(&grid, "%s", message->message);
    }
    return grid;
}

Grid summary_totals(const Summary *summary)
{
    Grid grid = {.layout = "lrr"};
    for (size_t i = 0; i < summary->totals.count; i++) {
        const MetricTotal *total = &summary->totals.items[i];
        if (total->group.redundant) {
            continue;
        }
        if (!i || !same_group(total->group, total[-1].group)) {
            grid_group_heading(&grid, total->group);
            grid_cells(&grid, "rows|total");
        }
        grid_row(&grid);
        grid_cell(&grid, "%s", total->metric->column);
        grid_cell(&grid, "%s", figure_count(total->rows).text);
        grid_cell(&grid, "%s", figure_value(total->total, total->metric->unit).text);
    }
    return grid;
}

Grid summary_ssa(const Summary *summary)
{
    Grid grid = {.layout = "lrrrr"};
    if (!summary->ssa.count) {
        return grid;
    }
    grid_heading(&grid);
    grid_cells(&grid, "SSA registers at simd8|rows|median|mean|pooled");
    /* The whole corpus goes last here, where a reader looks for a total. */
    for (size_t i = 1; i <= summary->ssa.count; i++) {
        const SsaShare *share = &summary->ssa.items[i % summary->ssa.count];
        grid_row(&grid);
        grid_cell(&grid, "%s", *share->collection ? share->collection : "(whole corpus)");
        grid_cell(&grid, "%s", figure_count(share->rows).text);
        grid_cell(&grid, "%s", figure_value(share->median, UNIT_PERCENT).text);
        grid_cell(&grid, "%s", figure_value(share->mean, UNIT_PERCENT).text);
        grid_cell(&grid, "%s", figure_value(share->pooled, UNIT_PERCENT).text);
    }
    return grid;
}
