#include "core/ir/search.h"

NodeIndex *ir_clear_index(Module *module, Function *function)
{
    NodeIndex *index = &function->index;
    if (index->capacity < function->size) {
        index->capacity = function->size + function->size / 4;
        index->nodes = arena_take(module->arena, index->capacity * sizeof(Node *));
        index->ops = arena_take(module->arena, index->capacity * sizeof *index->ops);
    }
    index->count = 0;
    index->is_current = false;
    return index;
}

/* Returns the new count. */
static uint32_t index_region(const Region *region, Node **nodes, uint16_t *ops, uint32_t count)
{
    FOR_EACH_NODE (node, region) {
        ir_prefetch_after(node);
        nodes[count] = node;
        ops[count++] = (uint16_t)node->op;
        for (uint32_t i = 0; ir_is(node, OP_NESTS) && i < node->construct->count; i++) {
            count = index_region(ir_region(node, i), nodes, ops, count);
        }
    }
    return count;
}

const NodeIndex *ir_index(Module *module, Function *function)
{
    if (!function->index.is_current) {
        NodeIndex *index = ir_clear_index(module, function);
        index->count = index_region(function->body, index->nodes, index->ops, 0);
        index->is_current = true;
    }
    return &function->index;
}

static uint64_t held_ops(const Module *module, uint32_t word)
{
    uint64_t held = 0;
    for (uint32_t i = 0; i < module->functions.count; i++) {
        held |= module->functions.items[i]->ops.words[word];
    }
    return held;
}

static Op lowest_op(uint32_t word, uint64_t bits)
{
    return (Op)(word * 64 + (uint32_t)__builtin_ctzll(bits));
}

OpSet ir_ops_that(const Module *module, bool (*test)(Op op))
{
    OpSet ops = {0};
    for (uint32_t word = 0; word < OP_SET_WORDS; word++) {
        for (uint64_t held = held_ops(module, word); held; held &= held - 1) {
            ops.words[word] |= test(lowest_op(word, held)) ? held & -held : 0;
        }
    }
    return ops;
}

void ir_start_search(NodeSearch *search, Module *module, OpSet ops)
{
    *search = (NodeSearch){.module = module};
    for (uint32_t word = 0; word < OP_SET_WORDS; word++) {
        uint64_t wanted = ops.words[word];
        for (uint64_t held = ops.families ? held_ops(module, word) : 0; held; held &= held - 1) {
            wanted |= op_info[lowest_op(word, held)].flags & ops.families ? held & -held : 0;
        }
        search->ops.words[word] = wanted;
        for (; wanted; wanted &= wanted - 1) {
            search->is_wanted[lowest_op(word, wanted)] = true;
        }
    }
}

const NodeIndex *ir_prepare_search(NodeSearch *search, Function *function)
{
    const NodeIndex *index = ir_index(search->module, function);
    if (search->capacity < index->count) {
        search->capacity = 2 * index->count;
        search->items = arena_take(search->module->scratch, search->capacity * sizeof(Node *));
    }
    return index;
}

/* A bit for each of up to 64 ops, the first lowest. */
static uint64_t wanted_among(const NodeSearch *search, const uint16_t *ops, size_t count)
{
    uint64_t wanted = 0;
#pragma GCC unroll 4
    for (size_t i = count; i-- > 0;) {
        wanted = wanted * 2 + search->is_wanted[ops[i]];
    }
    return wanted;
}

void ir_search(NodeSearch *search, Function *function)
{
    search->count = 0;
    if (!op_sets_meet(&search->ops, &function->ops)) {
        return;
    }
    const NodeIndex index = *ir_prepare_search(search, function);
    Node **end = search->items;
    for (size_t start = 0; start < index.count; start += 64) {
        const size_t left = index.count - start;
        uint64_t found = wanted_among(search, index.ops + start, left < 64 ? left : 64);
        for (; found; found &= found - 1) {
            *end++ = index.nodes[start + (size_t)__builtin_ctzll(found)];
        }
    }
    search->count = (uint32_t)(end - search->items);
}
