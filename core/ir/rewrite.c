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

typedef struct {
    Builder builder;
    OpSet ops;
    Rewrite *rewrite;
    void *context;
    bool has_replaced;
} Walk;

static void rewrite_node(Walk *walk, Region *region, Node *node)
{
    walk->builder.region = region;
    walk->builder.before = node;
    Node *value = walk->rewrite(&walk->builder, node, walk->context);
    if (value && value != node) {
        ir_replace(node, value);
    }
    walk->has_replaced |= node->replacement != NULL;
}

static void rewrite_region(Walk *walk, Region *region)
{
    FOR_EACH_NODE (node, region) {
        if (walk->has_replaced) {
            ir_update_args(node);
        }
        if (op_set_selects(&walk->ops, node->op)) {
            rewrite_node(walk, region, node);
        }
        if (ir_is(node, OP_NESTS) && node->parent) {
            for (uint32_t i = 0; i < node->construct->count; i++) {
                rewrite_region(walk, ir_region(node, i));
            }
        }
    }
}

void ir_rewrite_ops_in(Module *module, Function *function, const OpSet *ops, Rewrite *rewrite,
                       void *context)
{
    if (op_sets_meet(ops, &function->ops)) {
        Walk walk = {builder_at_start(module, function), *ops, rewrite, context, false};
        rewrite_region(&walk, function->body);
    }
}

void ir_rewrite_ops(Module *module, OpSet ops, Rewrite *rewrite, void *context)
{
    for (uint32_t i = 0; i < module->functions.count; i++) {
        ir_rewrite_ops_in(module, module->functions.items[i], &ops, rewrite, context);
    }
}

void ir_rewrite_where(Module *module, OpSet ops, NodeTest *has_work, Rewrite *rewrite,
                      void *context)
{
    NodeSearch search = {.module = module};
    for (uint32_t i = 0; i < module->functions.count; i++) {
        ir_search(&search, module->functions.items[i], &ops);
        if (search_has(&search, has_work)) {
            ir_rewrite_ops_in(module, module->functions.items[i], &ops, rewrite, context);
        }
    }
}

void ir_rewrite_function(Module *module, Function *function, Rewrite *rewrite, void *context)
{
    const OpSet ops = rewrite ? op_set_all() : (OpSet){0};
    Walk walk = {builder_at_start(module, function), ops, rewrite, context, true};
    rewrite_region(&walk, function->body);
}

void ir_rewrite(Module *module, Rewrite *rewrite, void *context)
{
    for (uint32_t i = 0; i < module->functions.count; i++) {
        ir_rewrite_function(module, module->functions.items[i], rewrite, context);
    }
}

void ir_run_passes(Module *module, const Pass *passes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        passes[i].run(module);
        if (module->verify) {
            ir_verify(module, passes[i].name);
        }
        if (module->after_pass) {
            module->after_pass(passes[i].name, module->after_pass_context);
        }
    }
}
