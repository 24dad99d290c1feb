/* What the steps of placement share. They run in the order of this file. */
#ifndef CORE_PLACE_STATE_H
#define CORE_PLACE_STATE_H

#include "core/ir/effects.h"
#include "core/place/place.h"

/* The writes that can come before a point, as a graph that runs backwards along the paths of
 * control. A node is a write, or a meeting of two paths; a loop's has its back edge as `other`. */
typedef struct History {
    struct History *before, *other;
    const Node *writer;
    MemorySet writes;
    uint32_t position, visit;
} History;

typedef enum {
    TRAIT_EFFECT = 1,     /* must run once, in order */
    TRAIT_CONVERGENT = 2, /* must run with the same invocations */
    TRAIT_COSTLY = 4,     /* must not run twice */
    TRAIT_DISCARDS = 8,
} Trait;

typedef struct {
    /* From the survey. */
    History *history; /* before the node; NULL in dead code */
    MemorySet reads;
    uint32_t position; /* in program order, from 1 */
    uint32_t uses;
    uint32_t
        mentions; /* the same, but a part that is taken from it counts as often as that is used */
    uint32_t company; /* nodes with the same number are run by the same invocations */
    uint8_t traits;
    /* From the choice of fates: the node's, and those of all that is inline in it. */
    uint8_t fate, tree_traits, tree_depth;
    uint16_t tree_size;   /* in nodes as they are written; saturates */
    const Node *heaviest; /* the largest part that was a variable, or NULL */
    MemorySet tree_reads;
    /* The latest statement from which all that evaluates the node is in sight. */
    Node *anchor;
    uint32_t last_use; /* the position of the last statement that evaluates it */
    const Node *next_declared;
} NodeState;

typedef struct {
    uint32_t end;      /* of a region: the position of the last node within it */
    Node *loop;        /* of a region: the innermost loop around it */
    History *arriving; /* by the exits so far */
} LabelState;

struct Placement {
    Module *module;
    NodeState *nodes;   /* by id */
    LabelState *labels; /* by id */
    NodeList order;
    uint32_t visit;
    LanguageCounts named;
    /* Whether any value is used after its region has ended. In most modules none is, and then no
     * choice of fates can make a value need carrying. */
    bool has_escapes;
    bool assigns_parameters;
    /* Only for `lists_temporaries`, and else NULL: a Why by the id of each named value, and a value
     * by the id of the variable that has taken the place of its name. */
    Map *reasons, *carried;
};

static inline NodeState *node_state(const Placement *placement, const Node *node)
{
    return &placement->nodes[node->id];
}

static inline LabelState *region_state(const Placement *placement, const Region *region)
{
    return &placement->labels[region->start.id];
}

/* Numbers the nodes, counts uses and records the history. It keeps the fates that nodes have. */
void place_survey(Placement *placement);

/* Counts the values that it names, as locals and temporaries. */
LanguageCounts place_choose_fates(Placement *placement, BakeSetting bake);

/* Finds the uses of named values from outside their scope, and counts the further temporaries that
 * serve them. With `rewrite`, it adds those. */
LanguageCounts place_carry(Placement *placement, SpillSetting spill, bool rewrite);

/* Adds the input's own variables to the counts, and takes away those that are parameters. */
void place_declare(Placement *placement, LanguageCounts *counts);

#endif
