/* Marks what a commit did other than to move figures: to its rows, and to how they were made. */
#ifndef REPORTS_TREND_EVENTS_H
#define REPORTS_TREND_EVENTS_H

#include "reports/trend/study.h"
#include "reports/widths.h"

typedef struct {
    uint32_t *base, *head; /* the row of each key */
    const Pairs *pairs;    /* those that differ, and do not have the same metrics on both sides */
} RowChanges;

/* `widths` are those of the study's table. */
void mark_rows(Study *study, size_t place, RowChanges changes, Widths widths);
/* The commit must have a base. */
void mark_provenance(Study *study, size_t place);
/* Does nothing the second time. */
void mark_merge(Study *study, size_t place);

#endif
