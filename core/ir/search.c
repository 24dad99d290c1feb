#include "core/ir/search.h"

/* Each node is written to the list, and stays there if the end then moves past it. */
static Node **search_region(const Region *region, const OpSet *ops, Node **end)
{
    FOR_EACH_NODE (node, region) {
        *end = node;
        end += op_set_selects(ops, node->op);
        for (uint32_t i = 0; ir_is(node, OP_NESTS) && i < node->construct->count; i++) {
            end = search_region(ir_region(node, i), ops, end);
        }
    }
    return end;
}

void ir_search(NodeSearch *search, const Function *function, const OpSet *ops)
{
    search->count = 0;
    if (!op_sets_meet(ops, &function->ops)) {
        return;
    }
    if (search->capacity < search->module->node_count) {
        search->capacity = search->module->node_count + search->capacity;
        search->items = arena_take(search->module->arena, search->capacity * sizeof(Node *));
    }
    search->count = (uint32_t)(search_region(function->body, ops, search->items) - search->items);
}

OpSet ir_ops_that(const Module *module, bool (*test)(Op op))
{
    OpSet ops = {0};
    for (uint32_t word = 0; word < OP_SET_WORDS; word++) {
        uint64_t held = 0;
        for (uint32_t i = 0; i < module->functions.count; i++) {
            held |= module->functions.items[i]->ops.words[word];
        }
        for (; held; held &= held - 1) {
            const int bit = __builtin_ctzll(held);
            ops.words[word] |= (uint64_t)test((Op)(word * 64 + (uint32_t)bit)) << bit;
        }
    }
    return ops;
}
