/* What a node reads, writes and must stay in order with. The answers err on the safe side: all
 * buffers and images may alias, whatever their bindings, and an unknown pointer may be any. */
#ifndef CORE_IR_EFFECTS_H
#define CORE_IR_EFFECTS_H

#include "core/ir/search.h"

/* Sets the summary of every function, which ir_effects needs for calls. */
void ir_summarise(Module *module);

/* For a walk that has each node's effects anyway, and takes callees first. */
void ir_clear_summary(Function *function);
void ir_add_to_summary(Function *function, const Node *node, Effects effects);

/* For a pass that asks about few calls. Starts with only its module. */
typedef struct {
    Module *module;
    bool *is_done; /* by function id */
    NodeSearch search;
} Summaries;

/* Sets one function's summary and those that it depends on, unless that has been done. */
void ir_summarise_callee(Summaries *summaries, Function *callee);

/* A construct has none of its own. A load of memory that nothing can write reads the empty set. */
Effects ir_effects(const Node *node);

/* A call, or an op of one of these families, can have effects. No other node can. */
#define OP_HAS_EFFECTS (OP_READS | OP_WRITES | OP_FENCE | OP_ORDERED | OP_DISCARDS | OP_CONVERGENT)

static inline bool ir_may_have_effects(const Node *node)
{
    return ir_is(node, OP_HAS_EFFECTS) || node->op == OP_CALL;
}

/* Whether running it matters even if its value is not used. */
static inline bool effects_are_visible(Effects effects)
{
    return effects.writes || (effects.flags & (OP_ORDERED | OP_DISCARDS));
}

/* Whether what `writer` writes may be what `reader` reads. */
bool ir_may_clobber(const Node *writer, const Node *reader);

/* Whether `writer` is a store into one part of what a pointer points at, and that is not `part`. */
bool ir_stores_other_part(const Node *writer, const Node *pointer, uint32_t part);

/* The variable, parameter or other value at which an access chain starts. */
static inline Node *ir_pointer_root(const Node *pointer)
{
    while (ir_is_step(pointer)) {
        pointer = pointer->args[0];
    }
    return (Node *)pointer;
}

/* Whether two access chains take the same steps from the same root. */
bool ir_same_pointer(const Node *first, const Node *second);

/* The DecorationFlag bits of a pointer's root, and of each member on the way from it. */
uint32_t ir_pointer_flags(const Node *pointer);

/* Whether a load may be done twice in place of once, if this invocation writes nothing between. */
bool ir_is_repeatable_load(const Node *load);
/* That and ir_effects, for the price of one. */
Effects ir_load_effects(const Node *load, bool *is_repeatable);

static inline uint64_t parameter_bit(uint32_t index)
{
    return (uint64_t)1 << (index < 63 ? index : 63);
}

#endif
