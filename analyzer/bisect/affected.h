/* The shaders through which a bad run breaks the gate, and how a run of those alone is made to
 * stand for a whole one, so that a limit on a total is still judged against the whole total. */
#ifndef ANALYZER_BISECT_AFFECTED_H
#define ANALYZER_BISECT_AFFECTED_H

#include <stdio.h>

#include "reports/gate/gate.h"

/* Each holds names of shaders, as numbers of the tables' catalog. */
typedef struct {
    Interner shaders;  /* a ruled metric or a status differs, or a row came or went */
    Interner breached; /* those of them with a breach that is not allowed */
    size_t corpus_size;
} Affected;

Affected affected_find(const Judgement *judgement);
void affected_free(Affected *affected);

/* A list for `run --only`. False if that would be no shorter than the corpus, or cannot be had. */
bool affected_write_list(const Affected *affected, const Catalog *catalog, FILE *list);

/* Fills a fresh table with the affected shaders' rows from `part`, and all others from `rest`. */
void affected_fill_in(const Affected *affected, const Table *part, const Table *rest, Table *whole);

typedef enum {
    BREACHES_ELSEWHERE,  /* none, or only in rows that have no part in the bad run's fault */
    BREACHES_IN_THE_WAY, /* a shader that is needed for the answer has no figures */
    BREACHES_AS_IN_BAD,
} BreachBearing;

/* What the breaches of a commit in between say about the bad run's fault. */
BreachBearing affected_bearing(const Affected *affected, const Judgement *judgement);

#endif
