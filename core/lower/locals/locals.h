/* The passes behind lower_locals and lower_to_statements, which remove declarations. None repeats
 * arithmetic, and none puts unrelated values into one variable. */
#ifndef CORE_LOWER_LOCALS_LOCALS_H
#define CORE_LOWER_LOCALS_LOCALS_H

#include "core/ir/effects.h"
#include "core/ir/split.h"
#include "core/lower/lower.h"

/* Puts the function that an entry point only calls in its place. */
void locals_unwrap_entry(Module *module);

/* Makes a value of each pointer parameter through which no caller gets anything back, and passes a
 * local itself where it was copied in and out. */
void locals_pass_by_value(Module *module);

/* Turns an `if` that only chooses a value into a select, `&&` or `||`, if both arms are short and
 * safe to evaluate whatever the condition. */
void locals_make_selects(Module *module);

/* The same for one `if` that has no phi. */
void locals_make_select(const Builder *builder, Node *branch);

/* Replaces a variable by the values stored in it, if each load can see only one store and no more
 * than one of the values will need a name. Drops variables that are never read. */
void locals_forward_stores(Module *module);

/* The passes from here on need lower_phis. */

/* Splits the variable of a phi that is a pair of scalars, if one of them is replaced somewhere. */
void locals_split_pairs(Module *module);

/* Returns early in place of setting a result, jumps in place of setting a flag, and removes nesting
 * that says nothing. */
void locals_simplify_flow(Module *module);

/* Lets variables and values that are copied to each other share one variable, and drops stores of
 * undefined values. */
void locals_coalesce(Module *module);

/* Drops a store of what a local holds already, narrows one that changes a part, and merges the
 * stores of a vector's components. */
void locals_update_in_place(Module *module);

/* Puts a counter's increment into its loop's continuing region, and its first value just before. */
void locals_recover_counters(Module *module);

/* Whether two values are pointers into locals, which may be the same. */
bool locals_may_overlap(const Node *first, const Node *second);

/* Whether a node may read or write a local, or what a parameter points at. Any construct may. */
bool may_touch_local(const Node *node, const Node *local);

/* Whether each step of a chain is to a part that is there however the shader is run. */
bool is_fixed_chain(const Node *pointer);

/* When each local may last have been written, by a walk's own clock. */
typedef struct {
    uint32_t *times;  /* by node id */
    uint32_t unknown; /* through a pointer that may be to any */
} WriteTimes;

void note_local_writes(WriteTimes *writes, const Node *node, uint32_t time);

static inline uint32_t last_write(const WriteTimes *writes, const Node *local)
{
    return writes->times[local->id] > writes->unknown ? writes->times[local->id] : writes->unknown;
}

/* As ir_replace, for a value that may be an index into descriptors. */
static inline void locals_replace(Node *old, Node *value)
{
    value->flags |= ir_is_constant(value) ? 0 : old->flags & NODE_NON_UNIFORM;
    ir_replace(old, value);
}

static inline bool exits_to(const Node *node, const Label *label)
{
    return node->op == OP_EXIT && node->target == label;
}

static inline bool is_local_pointer(const Node *value)
{
    return (value->type->kind == TYPE_POINTER) & (value->type->space == SPACE_FUNCTION);
}

/* For a node that has operands: false if any pointer to a local among them is only the address of
 * a plain load, store or step. That is nearly always so, and this seldom takes a branch. */
static inline bool may_leak_local(const Node *node)
{
    const bool is_plain = ir_is_plain_access(node, 0) & !(node->flags & NODE_VOLATILE);
    const bool leaks_last = is_local_pointer(node->args[node->count - 1]) & (node->count > 1);
    bool leaks = leaks_last | (is_local_pointer(node->args[0]) & !is_plain);
    for (uint32_t i = 2; i < node->count; i++) {
        leaks |= is_local_pointer(node->args[i - 1]);
    }
    return leaks;
}

static inline bool is_local_variable(const Node *node)
{
    return node->op == OP_VARIABLE && node->type->space == SPACE_FUNCTION;
}

/* Whether it is a load or store, as `op` says, of all of a local variable. */
static inline bool accesses_whole_local(const Node *node, Op op)
{
    return node->op == op && is_local_variable(node->args[0]);
}

/* Whether values of a type can be copied: it is no handle, pointer or ray query, nor an array of
 * them. */
static inline bool is_plain_data(const Type *type)
{
    while (type->kind == TYPE_ARRAY) {
        type = type->element;
    }
    return !type_is_reference(type) && type->kind != TYPE_RAY_QUERY;
}

#endif
