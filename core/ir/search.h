/* Finds the nodes of some ops, for passes that have work on few of them. It is about twice as fast
 * as a walk that asks each node, since nothing in it branches on an op but at a construct. */
#ifndef CORE_IR_SEARCH_H
#define CORE_IR_SEARCH_H

#include "core/ir/ir.h"

typedef struct {
    Module *module;
    Node **items; /* what the last search found, in order, a construct before its regions */
    uint32_t count, capacity;
} NodeSearch;

/* Start with `(NodeSearch){module}`, and use it for one function after another. */
void ir_search(NodeSearch *search, const Function *function, const OpSet *ops);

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

#endif
