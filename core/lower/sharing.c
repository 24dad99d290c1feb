#include "core/lower/sharing.h"

#include "core/ir/search.h"

#define PUBLISHES (SpvMemorySemanticsMakeAvailableMask | SpvMemorySemanticsMakeVisibleMask)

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
    } else if (type_is_address(root->type)) {
        const Type *block = ir_pointee(root);
        for (uint32_t i = 0; block->kind == TYPE_STRUCT && i < block->count; i++) {
            block->members[i].decorations.flags |= flags;
        }
    }
}

static bool is_non_uniform(const Node *node)
{
    return (node->flags & NODE_NON_UNIFORM) ||
           (node->op == OP_ELEMENT && (node->args[1]->flags & NODE_NON_UNIFORM) &&
            ir_picks_descriptor(node));
}

static void mark_sources(Node *node)
{
    for (; node->count; node = node->args[0]) {
        node->flags |= NODE_NON_UNIFORM;
        if (node->op == OP_SAMPLED_IMAGE) {
            mark_sources(node->args[1]);
        }
        if (!type_is_reference(node->args[0]->type)) {
            return;
        }
    }
}

void lower_access_marks(Module *module)
{
    const uint32_t marks = NODE_NON_UNIFORM | NODE_COHERENT | NODE_VOLATILE;
    for (uint32_t i = 0; (module->node_flags & marks) && i < module->functions.count; i++) {
        const NodeIndex index = *ir_index(module, module->functions.items[i]);
        for (uint32_t j = 0; j < index.count; j++) {
            Node *node = ir_indexed(&index, j);
            if (is_non_uniform(node)) {
                mark_sources(node);
            }
            if ((node->flags & (NODE_COHERENT | NODE_VOLATILE)) && node->count) {
                qualify_variable(node);
            }
        }
    }
}

static bool publishes(const Module *module, const Node *node)
{
    (void)module;
    return (ir_semantics(node) & PUBLISHES) && (ir_semantics(node) & DEVICE_MEMORY);
}

static bool publishes_to_other_groups(const Module *module, const Node *node)
{
    return publishes(module, node) && reaches_other_groups(ir_memory_scope(node));
}

void mark_published_memory(Module *module, bool groups_are_coherent)
{
    NodeSearch search;
    ir_start_search(&search, module, barriers_and_atomics());
    bool is_published = false;
    for (uint32_t i = 0; !is_published && i < module->functions.count; i++) {
        ir_search(&search, module->functions.items[i]);
        is_published =
            search_has(&search, groups_are_coherent ? publishes_to_other_groups : publishes);
    }
    for (uint32_t i = 0; is_published && i < module->globals.count; i++) {
        Node *global = module->globals.items[i];
        if (global->type->space == SPACE_STORAGE ||
            type_without_arrays(ir_pointee(global))->image.storage) {
            global->variable->decorations.flags |= IS_COHERENT;
        }
    }
}

/* Every invocation stores the same values, so it does not matter which comes last. */
void lower_workgroup_initializers(Module *module)
{
    if (!module->entry.function) {
        return;
    }
    const Builder start = builder_at_start(module, module->entry.function);
    bool has_stores = false;
    for (uint32_t i = 0; i < module->globals.count; i++) {
        Node *global = module->globals.items[i];
        if (global->type->space == SPACE_WORKGROUP && global->variable->initializer) {
            build_store(&start, global, global->variable->initializer);
            global->variable->initializer = NULL;
            has_stores = true;
        }
    }
    if (has_stores) {
        build_workgroup_barrier(&start, SpvScopeWorkgroup,
                                WORKGROUP_MEMORY | SpvMemorySemanticsAcquireReleaseMask);
    }
}
