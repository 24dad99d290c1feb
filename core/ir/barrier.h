/* The scopes and memory semantics that barriers and atomics hold in their `modes`. */
#ifndef CORE_IR_BARRIER_H
#define CORE_IR_BARRIER_H

#include "core/ir/builder.h"

/* Of an atomic or a memory barrier, and of a control barrier. */
enum { SCOPE, SEMANTICS, UNEQUAL_SEMANTICS };
enum { EXECUTION_SCOPE, CONTROL_SCOPE, CONTROL_SEMANTICS };

/* Sets of SpvMemorySemantics bits. */
enum {
    BOTH_WAYS = SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsSequentiallyConsistentMask,
    ACQUIRES = BOTH_WAYS | SpvMemorySemanticsAcquireMask,
    RELEASES = BOTH_WAYS | SpvMemorySemanticsReleaseMask,
    WORKGROUP_MEMORY = SpvMemorySemanticsWorkgroupMemoryMask,
    DEVICE_MEMORY = SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask,
    ANY_MEMORY = WORKGROUP_MEMORY | DEVICE_MEMORY,
};

static inline OpSet barriers_and_atomics(void)
{
    return OPS_AND(OP_IS_ATOMIC, OP_CONTROL_BARRIER, OP_MEMORY_BARRIER);
}

static inline uint16_t ir_memory_scope(const Node *node)
{
    return node->op == OP_CONTROL_BARRIER ? node->modes[CONTROL_SCOPE] : node->modes[SCOPE];
}

static inline uint16_t ir_semantics(const Node *node)
{
    return node->op == OP_CONTROL_BARRIER ? node->modes[CONTROL_SEMANTICS] : node->modes[SEMANTICS];
}

static inline bool reaches_other_groups(uint16_t scope)
{
    return scope != SpvScopeWorkgroup && scope != SpvScopeSubgroup && scope != SpvScopeInvocation;
}

/* A control barrier that waits for the workgroup. `scope` is that of its memory. */
void build_workgroup_barrier(const Builder *builder, uint16_t scope, uint16_t semantics);
/* A memory barrier, both ways, for the memory that a barrier or an atomic orders, if any. */
void build_fence_for(const Builder *builder, const Node *node);
/* That before the node if it releases, and after it if it acquires. */
void build_fences_around(const Builder *builder, Node *node);

#endif
