#include "core/ir/effects.h"

#include "core/lower/glsl/lower_glsl.h"

#define ACQUIRE_BITS                                                                               \
    (SpvMemorySemanticsAcquireMask | SpvMemorySemanticsAcquireReleaseMask |                        \
     SpvMemorySemanticsSequentiallyConsistentMask)
#define RELEASE_BITS                                                                               \
    (SpvMemorySemanticsReleaseMask | SpvMemorySemanticsAcquireReleaseMask |                        \
     SpvMemorySemanticsSequentiallyConsistentMask)
#define DEVICE_BITS (SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask)
#define MEMORY_BITS (DEVICE_BITS | SpvMemorySemanticsWorkgroupMemoryMask)
#define PUBLISHING_BITS (SpvMemorySemanticsMakeAvailableMask | SpvMemorySemanticsMakeVisibleMask)

static void mark_all_coherent(const Module *module)
{
    for (uint32_t i = 0; i < module->globals.count; i++) {
        Node *global = module->globals.items[i];
        const Type *type = type_without_arrays(ir_pointee(global));
        if (global->type->space == SPACE_STORAGE || type->image.storage) {
            global->variable->decorations.flags |= IS_COHERENT;
        }
    }
}

typedef struct {
    /* Under Vulkan's memory model a barrier can publish plain accesses, and under GLSL's not. */
    bool publishes;
} Ordering;

static void build_fence(const Builder *builder, Ordering *ordering, uint16_t scope,
                        uint16_t semantics)
{
    if (semantics & MEMORY_BITS) {
        Node *fence = build(builder, OP_MEMORY_BARRIER, builder->module->void_type, 0, NULL);
        fence->modes[0] = scope;
        fence->modes[1] = (semantics & MEMORY_BITS) | SpvMemorySemanticsAcquireReleaseMask;
        ordering->publishes |= (semantics & PUBLISHING_BITS) && (semantics & DEVICE_BITS);
    }
}

/* barrier() itself orders shared memory and outputs, and subgroupBarrier() all memory. */
static void lower_control_barrier(const Builder *builder, Ordering *ordering, Node *node)
{
    const bool is_covered = node->modes[0] == SpvScopeSubgroup ? node->modes[1] == SpvScopeSubgroup
                                                               : !(node->modes[2] & DEVICE_BITS);
    if (!is_covered) {
        build_fence(builder, ordering, node->modes[1], node->modes[2]);
        node->modes[2] &= (uint16_t)~DEVICE_BITS;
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
    old->modes[0] = found->modes[0] = node->modes[0];
    Node *done = BUILD(&body, OP_EQUAL, type_bool(builder->module), found, old);
    ir_region(build_if(&body, done), REGION_THEN)->last->target = &loop->construct->end;
    build_exit(&body, &continuing.region->start);
    build_exit(&continuing, &body.region->start);
    return old;
}

static Node *lower_atomic(const Builder *builder, Ordering *ordering, Node *node)
{
    const uint16_t semantics = node->modes[1];
    if (semantics & RELEASE_BITS) {
        build_fence(builder, ordering, node->modes[0], semantics);
    }
    if (semantics & ACQUIRE_BITS) {
        const Builder after = builder_before(builder, node->next);
        build_fence(&after, ordering, node->modes[0], semantics);
    }
    node->modes[1] = node->modes[2] = 0;
    const bool has_other_sign = ir_is(node, node->type->kind == TYPE_INT ? OP_UNSIGNED : OP_SIGNED);
    return has_other_sign ? build_retry_loop(builder, node) : NULL;
}

/* GLSL says of a variable what SPIR-V may say of one access. */
static void qualify_variable(const Node *access)
{
    const Node *pointer = ir_is(access, OP_IMAGE) && access->args[0]->op == OP_LOAD
                              ? access->args[0]->args[0]
                              : access->args[0];
    const Node *root = ir_pointer_root(pointer);
    const uint32_t flags = (access->flags & NODE_COHERENT ? IS_COHERENT : 0) |
                           (access->flags & NODE_VOLATILE ? IS_VOLATILE : 0);
    if (root->op == OP_VARIABLE) {
        root->variable->decorations.flags |= flags;
    } else if (root->type->kind == TYPE_POINTER && root->type->space == SPACE_PHYSICAL) {
        const Type *block = ir_pointee(root);
        for (uint32_t i = 0; block->kind == TYPE_STRUCT && i < block->count; i++) {
            block->members[i].decorations.flags |= flags;
        }
    }
}

static bool leads_to_descriptor(const Node *node)
{
    return ir_is_step(node) || node->op == OP_TEXEL_POINTER || node->op == OP_IMAGE_OF ||
           node->op == OP_SAMPLED_IMAGE || node->op == OP_LOAD || node->op == OP_ARRAY_LENGTH;
}

/* GLSL marks the index of a descriptor, and SPIR-V what is accessed with it. */
static void mark_indices(Node *node)
{
    for (; leads_to_descriptor(node); node = node->args[0]) {
        node->flags |= NODE_NON_UNIFORM;
        if (node->op == OP_SAMPLED_IMAGE) {
            mark_indices(node->args[1]);
        }
        if (!type_is_reference(node->args[0]->type)) {
            return;
        }
    }
}

static void move_marks(Module *module)
{
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const NodeIndex index = *ir_index(module, module->functions.items[i]);
        for (uint32_t j = 0; j < index.count; j++) {
            Node *node = index.nodes[j];
            if (node->flags & NODE_NON_UNIFORM) {
                mark_indices(node);
            }
            if ((node->flags & (NODE_COHERENT | NODE_VOLATILE)) && node->count) {
                qualify_variable(node);
            }
        }
    }
}

static Node *lower_node(const Builder *builder, Node *node, void *ordering)
{
    if (node->op == OP_CONTROL_BARRIER) {
        lower_control_barrier(builder, ordering, node);
    } else if (node->op == OP_MEMORY_BARRIER) {
        build_fence(builder, ordering, node->modes[0], node->modes[1]);
        ir_remove(node);
    }
    return ir_is(node, OP_IS_ATOMIC) ? lower_atomic(builder, ordering, node) : NULL;
}

void glsl_lower_effects(Module *module)
{
    Ordering ordering = {0};
    const OpSet ops = OPS_AND(OP_IS_ATOMIC, OP_CONTROL_BARRIER, OP_MEMORY_BARRIER);
    if (module->node_flags & (NODE_NON_UNIFORM | NODE_COHERENT | NODE_VOLATILE)) {
        move_marks(module);
    }
    ir_rewrite_ops(module, ops, lower_node, &ordering);
    if (ordering.publishes) {
        mark_all_coherent(module);
    }
}
