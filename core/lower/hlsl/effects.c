#include "core/lower/hlsl/lower_hlsl.h"
#include "core/lower/sharing.h"

static void lower_atomic(const Builder *builder, Node *node)
{
    Module *module = builder->module;
    build_fences_around(builder, node);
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
    /* A wave runs in step, so that its barrier has only memory to order. */
    if (node->op == OP_CONTROL_BARRIER && node->modes[EXECUTION_SCOPE] == SpvScopeSubgroup) {
        ir_set_op(module, node, OP_MEMORY_BARRIER);
        memmove(node->modes, node->modes + 1, 3 * sizeof *node->modes);
    }
    if (node->op != OP_CONTROL_BARRIER && !has_workgroup(module)) {
        node->modes[SEMANTICS] &= (uint16_t)~WORKGROUP_MEMORY;
    }
    if (ir_is(node, OP_IS_ATOMIC)) {
        lower_atomic(builder, node);
    } else if (node->op == OP_MEMORY_BARRIER && !(node->modes[SEMANTICS] & ANY_MEMORY)) {
        ir_remove(node);
    }
    return NULL;
}

void hlsl_lower_effects(Module *module)
{
    mark_published_memory(module, true);
    ir_rewrite_ops(module, barriers_and_atomics(), lower_effect, NULL);
    lower_workgroup_initializers(module);
}
