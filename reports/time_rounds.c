/* The part of timing.h that gathers samples. */
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "reports/timing.h"

static Column *round_column(Table *table, size_t round)
{
    while (table->time_rounds.count <= round) {
        VECTOR_PUSH(&table->time_rounds, (Column){0});
    }
    return &table->time_rounds.items[round];
}

bool timing_read_samples(Table *table, uint32_t row, const char *cell)
{
    for (size_t round = 0; round < TIMING_MAX_ROUNDS; round++) {
        const size_t digits = strspn(cell, "0123456789");
        if (digits > DBL_DIG) {
            return false;
        }
        Column *column = round_column(table, round);
        if (digits) {
            column_set(column, row, (double)strtoll(cell, NULL, 10));
        }
        if (cell[digits] != *TIME_SAMPLE_SEPARATOR) {
            return !cell[digits];
        }
        cell += digits + 1;
    }
    return false;
}

/* Where its rounds are: a run that was not repeated is one round. */
static const Column *samples_of(const Table *table, size_t *count)
{
    const Column *times = table_column(table, metric_info(METRIC_TIME_NS)->column);
    *count = table->time_rounds.count ? table->time_rounds.count : 1;
    return table->time_rounds.count ? table->time_rounds.items : times;
}

static void append_rounds(Table *side, const Table *from)
{
    Column *times = (Column *)table_column(side, metric_info(METRIC_TIME_NS)->column);
    size_t count = 0;
    const Column *samples = samples_of(from, &count);
    for (size_t i = 0; times && i < count && side->time_rounds.count < TIMING_MAX_ROUNDS; i++) {
        Column *column = round_column(side, side->time_rounds.count);
        for (uint32_t row = 0; samples && row < side->rows.count; row++) {
            const double sample =
                column_value(&samples[i], table_find(from, side->rows.items[row].key));
            if (!isnan(sample)) {
                column_set(column, row, sample);
            }
            if (sample < column_value(times, row)) {
                column_set(times, row, sample);
            }
        }
    }
}

static bool rows_agree(const Table *side, uint32_t row, const Table *round,
                       const Column *const *counterparts)
{
    const uint32_t other = table_find(round, side->rows.items[row].key);
    if (other == NO_ROW || round->rows.items[other].status != side->rows.items[row].status ||
        digests_match(round->rows.items[other].output_hash, side->rows.items[row].output_hash) ==
            HASHES_DIFFER) {
        return false;
    }
    for (size_t i = 0; i < side->columns.count; i++) {
        const double value = column_value(&side->columns.items[i], row);
        if (fabs(column_value(counterparts[i], other) - value) > 0) {
            return false;
        }
    }
    return true;
}

/* One warning is enough, however many rounds differ. */
static void check_stability(Table *side, const Table *round)
{
    const Column **counterparts = allocated(calloc(side->columns.count + 1, sizeof(Column *)));
    for (size_t i = 0; i < side->columns.count; i++) {
        const char *name = side->columns.items[i].name;
        counterparts[i] = varies_between_runs(name) ? NULL : table_column(round, name);
    }
    for (uint32_t row = 0; row < side->rows.count && !side->unstable; row++) {
        if (!rows_agree(side, row, round, counterparts)) {
            const RowKey key = table_key(side, row);
            side->unstable = true;
            VECTOR_PUSH(&side->warnings,
                        text_printf("%s: the compiler is unstable: status, counts or output differ "
                                    "between rounds, as in %s for %s. The first round's are kept",
                                    side->path, name_text(side->catalog, key.shader),
                                    name_text(side->catalog, key.target)));
        }
    }
    free((void *)counterparts);
}

void timing_add_round(Table *side, const Table *round)
{
    if (!side->time_rounds.count) {
        append_rounds(side, side);
    }
    append_rounds(side, round);
    check_stability(side, round);
}

/* The Thue-Morse order, AB BA BA AB..., cancels steady trends and falls in step with no period. */
bool timing_base_goes_first(size_t round)
{
    return !__builtin_parityl(round);
}

void timing_mark_interleaved(Table *base, Table *head)
{
    base->interleaved = head->interleaved = true;
}
