/* Sets of operations. A function keeps the set of those that it may hold, and a pass names those
 * that it cares for, so that it need not look at most functions, nor at most nodes of the rest. */
#ifndef CORE_IR_OP_SET_H
#define CORE_IR_OP_SET_H

#include <stdbool.h>
#include <stddef.h>

#include "core/ir/op.h"

#define OP_SET_WORDS ((OP_COUNT + 63) / 64)

typedef struct {
    uint64_t words[OP_SET_WORDS];
    uint32_t families; /* OpFlag bits, for all ops that have one; only a search knows these */
} OpSet;

static inline void op_set_add(OpSet *set, Op op)
{
    set->words[op / 64] |= (uint64_t)1 << op % 64;
}

static inline void op_set_remove(OpSet *set, Op op)
{
    set->words[op / 64] &= ~((uint64_t)1 << op % 64);
}

static inline bool op_set_has(const OpSet *set, Op op)
{
    return set->words[op / 64] >> op % 64 & 1;
}

static inline bool op_sets_meet(const OpSet *wanted, const OpSet *held)
{
    uint64_t common = 0;
    for (size_t i = 0; i < OP_SET_WORDS; i++) {
        common |= wanted->words[i] & held->words[i];
    }
    return common != 0;
}

static inline OpSet op_set_of(uint32_t families, const Op *ops, size_t count)
{
    OpSet set = {.families = families};
    for (size_t i = 0; i < count; i++) {
        op_set_add(&set, ops[i]);
    }
    return set;
}

/* OPS(OP_LOAD, OP_STORE), or with whole families, OPS_AND(OP_IMAGE | OP_IS_ATOMIC, OP_LOAD). */
#define OPS_AND(families, ...)                                                                     \
    op_set_of(families, (const Op[]){__VA_ARGS__}, sizeof((const Op[]){__VA_ARGS__}) / sizeof(Op))
#define NO_OPS ((OpSet){0})
#define OPS(...) OPS_AND(0, __VA_ARGS__)

#endif
