/* The running total of every series of counts. It is told only of the figures that differ from one
 * commit to the next, and makes that commit's points and steps from them. */
#ifndef REPORTS_TREND_LEDGER_H
#define REPORTS_TREND_LEDGER_H

#include "reports/trend/study.h"

/* Keeps what rounding loses, so that a fraction which is added and taken away leaves no trace. */
typedef struct {
    double amount, lost, weight;
} Sum;

/* Knuth's two-sum. */
static inline void sum_add(Sum *sum, double amount, double weight)
{
    const double rounded = sum->amount + amount;
    const double taken = rounded - sum->amount;
    sum->lost += (sum->amount - (rounded - taken)) + (amount - taken);
    sum->amount = rounded;
    sum->weight += weight;
}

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
    bool merged; /* it moved just as the merged branches moved it */
} Posting;

typedef struct {
    Study *study;
    struct Account *accounts;         /* by series */
    VECTOR(struct Account *) touched; /* by the present commit */
} Ledger;

/* All its totals are of no rows. */
Ledger ledger_open(Study *study);
void ledger_free(Ledger *ledger);

/* To go to another commit: begin, post each row that differs there, and settle. */
void ledger_begin(Ledger *ledger);
void ledger_post(Ledger *ledger, const Difference *row, const Posting *postings, size_t count);
void ledger_settle(Ledger *ledger);
/* Adds the points and steps of the commit at this place, having come there from its base. */
void ledger_report(const Ledger *ledger, size_t place);

#endif
