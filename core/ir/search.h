/* Finds the nodes of some ops, for passes that have work on few of them. A search reads a
 * function's index, an array of its nodes that is made anew only after one has come, gone or
 * changed its op. That is faster than following links and branching on each op. */
#ifndef CORE_IR_SEARCH_H
#define CORE_IR_SEARCH_H

#include "core/ir/ir.h"

/* A function's nodes in order, each construct before its regions. */
const NodeIndex *ir_index(Module *module, Function *function);
/* Empties the index and makes room for all of the function, for a pass that can fill it in on its
 * way. */
NodeIndex *ir_clear_index(Module *module, Function *function);

/* For a loop over an index. The nodes of a large function have left the cache. */
static inline Node *ir_indexed(const NodeIndex *index, size_t at)
{
    Node *node = index->nodes[at];
    ir_prefetch_after(node);
    return node;
}

typedef struct {
    Module *module;
    Node **items; /* what was last found, in the index's order */
    uint32_t count, capacity;
    OpSet ops;
    bool is_wanted[OP_COUNT];
} NodeSearch;

/* It then serves for one function after another. A family means those of its ops that the module
 * may hold now. */
void ir_start_search(NodeSearch *search, Module *module, OpSet ops);
void ir_search(NodeSearch *search, Function *function);

/* Makes room for all that a search of the function can find. */
const NodeIndex *ir_prepare_search(NodeSearch *search, Function *function);

/* As ir_search, but also finds each node that passes a test or has an operand that does. */
static inline void ir_search_users(NodeSearch *search, Function *function,
                                   bool (*test)(const Node *value))
{
    const NodeIndex index = *ir_prepare_search(search, function);
    Node **end = search->items;
    for (size_t i = 0; i < index.count; i++) {
        Node *node = *end = ir_indexed(&index, i);
        bool is_found = search->is_wanted[node->op];
        is_found |= test(node);
        is_found |= ir_any_operand(node, test);
        end += is_found;
    }
    search->count = (uint32_t)(end - search->items);
}

/* The ops that pass a test, among those that the module's functions may hold now. */
OpSet ir_ops_that(const Module *module, bool (*test)(Op op));

typedef bool NodeTest(const Module *module, const Node *node);

/* Whether any node that the search has found passes a test. */
static inline bool search_has(const NodeSearch *search, NodeTest *test)
{
    for (uint32_t i = 0; i < search->count; i++) {
        if (test(search->module, search->items[i])) {
            return true;
        }
    }
    return false;
}

/* The same for all the nodes of a function. */
static inline bool ir_has_node(Module *module, Function *function, NodeTest *test)
{
    const NodeIndex index = *ir_index(module, function);
    for (uint32_t i = 0; i < index.count; i++) {
        if (test(module, ir_indexed(&index, i))) {
            return true;
        }
    }
    return false;
}

#endif
