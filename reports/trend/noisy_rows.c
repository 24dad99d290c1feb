/* Reads the rows of a noisy metric, which all differ in every commit. */
#include <stdlib.h>

#include "reports/trend/noisy.h"

/* A row or collection is named if it moved by at least this share of the step's relative size. */
#define SHARE_OF_STEP 0.5

/* The rows of one commit, and their cells. */
typedef struct {
    size_t place;
    uint32_t *row_of_key, *cell_of_key;
    VECTOR(uint32_t) left_out; /* the keys that are in no cell */
} Layout;

static Layout new_layout(const Study *study)
{
    return (Layout){
        .place = NO_BASE, .row_of_key = study_no_rows(study), .cell_of_key = study_no_rows(study)};
}

static void layout_free(Layout *layout)
{
    free(layout->row_of_key);
    free(layout->cell_of_key);
    free(layout->left_out.items);
}

static bool read_layout(Study *study, size_t place, Layout *layout)
{
    if (!study_read(study, place, layout->row_of_key)) {
        return false;
    }
    layout->left_out.count = 0;
    for (uint32_t key = 0; key < study->rows.key_count; key++) {
        layout->cell_of_key[key] = cell_of(study, layout->row_of_key[key]);
        if (layout->cell_of_key[key] == NO_CELL) {
            VECTOR_PUSH(&layout->left_out, key);
        }
    }
    return true;
}

/* Most commits leave every key in its cell. The layout's rows are then an ancestor's. */
static bool read_from_list(Study *study, const char *metric, size_t place, Layout *layout,
                           double *values)
{
    const bool is_known = place != NO_BASE && layout->place != NO_BASE &&
                          study->keeps_cells[place] &&
                          layout->place == study->trend->commits.items[place].base;
    layout->place = place;
    return (is_known || read_layout(study, place, layout)) &&
           (place == NO_BASE ||
            history_read_noisy(study->history, study->lineage.items[place].run, metric, values));
}

/* A history keeps a time such as `time_ms` in the rows, with the counts. */
static bool read_from_rows(Study *study, const char *metric, size_t place, Layout *layout,
                           double *values)
{
    if (!read_layout(study, place, layout)) {
        return false;
    }
    const Name name = interner_find_text(&study->history->catalog.names, metric);
    for (size_t key = 0; key < study->rows.key_count; key++) {
        if (layout->cell_of_key[key] != NO_CELL) {
            values[key] = distinct_row_figure(&study->rows, layout->row_of_key[key], name);
        }
    }
    return true;
}

static bool read_noisy(Study *study, size_t metric, size_t place, Layout *layout, double *values)
{
    const char *name = study->metrics.items[metric].column;
    if (!(is_noisy_column(name) ? read_from_list : read_from_rows)(study, name, place, layout,
                                                                   values)) {
        return false;
    }
    for (size_t i = 0; i < layout->left_out.count; i++) {
        values[layout->left_out.items[i]] = NAN;
    }
    return true;
}

static double *new_values(const Study *study, size_t commits)
{
    return allocated(calloc(commits * study->rows.key_count + 1, sizeof(double)));
}

static Reading *read_cells(const Study *study, const Layout *layout, const double *base,
                           const double *head)
{
    Reading *cells = allocated(calloc(study->cells.count + 1, sizeof *cells));
    const uint32_t *cell_of_key = layout->cell_of_key;
    for (size_t key = 0, count = study->rows.key_count; key < count; key++) {
        const double before = base[key];
        const double after = head[key];
        if (!isunordered(before, after)) {
            Reading *cell = &cells[cell_of_key[key]];
            cell->shares_rows = true;
            cell->base += before;
            cell->head += after;
            cell->rows++;
        } else if (!isnan(after)) {
            cells[cell_of_key[key]].total += after;
            cells[cell_of_key[key]].rows++;
        }
    }
    for (size_t c = 0; c < study->cells.count; c++) {
        cells[c].total += cells[c].head;
    }
    return cells;
}

/* Frees the cells' readings. */
static Reading *read_groups(const Study *study, Reading *cells)
{
    Reading *groups = allocated(calloc(study->groups.list.count + 1, sizeof *groups));
    for (size_t c = 0; c < study->cells.count; c++) {
        for (size_t i = 0; i < study->cells.items[c].count; i++) {
            Reading *group = &groups[study->cells.items[c].numbers[i]];
            group->total += cells[c].total;
            group->rows += cells[c].rows;
            group->shares_rows |= cells[c].shares_rows;
            group->base += cells[c].base;
            group->head += cells[c].head;
        }
    }
    free(cells);
    return groups;
}

static float turnover_of(const Study *study, const Series *series, size_t place, Reading reading)
{
    const size_t base = study->trend->commits.items[place].base;
    const size_t last = last_measured(study, series, place);
    if (last == NO_BASE || (last != base && series->points[last].rows == reading.rows)) {
        return 0;
    }
    if (!(reading.base > 0 && reading.head > 0)) {
        return INFINITY;
    }
    return (float)(series->points[base].total / reading.base + reading.total / reading.head - 2);
}

static void add_points(Study *study, size_t metric, size_t place, Reading *groups, float **turnover)
{
    for (uint32_t group = 0; group < study->groups.list.count; group++) {
        const size_t series = series_number(study, group, metric);
        if (!groups[group].rows || !group_is_shown(study, group)) {
            continue;
        }
        /* A row that moved to another collection was not in this one. */
        const Point *points = study->series[series].points;
        const size_t base = study->trend->commits.items[place].base;
        groups[group].shares_rows = groups[group].shares_rows && points && points[base].rows;
        study_add_point(study, series, place, groups[group]);
        if (!turnover[group]) {
            turnover[group] = allocated(calloc(study->lineage.count, sizeof(float)));
        }
        turnover[group][place] = turnover_of(study, &study->series[series], place, groups[group]);
    }
    free(groups);
}

bool add_noisy_points(Study *study, size_t metric, float **turnover)
{
    Layout layout = new_layout(study);
    double *base = new_values(study, 1);
    double *head = new_values(study, 1);
    bool read = true;
    for (size_t place = 0; place < study->lineage.count && read; place++) {
        const size_t before = study->trend->commits.items[place].base;
        read =
            ((place && before == place - 1) || read_noisy(study, metric, before, &layout, base)) &&
            read_noisy(study, metric, place, &layout, head);
        if (read) {
            add_points(study, metric, place,
                       read_groups(study, read_cells(study, &layout, base, head)), turnover);
        }
        double *spare = base;
        base = head;
        head = spare;
    }
    layout_free(&layout);
    free(base);
    free(head);
    return read;
}

/* One side of a step. */
typedef struct {
    Layout layout;   /* at the commit next to the step */
    double *medians; /* of the rows of the step's group that this commit has */
} Side;

static bool is_in_group(const Study *study, uint32_t row, uint32_t group)
{
    const Membership *groups = &study->cells.items[study->cell_of_row[row]];
    for (size_t i = 0; i < groups->count; i++) {
        if (groups->numbers[i] == group) {
            return true;
        }
    }
    return false;
}

static bool read_side(Study *study, size_t metric, uint32_t group, const Window *window, Side *side)
{
    const size_t keys = study->rows.key_count;
    *side = (Side){new_layout(study), new_values(study, WINDOW)};
    double *values = side->medians;
    for (size_t i = window->count; i--;) {
        side->layout.place = NO_BASE; /* so that the rows are its own */
        if (!read_noisy(study, metric, window->places[i], &side->layout, values + i * keys)) {
            return false;
        }
    }
    for (size_t key = 0; key < keys; key++) {
        if (isnan(values[key]) || !is_in_group(study, side->layout.row_of_key[key], group)) {
            values[key] = NAN;
            continue;
        }
        double samples[WINDOW];
        size_t count = 0;
        for (size_t i = 0; i < window->count; i++) {
            samples[count] = values[i * keys + key];
            count += isnan(samples[count]) ? 0 : 1;
        }
        values[key] = median(samples, count);
    }
    return true;
}

static bool moved_with(const Step *step, double base, double head)
{
    return change_percent(base, head) / change_percent(step->base, step->head) >= SHARE_OF_STEP;
}

static void blame_rows(Study *study, Step *step, Side before, Side after)
{
    const DistinctRow *rows = study->rows.rows.items;
    Suspects suspects = {0};
    for (uint32_t key = 0; key < study->rows.key_count; key++) {
        if (moved_with(step, before.medians[key], after.medians[key])) {
            const bool edited =
                digests_match(rows[before.layout.row_of_key[key]].input_hash,
                              rows[after.layout.row_of_key[key]].input_hash) == HASHES_DIFFER;
            step->changed_inputs += edited;
            VECTOR_PUSH(&suspects, (Suspect){&study->key_names[key], before.medians[key],
                                             after.medians[key], edited});
        }
    }
    step->shaders = study_blame(study, &suspects);
    free(suspects.items);
}

static void blame_collections(Study *study, Step *step, uint32_t whole, Side before, Side after)
{
    Reading *groups =
        read_groups(study, read_cells(study, &after.layout, before.medians, after.medians));
    Suspects suspects = {0};
    for (uint32_t group = 0; group < study->groups.list.count; group++) {
        if (group != whole && study->whole_of_group[group] == whole &&
            moved_with(step, groups[group].base, groups[group].head)) {
            VECTOR_PUSH(&suspects, (Suspect){.names = &study->group_names[group],
                                             .base = groups[group].base,
                                             .head = groups[group].head});
        }
    }
    step->collections = study_blame(study, &suspects);
    free(suspects.items);
    free(groups);
}

bool blame_noisy(Study *study, size_t metric, NoisyStep *found)
{
    const uint32_t group = (uint32_t)(found->step.series / study->metrics.count);
    Side before = {0};
    Side after = {0};
    const bool read = read_side(study, metric, group, &found->before, &before) &&
                      read_side(study, metric, group, &found->after, &after);
    if (read) {
        blame_collections(study, &found->step, group, before, after);
        blame_rows(study, &found->step, before, after);
    }
    layout_free(&before.layout);
    free(before.medians);
    layout_free(&after.layout);
    free(after.medians);
    return read;
}
