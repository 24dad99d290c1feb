#include "core/ir/barrier.h"
#include "core/lower/wgsl/lower_wgsl.h"

static bool is_barrier(const Node *node)
{
    return node->op == OP_CONTROL_BARRIER || node->op == OP_MEMORY_BARRIER;
}

/* Whether a barrier may move across a node: no other invocation can tell. */
static bool is_private_work(const Node *node)
{
    if (node->op != OP_LOAD && node->op != OP_STORE) {
        return node->op != OP_CALL &&
               !ir_is(node, OP_NESTS | OP_ENDS | OP_READS | OP_WRITES | OP_FENCE);
    }
    const Space space = node->args[0]->type->space;
    return space != SPACE_STORAGE && space != SPACE_WORKGROUP;
}

/* Each of WGSL's barriers waits for the workgroup, and orders one kind of memory. A memory barrier
 * can therefore be said only as part of a control barrier beside it. */
static void lower_barriers(const Builder *builder, Node *first)
{
    Module *module = builder->module;
    uint32_t memory = 0;
    bool waits = false;
    for (Node *node = first; is_barrier(node) || is_private_work(node); node = node->next) {
        const bool is_control = node->op == OP_CONTROL_BARRIER;
        if (is_control && node->modes[EXECUTION_SCOPE] != SpvScopeWorkgroup) {
            UNSUPPORTED(module, "subgroup barriers");
        }
        if (is_barrier(node)) {
            memory |= ir_semantics(node) & ANY_MEMORY;
            waits |= is_control;
        }
        if (is_barrier(node) && node != first) {
            ir_remove(node);
        }
    }
    if (!waits || (module->entry.function && module->entry.stage != STAGE_COMPUTE)) {
        UNSUPPORTED(module, "memory barriers without a workgroup barrier");
    }
    for (memory = memory ? memory : WORKGROUP_MEMORY; memory; memory &= memory - 1) {
        build_workgroup_barrier(builder, SpvScopeWorkgroup, (uint16_t)(memory & -memory));
    }
    ir_remove(first);
}

static void check_stage(const Module *module, const Node *node)
{
    const Stage stage = module->entry.stage;
    const bool is_derivative = ir_is(node, OP_CONVERGENT) && node->op != OP_CONTROL_BARRIER &&
                               !ir_is(node, OP_IS_SUBGROUP);
    if (is_derivative && node->op != OP_SAMPLE && node->type->bits != 32) {
        UNSUPPORTED(module, "derivatives that are not 32 bits wide");
    }
    if (!module->entry.name) {
        return;
    }
    if (stage != STAGE_FRAGMENT && (is_derivative || ir_is(node, OP_DISCARDS))) {
        UNSUPPORTED(module, "derivatives or discarding outside fragment shaders");
    }
    if (stage == STAGE_VERTEX && ir_is(node, OP_IS_SUBGROUP)) {
        UNSUPPORTED(module, "subgroup operations in vertex shaders");
    }
}

static Node *lower_node(const Builder *builder, Node *node, void *context)
{
    (void)context;
    Module *module = builder->module;
    check_stage(module, node);
    if (is_barrier(node)) {
        lower_barriers(builder, node);
    } else if (ir_is(node, OP_IS_ATOMIC) && (node->modes[SEMANTICS] & (ACQUIRES | RELEASES)) &&
               (node->modes[SEMANTICS] & ANY_MEMORY)) {
        UNSUPPORTED(module, "atomics that acquire or release");
    }
    return NULL;
}

void wgsl_lower_effects(Module *module)
{
    const OpSet ops =
        OPS_AND(OP_IS_ATOMIC | OP_CONVERGENT | OP_DISCARDS | OP_IS_SUBGROUP, OP_MEMORY_BARRIER);
    ir_rewrite_holders(module, ops, lower_node, NULL);
}
