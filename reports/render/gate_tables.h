/* A judgement's tables, for every format that people read. None has a heading. */
#ifndef REPORTS_RENDER_GATE_TABLES_H
#define REPORTS_RENDER_GATE_TABLES_H

#include "reports/gate/gate.h"
#include "reports/render/grid.h"

/* Outcome, rule, target and figures. */
Grid findings_grid(const Judgement *judgement);

typedef struct {
    char *title;  /* it may hold text of the user's */
    size_t count; /* of which the grid has the first */
    Grid grid;
} GateList;

typedef VECTOR(GateList) GateLists;

/* The rows behind each rule that is exceeded and each breach. The caller frees all of it. */
GateLists judgement_lists(const Judgement *judgement, size_t limit);

#endif
