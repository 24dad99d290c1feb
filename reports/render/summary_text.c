#include "reports/render/render.h"
#include "reports/render/summary_tables.h"
#include "reports/render/wording.h"

static void print_run(const Summary *summary, FILE *stream)
{
    const Table *run = summary->run;
    Grid grid = {.layout = "ll"};
    grid_row(&grid);
    grid_cell(&grid, "run");
    grid_cell(&grid, "%s  %s%s", run->path, figure_rows(run->rows.count).text,
              run->incomplete ? "  (incomplete)" : "");
    if (summary->duplicates) {
        grid_row(&grid);
        grid_cell(&grid, "duplicates");
        grid_cell(&grid, DUPLICATES_FORMAT, figure_count(summary->duplicates).text,
                  figure_count(summary->shaders).text);
    }
    if (*run->info.settings) {
        grid_row(&grid);
        grid_cell(&grid, "settings");
        grid_cell(&grid, "%s", run->info.settings);
    }
    grid_finish(&grid, stream);
}

static void print_grid(Grid grid, FILE *stream)
{
    grid_finish(&grid, stream);
}

void render_summary_text(const Summary *summary, Page page)
{
    print_run(summary, page.stream);
    print_grid(summary_statuses(summary), page.stream);
    if (summary->messages.count) {
        fputs("\n" MESSAGES_TITLE "\n", page.stream);
        print_grid(summary_messages(summary, page.list_limit), page.stream);
        print_remainder(summary->messages.count, page.list_limit, page.stream);
    }
    print_grid(summary_totals(summary), page.stream);
    print_grid(summary_ssa(summary), page.stream);
}
