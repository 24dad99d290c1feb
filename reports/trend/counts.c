/* Follows the metrics that are exact: goes from commit to commit, finds the rows that differ, and
 * posts their figures to the ledger. */
#include <stdlib.h>

#include "reports/trend/events.h"
#include "reports/trend/ledger.h"
#include "reports/trend/samples.h"

/* The rows of a merged branch. */
typedef struct {
    uint32_t *tip, *fork;
    double *tip_figures, *fork_figures; /* of the row at hand */
} BranchRows;

typedef struct {
    Study *study;
    Sampler sampler;
    Ledger ledger;
    size_t place;
    uint32_t *row_of_key, *previous_rows, *changed_keys;
    VECTOR(Difference) differences;
    double *base_figures, *head_figures; /* of the row at hand */
    Posting *postings;                   /* likewise */
    VECTOR(BranchRows) branches;
    bool merged_changes;
} Walk;

/* Whether the row moved by just what the merged branches moved it. */
static bool is_merged(const Walk *walk, const Posting *posting)
{
    Sum expected = {posting->base.amount, 0, posting->base.weight};
    for (size_t i = 0; i < walk->branches.count; i++) {
        const BranchRows *branch = &walk->branches.items[i];
        const Sample tip = sampler_sample(&walk->sampler, branch->tip_figures, posting->metric);
        const Sample fork = sampler_sample(&walk->sampler, branch->fork_figures, posting->metric);
        /* A branch that has the row at neither end did nothing to it. */
        if (!isnan(tip.amount) || !isnan(fork.amount)) {
            sum_add(&expected, tip.amount, tip.weight);
            sum_add(&expected, -fork.amount, -fork.weight);
        }
    }
    return change_percent(expected.amount + expected.lost, posting->head.amount) == 0 &&
           expected.weight == posting->head.weight;
}

static void read_figures_of(Walk *walk, const Difference *row)
{
    sampler_read(&walk->sampler, row->pair.base, row->base_cell, walk->base_figures);
    sampler_read(&walk->sampler, row->pair.head, row->head_cell, walk->head_figures);
    for (size_t i = 0; i < walk->branches.count; i++) {
        const BranchRows *branch = &walk->branches.items[i];
        const uint32_t tip = branch->tip[row->key];
        const uint32_t fork = branch->fork[row->key];
        sampler_read(&walk->sampler, tip, cell_of(walk->study, tip), branch->tip_figures);
        sampler_read(&walk->sampler, fork, cell_of(walk->study, fork), branch->fork_figures);
    }
}

static void move_row(Walk *walk, Difference *row)
{
    read_figures_of(walk, row);
    size_t posted = 0;
    for (size_t m = 0, count = walk->study->metrics.count; m < count; m++) {
        const Sample base = sampler_sample(&walk->sampler, walk->base_figures, m);
        const Sample head = sampler_sample(&walk->sampler, walk->head_figures, m);
        if ((isnan(base.amount) && isnan(head.amount)) ||
            (base.amount == head.amount && base.weight == head.weight &&
             row->base_cell == row->head_cell)) {
            continue;
        }
        Posting *posting = &walk->postings[posted++];
        *posting = (Posting){m, base, head, false};
        if (walk->branches.count && is_merged(walk, posting)) {
            posting->merged = walk->merged_changes = true;
        }
        row->one_sided |= isunordered(base.amount, head.amount);
    }
    ledger_post(&walk->ledger, row, walk->postings, posted);
}

/* The rows lie far apart, so all are asked of the memory before any is waited for. */
static void find_differences(Walk *walk)
{
    const Study *study = walk->study;
    const uint32_t *base = walk->previous_rows;
    const uint32_t *head = walk->row_of_key;
    uint32_t *keys = walk->changed_keys;
    size_t count = 0;
    for (uint32_t key = 0, end = (uint32_t)study->rows.key_count; key < end; key++) {
        keys[count] = key;
        count += base[key] != head[key];
    }
    const DistinctRow *rows = study->rows.rows.items;
    for (size_t i = 0; i < count; i++) {
        const uint32_t row = head[keys[i]] == NO_ROW ? base[keys[i]] : head[keys[i]];
        __builtin_prefetch(&rows[row]);
        __builtin_prefetch(&study->cell_of_row[row]);
        __builtin_prefetch(&study->rows.first_figure.items[row]);
    }
    walk->differences.count = 0;
    for (size_t i = 0; i < count; i++) {
        Difference row = {.pair = {base[keys[i]], head[keys[i]]}, .key = keys[i]};
        row.base_cell = cell_of(study, row.pair.base);
        row.head_cell = cell_of(study, row.pair.head);
        row.one_sided = row.base_cell == NO_CELL || row.head_cell == NO_CELL;
        if (!row.one_sided) {
            const size_t *first = study->rows.first_figure.items;
            __builtin_prefetch(study->rows.figures.items + first[row.pair.base]);
            __builtin_prefetch(study->rows.figures.items + first[row.pair.head + 1]);
            row.edited = digests_match(rows[row.pair.base].input_hash,
                                       rows[row.pair.head].input_hash) == HASHES_DIFFER;
        }
        VECTOR_PUSH(&walk->differences, row);
    }
}

/* Brings the ledger to this commit. */
static bool move_to(Walk *walk, size_t place)
{
    uint32_t *rows = walk->previous_rows;
    walk->previous_rows = walk->row_of_key;
    walk->row_of_key = rows;
    walk->place = place;
    if (!study_read(walk->study, place, rows)) {
        return false;
    }
    ledger_begin(&walk->ledger);
    walk->merged_changes = false;
    find_differences(walk);
    for (size_t i = 0; i < walk->differences.count; i++) {
        move_row(walk, &walk->differences.items[i]);
    }
    ledger_settle(&walk->ledger);
    return true;
}

static void add_marks(const Walk *walk, const Widths *widths)
{
    Pairs pairs = {0};
    for (size_t i = 0; i < walk->differences.count; i++) {
        if (walk->differences.items[i].one_sided) {
            VECTOR_PUSH(&pairs, walk->differences.items[i].pair);
        }
    }
    mark_rows(walk->study, walk->place, (RowChanges){walk->previous_rows, walk->row_of_key, &pairs},
              *widths);
    mark_provenance(walk->study, walk->place);
    if (walk->merged_changes) {
        mark_merge(walk->study, walk->place);
    }
    free(pairs.items);
}

static bool keeps_cells(const Walk *walk)
{
    bool keeps = true;
    for (size_t i = 0; i < walk->differences.count; i++) {
        keeps &= walk->differences.items[i].base_cell == walk->differences.items[i].head_cell;
    }
    return keeps;
}

static double *new_figures(const Walk *walk)
{
    return allocated(calloc(walk->sampler.slot_count, sizeof(double)));
}

static bool read_branches(Walk *walk, const Ancestry *ancestry)
{
    bool read = true;
    for (size_t i = 0; i < ancestry->merged.count && read; i++) {
        const BranchRows rows = {study_no_rows(walk->study), study_no_rows(walk->study),
                                 new_figures(walk), new_figures(walk)};
        VECTOR_PUSH(&walk->branches, rows);
        read = study_read(walk->study, ancestry->merged.items[i].tip, rows.tip) &&
               study_read(walk->study, ancestry->merged.items[i].fork, rows.fork);
    }
    return read;
}

static void drop_branches(Walk *walk)
{
    for (size_t i = 0; i < walk->branches.count; i++) {
        free(walk->branches.items[i].tip);
        free(walk->branches.items[i].fork);
        free(walk->branches.items[i].tip_figures);
        free(walk->branches.items[i].fork_figures);
    }
    walk->branches.count = 0;
}

static bool visit(Walk *walk, size_t place, const Widths *widths)
{
    Study *study = walk->study;
    const size_t base = study->trend->commits.items[place].base;
    const bool read = (walk->place == base || move_to(walk, base)) &&
                      read_branches(walk, &study->lineage.items[place]) && move_to(walk, place);
    drop_branches(walk);
    if (read) {
        ledger_report(&walk->ledger, place);
        study->keeps_cells[place] = keeps_cells(walk);
    }
    if (read && base != NO_BASE) {
        add_marks(walk, widths);
    }
    return read;
}

bool follow_counts(Study *study)
{
    Walk walk = {.study = study,
                 .sampler = sampler_of(study),
                 .ledger = ledger_open(study),
                 .place = NO_BASE,
                 .row_of_key = study_no_rows(study),
                 .previous_rows = study_no_rows(study),
                 .changed_keys = study_no_rows(study)};
    walk.base_figures = new_figures(&walk);
    walk.head_figures = new_figures(&walk);
    walk.postings = allocated(calloc(study->metrics.count + 1, sizeof *walk.postings));
    study->keeps_cells = allocated(calloc(study->lineage.count, sizeof(bool)));
    const Widths widths = widths_of(&study->table, &study->table);
    bool read = true;
    for (size_t place = 0; place < study->lineage.count && read; place++) {
        read = visit(&walk, place, &widths);
    }
    ledger_free(&walk.ledger);
    sampler_free(&walk.sampler);
    free(walk.base_figures);
    free(walk.head_figures);
    free(walk.postings);
    free(walk.changed_keys);
    free(walk.row_of_key);
    free(walk.previous_rows);
    free(walk.differences.items);
    free(walk.branches.items);
    return read;
}
