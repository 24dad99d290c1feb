#include "reports/render/gate_tables.h"

#include <stdlib.h>

#include "reports/render/gate.h"
#include "reports/render/wording.h"

/* Frees the text. */
static void add_cell(Grid *grid, char *text)
{
    grid_cell(grid, "%s", text);
    free(text);
}

Grid findings_grid(const Judgement *judgement)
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
    return grid;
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

static GateList offender_list(const Judgement *judgement, const Finding *finding, size_t limit)
{
    GateList list = {.count = finding->offenders.count, .grid.layout = "lllll"};
    list.title = text_printf("%s %s %s:", figure_rows(list.count).text,
                             finding->rule->each_row ? "past" : "worse under", finding->rule->text);
    const Offender *worst = worst_offenders(judgement, finding, limit);
    for (size_t i = 0; i < list.count && i < limit; i++) {
        const Offender *offender = &worst[i];
        add_row(&list.grid, judgement, offender->pair, offender_figures(finding, offender));
    }
    return list;
}

static GateList breach_list(const Judgement *judgement, BreachKind kind, size_t limit)
{
    const Pairs *rows = &judgement->breaches[kind];
    GateList list = {breach_summary(judgement, kind), rows->count, {.layout = "lllll"}};
    append_item(&list.title, " ", "(--allow %s accepts that):", breach_name(kind));
    for (size_t i = 0; i < rows->count && i < limit; i++) {
        add_row(&list.grid, judgement, rows->items[i],
                breach_cause(judgement, kind, rows->items[i]));
    }
    return list;
}

GateLists judgement_lists(const Judgement *judgement, size_t limit)
{
    GateLists lists = {0};
    for (size_t i = 0; i < judgement->findings.count; i++) {
        const Finding *finding = &judgement->findings.items[i];
        if (finding->offenders.count) {
            VECTOR_PUSH(&lists, offender_list(judgement, finding, limit));
        }
    }
    for (BreachKind kind = 0; kind < BREACH_KINDS; kind++) {
        if (is_breached(judgement, kind)) {
            VECTOR_PUSH(&lists, breach_list(judgement, kind, limit));
        }
    }
    return lists;
}
