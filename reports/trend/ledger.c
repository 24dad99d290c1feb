#include "reports/trend/ledger.h"

#include <stdlib.h>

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

static size_t account_count(const Study *study)
{
    return study->groups.list.count * study->metrics.count;
}

Ledger ledger_open(Study *study)
{
    Account *accounts = allocated(calloc(account_count(study) + 1, sizeof *accounts));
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
    Ledger ledger = {.study = study, .accounts = accounts};
    VECTOR_RESERVE(&ledger.touched, account_count(study) + 1);
    return ledger;
}

void ledger_free(Ledger *ledger)
{
    for (size_t i = 0; i < account_count(ledger->study); i++) {
        free(ledger->accounts[i].shaders.items);
        free(ledger->accounts[i].collections.items);
    }
    free(ledger->accounts);
    free((void *)ledger->touched.items);
}

static inline double sum_total(Sum sum, Unit unit)
{
    return sample_value((Sample){sum.amount + sum.lost, unit == UNIT_PERCENT ? sum.weight : 1});
}

static inline Account *touch(Ledger *ledger, uint32_t group, size_t metric)
{
    Account *account = &ledger->accounts[series_number(ledger->study, group, metric)];
    /* Without a branch, which could not be predicted. */
    ledger->touched.items[ledger->touched.count] = account;
    ledger->touched.count += !account->move.touched;
    account->move.touched = true;
    return account;
}

static inline Mix *mix_of(Account *account)
{
    account->move.is_mixed = true;
    return &account->mix;
}

static inline void stay(Ledger *ledger, uint32_t group, const Difference *row,
                        const Posting *posting)
{
    Account *account = touch(ledger, group, posting->metric);
    Move *move = &account->move;
    Sum *sum = posting->merged ? &mix_of(account)->merged : &move->own;
    sum_add(sum, posting->head.amount, posting->head.weight);
    sum_add(sum, -posting->base.amount, -posting->base.weight);
    const double base = sample_value(posting->base);
    const double head = sample_value(posting->head);
    const double worse = worsening(account->metric, base, head);
    if (posting->merged || !(fabs(worse) > 0)) {
        return;
    }
    move->helped += worse < 0;
    move->hurt += worse > 0;
    move->changed_inputs += row->edited;
    if (account->names_shaders) {
        VECTOR_PUSH(&account->shaders,
                    (Suspect){&ledger->study->key_names[row->key], base, head, row->edited});
    }
}

/* A row's groups on the two sides differ only if it has moved to another collection. */
static inline void post(Ledger *ledger, const Difference *row, const Posting *posting)
{
    static const Membership none;
    const Membership *cells = ledger->study->cells.items;
    const Membership *from = isnan(posting->base.amount) ? &none : &cells[row->base_cell];
    const Membership *to = isnan(posting->head.amount) ? &none : &cells[row->head_cell];
    for (size_t i = 0; i < from->count || i < to->count; i++) {
        if (from->count == to->count && from->numbers[i] == to->numbers[i]) {
            stay(ledger, to->numbers[i], row, posting);
            continue;
        }
        if (i < from->count) {
            Mix *mix = mix_of(touch(ledger, from->numbers[i], posting->metric));
            sum_add(&mix->left, -posting->base.amount, -posting->base.weight);
            mix->left_rows++;
        }
        if (i < to->count) {
            Mix *mix = mix_of(touch(ledger, to->numbers[i], posting->metric));
            sum_add(&mix->entered, posting->head.amount, posting->head.weight);
            mix->entered_rows++;
        }
    }
}

void ledger_post(Ledger *ledger, const Difference *row, const Posting *postings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        post(ledger, row, &postings[i]);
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

void ledger_settle(Ledger *ledger)
{
    for (size_t i = 0; i < ledger->touched.count; i++) {
        settle(ledger->touched.items[i]);
    }
}

void ledger_begin(Ledger *ledger)
{
    for (size_t i = 0; i < ledger->touched.count; i++) {
        Account *account = ledger->touched.items[i];
        Reading *reading = &account->reading;
        account->move = (Move){0};
        account->shaders.count = 0;
        reading->base = reading->head = reading->total;
        reading->shares_rows = !isnan(reading->total);
    }
    ledger->touched.count = 0;
}

static bool has_stepped(const Account *account)
{
    return account->move.helped || account->move.hurt;
}

static void suspect_collections(const Ledger *ledger)
{
    const Study *study = ledger->study;
    for (size_t i = 0; i < ledger->touched.count; i++) {
        const Account *account = ledger->touched.items[i];
        if (has_stepped(account) && account->whole) {
            VECTOR_PUSH(&account->whole->collections,
                        (Suspect){&study->group_names[account->group], account->own_base,
                                  account->reading.head, account->move.changed_inputs});
        }
    }
}

static void add_step(const Ledger *ledger, size_t series, size_t place)
{
    Study *study = ledger->study;
    Account *account = &ledger->accounts[series];
    Step step = {.commit = place,
                 .series = series,
                 .base = account->own_base,
                 .head = account->reading.head,
                 .verdict = verdict_of(account->metric, account->own_base, account->reading.head),
                 .helped = account->move.helped,
                 .hurt = account->move.hurt,
                 .changed_inputs = account->move.changed_inputs,
                 .since = study->trend->commits.items[place].base};
    step.collections = study_blame(study, &account->collections);
    step.shaders = study_blame(study, &account->shaders);
    VECTOR_PUSH(&study->trend->steps, step);
}

void ledger_report(const Ledger *ledger, size_t place)
{
    Study *study = ledger->study;
    suspect_collections(ledger);
    for (size_t g = 0; g < study->groups.list.count; g++) {
        const uint32_t group = study->group_order[g];
        for (size_t m = 0; m < study->metrics.count && group_is_shown(study, group); m++) {
            const size_t series = series_number(study, group, m);
            const Account *account = &ledger->accounts[series];
            if (account->reading.rows) {
                study_add_point(study, series, place, account->reading);
            }
            if (has_stepped(account)) {
                add_step(ledger, series, place);
            }
        }
    }
}
