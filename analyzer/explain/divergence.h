/* Finds where two compilations part for good: after the last code that both of them pass through.
 *
 * Code is matched and names are not, so a pass that one side adds, renames or moves is not blamed
 * unless it leaves a difference that lasts. Nor does mere renumbering count as one. */
#ifndef ANALYZER_EXPLAIN_DIVERGENCE_H
#define ANALYZER_EXPLAIN_DIVERGENCE_H

#include "reports/text.h"

typedef struct {
    const char *pass, *code;
    uint64_t hash;
} Step;

/* The code as read, and then after each pass. free(items) ends it. */
typedef VECTOR(Step) Steps;

/* Cuts up, in place, what `translate --after all` printed. The steps borrow both texts. */
Steps steps_parse(const char *as_read, char *listing);

typedef enum {
    PART_NEVER,    /* they end with the same code */
    PART_AS_READ,  /* they never have the same */
    PART_IN_PASS,  /* both run one pass on the same code, with different results */
    PART_ONE_SIDE, /* one side changes it in a pass that the other does not run on it */
    PART_TWO_WAYS, /* each changes it in a pass of its own */
} Parting;

typedef struct {
    Parting parting;
    /* The first code of each that differs; for PART_NEVER, the last. */
    const Step *steps[2];
    size_t side; /* for PART_ONE_SIDE */
} Divergence;

/* Takes the base's steps and the head's. */
Divergence find_divergence(const Steps sides[2]);

#endif
