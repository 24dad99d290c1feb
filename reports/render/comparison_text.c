#include <stdlib.h>

#include "reports/render/comparison_tables.h"
#include "reports/render/gate.h"
#include "reports/render/render.h"
#include "reports/render/times.h"
#include "reports/render/wording.h"
#include "reports/spelling.h"

static void print_notes(const Comparison *comparison, FILE *stream)
{
    for (size_t i = 0; i < comparison->notes.count; i++) {
        print_spelled_line(stream, "note  %s", comparison->notes.items[i]);
    }
}

static void print_section(const char *title, Grid grid, FILE *stream)
{
    if (title && grid.lines.count) {
        fprintf(stream, "\n%s\n", title);
    }
    grid_finish(&grid, stream);
}

static void print_list(const char *title, size_t count, Grid grid, Page page)
{
    if (count) {
        fprintf(page.stream, "\n%s: %s\n", title, figure_rows(count).text);
    }
    grid_finish(&grid, page.stream);
    print_remainder(count, page.list_limit, page.stream);
}

static void print_lists(const Comparison *comparison, Page page)
{
    for (LeftOut kind = 0; kind < LEFT_OUT_KINDS; kind++) {
        print_list(left_out_title(kind), comparison_listed_rows(comparison, kind),
                   left_out_grid(comparison, kind, page.list_limit), page);
    }
    print_list(OUTPUT_CHANGED_TITLE, comparison->output_changed.count,
               output_changed_grid(comparison, page.list_limit), page);
}

void render_caveats(const Comparison *comparison, Page page)
{
    print_notes(comparison, page.stream);
    print_lists(comparison, page);
}

void render_comparison_text(const Comparison *comparison, Page page)
{
    FILE *stream = page.stream;
    render_gate_text(page);
    char *headline = comparison_headline(comparison);
    print_spelled_line(stream, "%s", headline);
    free(headline);
    putc('\n', stream);
    print_section(NULL, sides_grid(comparison), stream);
    print_notes(comparison, stream);
    print_section(NULL, totals_grid(comparison, TOTALS_NOT_UNCHANGED), stream);
    print_section("Totals that are unchanged:", unchanged_grid(comparison), stream);
    fprintf(stream, "\nTotals cover what is ok on both sides: %s.\n",
            figure_rows(comparison->compared_rows).text);
    print_section(TIMES_TITLE ":", times_grid(comparison), stream);
    print_section(COLLECTIONS_TITLE ":", collections_grid(comparison, page.list_limit), stream);
    print_section(AFFECTED_TITLE ":", affected_grid(comparison, page.list_limit), stream);
    print_section(SPREAD_TITLE ":", spread_grid(comparison, page.list_limit), stream);
    print_section(page.list_limit == SIZE_MAX ? RANKED_TITLE ":"
                                              : RANKED_TITLE " (--all lists every one):",
                  ranked_grid(comparison, page.list_limit), stream);
    print_lists(comparison, page);
}
