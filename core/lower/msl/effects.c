/* Metal's atomics are all relaxed, and its barriers order memory only among those who wait at them.
 * Any other ordering becomes a fence. */
#include "core/ir/split.h"
#include "core/lower/msl/lower_msl.h"
#include "core/lower/sharing.h"

static bool orders_for_other_groups(const Node *node)
{
    return (ir_semantics(node) & DEVICE_MEMORY) && reaches_other_groups(ir_memory_scope(node));
}

static void lower_memory_barrier(Node *node)
{
    const uint16_t semantics = node->modes[SEMANTICS];
    Node *next = node->next;
    while (next->op == OP_MEMORY_BARRIER) {
        next = next->next;
    }
    const bool joins_next =
        next->op == OP_CONTROL_BARRIER && next->modes[EXECUTION_SCOPE] == SpvScopeWorkgroup &&
        !orders_for_other_groups(node) && !reaches_other_groups(next->modes[CONTROL_SCOPE]);
    if (joins_next) {
        next->modes[CONTROL_SEMANTICS] |= semantics & ANY_MEMORY;
    }
    if (joins_next || !(semantics & ANY_MEMORY)) {
        ir_remove(node);
    }
}

static void lower_control_barrier(const Builder *builder, Node *node)
{
    const Entry *entry = &builder->module->entry;
    const bool in_subgroup = node->modes[EXECUTION_SCOPE] == SpvScopeSubgroup;
    if (entry->function && entry->stage != STAGE_COMPUTE &&
        (!in_subgroup || entry->stage != STAGE_FRAGMENT)) {
        UNSUPPORTED(builder->module, "control barriers in this stage");
    }
    if (orders_for_other_groups(node)) {
        build_fences_around(builder, node);
    }
}

static Node *lower_ordering(const Builder *builder, Node *node, void *context)
{
    (void)context;
    if (node->op == OP_MEMORY_BARRIER) {
        lower_memory_barrier(node);
    } else if (node->op == OP_CONTROL_BARRIER) {
        lower_control_barrier(builder, node);
    } else if (ir_is(node, OP_IS_ATOMIC)) {
        build_fences_around(builder, node);
    }
    return NULL;
}

bool msl_is_volatile(const Node *access)
{
    const Node *pointer = access->args[0];
    const Space space = pointer->type->space;
    if (space != SPACE_STORAGE && space != SPACE_PHYSICAL && space != SPACE_WORKGROUP) {
        return false;
    }
    /* An address has nowhere to say that it is coherent, and volatile is the nearest. */
    const uint32_t flags = ir_pointer_flags(pointer);
    const bool is_coherent = (access->flags & NODE_COHERENT) || (flags & IS_COHERENT);
    return (access->flags & NODE_VOLATILE) || (flags & IS_VOLATILE) ||
           (is_coherent && space == SPACE_PHYSICAL);
}

/* Stores `value`, or else loads, with the flags and alignment of `access`. */
static Node *access_parts(const Builder *builder, const Node *access, Node *pointer, Node *value)
{
    const Type *type = ir_pointee(pointer);
    if (!type_is_aggregate(type)) {
        Node *part = value ? build_store(builder, pointer, value) : build_load(builder, pointer);
        part->flags = access->flags;
        part->literal = access->literal;
        return part;
    }
    Node **parts = ARENA_ARRAY(builder->module->arena, Node *, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        Node *part = value ? build_extract(builder, value, i) : NULL;
        parts[i] = access_parts(builder, access, build_part_pointer(builder, pointer, i), part);
    }
    return value ? NULL : build_construct(builder, type, parts);
}

/* C++ cannot copy a volatile struct. */
static Node *split_volatile(const Builder *builder, Node *access)
{
    const Type *type = ir_pointee(access->args[0]);
    if (!type_is_aggregate(type) || !msl_is_volatile(access)) {
        return NULL;
    }
    if (type->leaves > MAX_SPLIT_LEAVES) {
        UNSUPPORTED(builder->module, "volatile accesses of more than %d numbers at once",
                    MAX_SPLIT_LEAVES);
    }
    if (access->op == OP_LOAD) {
        return access_parts(builder, access, access->args[0], NULL);
    }
    access_parts(builder, access, access->args[0], access->args[1]);
    ir_remove(access);
    return NULL;
}

static Node *lower_access(const Builder *builder, Node *access, void *context)
{
    (void)context;
    /* Metal declares coherence for a whole buffer. */
    if (access->args[0]->type->space == SPACE_STORAGE && needs_coherence(access)) {
        ir_pointer_root(access->args[0])->variable->decorations.flags |= IS_COHERENT;
    }
    return split_volatile(builder, access);
}

void msl_lower_effects(Module *module)
{
    mark_published_memory(module, true);
    /* A whole walk, which also meets the fence that comes after an atomic. */
    ir_rewrite_holders(module, barriers_and_atomics(), lower_ordering, NULL);
    ir_rewrite_ops(module, OPS(OP_LOAD, OP_STORE), lower_access, NULL);
    lower_workgroup_initializers(module);
}
