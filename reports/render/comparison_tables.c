/* The tables of figures. comparison_lists.c has the headline and the lists of rows. */
#include "reports/render/comparison_tables.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "reports/render/wording.h"

#define UNCHANGED_LINE_WIDTH 80
#define METRICS_ACROSS 6
/* About this many worst rows in all, and as many best, still read at a glance. */
#define RANKED_ROWS 20

typedef VECTOR(const Change *) ChangeList;

static bool is_whole_corpus(const Change *change)
{
    return !*change->group.collection;
}

static void start_line(Grid *grid, const Change *change, const Change **previous,
                       const char *headings)
{
    if (!*previous || !same_group(change->group, (*previous)->group)) {
        grid_group_heading(grid, change->group);
        grid_cells(grid, headings);
    }
    *previous = change;
    grid_row(grid);
    grid_cell(grid, "%s", change->metric->column);
}

static void add_values(Grid *grid, double base, double head, Unit unit)
{
    grid_cell(grid, "%s", figure_value(base, unit).text);
    grid_cell(grid, "%s", figure_value(head, unit).text);
    grid_cell(grid, "%s", figure_change(base, head, unit).text);
}

static bool is_chosen(const Change *change, TotalsChoice choice)
{
    if (!is_whole_corpus(change)) {
        return false;
    }
    if (choice == TOTALS_NEWS) {
        return !*change->group.variant && change_is_news(change);
    }
    return !change->group.redundant &&
           (choice == TOTALS_ALL || change->verdict != VERDICT_UNCHANGED);
}

Grid totals_grid(const Comparison *comparison, TotalsChoice choice)
{
    Grid grid = {.layout = "lrrrrrrl"};
    const Change *previous = NULL;
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const Change *change = &comparison->changes.items[i];
        if (!is_chosen(change, choice)) {
            continue;
        }
        /* Rows that got faster or slower are mostly noise, and would read as findings. */
        const bool counted = !is_noisy(change->metric);
        start_line(&grid, change, &previous, "rows|base|head|change|helped|hurt|verdict");
        grid_cell(&grid, "%s", figure_count(change->rows).text);
        add_values(&grid, change->base, change->head, change->metric->unit);
        grid_cell(&grid, "%s", counted && change->helped ? figure_count(change->helped).text : "");
        grid_cell(&grid, "%s", counted && change->hurt ? figure_count(change->hurt).text : "");
        grid_cell(&grid, "%s", verdict_name(change->verdict));
    }
    return grid;
}

Grid unchanged_grid(const Comparison *comparison)
{
    Grid grid = {.layout = "ll"};
    const Change *previous = NULL;
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const Change *change = &comparison->changes.items[i];
        if (!is_chosen(change, TOTALS_ALL) || change->verdict != VERDICT_UNCHANGED) {
            continue;
        }
        char *item = text_printf("%s %s", change->metric->column,
                                 figure_value(change->base, change->metric->unit).text);
        const bool same = previous && same_group(change->group, previous->group);
        if (!same || !grid_extend_cell(&grid, "; ", item, UNCHANGED_LINE_WIDTH)) {
            char *title = group_title(change->group);
            grid_row(&grid);
            grid_cell(&grid, "%s%s", same || !*title ? "" : "  ", same ? "" : title);
            grid_cell(&grid, "%s%s", *title ? "" : "  ", item);
            free(title);
        }
        previous = change;
        free(item);
    }
    return grid;
}

/* The whole corpus's changes, of each target's variants together unless `limit` asks for all. */
static ChangeList detailed_changes(const Comparison *comparison, size_t limit)
{
    ChangeList list = {0};
    bool one_variant = false;
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const Change *change = &comparison->changes.items[i];
        one_variant = *change->group.variant ? one_variant : change->group.redundant;
        if (is_chosen(change, TOTALS_ALL) && !is_noisy(change->metric) &&
            change->helped + change->hurt &&
            (!*change->group.variant || one_variant || limit == SIZE_MAX)) {
            VECTOR_PUSH(&list, change);
        }
    }
    return list;
}

static void add_mean(Grid *grid, const Moves *moves, const char *suffix)
{
    grid_cell(grid, "%s", figure_move(moves->mean, true, suffix).text);
    if (isnan(moves->interval.low)) {
        grid_cell(grid, "-");
    } else {
        grid_cell(grid, "%s to %s", figure_move(moves->interval.low, true, suffix).text,
                  figure_move(moves->interval.high, true, suffix).text);
    }
}

static const char *absolute_suffix(const Change *change)
{
    return change->metric->unit == UNIT_PERCENT ? " pt" : "";
}

Grid affected_grid(const Comparison *comparison, size_t limit)
{
    Grid grid = {.layout = "lrrrrrlrl"};
    const ChangeList list = detailed_changes(comparison, limit);
    const Change *previous = NULL;
    for (size_t i = 0; i < list.count; i++) {
        const Change *change = list.items[i];
        start_line(&grid, change, &previous,
                   "rows|base|head|change|mean|95% interval|mean %|95% interval");
        grid_cell(&grid, "%s", figure_count(change->helped + change->hurt).text);
        add_values(&grid, change->affected_base, change->affected_head, change->metric->unit);
        add_mean(&grid, &change->absolute, absolute_suffix(change));
        add_mean(&grid, &change->relative, "%");
    }
    free((void *)list.items);
    return grid;
}

static void add_spread(Grid *grid, Spread spread, const char *suffix)
{
    grid_cell(grid, "%s", figure_move(spread.min, false, suffix).text);
    grid_cell(grid, "%s", figure_move(spread.median, false, suffix).text);
    grid_cell(grid, "%s", figure_move(spread.mean, false, suffix).text);
    grid_cell(grid, "%s", figure_move(spread.max, false, suffix).text);
}

Grid spread_grid(const Comparison *comparison, size_t limit)
{
    Grid grid = {.layout = "llrrrrrrrrr"};
    const ChangeList list = detailed_changes(comparison, limit);
    const Change *previous = NULL;
    for (size_t i = 0; i < list.count; i++) {
        const Change *change = list.items[i];
        for (Ranking side = RANK_WORST; side <= RANK_BEST; side++) {
            const bool hurt = side == RANK_WORST;
            const size_t rows = hurt ? change->hurt : change->helped;
            if (!rows) {
                continue;
            }
            start_line(&grid, change, &previous,
                       "|rows|min|median|mean|max|min %|median %|mean %|max %");
            grid_cell(&grid, "%s", verdict_name(hurt ? VERDICT_HURT : VERDICT_HELPED));
            grid_cell(&grid, "%s", figure_count(rows).text);
            add_spread(&grid, hurt ? change->absolute.hurt : change->absolute.helped,
                       absolute_suffix(change));
            add_spread(&grid, hurt ? change->relative.hurt : change->relative.helped, "%");
        }
    }
    free((void *)list.items);
    return grid;
}

static void add_ranked_row(Grid *grid, const Comparison *comparison, const Change *change,
                           RowPair pair)
{
    const PairValues values = pair_values(change->measures, pair);
    const LeftOutRow row = comparison_row(comparison, pair);
    char *name = allocated(strdup(row.shader));
    /* Nearly every entry point is called main, and saying so would only lengthen the line. */
    append_item(&name, " ", "%s", strcmp(row.entry, "main") == 0 ? "" : row.entry);
    append_item(&name, " ", "%s", row.stage);
    append_item(&name, " ", "%s", *change->group.variant ? "" : row.variant);
    add_values(grid, values.base, values.head, change->metric->unit);
    grid_cell(grid, "%s", name);
    free(name);
}

Grid ranked_grid(const Comparison *comparison, size_t limit)
{
    Grid grid = {.layout = "llrrrl"};
    const ChangeList list = detailed_changes(comparison, limit);
    const Change *previous = NULL;
    for (size_t i = 0; i < list.count; i++) {
        const Change *change = list.items[i];
        const size_t share =
            limit == SIZE_MAX ? limit : MIN(limit, MAX(RANKED_ROWS / list.count, 1));
        for (Ranking ranking = RANK_WORST; ranking <= RANK_BEST; ranking++) {
            const Pairs ranked = comparison_ranked(comparison, change, ranking, share);
            for (size_t r = 0; r < ranked.count; r++) {
                start_line(&grid, change, &previous, "|base|head|change|shader");
                grid_cell(&grid, "%s", ranking == RANK_WORST ? "worst" : "best");
                add_ranked_row(&grid, comparison, change, ranked.items[r]);
            }
            free(ranked.items);
        }
    }
    free((void *)list.items);
    return grid;
}

static int target_order(GroupNames first, GroupNames second)
{
    const int order = strverscmp(first.target, second.target);
    return order ? order : strverscmp(first.variant, second.variant);
}

/* Within one target and variant, changes keep their order: by collection, then by metric. */
static int change_order(const void *first, const void *second, void *unused)
{
    (void)unused;
    const Change *a = *(const Change *const *)first;
    const Change *b = *(const Change *const *)second;
    const int order = target_order(a->group, b->group);
    return order ? order : ORDER(a, b);
}

/* The changes of one target and variant, in every collection. */
typedef struct {
    const Change *const *items;
    size_t count;
} Block;

typedef struct {
    size_t count;
    const MetricInfo *metrics[METRICS_ACROSS];
} Across;

static Figure collection_cell(Block line, const MetricInfo *metric)
{
    for (size_t i = 0; i < line.count; i++) {
        const Change *change = line.items[i];
        if (change->metric == metric) {
            const Figure figure = figure_change(change->base, change->head, metric->unit);
            return !change_is_news(change) ? (Figure){"."}
                   : *figure.text          ? figure
                                           : (Figure){"even"};
        }
    }
    return (Figure){"-"};
}

static void add_collection_table(Grid *grid, Block block, const Across *across)
{
    grid_group_heading(grid, block.items[0]->group);
    grid_cell(grid, "rows");
    for (size_t m = 0; m < across->count; m++) {
        grid_cell(grid, "%s", across->metrics[m]->column);
    }
    for (size_t start = 0; start < block.count;) {
        Block line = {block.items + start, 0};
        size_t rows = 0;
        for (; start < block.count && same_group(block.items[start]->group, line.items[0]->group);
             start++, line.count++) {
            rows = MAX(rows, block.items[start]->rows);
        }
        grid_row(grid);
        grid_cell(grid, "%s",
                  is_whole_corpus(line.items[0]) ? "(whole corpus)"
                                                 : line.items[0]->group.collection);
        grid_cell(grid, "%s", figure_count(rows).text);
        for (size_t m = 0; m < across->count; m++) {
            grid_cell(grid, "%s", collection_cell(line, across->metrics[m]).text);
        }
    }
}

static bool has_news(Block block, const MetricInfo *metric)
{
    for (size_t i = 0; i < block.count; i++) {
        if (block.items[i]->metric == metric && change_is_news(block.items[i])) {
            return true;
        }
    }
    return false;
}

static void add_collection_tables(Grid *grid, const Metrics *metrics, Block block)
{
    Across across = {0};
    for (size_t m = 0; m < metrics->count; m++) {
        if (has_news(block, &metrics->items[m])) {
            across.metrics[across.count++] = &metrics->items[m];
        }
        if (across.count == METRICS_ACROSS || (across.count && m + 1 == metrics->count)) {
            add_collection_table(grid, block, &across);
            across.count = 0;
        }
    }
}

Grid collections_grid(const Comparison *comparison, size_t limit)
{
    Grid grid = {.layout = "lrrrrrrr"}; /* the name, the rows, and METRICS_ACROSS more */
    ChangeList list = {0};
    for (size_t i = 0; i < comparison->changes.count && comparison->options->by_collection; i++) {
        VECTOR_PUSH(&list, &comparison->changes.items[i]);
    }
    VECTOR_SORT(&list, change_order, NULL);
    bool one_variant = false;
    for (size_t start = 0; start < list.count;) {
        Block block = {list.items + start, 0};
        const GroupNames group = block.items[0]->group;
        for (; start < list.count && target_order(list.items[start]->group, group) == 0; start++) {
            block.count++;
        }
        one_variant = *group.variant ? one_variant : group.redundant;
        if (!group.redundant && (!*group.variant || one_variant || limit == SIZE_MAX)) {
            add_collection_tables(&grid, &comparison->metrics, block);
        }
    }
    free((void *)list.items);
    return grid;
}
