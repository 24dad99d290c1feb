/* Placement: which values get a name, and where each variable is declared. It serves every
 * language, and takes a module after lower_exits.
 *
 * A value is written inside the expression that uses it unless that would repeat work, change what
 * it reads, reorder effects, or change which invocations compute it together. Otherwise it is named
 * where it stands. If a use lies outside that scope, one variable carries it to all such uses.
 * Pointers and handles are never named: they are rebuilt at each use, with their indices pinned. */
#ifndef CORE_PLACE_PLACE_H
#define CORE_PLACE_PLACE_H

#include "core/ir/ir.h"
#include "core/shaderstat.h"

typedef enum {
    FATE_NONE, /* dead, or standing in no region */
    FATE_INLINE,
    FATE_NAMED,
    FATE_STATEMENT, /* run for its effect */
} Fate;

/* A node's Fate, and flags. */
typedef enum {
    VERDICT_FATE = 3,
    VERDICT_DEAD = 4,
    VERDICT_DECLARES = 8,
    VERDICT_HAS_NEXT = 16,     /* its link is the next variable to declare */
    VERDICT_IS_PARAMETER = 32, /* its link is that parameter */
} VerdictBit;

/* The printer asks several times about each node, so the functions below read this in line. */
typedef struct {
    /* By node id. */
    uint8_t *verdicts;
    const Node **links;  /* set only where the verdict says so */
    uint32_t *positions; /* in program order within a function; for a local, of its last use */
    /* Only for `lists_temporaries`: a Why by the id of each named value, and a value by the id of
     * the variable that has taken the place of its name. */
    Map reasons, carried;
} Placement;

/* Adds the variables that carry values to the module, and sets every count but `tokens`. If the
 * language assigns parameters, a local that starts as a parameter's only use is that parameter. */
const Placement *place(Module *module, const Settings *settings, bool assigns_parameters,
                       LanguageCounts *counts);

static inline Fate place_fate(const Placement *placement, const Node *node)
{
    return (Fate)(placement->verdicts[node->id] & VERDICT_FATE);
}

static inline bool place_is_reachable(const Placement *placement, const Node *node)
{
    return !(placement->verdicts[node->id] & VERDICT_DEAD);
}

typedef struct {
    Reason reason;
    uint32_t uses;
    const Node *cause; /* the statement that writes, or the loop; else NULL */
    bool is_carried;   /* the reason is that of a value, which this variable carries in its place */
} Why;

/* Whether a named value or a local counts as a temporary, and if so why it exists. It needs the
 * setting `lists_temporaries`. */
bool place_why(const Placement *placement, const Node *value, Why *why);

/* The parameter that a local is, or else the value itself. */
static inline const Node *place_holder(const Placement *placement, const Node *value)
{
    return placement->verdicts[value->id] & VERDICT_IS_PARAMETER ? placement->links[value->id]
                                                                 : value;
}

/* Given a statement, the first variable to declare before it; given that, the next; then NULL. */
static inline const Node *place_next_declared(const Placement *placement, const Node *node)
{
    return placement->verdicts[node->id] & VERDICT_HAS_NEXT ? placement->links[node->id] : NULL;
}

/* Whether a store is also the declaration of its variable. */
static inline bool place_declares(const Placement *placement, const Node *store)
{
    return (placement->verdicts[store->id] & VERDICT_DECLARES) != 0;
}

/* Whether a variable is not used after a construct. */
static inline bool place_ends_within(const Placement *placement, const Node *variable,
                                     const Node *construct)
{
    return placement->positions[variable->id] < placement->positions[construct->next->id];
}

#endif
