#include "reports/change.h"

#include <stdlib.h>
#include <string.h>

/* A percentage that lacks its count on one side takes the other side's, or the row would all but
 * vanish from one total. Returns the sides that lack it. */
static Sides share_weight(const MeasurePair *measures, RowPair pair, Sample *base, Sample *head)
{
    const Sides lacking =
        (isnan(column_value(measures->base.whole, pair.base)) ? SIDE_BASE : NO_SIDE) |
        (isnan(column_value(measures->head.whole, pair.head)) ? SIDE_HEAD : NO_SIDE);
    if (lacking == SIDE_BASE && head->weight > 0) {
        *base = (Sample){base->amount * head->weight, head->weight};
    } else if (lacking == SIDE_HEAD && base->weight > 0) {
        *head = (Sample){head->amount * base->weight, base->weight};
    }
    return lacking;
}

/* Adds up the totals, and notes head - base of each row that moved, in the metric's unit and in
 * percent: the helped from the start of each array, and the hurt from its end. */
static void total_rows(Change *change, double *absolute, double *relative)
{
    Tally all[2] = {0};
    Tally affected[2] = {0};
    const double sign = worsening(change->metric, 0, 1);
    size_t rows = 0;
    size_t helped = 0;
    size_t hurt = 0;
    size_t lacking[BOTH_SIDES + 1] = {0};
    for (size_t i = 0; i < change->pair_count; i++) {
        Sample base = measure_row(&change->measures->base, change->pairs[i].base);
        if (isnan(base.amount)) {
            continue;
        }
        Sample head = measure_row(&change->measures->head, change->pairs[i].head);
        if (isnan(head.amount) || (!has_value(base) && !has_value(head))) {
            continue;
        }
        rows++;
        /* A share of nothing is neither better nor worse. */
        const PairValues values = {sample_value(base), sample_value(head)};
        if (change->measures->base.whole) {
            lacking[share_weight(change->measures, change->pairs[i], &base, &head)]++;
        }
        tally_add(&all[0], base);
        tally_add(&all[1], head);
        const double worse = sign * (values.head - values.base);
        if (fabs(worse) > 0) {
            tally_add(&affected[0], base);
            tally_add(&affected[1], head);
            /* Arithmetic, since a branch on the direction is mispredicted at every other row. */
            const size_t is_hurt = worse > 0;
            const size_t at = helped + is_hurt * (change->pair_count - 1 - hurt - helped);
            hurt += is_hurt;
            helped += 1 - is_hurt;
            absolute[at] = values.head - values.base;
            relative[at] = change_percent(values.base, values.head);
        }
    }
    const Unit unit = change->metric->unit;
    change->rows = rows;
    change->unweighted = lacking[BOTH_SIDES] == rows
                             ? 0
                             : lacking[SIDE_BASE] + lacking[SIDE_HEAD] + lacking[BOTH_SIDES];
    change->helped = helped;
    change->hurt = hurt;
    change->base = tally_total(all[0], unit);
    change->head = tally_total(all[1], unit);
    change->affected_base = tally_total(affected[0], unit);
    change->affected_head = tally_total(affected[1], unit);
    change->change_percent = change_percent(change->base, change->head);
}

static Moves moves_from(const Change *change, double *moves)
{
    const size_t helped = is_noisy(change->metric) ? 0 : change->helped;
    const size_t hurt = is_noisy(change->metric) ? 0 : change->hurt;
    const size_t count = helped + hurt;
    memmove(moves + helped, moves + change->pair_count - hurt, hurt * sizeof *moves);
    Moves result = {.mean = count ? mean(moves, count) : (double)NAN,
                    .interval = mean_interval(moves, count, CONFIDENCE_LEVEL)};
    for (size_t i = 0; i < count; i++) {
        moves[i] = fabs(moves[i]);
    }
    result.helped = spread_of(moves, helped);
    result.hurt = spread_of(moves + helped, hurt);
    return result;
}

static ChangeVerdict verdict_on(const Change *change)
{
    const bool rows_moved = change->helped || change->hurt;
    const bool total_moved = fabs(change->change_percent) > 0;
    if (!rows_moved && !total_moved) {
        return VERDICT_UNCHANGED;
    }
    /* Only its samples can tell a change in time from noise. */
    if (!total_moved || is_noisy(change->metric)) {
        return VERDICT_INCONCLUSIVE;
    }
    const Interval interval = change->absolute.interval;
    if (change->helped && change->hurt && interval.low <= 0 && interval.high >= 0) {
        return VERDICT_INCONCLUSIVE;
    }
    /* A pooled percentage can move against every row, when their weights shift. */
    if (worsening(change->metric, change->base, change->head) < 0) {
        return change->helped ? VERDICT_HELPED : VERDICT_INCONCLUSIVE;
    }
    return change->hurt ? VERDICT_HURT : VERDICT_INCONCLUSIVE;
}

void change_measure(Change *change)
{
    double *absolute = allocated(malloc((2 * change->pair_count + 1) * sizeof *absolute));
    double *relative = absolute + change->pair_count;
    total_rows(change, absolute, relative);
    change->absolute = moves_from(change, absolute);
    /* Fractions that cancel out leave a rounding error, which would read as a change. */
    if (change->metric->unit != UNIT_PERCENT && isfinite(change->absolute.mean) &&
        change_percent(change->affected_base, change->affected_head) == 0) {
        change->absolute.mean = 0;
    }
    change->relative = moves_from(change, relative);
    change->verdict = verdict_on(change);
    free(absolute);
}

void changes_judge_time(Change *changes, size_t count, const Table *base, const Table *head)
{
    /* Collections are counted apart, so that asking for them alters no verdict on the corpus. */
    size_t whole = 0;
    size_t parts = 0;
    for (size_t i = 0; i < count; i++) {
        const Change *change = &changes[i];
        *(*change->group.collection ? &parts : &whole) +=
            has_samples(change->metric) && !change->group.redundant;
    }
    for (size_t i = 0; i < count; i++) {
        Change *change = &changes[i];
        if (!has_samples(change->metric)) {
            continue;
        }
        change->time = timing_judge(base, head, change->pairs, change->pair_count,
                                    *change->group.collection ? parts : whole);
        if (change->time.verdict == TIME_SLOWER) {
            change->verdict = VERDICT_HURT;
        } else if (change->time.verdict == TIME_FASTER) {
            change->verdict = VERDICT_HELPED;
        }
    }
}

bool change_is_listed(const Change *change)
{
    return !change->measures->base.counted || change->helped || change->hurt;
}

bool change_is_news(const Change *change)
{
    return change->verdict != VERDICT_UNCHANGED &&
           !(is_noisy(change->metric) && change->verdict == VERDICT_INCONCLUSIVE);
}

const char *verdict_name(ChangeVerdict verdict)
{
    static const char *const names[] = {
        [VERDICT_UNCHANGED] = "unchanged",
        [VERDICT_HELPED] = "helped",
        [VERDICT_HURT] = "hurt",
        [VERDICT_INCONCLUSIVE] = "inconclusive",
    };
    return names[verdict];
}
