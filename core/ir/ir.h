/* The IR: a tree of regions that hold SSA values in program order.
 *
 * A node's position says when it is evaluated, and its value may be used wherever it dominates,
 * also after its region has ended. A walk in order therefore meets every value before its uses.
 *
 * Every region ends with a node that has OP_ENDS; none falls off its end. The one jump is OP_EXIT,
 * whose operands are copied in parallel to the phis of its label. The label belongs to an
 * enclosing construct, any number of levels up:
 *
 *   construct  regions           labels that an exit may name
 *   block      body              end
 *   if         then, else        end
 *   switch     one for each case end; the next case's start (fallthrough)
 *   loop       body, continuing  end; the continuing's start, from the body; the body's start
 *
 * A loop repeats only by an exit to its body's start. That exit is in the continuing region, or
 * else in the body of a loop whose continuing region is never entered. A loop's body and a case
 * are also entered from their construct, whose operands (after a switch's selector) give their
 * phis' values, in order. A construct whose end no exit names is followed by dead code.
 *
 * Everything lives in the module's arena and never moves. Ids are dense, for side tables. */
#ifndef CORE_IR_IR_H
#define CORE_IR_IR_H

#include "core/base/list.h"
#include "core/base/map.h"
#include "core/ir/op_set.h"
#include "core/ir/reason.h"
#include "core/ir/stage.h"
#include "core/ir/type.h"

/* These bound recursion. SPIR-V promises 1,023 levels of control flow and 255 of structs. */
#define MAX_NESTING 2000
#define MAX_TYPE_DEPTH 512

typedef struct Region Region;
typedef struct Function Function;
typedef LIST(Node *) NodeList;

typedef struct {
    Node *construct;
    Region *region; /* the region that starts here, or NULL for the construct's end */
    NodeList phis;
    uint32_t id;
} Label;

struct Region {
    Node *first, *last;
    Label start;        /* its construct is NULL for a function's body */
    Function *function; /* NULL until its construct is put into one */
    /* For a case of a switch. Exactly one case is the default, and it may have values too. */
    LIST(uint64_t) values;
    bool is_default;
    bool may_nest; /* a construct has been put into it */
};

typedef struct {
    Label end;
    Region **regions;
    uint32_t count;
} Construct;

enum { REGION_THEN = 0, REGION_ELSE = 1, REGION_BODY = 0, REGION_CONTINUING = 1 };

typedef struct {
    Decorations decorations;
    Node *initializer;  /* of a global, or NULL; a local's is a store */
    Node *length;       /* set by lowering: the specialised value that sizes a workgroup array */
    const Label *label; /* of a variable that was a phi */
    uint32_t index;     /* of a parameter, its position; of a global, its number within its space */
    Reason reason;      /* of a local that is the translator's own */
} Variable;

typedef enum {
    NODE_NON_UNIFORM = 1 << 0,
    NODE_PRECISE = 1 << 1, /* NoContraction */
    NODE_RELAXED = 1 << 2, /* RelaxedPrecision */
    NODE_VOLATILE = 1 << 3,
    NODE_COHERENT = 1 << 4,
    NODE_PROJECTIVE = 1 << 5, /* a sample whose coordinate is divided by its last component */
    NODE_SPARSE = 1 << 6,     /* an image access that gives a struct of residency and texel */
    NODE_INTRODUCED = 1 << 7, /* a variable of the translator's own, or a load of one */
    NODE_PASS_OWN = 1 << 8,   /* means what the one pass that sets it says */
    NODE_AUTHORED = 1 << 12,  /* stands for a variable of the input's own, which has gone */
    NODE_LASTING = 1 << 13, /* a variable of the translator's that is declared outside all loops */
    NODE_UNROLL = 1 << 14,  /* the author's wishes for a loop */
    NODE_DONT_UNROLL = 1 << 15,
} NodeFlag;

#define UNDEFINED_LANE 0xFF

struct Node {
    Op op;
    uint32_t id;
    uint32_t count;
    uint32_t flags;
    Node *next; /* near `op`, since most walks read no more of most nodes */
    Node **args;
    const Type *type;
    Node *replacement; /* set by ir_replace, until the uses have been visited */
    union {
        uint64_t bits;
        uint32_t literal;
        uint16_t modes[4];
        uint8_t lanes[4];
        Variable *variable;
        Function *callee;
        Label *target; /* of an exit; for a phi, the label that lists it */
        Construct *construct;
    };
    Region *parent; /* NULL for constants, variables, parameters and phis */
    Node *prev;
    const char *name; /* the author's, or NULL */
};

/* A set of kinds of memory: see effects.h. */
typedef uint64_t MemorySet;

typedef struct {
    MemorySet reads, writes;
    uint32_t flags; /* OP_ORDERED, OP_DISCARDS and OP_CONVERGENT */
} Effects;

/* See search.h. */
typedef struct {
    Node **nodes;
    uint16_t *ops;
    uint32_t count, capacity;
    bool is_current;
} NodeIndex;

struct Function {
    uint32_t id;
    const char *name; /* or NULL */
    const Type *result;
    NodeList parameters, locals;
    Region *body;
    OpSet ops;     /* that it may hold, phis among them: all that were ever put into it */
    uint32_t size; /* at least the count of the nodes in its regions */
    NodeIndex index;
    /* Set by ir_summarise. Bit i of a mask is parameter i, and bit 63 all from there on. */
    Effects effects;
    uint64_t parameters_read, parameters_written;
};

typedef struct {
    SpvExecutionMode mode;
    uint32_t value; /* its first literal, or 0 */
} ExecutionMode;

typedef struct {
    Function *function; /* NULL in a module that has no entry point */
    const char *name;
    Stage stage;
    Node *workgroup_size[3]; /* constant or specialised; NULL in a stage that has none */
    LIST(ExecutionMode) modes;
    Decorations result; /* of the function's, once lowering has made it return one output */
    NodeList interface; /* the variables that it declares, whether used or not */
} Entry;

/* One entry point, with the functions that it reaches. */
struct Module {
    Arena *arena;
    Arena *scratch; /* for side tables: what a pass takes from it is gone when the pass ends */
    Entry entry;
    LIST(Function *) functions; /* each after those that it calls */
    NodeList globals;           /* variables, in the order declared */
    uint32_t node_count, label_count, type_count, function_count;
    uint32_t space_counts[SPACE_COUNT];
    bool has_op[OP_COUNT]; /* may be present; a pass may skip a module without its ops */
    uint32_t node_flags;   /* the NodeFlag bits that decorations and memory operands have given */
    bool has_addresses;    /* has a type of buffer address */
    bool has_loop_phis;    /* ever made */
    /* Names a feature that reading has dropped, or is NULL. The model can do without it, but a
     * translation would mean something else. */
    const char *dropped_feature;
    bool verify;
    /* Optional: ir_run_passes calls it with the name of each pass that has run. */
    void (*after_pass)(const char *name, void *context);
    void *after_pass_context;
    /* Exit lowering has routed jumps through flags, after which a value dominates its uses only
     * along the paths that can run. */
    bool has_flagged_exits;
    const Type *void_type;
    const Type *scalars[TYPE_FLOAT + 1][7]; /* by kind, and by the logarithm of the width */
    Map types, constants;
};

#define UNSUPPORTED(module, ...)                                                                   \
    failure_raise((module)->arena->failure, OUTCOME_UNSUPPORTED, __VA_ARGS__)
#define INVALID(module, ...) failure_raise((module)->arena->failure, OUTCOME_INVALID, __VA_ARGS__)

#define FOR_EACH_NODE(node, region)                                                                \
    for (Node * (node) = (region)->first; (node); (node) = (node)->next)

Module *ir_new_module(Arena *arena);
/* The caller adds it to module->functions. */
Function *ir_new_function(Module *module, const char *name, const Type *result);

/* As ir_new_node, with `regions` empty regions. */
Node *ir_new_construct(Module *module, Op op, uint32_t count, uint32_t regions);
Node *ir_new_phi(Module *module, Label *label, const Type *type);
Node *ir_new_parameter(Module *module, Function *function, const Type *type, const char *name);
Node *ir_new_local(Module *module, Function *function, const Type *type, const char *name);
Node *ir_new_global(Module *module, Space space, const Type *type, const char *name);
Node *ir_new_builtin(Module *module, Space space, const Type *type, SpvBuiltIn builtin,
                     const char *name);

void ir_set_op(Module *module, Node *node, Op op);
/* Gives the node `count` operands, keeping those that it has and leaving new ones NULL. */
void ir_resize_args(Module *module, Node *node, uint32_t count);

/* Puts the node before `before`, or at the region's end if that is NULL. */
void ir_insert(Region *region, Node *before, Node *node);
/* Takes the node out of its region. Its own `next` stays, so that a walk can go on. */
void ir_remove(Node *node);
/* Moves `first` and all that follows it in its region to before `before`, as in ir_insert. */
void ir_move_tail(Node *first, Region *region, Node *before);
/* The same for the nodes from `first` up to `end`, which stays. */
void ir_move_nodes(Node *first, const Node *end, Region *region, Node *before);

/* Refuses a depth past MAX_NESTING. */
void ir_check_nesting(const Module *module, uint32_t depth);

bool ir_has_mode(const Entry *entry, SpvExecutionMode mode);

/* Whether any of these variables is an input that makes a fragment shader run for each sample. It
 * does so even if nothing reads it. */
bool ir_asks_for_samples(const Entry *entry, const NodeList *variables);

/* A node in no region yet, with room for `count` operands, which the caller must set. */
static inline Node *ir_new_unfilled(Module *module, Op op, const Type *type, uint32_t count)
{
    Node *node = arena_take(module->arena, sizeof *node + count * sizeof(Node *));
    Node **args = (Node **)(node + 1);
    *node =
        (Node){.op = op, .id = module->node_count++, .type = type, .args = args, .count = count};
    module->has_op[op] = true;
    return node;
}

/* The same, with operands that are NULL. */
static inline Node *ir_new_node(Module *module, Op op, const Type *type, uint32_t count)
{
    Node *node = ir_new_unfilled(module, op, type, count);
    if (count) {
        memset(node->args, 0, count * sizeof(Node *));
    }
    return node;
}

/* Tells the region's function of a node that is new to it, or has a new op. */
static inline void ir_note_op(const Region *region, Op op)
{
    if (region && region->function) {
        op_set_add(&region->function->ops, op);
        region->function->size++;
        region->function->index.is_current = false;
    }
}

/* A quicker ir_insert at the end, for any node but a construct. */
static inline void ir_append(Region *region, Node *node)
{
    ir_note_op(region, node->op);
    node->parent = region;
    node->prev = region->last;
    node->next = NULL;
    *(region->last ? &region->last->next : &region->first) = node;
    region->last = node;
}

static inline bool ir_is(const Node *node, uint32_t op_flags)
{
    /* Every walk asks this of every node, and it needs no table. */
    if (op_flags == OP_NESTS) {
        return node->op >= OP_BLOCK && node->op <= OP_SWITCH;
    }
    return (op_info[node->op].flags & op_flags) != 0;
}

static inline bool ir_may_hold(const Function *function, Op op)
{
    return op_set_has(&function->ops, op);
}

enum { PREFETCH_BYTES = 1024, CACHE_LINE = 64 };

/* For a walk over a module that has left the cache: most nodes lie in memory in program order. */
static inline void ir_prefetch_after(const Node *node)
{
    __builtin_prefetch((const char *)node + PREFETCH_BYTES);
    __builtin_prefetch((const char *)node + PREFETCH_BYTES + CACHE_LINE);
}

static inline void ir_prefetch_before(const Node *node)
{
    __builtin_prefetch((const char *)node - PREFETCH_BYTES);
    __builtin_prefetch((const char *)node - PREFETCH_BYTES - CACHE_LINE);
}

static inline Region *ir_region(const Node *construct, uint32_t index)
{
    return construct->construct->regions[index];
}

/* The region around this one, or NULL for a function's body. */
static inline Region *ir_outer(const Region *region)
{
    return region->start.construct ? region->start.construct->parent : NULL;
}

/* Where a walk can start that has work only on constructs and on the region's last node. */
static inline Node *ir_first_control(const Region *region)
{
    return region->may_nest ? region->first : region->last;
}

static inline const Type *ir_pointee(const Node *pointer)
{
    return pointer->type->element;
}

/* Whether it is one step of an access chain. */
static inline bool ir_is_step(const Node *node)
{
    return node->op == OP_MEMBER || node->op == OP_ELEMENT;
}

/* Whether a step chooses from an array of descriptors. */
static inline bool ir_picks_descriptor(const Node *step)
{
    const Node *base = step;
    while (base->op == OP_ELEMENT) {
        base = base->args[0];
    }
    const Space space = step->type->space;
    return base != step && base->op == OP_VARIABLE &&
           (space == SPACE_HANDLE || space == SPACE_UNIFORM || space == SPACE_STORAGE);
}

/* Whether it only finds or moves data, and so costs next to nothing to do again. */
static inline bool ir_only_moves(const Node *node)
{
    return ir_is_step(node) || node->op == OP_EXTRACT || node->op == OP_EXTRACT_DYNAMIC ||
           node->op == OP_SHUFFLE || node->op == OP_BITCAST || node->op == OP_LOAD ||
           type_is_handle(node->type);
}

/* Whether a local counts as one of the input's own variables, and not as a temporary. */
static inline bool is_authors(const Node *variable)
{
    return (variable->flags & (NODE_INTRODUCED | NODE_AUTHORED)) != NODE_INTRODUCED;
}

static inline bool ir_is_builtin(const Node *node, SpvBuiltIn builtin)
{
    return node->op == OP_VARIABLE && (node->variable->decorations.flags & HAS_BUILTIN) &&
           node->variable->decorations.builtin == builtin;
}

/* Whether both are the author's names, and so for different things. */
static inline bool ir_names_differ(const char *first, const char *second)
{
    return first && second && strcmp(first, second) != 0;
}

/* How many of the first operands are the node's own, and go to no phi. */
static inline uint32_t ir_own_operands(const Node *node)
{
    if (node->op == OP_EXIT || ir_is(node, OP_NESTS)) {
        return node->op == OP_IF || node->op == OP_SWITCH;
    }
    return node->count;
}

/* For a cheap test that seldom holds. A loop over each node's operands would end on a mispredicted
 * branch about every other time; this looks at up to three without a branch on their count. */
static inline bool ir_any_operand(const Node *node, bool (*test)(const Node *operand))
{
    if (!node->count) {
        return false;
    }
    Node *const *args = node->args;
    bool holds = test(args[0]);
    holds |= test(args[node->count / 2]);
    holds |= test(args[node->count - 1]);
    for (uint32_t i = 1; node->count > 3 && i < node->count; i++) {
        holds |= test(args[i]);
    }
    return holds;
}

/* True of all that is known without specialisation, undefined values too. */
static inline bool ir_is_constant(const Node *node)
{
    return node->op <= OP_UNDEF;
}

#endif
