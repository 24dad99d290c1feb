#include "reports/trend/samples.h"

#include <stdlib.h>

static void give_slot(Sampler *sampler, const char *metric, size_t slot)
{
    const Name name = interner_find_text(&sampler->study->history->catalog.names, metric);
    if (name != UINT32_MAX) {
        sampler->slot_of_name[name] = (uint32_t)slot;
    }
}

static uint32_t slot_for(Sampler *sampler, Metric metric)
{
    const char *column = metric_info(metric)->column;
    const Metrics *metrics = &sampler->study->metrics;
    for (uint32_t slot = 0; slot < metrics->count; slot++) {
        if (strcmp(metrics->items[slot].column, column) == 0) {
            return slot;
        }
    }
    give_slot(sampler, column, sampler->slot_count);
    return (uint32_t)sampler->slot_count++;
}

Sampler sampler_of(const Study *study)
{
    const uint32_t unwanted = (uint32_t)study->metrics.count;
    Sampler sampler = {.study = study,
                       .slot_count = unwanted + 1,
                       .slot_of_name = allocated(calloc(study->rows.name_count, sizeof(uint32_t)))};
    for (size_t name = 0; name < study->rows.name_count; name++) {
        sampler.slot_of_name[name] = unwanted;
    }
    for (size_t m = 0; m < study->metrics.count; m++) {
        const char *column = study->metrics.items[m].column;
        give_slot(&sampler, column, varies_between_runs(column) ? unwanted : m);
    }
    sampler.percent = slot_for(&sampler, METRIC_SSA_PERCENT);
    sampler.part = slot_for(&sampler, METRIC_SSA_REGISTERS);
    sampler.whole = slot_for(&sampler, METRIC_REGISTERS);
    return sampler;
}

void sampler_free(Sampler *sampler)
{
    free(sampler->slot_of_name);
}

void sampler_read(const Sampler *sampler, uint32_t row, uint32_t cell, double *figures)
{
    memset(figures, 0xff, sampler->slot_count * sizeof *figures); /* which is a NAN */
    if (cell != NO_CELL) {
        distinct_row_figures(&sampler->study->rows, row, sampler->slot_of_name, figures);
    }
}
