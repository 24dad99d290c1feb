/* Targets, stages and variants are the same in any letter case, and with spaces around them. A rule
 * must not miss the row in which someone typed WGSL, so each takes the spelling first seen. */
#ifndef REPORTS_LABELS_H
#define REPORTS_LABELS_H

#include "reports/interner.h"

/* Of one kind, since the stage `vertex` is not a driver's variant `Vertex`. All zero is none. */
typedef struct {
    Interner folded;
    VECTOR(uint32_t) first_of_folded;
    VECTOR(uint32_t) first_of_name; /* zero for a name that has not been met */
} Labels;

/* Both are numbers in `names`, where zero is the empty one. */
uint32_t labels_first_spelling(Labels *labels, Interner *names, uint32_t name);
void labels_free(Labels *labels);

#endif
