/* The frame of a pass. There are no use lists: a replaced value forwards to its replacement, and
 * the walk, which meets values before their uses, updates each operand on its way. */
#ifndef CORE_IR_REWRITE_H
#define CORE_IR_REWRITE_H

#include "core/ir/builder.h"

/* Called for each node in order, a construct before its regions, with the builder placed before
 * the node. It returns a value to take the node's place, or NULL; it may also change or remove the
 * node. What it adds before the node is not visited. */
typedef Node *Rewrite(const Builder *builder, Node *node, void *context);

/* A NULL `rewrite` only updates operands. */
void ir_rewrite_function(Module *module, Function *function, Rewrite *rewrite, void *context);
void ir_rewrite(Module *module, Rewrite *rewrite, void *context);

/* Makes uses of `old` that a later walk visits take `value`, which inherits its name. */
void ir_replace(Node *old, Node *value);

static inline void ir_update_args(Node *node)
{
    for (uint32_t i = 0; i < node->count; i++) {
        while (node->args[i]->replacement) {
            node->args[i] = node->args[i]->replacement;
        }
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
