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
            memory |= node->modes[is_control ? CONTROL_SEMANTICS : SEMANTICS] & MEMORY_BITS;
            waits |= is_control;
        }
        if (is_barrier(node) && node != first) {
            ir_remove(node);
        }
    }
    if (!waits || (module->entry.function && module->entry.stage != STAGE_COMPUTE)) {
        UNSUPPORTED(module, "memory barriers without a workgroup barrier");
    }
    for (memory = memory ? memory : SpvMemorySemanticsWorkgroupMemoryMask; memory;
         memory &= memory - 1) {
        build_barrier(builder, (uint16_t)(memory & -memory));
    }
    ir_remove(first);
}

/* WGSL's `discard` only demotes, and a helper that ran on might never leave a loop that only the
 * kill would have ended. So a kill also returns, and tells its callers to. */
typedef struct {
    bool *may_kill; /* by function id */
    Node *killed;   /* the variable that tells them */
} Kills;

static void make_return(const Builder *builder, Kills *kills, Node *node)
{
    Module *module = builder->module;
    const Type *result = builder->function->result;
    kills->may_kill[builder->function->id] = true;
    ir_set_op(module, node, OP_RETURN);
    if (result->kind != TYPE_VOID) {
        ir_resize_args(module, node, 1);
        node->args[0] = ir_zero(module, result);
    }
}

static void lower_kill(const Builder *builder, Kills *kills, Node *node)
{
    Module *module = builder->module;
    build(builder, OP_DEMOTE, module->void_type, 0, NULL);
    if (builder->function != module->entry.function) {
        if (!kills->killed) {
            kills->killed = ir_new_global(module, SPACE_PRIVATE, type_bool(module), "killed");
            kills->killed->flags = NODE_INTRODUCED;
        }
        build_store(builder, kills->killed, ir_bool(module, true));
    }
    make_return(builder, kills, node);
}

static void return_if_killed(const Builder *builder, Kills *kills, const Node *call)
{
    const Builder after = builder_before(builder, call->next);
    const Node *test = build_if(&after, build_load(&after, kills->killed));
    make_return(builder, kills, ir_region(test, REGION_THEN)->last);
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
    Kills *kills = context;
    Module *module = builder->module;
    check_stage(module, node);
    if (node->op == OP_KILL) {
        lower_kill(builder, kills, node);
    } else if (node->op == OP_CALL && kills->may_kill[node->callee->id]) {
        return_if_killed(builder, kills, node);
    } else if (is_barrier(node)) {
        lower_barriers(builder, node);
    } else if (ir_is(node, OP_IS_ATOMIC) && (node->modes[SEMANTICS] & ORDERING_BITS) &&
               (node->modes[SEMANTICS] & MEMORY_BITS)) {
        UNSUPPORTED(module, "atomics that acquire or release");
    }
    return NULL;
}

void wgsl_lower_effects(Module *module)
{
    Kills kills = {ARENA_ARRAY(module->arena, bool, module->function_count), NULL};
    ir_rewrite(module, lower_node, &kills);
}
