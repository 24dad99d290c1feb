/* Whether compile time changed, judged from several rounds of samples.
 *
 * A round is one pass over the corpus. Its rows drift together, so rounds are the unit of
 * replication, however many rows there are. No change is claimed from too few rounds, and never for
 * a metric other than time_ns, which alone has samples. docs/reference/timing.md gives the method.
 */
#ifndef REPORTS_TIMING_H
#define REPORTS_TIMING_H

#include "reports/pairs.h"

enum {
    TIMING_MIN_ROUNDS = 3,
    TIMING_DEFAULT_ROUNDS = 30, /* for each side, when a time rule is to be judged */
    TIMING_MAX_ROUNDS = 1000,
};

/* Takes a cell of the samples' column. False if it is malformed, or past the limit. */
bool timing_read_samples(Table *table, uint32_t row, const char *cell);
/* Adds the times of a later run of the same side, which shares its catalog, as further samples.
 * time_ns becomes each row's minimum. If anything but time differs, `side` gains a warning. */
void timing_add_round(Table *side, const Table *round);
/* Which side to run first in a round, counted from 0, so that going first favours neither. */
bool timing_base_goes_first(size_t round);
/* States that the two sides took turns, round by round. */
void timing_mark_interleaved(Table *base, Table *head);

typedef enum {
    TIME_TOO_FEW_SAMPLES, /* nothing can be said, and the percentages are NAN */
    TIME_NO_CHANGE_FOUND,
    TIME_FASTER,
    TIME_SLOWER,
} TimeVerdict;

/* A rule is broken if the verdict is TIME_SLOWER and `percent` is past its limit. */
typedef struct {
    TimeVerdict verdict;
    size_t rounds; /* of the side that has fewer */
    bool interleaved;
    double percent;                   /* the change, estimated from all rounds */
    double low_percent, high_percent; /* it is significant if these are on one side of zero */
    double detectable_percent;        /* the least slowdown that would be found 9 times in 10 */
} TimeChange;

/* The total of those pairs that have time_ns on both sides. `judged` is how many totals are judged
 * together: each may err, so more of them need stronger evidence. */
TimeChange timing_judge(const Table *base, const Table *head, const RowPair *pairs, size_t count,
                        size_t judged);
/* One row on its own, as one of `judged` rows. */
TimeChange timing_judge_row(const Table *base, uint32_t base_row, const Table *head,
                            uint32_t head_row, size_t judged);

/* The figures, or why there are none, as a phrase. The caller frees it. */
char *timing_describe(const TimeChange *change);
/* What keeps a run's samples from being of full use, or NULL. The caller frees it. */
char *timing_caveat(const Table *base, const Table *head);

#endif
