#include "reports/html/comparison_views.h"

#include <stdlib.h>

#include "core/base/arena.h"
#include "reports/html/views.h"

/* Of the worst rows, and of the best. A browser is slow to draw more. */
#define MOST_RANKED 5000

/* A bin holds the sizes of change above one edge and up to the next. The last has no end. */
static const double EDGES[] = {0, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100};
#define BINS COUNT_OF(EDGES)

typedef struct {
    const Change *change;
    Pairs ranked[RANK_BEST + 1];
    cJSON *points;
} View;

typedef struct {
    const Comparison *comparison;
    VECTOR(View) views;
    cJSON *rows;
    Interner listed; /* the pairs in `rows` */
    size_t room;
} Listing;

static void add_histogram(cJSON *view, const Change *change)
{
    double falls[BINS] = {0};
    double rises[BINS] = {0};
    for (size_t i = 0; i < change->pair_count; i++) {
        const PairValues values = pair_values(change->measures, change->pairs[i]);
        const double move = values.head - values.base;
        if (fabs(move) > 0) {
            const double size = fabs(change->metric->unit == UNIT_PERCENT
                                         ? move
                                         : change_percent(values.base, values.head));
            size_t bin = 0;
            for (size_t edge = 1; edge < BINS; edge++) {
                bin += size > EDGES[edge];
            }
            (move < 0 ? falls : rises)[bin]++;
        }
    }
    html_set(view, "falls", cJSON_CreateDoubleArray(falls, BINS));
    html_set(view, "rises", cJSON_CreateDoubleArray(rises, BINS));
}

static cJSON *view_heading(const Change *change)
{
    cJSON *view = html_view(change->group, change->metric);
    html_set(view, "noisy", cJSON_CreateBool(is_noisy(change->metric)));
    html_set(view, "verdict", html_string(verdict_name(change->verdict)));
    html_set(view, "rows", cJSON_CreateNumber((double)change->rows));
    html_set(view, "base", cJSON_CreateNumber(change->base));
    html_set(view, "head", cJSON_CreateNumber(change->head));
    add_histogram(view, change);
    return view;
}

static bool add_view(Listing *listing, cJSON *views, const Change *change)
{
    cJSON *heading = view_heading(change);
    View view = {.change = change, .points = allocated(cJSON_AddArrayToObject(heading, "points"))};
    if (!html_append(views, heading, &listing->room)) {
        return false;
    }
    /* A time has no worst or best rows, but its scatter shows the noise. So it ranks as a count. */
    const MetricInfo count = {.column = "", .direction = change->metric->direction};
    Change ranked = *change;
    ranked.metric = is_noisy(change->metric) ? &count : change->metric;
    for (Ranking side = RANK_WORST; side <= RANK_BEST; side++) {
        view.ranked[side] = comparison_ranked(listing->comparison, &ranked, side, MOST_RANKED);
    }
    VECTOR_PUSH(&listing->views, view);
    return true;
}

/* Returns how many views found no room. */
static size_t add_views(Listing *listing, cJSON *views)
{
    const Changes *changes = &listing->comparison->changes;
    size_t left_out = 0;
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        if (!*change->group.collection && !change->group.redundant &&
            change->helped + change->hurt) {
            left_out += listing->views.count == HTML_MOST_VIEWS ||
                        listing->room < HTML_DATA_ROOM / 2 || !add_view(listing, views, change);
        }
    }
    return left_out;
}

static cJSON *row_names(const Comparison *comparison, RowPair pair)
{
    const LeftOutRow row = comparison_row(comparison, pair);
    /* A SIMD width may be on one side only. */
    const TableRow *found = pair.head == NO_ROW ? &comparison->base->rows.items[pair.base]
                                                : &comparison->head->rows.items[pair.head];
    const char *const names[] = {row.shader, row.entry, row.stage, row.variant,
                                 name_text(comparison->head->catalog, found->collection)};
    cJSON *array = allocated(cJSON_CreateArray());
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        cJSON_AddItemToArray(array, html_string(names[i]));
    }
    return array;
}

static bool add_point(Listing *listing, const View *view, RowPair pair)
{
    const size_t known = listing->listed.starts.count;
    const uint32_t row = intern(&listing->listed, &pair, sizeof pair);
    if (row == known &&
        !html_append(listing->rows, row_names(listing->comparison, pair), &listing->room)) {
        return false;
    }
    const PairValues values = pair_values(view->change->measures, pair);
    const double point[] = {row, values.base, values.head};
    return html_append(view->points, allocated(cJSON_CreateDoubleArray(point, COUNT_OF(point))),
                       &listing->room);
}

/* The views take turns, so that when the room runs out each has its largest moves. */
static void add_points(Listing *listing)
{
    for (size_t rank = 0; rank < MOST_RANKED; rank++) {
        for (size_t v = 0; v < listing->views.count; v++) {
            const View *view = &listing->views.items[v];
            for (Ranking side = RANK_WORST; side <= RANK_BEST; side++) {
                const Pairs *ranked = &view->ranked[side];
                if (rank < ranked->count && !add_point(listing, view, ranked->items[rank])) {
                    return;
                }
            }
        }
    }
}

cJSON *comparison_views(const Comparison *comparison)
{
    cJSON *data = allocated(cJSON_CreateObject());
    cJSON *views = allocated(cJSON_AddArrayToObject(data, "views"));
    Listing listing = {.comparison = comparison,
                       .rows = allocated(cJSON_AddArrayToObject(data, "rows")),
                       .room = HTML_DATA_ROOM};
    html_set(data, "edges", cJSON_CreateDoubleArray(EDGES, BINS));
    html_set(data, "viewsLeftOut", cJSON_CreateNumber((double)add_views(&listing, views)));
    add_points(&listing);
    for (size_t v = 0; v < listing.views.count; v++) {
        free(listing.views.items[v].ranked[RANK_WORST].items);
        free(listing.views.items[v].ranked[RANK_BEST].items);
    }
    free(listing.views.items);
    interner_free(&listing.listed);
    return data;
}
