/* Why a value has a name, or the translator a variable of its own. docs/reference/explain.md lists
 * them. */
#ifndef CORE_IR_REASON_H
#define CORE_IR_REASON_H

typedef enum {
    /* Given by the pass that makes a variable. */
    REASON_PHI,
    REASON_FLAG,
    REASON_MERGED,
    REASON_PIECEWISE,
    REASON_SCOPE,
    /* Given by placement to a value. */
    REASON_REUSED,
    REASON_INDEX,
    REASON_LOOP,
    REASON_WRITE,
    REASON_EFFECT,
    REASON_CONDITIONAL,
    REASON_CONVERGENT,
    REASON_LONG_LOAD,
    REASON_LENGTH,
    REASON_SEARCH,
    REASON_BAKE,
    /* Given by a printer. */
    REASON_HELPER,
    REASON_INTERFACE,
    REASON_COUNT
} Reason;

#endif
