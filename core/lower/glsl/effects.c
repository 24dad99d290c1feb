#include "core/lower/glsl/lower_glsl.h"
#include "core/lower/sharing.h"

/* barrier() itself orders shared memory and outputs, and subgroupBarrier() all memory. */
static void lower_control_barrier(const Builder *builder, Node *node)
{
    const bool is_covered = node->modes[EXECUTION_SCOPE] == SpvScopeSubgroup
                                ? node->modes[CONTROL_SCOPE] == SpvScopeSubgroup
                                : !(node->modes[CONTROL_SEMANTICS] & DEVICE_MEMORY);
    if (!is_covered) {
        build_fence_for(builder, node);
        node->modes[CONTROL_SEMANTICS] &= (uint16_t)~DEVICE_MEMORY;
    }
}

/* The other sign's minimum or maximum, as a loop that compares and exchanges. */
static Node *build_retry_loop(const Builder *builder, const Node *node)
{
    static const Op plain[OP_COUNT] = {[OP_ATOMIC_S_MIN] = OP_S_MIN,
                                       [OP_ATOMIC_U_MIN] = OP_U_MIN,
                                       [OP_ATOMIC_S_MAX] = OP_S_MAX,
                                       [OP_ATOMIC_U_MAX] = OP_U_MAX};
    Node *loop = build_insert(builder, ir_new_construct(builder->module, OP_LOOP, 0, 2));
    const Builder body = builder_at_end(builder, ir_region(loop, REGION_BODY));
    const Builder continuing = builder_at_end(builder, ir_region(loop, REGION_CONTINUING));
    Node *old = BUILD(&body, OP_ATOMIC_LOAD, node->type, node->args[0]);
    Node *wanted = BUILD(&body, plain[node->op], node->type, old, node->args[1]);
    Node *found = BUILD(&body, OP_ATOMIC_COMPARE_EXCHANGE, node->type, node->args[0], wanted, old);
    old->modes[SCOPE] = found->modes[SCOPE] = node->modes[SCOPE];
    Node *done = BUILD(&body, OP_EQUAL, type_bool(builder->module), found, old);
    ir_region(build_if(&body, done), REGION_THEN)->last->target = &loop->construct->end;
    build_exit(&body, &continuing.region->start);
    build_exit(&continuing, &body.region->start);
    return old;
}

static Node *lower_atomic(const Builder *builder, Node *node)
{
    build_fences_around(builder, node);
    node->modes[SEMANTICS] = node->modes[UNEQUAL_SEMANTICS] = 0;
    const bool has_other_sign = ir_is(node, node->type->kind == TYPE_INT ? OP_UNSIGNED : OP_SIGNED);
    return has_other_sign ? build_retry_loop(builder, node) : NULL;
}

static Node *lower_node(const Builder *builder, Node *node, void *context)
{
    (void)context;
    if (node->op == OP_CONTROL_BARRIER) {
        lower_control_barrier(builder, node);
    } else if (node->op == OP_MEMORY_BARRIER) {
        build_fence_for(builder, node);
        ir_remove(node);
    }
    return ir_is(node, OP_IS_ATOMIC) ? lower_atomic(builder, node) : NULL;
}

void glsl_lower_effects(Module *module)
{
    lower_access_marks(module);
    mark_published_memory(module, false);
    ir_rewrite_ops(module, barriers_and_atomics(), lower_node, NULL);
}
