#include <stdlib.h>
#include <string.h>

#include "reports/render/gate.h"
#include "reports/render/wording.h"
#include "reports/spelling.h"

/* Both free the text. */
static void print_line(const char *before, char *text, FILE *stream)
{
    char *spelled = spell_for_terminal(text);
    fprintf(stream, "%s%s\n", before, spelled);
    free(spelled);
    free(text);
}

static void add_cell(Grid *grid, char *text)
{
    grid_cell(grid, "%s", text);
    free(text);
}

static void print_findings(const Judgement *judgement, FILE *stream)
{
    Grid grid = {.layout = "llll"};
    for (size_t i = 0; i < judgement->findings.count; i++) {
        const Finding *finding = &judgement->findings.items[i];
        grid_row(&grid);
        grid_cell(&grid, "  %s", gate_outcome_name(finding->outcome));
        grid_cell(&grid, "%s", finding->rule->text);
        add_cell(&grid, finding_scope(finding));
        add_cell(&grid, finding_figures(finding));
    }
    grid_finish(&grid, stream);
}

static void add_row(Grid *grid, const Judgement *judgement, RowPair pair, char *detail)
{
    const LeftOutRow row = comparison_row(judgement->comparison, pair);
    grid_row(grid);
    grid_cell(grid, "  %s", row.shader);
    grid_cell(grid, "%s", row.entry);
    grid_cell(grid, "%s", row.stage);
    add_cell(grid, scope_text((GroupNames){.target = row.target, .variant = row.variant}));
    add_cell(grid, detail);
}

static void print_offenders(const Finding *finding, Page page)
{
    const size_t count = finding->offenders.count;
    print_line("\n",
               text_printf("%s %s %s:", figure_rows(count).text,
                           finding->rule->each_row ? "past" : "worse under", finding->rule->text),
               page.stream);
    Grid grid = {.layout = "lllll"};
    for (size_t i = 0; i < count && i < page.list_limit; i++) {
        const Offender *offender = &finding->offenders.items[i];
        add_row(&grid, page.judgement, offender->pair, offender_figures(finding, offender));
    }
    grid_finish(&grid, page.stream);
    print_remainder(count, page.list_limit, page.stream);
}

static void print_breach(BreachKind kind, Page page)
{
    const Pairs *rows = &page.judgement->breaches[kind];
    char *title = breach_summary(page.judgement, kind);
    append_item(&title, " ", "(--allow %s accepts that):", breach_name(kind));
    print_line("\n", title, page.stream);
    Grid grid = {.layout = "lllll"};
    for (size_t i = 0; i < rows->count && i < page.list_limit; i++) {
        add_row(&grid, page.judgement, rows->items[i],
                breach_cause(page.judgement, kind, rows->items[i]));
    }
    grid_finish(&grid, page.stream);
    print_remainder(rows->count, page.list_limit, page.stream);
}

void render_gate_text(Page page)
{
    const Judgement *judgement = page.judgement;
    if (!judgement) {
        return;
    }
    print_line("", judgement_headline(judgement), page.stream);
    print_findings(judgement, page.stream);
    for (size_t i = 0; i < judgement->findings.count; i++) {
        if (judgement->findings.items[i].offenders.count) {
            print_offenders(&judgement->findings.items[i], page);
        }
    }
    for (BreachKind kind = 0; kind < BREACH_KINDS; kind++) {
        if (is_breached(judgement, kind)) {
            print_breach(kind, page);
        }
    }
    putc('\n', page.stream);
}
