/* The frame of a pass. There are no use lists: a replaced value forwards to its replacement, and
 * the walk, which meets values before their uses, updates each operand on its way. */
#ifndef CORE_IR_REWRITE_H
#define CORE_IR_REWRITE_H

#include "core/ir/builder.h"
#include "core/ir/search.h"

/* Called for each node in order, a construct before its regions, with the builder placed before
 * the node. It returns a value to take the node's place, or NULL; it may also change or remove the
 * node. What it adds before the node is not visited. */
typedef Node *Rewrite(const Builder *builder, Node *node, void *context);

/* A NULL `rewrite` only updates operands. */
void ir_rewrite_function(Module *module, Function *function, Rewrite *rewrite, void *context);
void ir_rewrite(Module *module, Rewrite *rewrite, void *context);
/* The same for only the functions that may hold one of these ops. */
void ir_rewrite_holders(Module *module, OpSet ops, Rewrite *rewrite, void *context);

/* Much faster, for a rewrite that has work only on some ops. It is called for the nodes of those
 * that are there at the start. What it builds is neither visited nor updated. It may replace,
 * remove or move only the node at hand, and that only if it is no construct. Nothing may await an
 * update at the start. */
void ir_rewrite_ops(Module *module, OpSet ops, Rewrite *rewrite, void *context);
/* The same for what the last search found, in a function that has not changed since. */
void ir_rewrite_found(const NodeSearch *search, Function *function, Rewrite *rewrite,
                      void *context);

/* The same for what ir_search_users finds. It is inline so that the test is. */
static inline void ir_rewrite_users(Module *module, OpSet ops, bool (*test)(const Node *value),
                                    Rewrite *rewrite, void *context)
{
    NodeSearch search;
    ir_start_search(&search, module, ops);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        ir_search_users(&search, module->functions.items[i], test);
        ir_rewrite_found(&search, module->functions.items[i], rewrite, context);
    }
}

/* Makes uses of `old` that a later walk visits take `value`, which inherits its name. */
void ir_replace(Node *old, Node *value);

static inline void ir_update_arg(Node **operand)
{
    while ((*operand)->replacement) {
        *operand = (*operand)->replacement;
    }
}

static inline void ir_update_args(Node *node)
{
    /* Most nodes have one operand or two, and a branch on which would often be mispredicted. */
    if (node->count) {
        ir_update_arg(&node->args[0]);
        ir_update_arg(&node->args[node->count - 1]);
    }
    for (uint32_t i = 2; i < node->count; i++) {
        ir_update_arg(&node->args[i - 1]);
    }
}

typedef struct {
    const char *name;
    void (*run)(Module *module);
} Pass;

#define PASS(function)                                                                             \
    {                                                                                              \
#function, function                                                                        \
    }

/* Runs passes in order, and the verifier after each if the module asks for it. */
void ir_run_passes(Module *module, const Pass *passes, size_t count);

#endif
