/* Reads all of a row's counts at once, as a figure for each of the study's metrics. */
#ifndef REPORTS_TREND_SAMPLES_H
#define REPORTS_TREND_SAMPLES_H

#include "reports/trend/study.h"

/* A row's figures lie in slots: one for each metric, then a few for those that are not followed. */
typedef struct {
    const Study *study;
    size_t slot_count;
    uint32_t *slot_of_name;
    uint32_t percent, part, whole; /* the slots of the percentage that is pooled, and its counts */
} Sampler;

Sampler sampler_of(const Study *study);
void sampler_free(Sampler *sampler);
/* Fills `slot_count` figures. All are NAN for a row that is in no cell. */
void sampler_read(const Sampler *sampler, uint32_t row, uint32_t cell, double *figures);

/* The amount is NAN if it was not measured. */
static inline Sample sampler_sample(const Sampler *sampler, const double *figures, size_t metric)
{
    return metric == sampler->percent
               ? pooled_sample(figures[metric], figures[sampler->part], figures[sampler->whole])
               : (Sample){figures[metric], 1};
}

#endif
