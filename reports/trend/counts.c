/* Follows the metrics that are exact. Totals are carried from commit to commit, and only the rows
 * that differ are looked at. */
#include <stdlib.h>

#include "reports/trend/events.h"
#include "reports/trend/samples.h"

/* Keeps what rounding loses, so that a fraction which is added and taken away leaves no trace. */
typedef struct {
    double amount, lost, weight;
} Sum;

/* What going from one commit to another did to a series. */
typedef struct {
    bool touched;
    bool is_mixed; /* not all of it is in `own` */
    uint32_t helped, hurt, changed_inputs;
    Sum own; /* how far rows that are measured on both sides moved by themselves */
} Move;

/* The rest of a move, which most lack. */
typedef struct {
    uint32_t left_rows, entered_rows;
    Sum left, entered; /* rows that are measured on one side only */
    Sum merged;        /* how far rows moved as a merged branch did */
} Mix;

typedef struct Account {
    Move move;
    Sum total;
    Reading reading;
    double own_base; /* the reading's base, had it the changes of merged branches already */
    uint32_t group;
    bool names_shaders;
    const MetricInfo *metric;
    struct Account *whole; /* of the whole corpus; NULL if this is that */
    Suspects shaders, collections;
    Mix mix;
} Account;

/* A row that differs. */
typedef struct {
    RowPair pair;
    uint32_t key, base_cell, head_cell;
    bool edited;
    bool one_sided; /* in any metric */
} Difference;

/* What became of one of its metrics. */
typedef struct {
    size_t metric;
    Sample base, head;
    bool merged;
} Change;

/* The rows of a merged branch. */
typedef struct {
    uint32_t *tip, *fork;
    double *tip_figures, *fork_figures; /* of the row at hand */
} BranchRows;

typedef struct {
    Study *study;
    Sampler sampler;
    Account *accounts; /* by series */
    VECTOR(Account *) touched;
    size_t place;
    uint32_t *row_of_key, *previous_rows, *changed_keys;
    VECTOR(Difference) differences;
    double *base_figures, *head_figures; /* of the row at hand */
    VECTOR(BranchRows) branches;
    bool merged_changes;
} Walk;

/* Knuth's two-sum. */
static inline void sum_add(Sum *sum, double amount, double weight)
{
    const double rounded = sum->amount + amount;
    const double taken = rounded - sum->amount;
    sum->lost += (sum->amount - (rounded - taken)) + (amount - taken);
    sum->amount = rounded;
    sum->weight += weight;
}

static inline double sum_total(Sum sum, Unit unit)
{
    return sample_value((Sample){sum.amount + sum.lost, unit == UNIT_PERCENT ? sum.weight : 1});
}

/* Whether the row moved by just what the merged branches moved it. */
static bool is_merged(const Walk *walk, const Change *change)
{
    Sum expected = {change->base.amount, 0, change->base.weight};
    for (size_t i = 0; i < walk->branches.count; i++) {
        const BranchRows *branch = &walk->branches.items[i];
        const Sample tip = sampler_sample(&walk->sampler, branch->tip_figures, change->metric);
        const Sample fork = sampler_sample(&walk->sampler, branch->fork_figures, change->metric);
        /* A branch that has the row at neither end did nothing to it. */
        if (!isnan(tip.amount) || !isnan(fork.amount)) {
            sum_add(&expected, tip.amount, tip.weight);
            sum_add(&expected, -fork.amount, -fork.weight);
        }
    }
    return change_percent(expected.amount + expected.lost, change->head.amount) == 0 &&
           expected.weight == change->head.weight;
}

static inline Account *touch(Walk *walk, uint32_t group, size_t metric)
{
    Account *account = &walk->accounts[series_number(walk->study, group, metric)];
    /* Without a branch, which could not be predicted. */
    walk->touched.items[walk->touched.count] = account;
    walk->touched.count += !account->move.touched;
    account->move.touched = true;
    return account;
}

static inline Mix *mix_of(Account *account)
{
    account->move.is_mixed = true;
    return &account->mix;
}

static inline void stay(Walk *walk, uint32_t group, const Difference *row, const Change *change)
{
    Account *account = touch(walk, group, change->metric);
    Move *move = &account->move;
    Sum *sum = change->merged ? &mix_of(account)->merged : &move->own;
    sum_add(sum, change->head.amount, change->head.weight);
    sum_add(sum, -change->base.amount, -change->base.weight);
    const double base = sample_value(change->base);
    const double head = sample_value(change->head);
    const double worse = worsening(account->metric, base, head);
    if (change->merged || !(fabs(worse) > 0)) {
        return;
    }
    move->helped += worse < 0;
    move->hurt += worse > 0;
    move->changed_inputs += row->edited;
    if (account->names_shaders) {
        VECTOR_PUSH(&account->shaders,
                    (Suspect){&walk->study->key_names[row->key], base, head, row->edited});
    }
}

/* A row's groups on the two sides differ only if it has moved to another collection. */
static inline void apply_change(Walk *walk, const Difference *row, const Change *change)
{
    static const Membership none;
    const Membership *cells = walk->study->cells.items;
    const Membership *from = isnan(change->base.amount) ? &none : &cells[row->base_cell];
    const Membership *to = isnan(change->head.amount) ? &none : &cells[row->head_cell];
    for (size_t i = 0; i < from->count || i < to->count; i++) {
        if (from->count == to->count && from->numbers[i] == to->numbers[i]) {
            stay(walk, to->numbers[i], row, change);
            continue;
        }
        if (i < from->count) {
            Mix *mix = mix_of(touch(walk, from->numbers[i], change->metric));
            sum_add(&mix->left, -change->base.amount, -change->base.weight);
            mix->left_rows++;
        }
        if (i < to->count) {
            Mix *mix = mix_of(touch(walk, to->numbers[i], change->metric));
            sum_add(&mix->entered, change->head.amount, change->head.weight);
            mix->entered_rows++;
        }
    }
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
    for (size_t m = 0, count = walk->study->metrics.count; m < count; m++) {
        Change change = {m, sampler_sample(&walk->sampler, walk->base_figures, m),
                         sampler_sample(&walk->sampler, walk->head_figures, m), false};
        if ((isnan(change.base.amount) && isnan(change.head.amount)) ||
            (change.base.amount == change.head.amount && change.base.weight == change.head.weight &&
             row->base_cell == row->head_cell)) {
            continue;
        }
        change.merged = walk->branches.count && is_merged(walk, &change);
        apply_change(walk, row, &change);
        walk->merged_changes |= change.merged;
        row->one_sided |= isunordered(change.base.amount, change.head.amount);
    }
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

/* The total so far, after this change. */
static inline double settle_part(Account *account, Sum change)
{
    sum_add(&account->total, change.amount, change.weight);
    account->total.lost += change.lost;
    return sum_total(account->total, account->metric->unit);
}

static void settle(Account *account)
{
    Reading *reading = &account->reading;
    const Mix *mix = &account->mix;
    const bool is_mixed = account->move.is_mixed;
    account->own_base = reading->base;
    if (is_mixed) {
        reading->rows -= mix->left_rows;
        reading->base = settle_part(account, mix->left);
        account->own_base = settle_part(account, mix->merged);
    }
    reading->total = reading->head = settle_part(account, account->move.own);
    reading->shares_rows = reading->rows && !isnan(reading->base + reading->head);
    if (is_mixed) {
        reading->total = settle_part(account, mix->entered);
        reading->rows += mix->entered_rows;
        account->mix = (Mix){0};
    }
}

static void forget_move(Walk *walk)
{
    for (size_t i = 0; i < walk->touched.count; i++) {
        Account *account = walk->touched.items[i];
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
    uint32_t *rows = walk->previous_rows;
    walk->previous_rows = walk->row_of_key;
    walk->row_of_key = rows;
    walk->place = place;
    if (!study_read(walk->study, place, rows)) {
        return false;
    }
    forget_move(walk);
    find_differences(walk);
    for (size_t i = 0; i < walk->differences.count; i++) {
        move_row(walk, &walk->differences.items[i]);
    }
    for (size_t i = 0; i < walk->touched.count; i++) {
        settle(walk->touched.items[i]);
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
        const Account *account = walk->touched.items[i];
        if (has_stepped(account) && account->whole) {
            VECTOR_PUSH(&account->whole->collections,
                        (Suspect){&study->group_names[account->group], account->own_base,
                                  account->reading.head, account->move.changed_inputs});
        }
    }
}

static void add_step(const Walk *walk, size_t series)
{
    Study *study = walk->study;
    Account *account = &walk->accounts[series];
    Step step = {.commit = walk->place,
                 .series = series,
                 .base = account->own_base,
                 .head = account->reading.head,
                 .verdict = verdict_of(account->metric, account->own_base, account->reading.head),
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
            if (account->reading.rows) {
                study_add_point(study, series, walk->place, account->reading);
            }
            if (has_stepped(account)) {
                add_step(walk, series);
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
        add_figures(walk);
        study->keeps_cells[place] = keeps_cells(walk);
    }
    if (read && base != NO_BASE) {
        add_marks(walk, widths);
    }
    return read;
}

static Account *open_accounts(const Study *study, size_t count)
{
    Account *accounts = allocated(calloc(count + 1, sizeof *accounts));
    const TrendOptions *options = study->options;
    for (uint32_t group = 0; group < study->groups.list.count; group++) {
        const uint32_t whole = study->whole_of_group[group];
        for (size_t m = 0; m < study->metrics.count; m++) {
            accounts[series_number(study, group, m)] = (Account){
                .group = group,
                .names_shaders =
                    whole == group || (options->by_collection && options->cause_limit == SIZE_MAX),
                .metric = &study->metrics.items[m],
                .whole = whole == group ? NULL : &accounts[series_number(study, whole, m)]};
        }
    }
    return accounts;
}

bool follow_counts(Study *study)
{
    const size_t account_count = study->groups.list.count * study->metrics.count;
    Walk walk = {.study = study,
                 .sampler = sampler_of(study),
                 .accounts = open_accounts(study, account_count),
                 .place = NO_BASE,
                 .row_of_key = study_no_rows(study),
                 .previous_rows = study_no_rows(study),
                 .changed_keys = study_no_rows(study)};
    walk.base_figures = new_figures(&walk);
    walk.head_figures = new_figures(&walk);
    VECTOR_RESERVE(&walk.touched, account_count + 1);
    study->keeps_cells = allocated(calloc(study->lineage.count, sizeof(bool)));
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
    free((void *)walk.touched.items);
    sampler_free(&walk.sampler);
    free(walk.base_figures);
    free(walk.head_figures);
    free(walk.changed_keys);
    free(walk.row_of_key);
    free(walk.previous_rows);
    free(walk.differences.items);
    free(walk.branches.items);
    return read;
}
