#include "reports/timing.h"

#include <stdlib.h>

#include "core/base/arena.h"
#include "reports/statistics.h"

/* The chance of any false claim among all that are judged together. */
#define FALSE_CLAIM_RATE 0.005
/* How often a change of the detectable size is found. */
#define POWER 0.9
/* Taking turns cannot cancel what stays with one side, such as where its program lies in memory. */
#define SIDE_BIAS 1.01
/* How far a busy machine's speed may move between two runs, unseen by either's samples. It is
 * taken as three standard deviations. */
#define DRIFT 1.4
#define DRIFT_DEVIATIONS 3
/* From this many rounds on, the highest and lowest fifth are trimmed. With fewer, the degrees of
 * freedom that it costs are worth more than the outliers. */
enum { ROUNDS_TO_TRIM = 10, TRIM_DIVISOR = 5 };

/* Of the logarithm of head's time over base's. */
typedef struct {
    double centre, margin;
    double power_margin; /* how far past the margin a true change must lie to be found */
} Estimate;

typedef struct {
    const Table *table;
    const Column *times;
    double *rounds; /* the rows' sum in each */
    double least;   /* the sum of each row's least */
} SideTimes;

typedef struct {
    size_t rounds;
    SideTimes base, head;
} TimeTotals;

/* The least of more samples is less, so both sides get the same number. */
static size_t shared_rounds(const Table *base, const Table *head)
{
    const size_t rounds = base->time_rounds.count;
    return rounds < head->time_rounds.count ? rounds : head->time_rounds.count;
}

static SideTimes side_times(const Table *table, size_t rounds)
{
    return (SideTimes){table, table_column(table, metric_info(METRIC_TIME_NS)->column),
                       allocated(calloc(rounds + 1, sizeof(double))), 0};
}

/* Returns how many samples the row has. time_ns stands in for a missing one, so that a row which
 * timed out once still counts. If time_ns was edited or rounded, the samples are scaled to match,
 * so that the verdict is about the figure that is shown. */
static size_t add_row(SideTimes *side, uint32_t row, size_t rounds)
{
    const Column *samples = side->table->time_rounds.items;
    const double time = column_value(side->times, row);
    double least = INFINITY;
    for (size_t round = 0; round < side->table->time_rounds.count; round++) {
        least = fmin(least, column_value(&samples[round], row));
    }
    const double scale = least > 0 ? time / least : 1;
    size_t sampled = 0;
    least = INFINITY;
    for (size_t round = 0; round < rounds; round++) {
        const double sample = rint(scale * column_value(&samples[round], row));
        const double used = isnan(sample) ? time : sample;
        sampled += isnan(sample) ? 0 : 1;
        side->rounds[round] += used;
        least = fmin(least, used);
    }
    side->least += least;
    return sampled;
}

/* False if a row has too few samples: leaving it out could hide a slowdown. */
static bool add_rows(TimeTotals *totals, const RowPair *pairs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (column_value(totals->base.times, pairs[i].base) >= 0 &&
            column_value(totals->head.times, pairs[i].head) >= 0 &&
            (add_row(&totals->base, pairs[i].base, totals->rounds) < TIMING_MIN_ROUNDS ||
             add_row(&totals->head, pairs[i].head, totals->rounds) < TIMING_MIN_ROUNDS)) {
            return false;
        }
    }
    return true;
}

/* A rule on each row asks for the same four quantiles a million times. */
static double quantile(double probability, double freedom)
{
    static struct {
        double probability, freedom, value;
    } known[4];
    static size_t asked;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (known[i].probability == probability && known[i].freedom == freedom) {
            return known[i].value;
        }
    }
    const size_t slot = asked++ % COUNT_OF(known);
    known[slot].probability = probability;
    known[slot].freedom = freedom;
    known[slot].value = student_quantile(probability, freedom);
    return known[slot].value;
}

/* Tukey and McLaughlin's interval for the trimmed mean of each round's ratio. */
static Estimate paired_estimate(const TimeTotals *totals, double error_rate)
{
    const size_t count = totals->rounds;
    double ratios[TIMING_MAX_ROUNDS];
    for (size_t round = 0; round < count; round++) {
        ratios[round] = log(totals->head.rounds[round] / totals->base.rounds[round]);
    }
    sort_values(ratios, count);
    const size_t cut = count >= ROUNDS_TO_TRIM ? count / TRIM_DIVISOR : 0;
    const size_t kept = count - 2 * cut;
    for (size_t i = 0; i < cut; i++) {
        ratios[i] = ratios[cut];
        ratios[count - 1 - i] = ratios[count - 1 - cut];
    }
    const double freedom = (double)(kept - 1);
    const double error = standard_error(ratios, count) *
                         sqrt((double)(count * (count - 1)) / ((double)kept * freedom));
    const double critical = quantile(1 - error_rate / 2, freedom);
    /* The margin is itself an estimate, and varies from run to run as the centre does. */
    const double scatter = error * sqrt(1 + critical * critical / (2 * freedom));
    return (Estimate){mean(ratios + cut, kept), critical * error + log(SIDE_BIAS),
                      quantile(POWER, freedom) * scatter};
}

/* Disturbances only add time, so the faster half of the rounds tells how sure the least is. */
static double squared_error_of_least(const SideTimes *side, size_t count)
{
    double times[TIMING_MAX_ROUNDS];
    for (size_t round = 0; round < count; round++) {
        times[round] = log(side->rounds[round]);
    }
    const double middle = median(times, count);
    double squares = 0;
    for (size_t round = 0; round < count; round++) {
        squares += pow(fmin(times[round] - middle, 0), 2);
    }
    return 2 * squares / (double)(count * (count - 1));
}

/* The noise within each run is mostly the drift again, so the margin is the larger, not the sum. */
static Estimate separate_estimate(const TimeTotals *totals, double error_rate)
{
    const double freedom = 2 * (double)(totals->rounds - 1);
    const double error = sqrt(squared_error_of_least(&totals->base, totals->rounds) +
                              squared_error_of_least(&totals->head, totals->rounds));
    return (Estimate){log(totals->head.least / totals->base.least),
                      fmax(quantile(1 - error_rate / 2, freedom) * error, log(DRIFT)),
                      quantile(POWER, freedom) * fmax(error, log(DRIFT) / DRIFT_DEVIATIONS)};
}

static double as_percent(double log_ratio)
{
    return 100 * expm1(log_ratio);
}

static void judge_totals(TimeChange *change, const TimeTotals *totals, double error_rate)
{
    Estimate estimate = separate_estimate(totals, error_rate);
    if (change->interleaved) {
        /* A few uneven rounds can make pairing the worse of the two. */
        const Estimate paired = paired_estimate(totals, error_rate);
        estimate = paired.margin < estimate.margin ? paired : estimate;
    }
    change->percent = as_percent(estimate.centre);
    change->low_percent = as_percent(estimate.centre - estimate.margin);
    change->high_percent = as_percent(estimate.centre + estimate.margin);
    change->detectable_percent = as_percent(estimate.margin + estimate.power_margin);
    change->verdict = change->low_percent > 0    ? TIME_SLOWER
                      : change->high_percent < 0 ? TIME_FASTER
                                                 : TIME_NO_CHANGE_FOUND;
}

TimeChange timing_judge(const Table *base, const Table *head, const RowPair *pairs, size_t count,
                        size_t judged)
{
    const size_t rounds = shared_rounds(base, head);
    TimeChange change = {
        TIME_TOO_FEW_SAMPLES, rounds, base->interleaved && head->interleaved, NAN, NAN, NAN, NAN};
    TimeTotals totals = {rounds, side_times(base, rounds), side_times(head, rounds)};
    /* A clock may be too coarse to see the work at all. */
    if (add_rows(&totals, pairs, count) && totals.base.least > 0 && totals.head.least > 0) {
        judge_totals(&change, &totals, FALSE_CLAIM_RATE / (double)(judged ? judged : 1));
    }
    free(totals.base.rounds);
    free(totals.head.rounds);
    return change;
}

TimeChange timing_judge_row(const Table *base, uint32_t base_row, const Table *head,
                            uint32_t head_row, size_t judged)
{
    return timing_judge(base, head, &(RowPair){base_row, head_row}, 1, judged);
}

char *timing_describe(const TimeChange *change)
{
    if (change->verdict == TIME_TOO_FEW_SAMPLES) {
        return text_printf(
            "too few samples to judge time: it takes --repeat %d or more on both sides",
            TIMING_MIN_ROUNDS);
    }
    return text_printf("%+.1f%% (%+.1f%% to %+.1f%%) in %zu %s; could detect %.1f%%",
                       change->percent, change->low_percent, change->high_percent, change->rounds,
                       change->interleaved ? "interleaved rounds" : "rounds of separate runs",
                       change->detectable_percent);
}

char *timing_caveat(const Table *base, const Table *head)
{
    if (!base->time_rounds.count && !head->time_rounds.count) {
        return NULL;
    }
    if (shared_rounds(base, head) < TIMING_MIN_ROUNDS) {
        return timing_describe(&(TimeChange){.verdict = TIME_TOO_FEW_SAMPLES});
    }
    if (base->interleaved && head->interleaved) {
        return NULL;
    }
    return text_printf("times are from separate runs, between which a machine's speed may drift by "
                       "%.0f%%; `shaderstat commits` interleaves them, and finds smaller changes",
                       100 * (DRIFT - 1));
}
