#include <stdlib.h>
#include <string.h>

#include "reports/render/gate.h"
#include "reports/render/grid.h"
#include "reports/render/render.h"
#include "reports/render/wording.h"
#include "reports/spelling.h"
#include "reports/text.h"

static void add_side(Grid *grid, const char *side, const Table *table)
{
    grid_row(grid);
    grid_cell(grid, "%s", side);
    grid_cell(grid, "%s", table->path);
    grid_cell(grid, "%s", figure_rows(table->rows.count).text);
    grid_cell(grid, "%s", table->incomplete ? "(incomplete)" : "");
}

static void print_notes(const Comparison *comparison, FILE *stream)
{
    for (size_t i = 0; i < comparison->notes.count; i++) {
        char *note = spell_for_terminal(comparison->notes.items[i]);
        fprintf(stream, "note  %s\n", note);
        free(note);
    }
}

static void add_change(Grid *grid, const Change *change)
{
    const Unit unit = change->metric->unit;
    /* Rows that got faster or slower are mostly noise, and would read as findings. */
    const bool counts_matter = unit != UNIT_NANOSECONDS;
    grid_row(grid);
    grid_cell(grid, "%s", change->metric->column);
    grid_cell(grid, "%s", figure_count(change->rows).text);
    grid_cell(grid, "%s", figure_value(change->base, unit).text);
    grid_cell(grid, "%s", figure_value(change->head, unit).text);
    grid_cell(grid, "%s", figure_change(change->base, change->head, unit).text);
    grid_cell(grid, "%s", counts_matter && change->helped ? figure_count(change->helped).text : "");
    grid_cell(grid, "%s", counts_matter && change->hurt ? figure_count(change->hurt).text : "");
    grid_cell(grid, "%s", verdict_name(change->verdict));
}

static void print_changes(const Comparison *comparison, FILE *stream)
{
    Grid grid = {.layout = "lrrrrrrl"};
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const Change *change = &comparison->changes.items[i];
        if (change->group.redundant) {
            continue;
        }
        if (!i || !same_group(change->group, change[-1].group)) {
            grid_group_heading(&grid, change->group);
            grid_cells(&grid, "rows|base|head|change|helped|hurt|verdict");
        }
        add_change(&grid, change);
    }
    grid_finish(&grid, stream);
}

static void add_left_out(Grid *grid, LeftOutRow row)
{
    char *outcome = allocated(strdup(row.metrics));
    if (!*outcome) {
        append_item(&outcome, "", "%s", row.base_status);
        if (strcmp(row.base_status, row.head_status) != 0) {
            append_item(&outcome, " -> ", "%s", row.head_status);
        }
        append_item(&outcome, ": ", "%s", row.message);
    }
    grid_row(grid);
    grid_cell(grid, "  %s", row.shader);
    grid_cell(grid, "%s", row.entry);
    grid_cell(grid, "%s", row.stage);
    grid_cell(grid, "%s%s%s", row.target, *row.target && *row.variant ? " " : "", row.variant);
    grid_cell(grid, "%s", outcome);
    free(outcome);
    free(row.metrics);
}

static void print_left_out(const Comparison *comparison, Page page)
{
    static const char *const titles[LEFT_OUT_KINDS] = {
        [LEFT_NEWLY_FAILING] = "Newly failing",
        [LEFT_LOST] = "Lost (only in base)",
        [LEFT_METRIC_LOST] = "Metrics measured only in base",
        [LEFT_FIXED] = "Fixed",
        [LEFT_GAINED] = "Gained (only in head)",
        [LEFT_METRIC_GAINED] = "Metrics measured only in head",
        [LEFT_STILL_FAILING] = "Not ok on either side",
        [LEFT_WIDTH_LOST] = "SIMD widths lost",
        [LEFT_WIDTH_GAINED] = "SIMD widths gained",
    };
    for (LeftOut kind = 0; kind < LEFT_OUT_KINDS; kind++) {
        const size_t count = comparison->left_out[kind].count;
        if (!count) {
            continue;
        }
        fprintf(page.stream, "\n%s: %s\n", titles[kind], figure_rows(count).text);
        Grid grid = {.layout = "lllll"};
        for (size_t i = 0; i < count && i < page.list_limit; i++) {
            add_left_out(&grid, comparison_left_out(comparison, kind, i));
        }
        grid_finish(&grid, page.stream);
        print_remainder(count, page.list_limit, page.stream);
    }
}

void render_caveats(const Comparison *comparison, Page page)
{
    print_notes(comparison, page.stream);
    print_left_out(comparison, page);
}

void render_comparison_text(const Comparison *comparison, Page page)
{
    render_gate_text(page);
    Grid sides = {.layout = "llrl"};
    add_side(&sides, "base", comparison->base);
    add_side(&sides, "head", comparison->head);
    grid_finish(&sides, page.stream);
    print_notes(comparison, page.stream);
    print_changes(comparison, page.stream);
    fprintf(page.stream, "\nTotals cover what is ok on both sides: %s.\n",
            figure_rows(comparison->compared_rows).text);
    print_left_out(comparison, page);
}
