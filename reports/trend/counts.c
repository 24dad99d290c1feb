/* Follows the metrics that are exact. Totals are carried from commit to commit, and only the rows
 * that differ are looked at. */
#include <stdlib.h>
#include <sys/param.h>

#include "reports/trend/events.h"

/* What going from one commit to another did to a series. */
typedef struct {
    bool touched;
    uint32_t left_rows, entered_rows;
    uint32_t helped, hurt, changed_inputs;
    Sample left, entered; /* rows that are measured on one side only */
    Sample own, merged;   /* how far the others moved: by themselves, or as a merged branch did */
} Move;

typedef struct {
    Move move;
    Tally total;
    uint32_t rows;
    Reading reading;
    double own_base; /* the reading's base, had it the changes of merged branches already */
    Suspects shaders, collections;
} Account;

/* A row that differs. */
typedef struct {
    RowPair pair;
    uint32_t key, base_cell, head_cell;
    bool edited;
    bool one_sided;    /* in any metric */
    Sample base, head; /* of the metric at hand */
} Difference;

/* The rows of a merged branch. */
typedef struct {
    uint32_t *tip, *fork;
} BranchRows;

typedef struct {
    Study *study;
    Account *accounts; /* by series */
    VECTOR(size_t) touched;
    size_t place;
    uint32_t *row_of_key, *previous_rows;
    VECTOR(Difference) differences;
    VECTOR(BranchRows) branches;
    bool merged_changes;
} Walk;

static inline Sample sample_of(const Measure *measure, uint32_t row, uint32_t cell)
{
    return cell == NO_CELL ? (Sample){NAN, 0} : measure_row(measure, row);
}

static Sample plus(Sample first, Sample second)
{
    return (Sample){first.amount + second.amount, first.weight + second.weight};
}

static Sample minus(Sample first, Sample second)
{
    return (Sample){first.amount - second.amount, first.weight - second.weight};
}

/* Whether the row moved by just what the merged branches moved it. */
static bool is_merged(const Walk *walk, const Measure *measure, const Difference *row)
{
    Sample expected = row->base;
    for (size_t i = 0; i < walk->branches.count; i++) {
        const uint32_t tip = walk->branches.items[i].tip[row->key];
        const uint32_t fork = walk->branches.items[i].fork[row->key];
        expected = plus(expected, minus(sample_of(measure, tip, cell_of(walk->study, tip)),
                                        sample_of(measure, fork, cell_of(walk->study, fork))));
    }
    return walk->branches.count && change_percent(expected.amount, row->head.amount) == 0 &&
           expected.weight == row->head.weight;
}

static inline Account *touch(Walk *walk, uint32_t group, size_t metric)
{
    const size_t series = series_number(walk->study, group, metric);
    Account *account = &walk->accounts[series];
    if (!account->move.touched) {
        account->move.touched = true;
        VECTOR_PUSH(&walk->touched, series);
    }
    return account;
}

static void stay(Walk *walk, uint32_t group, size_t metric, const Difference *row, bool merged)
{
    const Study *study = walk->study;
    Account *account = touch(walk, group, metric);
    Move *move = &account->move;
    Sample *sum = merged ? &move->merged : &move->own;
    *sum = plus(*sum, minus(row->head, row->base));
    const double base = sample_value(row->base);
    const double head = sample_value(row->head);
    const double worse = worsening(&study->metrics.items[metric], base, head);
    if (merged || !(fabs(worse) > 0)) {
        return;
    }
    move->helped += worse < 0;
    move->hurt += worse > 0;
    move->changed_inputs += row->edited;
    if (study->whole_of_group[group] == group ||
        (study->options->by_collection && study->options->cause_limit == SIZE_MAX)) {
        VECTOR_PUSH(&account->shaders,
                    (Suspect){&study->key_names[row->key], base, head, row->edited});
    }
}

/* A row's groups on the two sides differ only if it has moved to another collection. */
static void move_row(Walk *walk, size_t metric, const Difference *row, bool merged)
{
    static const Membership none;
    const Membership *cells = walk->study->cells.items;
    const Membership *from = isnan(row->base.amount) ? &none : &cells[row->base_cell];
    const Membership *to = isnan(row->head.amount) ? &none : &cells[row->head_cell];
    for (size_t i = 0; i < from->count || i < to->count; i++) {
        if (from->count == to->count && from->numbers[i] == to->numbers[i]) {
            stay(walk, to->numbers[i], metric, row, merged);
            continue;
        }
        if (i < from->count) {
            Move *move = &touch(walk, from->numbers[i], metric)->move;
            move->left = plus(move->left, row->base);
            move->left_rows++;
        }
        if (i < to->count) {
            Move *move = &touch(walk, to->numbers[i], metric)->move;
            move->entered = plus(move->entered, row->head);
            move->entered_rows++;
        }
    }
}

/* The rows lie far apart, and to wait for each in turn takes a third of the whole time. */
static __attribute__((always_inline)) inline void prefetch(const Walk *walk, const Column *column)
{
    for (size_t i = 0; column && i < walk->differences.count; i++) {
        const RowPair pair = walk->differences.items[i].pair;
        if (MAX(pair.base, pair.head) < column->narrow.count) {
            __builtin_prefetch(&column->narrow.items[pair.base]);
            __builtin_prefetch(&column->narrow.items[pair.head]);
        }
    }
}

/* A quick test, since most metrics belong to other targets than the row's. */
static inline bool may_have(const Measure *measure, uint32_t row)
{
    return measure->whole || !isnan(column_value(measure->values, row));
}

static void move_metric(Walk *walk, size_t metric)
{
    const Table *table = &walk->study->table;
    const Measure measure = measure_of(table, walk->study->metrics.items[metric].column, table);
    if (!measure.values && !measure.whole) {
        return;
    }
    prefetch(walk, measure.values);
    for (size_t i = 0; i < walk->differences.count; i++) {
        Difference *row = &walk->differences.items[i];
        if (!may_have(&measure, row->pair.base) && !may_have(&measure, row->pair.head)) {
            continue;
        }
        row->base = sample_of(&measure, row->pair.base, row->base_cell);
        row->head = sample_of(&measure, row->pair.head, row->head_cell);
        const bool is_same = row->base.amount == row->head.amount &&
                             row->base.weight == row->head.weight &&
                             row->base_cell == row->head_cell;
        if (!is_same && !(isnan(row->base.amount) && isnan(row->head.amount))) {
            const bool merged = is_merged(walk, &measure, row);
            move_row(walk, metric, row, merged);
            walk->merged_changes |= merged;
            row->one_sided |= isnan(row->base.amount) || isnan(row->head.amount);
        }
    }
}

static void find_differences(Walk *walk)
{
    const Study *study = walk->study;
    const uint32_t *base = walk->previous_rows;
    const uint32_t *head = walk->row_of_key;
    walk->differences.count = 0;
    for (uint32_t key = 0, keys = (uint32_t)study->rows.key_count; key < keys; key++) {
        if (base[key] != head[key]) {
            VECTOR_PUSH(&walk->differences,
                        (Difference){.pair = {base[key], head[key]}, .key = key});
        }
    }
    const DistinctRow *rows = study->rows.rows.items;
    for (size_t i = 0; i < walk->differences.count; i++) {
        Difference *row = &walk->differences.items[i];
        row->base_cell = cell_of(study, row->pair.base);
        row->head_cell = cell_of(study, row->pair.head);
        row->one_sided = row->base_cell == NO_CELL || row->head_cell == NO_CELL;
        row->edited =
            !row->one_sided && digests_match(rows[row->pair.base].input_hash,
                                             rows[row->pair.head].input_hash) == HASHES_DIFFER;
    }
}

/* The total so far, after this change. */
static double settle_part(Account *account, Sample change, Unit unit)
{
    tally_add(&account->total, change);
    return tally_total(account->total, unit);
}

static void settle(Account *account, Unit unit)
{
    const Move *move = &account->move;
    Reading *reading = &account->reading;
    account->rows -= move->left_rows;
    reading->base = settle_part(account, minus((Sample){0}, move->left), unit);
    account->own_base = settle_part(account, move->merged, unit);
    reading->head = settle_part(account, move->own, unit);
    reading->shares_rows = account->rows && !isnan(reading->base + reading->head);
    if (!account->rows) {
        account->total = (Tally){0}; /* less what rounding has left of fractions */
    }
    reading->total = settle_part(account, move->entered, unit);
    reading->rows = account->rows += move->entered_rows;
}

static void forget_move(Walk *walk)
{
    for (size_t i = 0; i < walk->touched.count; i++) {
        Account *account = &walk->accounts[walk->touched.items[i]];
        Reading *reading = &account->reading;
        account->move = (Move){0};
        account->shaders.count = 0;
        reading->base = reading->head = reading->total;
        reading->shares_rows = !isnan(reading->total);
    }
    walk->touched.count = 0;
    walk->merged_changes = false;
}

/* Makes the accounts those of this commit. */
static bool move_to(Walk *walk, size_t place)
{
    Study *study = walk->study;
    uint32_t *rows = walk->previous_rows;
    walk->previous_rows = walk->row_of_key;
    walk->row_of_key = rows;
    walk->place = place;
    if (!study_read(study, place, rows)) {
        return false;
    }
    forget_move(walk);
    find_differences(walk);
    for (size_t m = 0; m < study->metrics.count; m++) {
        const size_t first = walk->touched.count;
        move_metric(walk, m);
        for (size_t i = first; i < walk->touched.count; i++) {
            settle(&walk->accounts[walk->touched.items[i]], study->metrics.items[m].unit);
        }
    }
    return true;
}

static bool has_stepped(const Account *account)
{
    return account->move.helped || account->move.hurt;
}

static void suspect_collections(const Walk *walk)
{
    const Study *study = walk->study;
    for (size_t i = 0; i < walk->touched.count; i++) {
        const size_t group = walk->touched.items[i] / study->metrics.count;
        const size_t metric = walk->touched.items[i] % study->metrics.count;
        const Account *account = &walk->accounts[walk->touched.items[i]];
        const uint32_t whole = study->whole_of_group[group];
        if (has_stepped(account) && whole != group) {
            VECTOR_PUSH(&walk->accounts[series_number(study, whole, metric)].collections,
                        (Suspect){&study->group_names[group], account->own_base,
                                  account->reading.head, account->move.changed_inputs});
        }
    }
}

static void add_step(const Walk *walk, size_t series, const MetricInfo *metric)
{
    Study *study = walk->study;
    Account *account = &walk->accounts[series];
    Step step = {.commit = walk->place,
                 .series = series,
                 .base = account->own_base,
                 .head = account->reading.head,
                 .verdict = verdict_of(metric, account->own_base, account->reading.head),
                 .helped = account->move.helped,
                 .hurt = account->move.hurt,
                 .changed_inputs = account->move.changed_inputs,
                 .since = study->trend->commits.items[walk->place].base};
    step.collections = study_blame(study, &account->collections);
    step.shaders = study_blame(study, &account->shaders);
    VECTOR_PUSH(&study->trend->steps, step);
}

static void add_figures(const Walk *walk)
{
    Study *study = walk->study;
    suspect_collections(walk);
    for (size_t g = 0; g < study->groups.list.count; g++) {
        const uint32_t group = study->group_order[g];
        for (size_t m = 0; m < study->metrics.count && group_is_shown(study, group); m++) {
            const size_t series = series_number(study, group, m);
            const Account *account = &walk->accounts[series];
            if (account->rows) {
                study_add_point(study, series, walk->place, account->reading);
            }
            if (has_stepped(account)) {
                add_step(walk, series, &study->metrics.items[m]);
            }
        }
    }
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

static bool read_branches(Walk *walk, const Ancestry *ancestry)
{
    bool read = true;
    for (size_t i = 0; i < ancestry->merged.count && read; i++) {
        const BranchRows rows = {study_no_rows(walk->study), study_no_rows(walk->study)};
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
        add_figures(walk);
    }
    if (read && base != NO_BASE) {
        add_marks(walk, widths);
    }
    return read;
}

bool follow_counts(Study *study)
{
    const size_t account_count = study->groups.list.count * study->metrics.count;
    Walk walk = {.study = study,
                 .accounts = allocated(calloc(account_count + 1, sizeof(Account))),
                 .place = NO_BASE,
                 .row_of_key = study_no_rows(study),
                 .previous_rows = study_no_rows(study)};
    const Widths widths = widths_of(&study->table, &study->table);
    bool read = true;
    for (size_t place = 0; place < study->lineage.count && read; place++) {
        read = visit(&walk, place, &widths);
    }
    for (size_t i = 0; i < account_count; i++) {
        free(walk.accounts[i].shaders.items);
        free(walk.accounts[i].collections.items);
    }
    free(walk.accounts);
    free(walk.touched.items);
    free(walk.row_of_key);
    free(walk.previous_rows);
    free(walk.differences.items);
    free(walk.branches.items);
    return read;
}
