#include "core/lower/hlsl/lower_hlsl.h"

#define ACQUIRES (SpvMemorySemanticsAcquireMask | BOTH_WAYS)
#define RELEASES (SpvMemorySemanticsReleaseMask | BOTH_WAYS)
#define BOTH_WAYS                                                                                  \
    (SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsSequentiallyConsistentMask)
#define MEMORY_BITS                                                                                \
    (SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsWorkgroupMemoryMask |                 \
     SpvMemorySemanticsImageMemoryMask)

enum { SCOPE = 0, SEMANTICS = 1, UNEQUAL_SEMANTICS = 2 };

static void build_fence(const Builder *builder, const Node *atomic)
{
    Node *fence = build(builder, OP_MEMORY_BARRIER, builder->module->void_type, 0, NULL);
    fence->modes[SCOPE] = atomic->modes[SCOPE];
    fence->modes[SEMANTICS] =
        (atomic->modes[SEMANTICS] & MEMORY_BITS) | SpvMemorySemanticsAcquireReleaseMask;
}

static void lower_atomic(const Builder *builder, Node *node)
{
    Module *module = builder->module;
    const uint32_t semantics = node->modes[SEMANTICS];
    if ((semantics & MEMORY_BITS) && (semantics & RELEASES)) {
        build_fence(builder, node);
    }
    if ((semantics & MEMORY_BITS) && (semantics & ACQUIRES)) {
        const Builder after = builder_before(builder, node->next);
        build_fence(&after, node);
    }
    node->modes[SEMANTICS] = node->modes[UNEQUAL_SEMANTICS] = 0;
    if (node->op == OP_ATOMIC_INCREMENT || node->op == OP_ATOMIC_DECREMENT) {
        ir_resize_args(module, node, 2);
        node->args[1] =
            ir_constant(module, node->type, node->op == OP_ATOMIC_INCREMENT ? 1 : UINT64_MAX);
        ir_set_op(module, node, OP_ATOMIC_ADD);
    } else if (node->op == OP_ATOMIC_SUB) {
        node->args[1] =
            BUILD(builder, OP_SUB, node->type, ir_zero(module, node->type), node->args[1]);
        ir_set_op(module, node, OP_ATOMIC_ADD);
    }
}

static bool has_workgroup(const Module *module)
{
    return !module->entry.function || module->entry.workgroup_size[0];
}

static Node *lower_effect(const Builder *builder, Node *node, void *context)
{
    (void)context;
    Module *module = builder->module;
    if (ir_is(node, OP_IS_ATOMIC)) {
        lower_atomic(builder, node);
    }
    /* A wave runs in step, so that its barrier has only memory to order. */
    if (node->op == OP_CONTROL_BARRIER && node->modes[SCOPE] == SpvScopeSubgroup) {
        ir_set_op(module, node, OP_MEMORY_BARRIER);
        memmove(node->modes, node->modes + 1, 3 * sizeof *node->modes);
    }
    if (node->op == OP_MEMORY_BARRIER && !has_workgroup(module)) {
        node->modes[SEMANTICS] &= (uint16_t)~SpvMemorySemanticsWorkgroupMemoryMask;
    }
    if (node->op == OP_MEMORY_BARRIER && !(node->modes[SEMANTICS] & MEMORY_BITS)) {
        ir_remove(node);
    }
    return NULL;
}

/* Every invocation stores the same values, so it does not matter which comes last. */
static void clear_workgroup(Module *module)
{
    const Builder start = builder_at_start(module, module->entry.function);
    bool clears = false;
    for (uint32_t i = 0; i < module->globals.count; i++) {
        Node *global = module->globals.items[i];
        if (global->type->space == SPACE_WORKGROUP && global->variable->initializer) {
            build_store(&start, global, global->variable->initializer);
            global->variable->initializer = NULL;
            clears = true;
        }
    }
    if (clears) {
        Node *barrier = build(&start, OP_CONTROL_BARRIER, module->void_type, 0, NULL);
        barrier->modes[0] = barrier->modes[1] = SpvScopeWorkgroup;
        barrier->modes[2] =
            SpvMemorySemanticsWorkgroupMemoryMask | SpvMemorySemanticsAcquireReleaseMask;
    }
}

void hlsl_lower_effects(Module *module)
{
    NodeSearch search;
    ir_start_search(&search, module, OPS_AND(OP_IS_ATOMIC, OP_CONTROL_BARRIER, OP_MEMORY_BARRIER));
    for (uint32_t i = 0; i < module->functions.count; i++) {
        /* A whole walk, which also meets the fences that come after an atomic. */
        if (op_sets_meet(&search.ops, &module->functions.items[i]->ops)) {
            ir_rewrite_function(module, module->functions.items[i], lower_effect, NULL);
        }
    }
    if (module->entry.function) {
        clear_workgroup(module);
    }
}
