#include "core/ir/rewrite.h"

#include "core/ir/verify.h"

void ir_replace(Node *old, Node *value)
{
    old->replacement = value;
    if (!value->name && value->parent) {
        value->name = old->name;
        value->flags |= old->flags & NODE_AUTHORED;
    }
    if (old->parent) {
        ir_remove(old);
    }
}

static void rewrite_region(Builder builder, Rewrite *rewrite, void *context)
{
    FOR_EACH_NODE (node, builder.region) {
        ir_update_args(node);
        builder.before = node;
        Node *value = rewrite ? rewrite(&builder, node, context) : NULL;
        if (value && value != node) {
            ir_replace(node, value);
        } else if (ir_is(node, OP_NESTS) && node->parent) {
            for (uint32_t i = 0; i < node->construct->count; i++) {
                rewrite_region(builder_at_end(&builder, ir_region(node, i)), rewrite, context);
            }
        }
    }
}

void ir_rewrite_function(Module *module, Function *function, Rewrite *rewrite, void *context)
{
    rewrite_region(builder_at_start(module, function), rewrite, context);
}

/* Returns whether the node was replaced. */
static bool rewrite_node(Builder *builder, Node *node, Rewrite *rewrite, void *context)
{
    builder->region = node->parent;
    builder->before = node;
    Node *value = rewrite(builder, node, context);
    if (value && value != node) {
        ir_replace(node, value);
    }
    return node->replacement != NULL;
}

void ir_rewrite_found(const NodeSearch *search, Function *function, Rewrite *rewrite, void *context)
{
    Builder builder = builder_at_start(search->module, function);
    uint32_t done = 0;
    bool has_replaced = false;
    while (done < search->count && !has_replaced) {
        has_replaced = rewrite_node(&builder, search->items[done++], rewrite, context);
    }
    if (!has_replaced) {
        return;
    }
    /* From here on any node may need its operands updated. The index is still as it was. */
    Node **node = function->index.nodes;
    Node **end = node + function->index.count;
    while (*node++ != search->items[done - 1]) {
    }
    for (; done < search->count; done++) {
        do {
            ir_update_args(*node);
        } while (*node++ != search->items[done]);
        rewrite_node(&builder, search->items[done], rewrite, context);
    }
    for (; node < end; node++) {
        ir_update_args(*node);
    }
}

void ir_rewrite_ops(Module *module, OpSet ops, Rewrite *rewrite, void *context)
{
    NodeSearch search;
    ir_start_search(&search, module, ops);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        ir_search(&search, module->functions.items[i]);
        ir_rewrite_found(&search, module->functions.items[i], rewrite, context);
    }
}

void ir_rewrite(Module *module, Rewrite *rewrite, void *context)
{
    for (uint32_t i = 0; i < module->functions.count; i++) {
        ir_rewrite_function(module, module->functions.items[i], rewrite, context);
    }
}

void ir_rewrite_holders(Module *module, OpSet ops, Rewrite *rewrite, void *context)
{
    NodeSearch search;
    ir_start_search(&search, module, ops);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        if (op_sets_meet(&search.ops, &module->functions.items[i]->ops)) {
            ir_rewrite_function(module, module->functions.items[i], rewrite, context);
        }
    }
}

void ir_run_passes(Module *module, const Pass *passes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char *mark = arena_mark(module->scratch);
        passes[i].run(module);
        arena_rewind(module->scratch, mark);
        if (module->verify) {
            ir_verify(module, passes[i].name);
        }
        if (module->after_pass) {
            module->after_pass(passes[i].name, module->after_pass_context);
        }
    }
}
