/* What the steps of placement share. They take one function at a time, in the order of this file.
 *
 * The survey copies what the other steps need into tables in program order, which each function
 * uses again. So those steps stay in the cache, and seldom look at a node. */
#ifndef CORE_PLACE_STATE_H
#define CORE_PLACE_STATE_H

#include "core/ir/effects.h"
#include "core/place/place.h"

/* Counts a function's parameters and locals from 1, and then its nodes in program order. All else
 * has 0, which also stands for no node. */
typedef uint32_t Position;

/* The writes that can come before a point, as a graph that runs backwards along the paths of
 * control. A node is a write, or a meeting of two paths; a loop's has its back edge as `other`. */
typedef struct History {
    struct History *before, *other;
    const Node *writer;
    MemorySet writes;
    Position position;
    uint32_t visit;
} History;

typedef enum {
    TRAIT_EFFECT = 1,     /* must run once, in order */
    TRAIT_CONVERGENT = 2, /* must run with the same invocations */
    TRAIT_COSTLY = 4,     /* must not run twice */
    TRAIT_DISCARDS = 8,
    TRAIT_READS = 16, /* reads memory that can change */
    TRAIT_DEEP = 32,  /* of a tree: too long to repeat */
    TRAITS_UNREPEATABLE = TRAIT_EFFECT | TRAIT_CONVERGENT | TRAIT_COSTLY | TRAIT_DEEP,
    TRAITS_ALL = 63,
} Trait;

/* Unlike traits, these do not pass from an operand to its user. */
typedef enum {
    ROLE_KEPT = 1,    /* it runs even if nothing uses it */
    ROLE_REBUILT = 2, /* it cannot be named */
    ROLE_AUTHORED = 4,
    ROLE_LOAD = 8,
    ROLE_INTRODUCED = 16,
    ROLE_EXTRACT = 32,
} Role;

/* Of a region, or for `arriving` of any label. */
typedef struct {
    History *arriving;  /* by the exits so far */
    Position end;       /* the last node within it */
    Position construct; /* whose region it is */
    Position loop;      /* the innermost around it */
} Scope;

/* A node with all that is inline in it. */
typedef struct {
    MemorySet reads;
    Position heaviest; /* the largest part that was a variable */
    uint16_t heaviest_size;
    uint16_t size; /* in nodes as they are written; saturates */
    uint8_t traits, depth;
} Tree;

typedef struct {
    /* From the survey. */
    Node *node;
    const Scope *scope;
    History *history; /* before the node; NULL in dead code */
    MemorySet reads;
    uint32_t first_use; /* its operands in `value_uses`, up to the next node's */
    uint32_t own_size;  /* with the operands that are not among those */
    uint32_t company;   /* nodes with the same number are run by the same invocations */
    uint32_t uses;
    uint32_t
        mentions; /* the same, but a part that is taken from it counts as often as it is used */
    uint8_t traits, roles;
    /* From the choice of fates. A named value's tree is a leaf. */
    uint8_t fate;
    Tree tree;
    /* The latest statement from which all that evaluates the node is in sight. */
    Position anchor;
    Position last_use; /* the last statement that evaluates it */
} NodeState;

typedef struct {
    Position user, value;
    uint32_t operand;
    uint32_t hazards; /* the traits that may keep the value's tree from moving here */
} Use;

typedef LIST(Use) Uses;

typedef struct {
    Placement *placement;
    Module *module;
    bool assigns_parameters;
    uint32_t capacity; /* of the tables by node id */
    Scope *scopes;     /* by label id */
    uint32_t visit;
    LIST(const Node *) parameter_copies; /* stores */

    /* Of the function in hand. */
    Function *function;
    NodeState *states; /* by position */
    uint32_t state_capacity;
    Position first, end; /* of its nodes; `end` is past the last */
    /* In program order: of values that stand in a region, and of parameters and locals. */
    Uses value_uses, local_uses;
    /* Whether any value is used after its region has ended. In most functions none is, and then no
     * choice of fates can make a value need carrying. */
    bool has_escapes;
    LanguageCounts named;
    /* Only for `lists_temporaries`: those whose cause is yet to be replaced by its statement. */
    LIST(Why *) open_reasons;
    bool records_reasons;
} Placer;

static inline Position position_of(const Placer *placer, const Node *node)
{
    return placer->placement->positions[node->id];
}

static inline NodeState *state_of(const Placer *placer, const Node *node)
{
    return &placer->states[position_of(placer, node)];
}

static inline bool is_live(const NodeState *state)
{
    return (state->uses | (state->roles & ROLE_KEPT)) != 0;
}

/* Makes room in the tables by node id for this many more nodes than the module has. */
void place_reserve(Placer *placer, uint32_t more);

/* Numbers the nodes, counts uses, records the history, and sets the function's summary. */
void place_survey(Placer *placer);

/* Counts the values that it names, as locals and temporaries. */
LanguageCounts place_choose_fates(Placer *placer, BakeSetting bake);

/* The uses of named values from outside their scope. */
uint32_t place_count_far_uses(const Placer *placer);

/* Publishes the fates, adds the variables that serve the far uses, and anchors every node. Counts
 * the further temporaries. */
LanguageCounts place_carry(Placer *placer, SpillSetting spill);

/* Returns how many of the input's own variables there are. */
uint32_t place_declare(Placer *placer);

/* Once all functions are done: merges locals with the parameters that they copy. */
void place_merge_parameters(const Placer *placer, LanguageCounts *counts);

#endif
