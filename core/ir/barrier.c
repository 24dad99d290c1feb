#include "core/ir/barrier.h"

void build_workgroup_barrier(const Builder *builder, uint16_t scope, uint16_t semantics)
{
    Node *barrier = build(builder, OP_CONTROL_BARRIER, builder->module->void_type, 0, NULL);
    barrier->modes[EXECUTION_SCOPE] = SpvScopeWorkgroup;
    barrier->modes[CONTROL_SCOPE] = scope;
    barrier->modes[CONTROL_SEMANTICS] = semantics;
}

void build_fence_for(const Builder *builder, const Node *node)
{
    const uint16_t memory = ir_semantics(node) & ANY_MEMORY;
    if (memory) {
        Node *fence = build(builder, OP_MEMORY_BARRIER, builder->module->void_type, 0, NULL);
        fence->modes[SCOPE] = ir_memory_scope(node);
        fence->modes[SEMANTICS] = memory | SpvMemorySemanticsAcquireReleaseMask;
    }
}

void build_fences_around(const Builder *builder, Node *node)
{
    if (ir_semantics(node) & RELEASES) {
        const Builder before = builder_before(builder, node);
        build_fence_for(&before, node);
    }
    if (ir_semantics(node) & ACQUIRES) {
        const Builder after = builder_before(builder, node->next);
        build_fence_for(&after, node);
    }
}
