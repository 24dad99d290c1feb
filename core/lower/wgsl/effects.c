#include "core/lower/wgsl/lower_wgsl.h"

#define ORDERING_BITS                                                                              \
    (SpvMemorySemanticsAcquireMask | SpvMemorySemanticsReleaseMask |                               \
     SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsSequentiallyConsistentMask)
#define MEMORY_BITS                                                                                \
    (SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsWorkgroupMemoryMask |                 \
     SpvMemorySemanticsImageMemoryMask)

enum { EXECUTION_SCOPE = 0, SEMANTICS = 1, CONTROL_SEMANTICS = 2 };

static void build_barrier(const Builder *builder, uint16_t memory)
{
    Node *barrier = build(builder, OP_CONTROL_BARRIER, builder->module->void_type, 0, NULL);
    barrier->modes[EXECUTION_SCOPE] = barrier->modes[1] = SpvScopeWorkgroup;
    barrier->modes[CONTROL_SEMANTICS] = memory;
}

/* Each of WGSL's barriers waits for the workgroup, and orders one kind of memory. A memory barrier
 * can therefore be said only as part of a control barrier beside it. */
static void lower_barriers(const Builder *builder, Node *first)
{
    Module *module = builder->module;
    uint32_t memory = 0;
    bool waits = false;
    Node *node = first;
    for (; node->op == OP_CONTROL_BARRIER || node->op == OP_MEMORY_BARRIER; node = node->next) {
        const bool is_control = node->op == OP_CONTROL_BARRIER;
        if (is_control && node->modes[EXECUTION_SCOPE] != SpvScopeWorkgroup) {
            UNSUPPORTED(module, "subgroup barriers");
        }
        memory |= node->modes[is_control ? CONTROL_SEMANTICS : SEMANTICS] & MEMORY_BITS;
        waits |= is_control;
    }
    if (!waits || (module->entry.function && module->entry.stage != STAGE_COMPUTE)) {
        UNSUPPORTED(module, "memory barriers without a workgroup barrier");
    }
    for (memory = memory ? memory : SpvMemorySemanticsWorkgroupMemoryMask; memory;
         memory &= memory - 1) {
        build_barrier(builder, (uint16_t)(memory & -memory));
    }
    while (first->next != node) {
        ir_remove(first->next);
    }
    ir_remove(first);
}

/* WGSL's `discard` only demotes. Returning after it keeps a helper out of loops that it would have
 * left by being killed. */
static void lower_kill(const Builder *builder, Node *node)
{
    Module *module = builder->module;
    const Type *result = builder->function->result;
    build(builder, OP_DEMOTE, module->void_type, 0, NULL);
    ir_set_op(module, node, OP_RETURN);
    if (result->kind != TYPE_VOID) {
        ir_resize_args(module, node, 1);
        node->args[0] = ir_zero(module, result);
    }
}

static Node *lower_node(const Builder *builder, Node *node, void *context)
{
    (void)context;
    Module *module = builder->module;
    const bool needs_quads = ir_is(node, OP_CONVERGENT) && node->op != OP_CONTROL_BARRIER &&
                             !ir_is(node, OP_IS_SUBGROUP);
    if (module->entry.function && module->entry.stage != STAGE_FRAGMENT &&
        (needs_quads || ir_is(node, OP_DISCARDS))) {
        UNSUPPORTED(module, "derivatives or discarding outside fragment shaders");
    }
    if (module->entry.function && module->entry.stage == STAGE_VERTEX &&
        ir_is(node, OP_IS_SUBGROUP)) {
        UNSUPPORTED(module, "subgroup operations in vertex shaders");
    }
    if (node->op == OP_KILL) {
        lower_kill(builder, node);
    } else if (node->op == OP_CONTROL_BARRIER || node->op == OP_MEMORY_BARRIER) {
        lower_barriers(builder, node);
    } else if (ir_is(node, OP_IS_ATOMIC) && (node->modes[SEMANTICS] & ORDERING_BITS) &&
               (node->modes[SEMANTICS] & MEMORY_BITS)) {
        UNSUPPORTED(module, "atomics that acquire or release");
    }
    return NULL;
}

void wgsl_lower_effects(Module *module)
{
    ir_rewrite(module, lower_node, NULL);
}
