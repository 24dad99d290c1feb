/* Follows the metrics that are exact. Totals are carried from commit to commit, and only the rows
 * that differ are looked at. */
#include <stdlib.h>

#include "reports/trend/events.h"

/* One series: its total now, and what the last move did to it. */
typedef struct {
    Tally total;
    uint32_t rows;
    struct {
        Tally left, entered; /* rows that are measured on one side only */
        uint32_t entered_rows;
        Tally merged; /* how far rows moved only as a merged branch had moved them */
        size_t helped, hurt, changed_inputs;
    } move;
    Tally start; /* the total before it */
    Suspects shaders, collections;
} Account;

/* The rows of a merged branch. */
typedef struct {
    uint32_t *tip, *fork;
} BranchRows;

typedef struct {
    Study *study;
    Measure *measures; /* by metric; a noisy one has no values */
    Account *accounts; /* by series */
    size_t place;
    uint32_t *row_of_key, *next_rows;
    Pairs changed;
    VECTOR(BranchRows) branches;
    bool merged_changes;
} Walk;

static Sample sample_of(const Walk *walk, size_t metric, uint32_t row)
{
    return cell_of(walk->study, row) == NO_CELL ? (Sample){NAN, 0}
                                                : measure_row(&walk->measures[metric], row);
}

static Sample minus(Sample first, Sample second)
{
    return (Sample){first.amount - second.amount, first.weight - second.weight};
}

static Sample negated(Sample sample)
{
    return (Sample){-sample.amount, -sample.weight};
}

/* Whether the row moved by just what the merged branches moved it. */
static bool is_merged(const Walk *walk, size_t metric, uint32_t key, Sample base, Sample head)
{
    Sample expected = base;
    for (size_t i = 0; i < walk->branches.count; i++) {
        const BranchRows branch = walk->branches.items[i];
        expected = minus(expected, minus(sample_of(walk, metric, branch.fork[key]),
                                         sample_of(walk, metric, branch.tip[key])));
    }
    return walk->branches.count && change_percent(expected.amount, head.amount) == 0 &&
           expected.weight == head.weight;
}

static Account *account_of(const Walk *walk, uint32_t group, size_t metric)
{
    return &walk->accounts[series_number(walk->study, group, metric)];
}

static void leave(Account *account, Sample sample)
{
    tally_add(&account->total, negated(sample));
    tally_add(&account->move.left, sample);
    if (!--account->rows) {
        account->total = (Tally){0};
    }
}

static void enter(Account *account, Sample sample)
{
    tally_add(&account->total, sample);
    tally_add(&account->move.entered, sample);
    account->rows++;
    account->move.entered_rows++;
}

/* One metric of one row that differs. */
typedef struct {
    size_t metric;
    Sample base, head;
    bool merged;
    Suspect suspect;
} RowMove;

static void stay(const Walk *walk, uint32_t group, const RowMove *move)
{
    Account *account = account_of(walk, group, move->metric);
    const Sample change = minus(move->head, move->base);
    const double worse = worsening(&walk->study->metrics.items[move->metric], move->suspect.base,
                                   move->suspect.head);
    tally_add(&account->total, change);
    if (move->merged) {
        tally_add(&account->move.merged, change);
    } else if (fabs(worse) > 0) {
        account->move.helped += worse < 0;
        account->move.hurt += worse > 0;
        account->move.changed_inputs += move->suspect.input_changed;
        if (group_is_shown(walk->study, group)) {
            VECTOR_PUSH(&account->shaders, move->suspect);
        }
    }
}

/* A row's groups on the two sides differ only if it has moved to another collection. */
static void move_in_groups(const Walk *walk, RowPair pair, const RowMove *move)
{
    static const Membership none;
    const Study *study = walk->study;
    const Membership *from =
        isnan(move->base.amount) ? &none : &study->cells.items[study->cell_of_row[pair.base]];
    const Membership *to =
        isnan(move->head.amount) ? &none : &study->cells.items[study->cell_of_row[pair.head]];
    for (size_t i = 0; i < from->count || i < to->count; i++) {
        if (from->count == to->count && from->numbers[i] == to->numbers[i]) {
            stay(walk, to->numbers[i], move);
            continue;
        }
        if (i < from->count) {
            leave(account_of(walk, from->numbers[i], move->metric), move->base);
        }
        if (i < to->count) {
            enter(account_of(walk, to->numbers[i], move->metric), move->head);
        }
    }
}

/* Returns whether the row is ok on both sides, and has a figure on only one. */
static bool move_row(Walk *walk, RowPair pair)
{
    const Study *study = walk->study;
    const DistinctRow *rows = study->rows.rows.items;
    const uint32_t base_cell = cell_of(study, pair.base);
    const uint32_t head_cell = cell_of(study, pair.head);
    if (base_cell == NO_CELL && head_cell == NO_CELL) {
        return false;
    }
    const bool shared = base_cell != NO_CELL && head_cell != NO_CELL;
    const uint32_t key = rows[pair.head == NO_ROW ? pair.base : pair.head].key;
    const bool edited = shared && digests_match(rows[pair.base].input_hash,
                                                rows[pair.head].input_hash) == HASHES_DIFFER;
    bool one_sided = false;
    for (size_t m = 0; m < study->metrics.count; m++) {
        const Sample base = sample_of(walk, m, pair.base);
        const Sample head = sample_of(walk, m, pair.head);
        if ((isnan(base.amount) && isnan(head.amount)) ||
            (base.amount == head.amount && base.weight == head.weight && base_cell == head_cell)) {
            continue;
        }
        const RowMove move = {m,
                              base,
                              head,
                              is_merged(walk, m, key, base, head),
                              {key, EMPTY_NAME, sample_value(base), sample_value(head), edited}};
        move_in_groups(walk, pair, &move);
        walk->merged_changes |= move.merged;
        one_sided |= isnan(base.amount) || isnan(head.amount);
    }
    return shared && one_sided;
}

static size_t account_count(const Study *study)
{
    return study->groups.list.count * study->metrics.count;
}

/* Makes the accounts those of this commit, and lists the rows that differ from the last one's. */
static bool move_to(Walk *walk, size_t place, RowChanges *changes)
{
    if (!study_read(walk->study, place, walk->next_rows)) {
        return false;
    }
    for (size_t i = 0; i < account_count(walk->study); i++) {
        Account *account = &walk->accounts[i];
        memset(&account->move, 0, sizeof account->move);
        account->start = account->total;
        account->shaders.count = 0;
    }
    uint32_t *base = walk->row_of_key;
    uint32_t *head = walk->next_rows;
    walk->changed.count = 0;
    walk->merged_changes = false;
    for (size_t key = 0; key < walk->study->rows.key_count; key++) {
        const RowPair pair = {base[key], head[key]};
        if (pair.base != pair.head &&
            (move_row(walk, pair) || (cell_of(walk->study, pair.base) == NO_CELL) ||
             (cell_of(walk->study, pair.head) == NO_CELL))) {
            VECTOR_PUSH(&walk->changed, pair);
        }
    }
    *changes = (RowChanges){base, head, &walk->changed};
    walk->row_of_key = head;
    walk->next_rows = base;
    walk->place = place;
    return true;
}

static Tally less(Tally first, Tally second)
{
    return (Tally){first.amount - second.amount, first.weight - second.weight};
}

static Reading reading_of(const Account *account, Unit unit)
{
    Reading reading = {tally_total(account->total, unit), account->rows, false,
                       tally_total(less(account->start, account->move.left), unit),
                       tally_total(less(account->total, account->move.entered), unit)};
    reading.shares_rows =
        account->rows > account->move.entered_rows && !isnan(reading.base + reading.head);
    return reading;
}

/* The totals of the shared rows. What merged branches did counts as already there. */
static Suspect own_change(const Account *account, Unit unit)
{
    const Tally base =
        less(less(account->start, account->move.left), less((Tally){0}, account->move.merged));
    return (Suspect){.base = tally_total(base, unit),
                     .head = tally_total(less(account->total, account->move.entered), unit)};
}

static bool has_stepped(const Account *account)
{
    return account->move.helped || account->move.hurt;
}

static void suspect_collections(const Walk *walk, size_t metric)
{
    const Study *study = walk->study;
    for (uint32_t group = 0; group < study->groups.list.count; group++) {
        const Account *account = account_of(walk, group, metric);
        if (has_stepped(account) && study->whole_of_group[group] != group) {
            Suspect suspect = own_change(account, study->metrics.items[metric].unit);
            suspect.name = study->groups.list.items[group].group.collection;
            suspect.input_changed = account->move.changed_inputs;
            VECTOR_PUSH(&account_of(walk, study->whole_of_group[group], metric)->collections,
                        suspect);
        }
    }
}

static void add_step(const Walk *walk, size_t series, const MetricInfo *metric)
{
    Study *study = walk->study;
    Account *account = &walk->accounts[series];
    const Suspect change = own_change(account, metric->unit);
    Step step = {.commit = walk->place,
                 .series = series,
                 .base = change.base,
                 .head = change.head,
                 .verdict = verdict_of(metric, change.base, change.head),
                 .helped = account->move.helped,
                 .hurt = account->move.hurt,
                 .changed_inputs = account->move.changed_inputs,
                 .since = study->trend->commits.items[walk->place].base};
    step.collections = study_blame(study, &account->collections);
    step.shaders = study_blame(study, &account->shaders);
    VECTOR_PUSH(&study->trend->steps, step);
}

static void add_figures(const Walk *walk, size_t metric)
{
    Study *study = walk->study;
    const MetricInfo *info = &study->metrics.items[metric];
    suspect_collections(walk, metric);
    for (uint32_t group = 0; group < study->groups.list.count; group++) {
        const size_t series = series_number(study, group, metric);
        const Account *account = &walk->accounts[series];
        if (account->rows && group_is_shown(study, group)) {
            study_add_point(study, series, walk->place, reading_of(account, info->unit));
            if (has_stepped(account)) {
                add_step(walk, series, info);
            }
        }
    }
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
    RowChanges changes;
    const bool read = (walk->place == base || move_to(walk, base, &changes)) &&
                      read_branches(walk, &study->lineage.items[place]) &&
                      move_to(walk, place, &changes);
    drop_branches(walk);
    if (!read) {
        return false;
    }
    for (size_t m = 0; m < study->metrics.count; m++) {
        add_figures(walk, m);
    }
    if (base != NO_BASE) {
        mark_rows(study, place, changes, *widths);
        mark_provenance(study, place);
    }
    if (walk->merged_changes) {
        mark_merge(study, place);
    }
    return true;
}

bool follow_counts(Study *study)
{
    Walk walk = {.study = study,
                 .measures = allocated(calloc(study->metrics.count + 1, sizeof(Measure))),
                 .accounts = allocated(calloc(account_count(study) + 1, sizeof(Account))),
                 .place = NO_BASE,
                 .row_of_key = study_no_rows(study),
                 .next_rows = study_no_rows(study)};
    for (size_t m = 0; m < study->metrics.count; m++) {
        walk.measures[m] = measure_of(&study->table, study->metrics.items[m].column, &study->table);
    }
    const Widths widths = widths_of(&study->table, &study->table);
    bool read = true;
    for (size_t place = 0; place < study->lineage.count && read; place++) {
        read = visit(&walk, place, &widths);
    }
    for (size_t i = 0; i < account_count(study); i++) {
        free(walk.accounts[i].shaders.items);
        free(walk.accounts[i].collections.items);
    }
    free(walk.measures);
    free(walk.accounts);
    free(walk.row_of_key);
    free(walk.next_rows);
    free(walk.changed.items);
    free(walk.branches.items);
    return read;
}
