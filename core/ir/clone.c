#include "core/ir/clone.h"

/* While a copy is made, each original's `replacement` is its copy, which needs no table. */
typedef struct {
    Module *module;
    Label *returned;
    Map cases; /* from the id of a region's label to its copy */
} Cloner;

static void copy_attributes(Node *copy, Node *original)
{
    copy->flags = original->flags;
    copy->name = original->name;
    original->replacement = copy;
}

static void clone_phis(Module *module, Label *copy, const Label *original)
{
    for (uint32_t i = 0; i < original->phis.count; i++) {
        Node *phi = original->phis.items[i];
        copy_attributes(ir_new_phi(module, copy, phi->type), phi);
    }
}

static Label *cloned_label(const Cloner *cloner, Label *label)
{
    const Node *copy = label->construct->replacement;
    if (!copy) {
        return label;
    }
    if (!label->region) {
        return &copy->construct->end;
    }
    if (copy->op == OP_LOOP) {
        return &ir_region(copy, label->region != ir_region(label->construct, REGION_BODY))->start;
    }
    return map_find(&cloner->cases, label->id, 0);
}

static Node *clone_construct(Cloner *cloner, const Node *node)
{
    Module *module = cloner->module;
    Node *copy = ir_new_construct(module, node->op, node->count, node->construct->count);
    clone_phis(module, &copy->construct->end, &node->construct->end);
    for (uint32_t i = 0; i < node->construct->count; i++) {
        const Region *region = ir_region(node, i);
        Region *twin = ir_region(copy, i);
        clone_phis(module, &twin->start, &region->start);
        twin->is_default = region->is_default;
        for (uint32_t k = 0; k < region->values.count; k++) {
            LIST_PUSH(module->arena, &twin->values, region->values.items[k]);
        }
        if (node->op == OP_SWITCH) {
            *map_slot(module->scratch, &cloner->cases, region->start.id, 0) = &twin->start;
        }
    }
    return copy;
}

static Node *clone_simple(const Cloner *cloner, const Node *node)
{
    const bool redirects = node->op == OP_RETURN && cloner->returned;
    Node *copy =
        ir_new_node(cloner->module, redirects ? OP_EXIT : node->op, node->type, node->count);
    if (copy->op == OP_EXIT) {
        copy->target = redirects ? cloner->returned : cloned_label(cloner, node->target);
    } else {
        copy->bits = node->bits;
    }
    return copy;
}

static void clone_region(Cloner *cloner, const Region *region, Region *into, Node *before,
                         uint32_t depth)
{
    if (depth > MAX_NESTING) {
        UNSUPPORTED(cloner->module, "control flow nested deeper than the limit of %d once inlined",
                    MAX_NESTING);
    }
    if (cloner->module->node_count > MAX_CLONED_NODES) {
        UNSUPPORTED(cloner->module, "more than the limit of %d operations once inlined",
                    MAX_CLONED_NODES);
    }
    FOR_EACH_NODE (node, region) {
        const bool nests = ir_is(node, OP_NESTS);
        Node *copy = nests ? clone_construct(cloner, node) : clone_simple(cloner, node);
        for (uint32_t i = 0; i < node->count; i++) {
            Node *operand = node->args[i];
            copy->args[i] = operand->replacement ? operand->replacement : operand;
        }
        copy_attributes(copy, node);
        ir_insert(into, before, copy);
        for (uint32_t i = 0; nests && i < node->construct->count; i++) {
            clone_region(cloner, ir_region(node, i), ir_region(copy, i), NULL, depth + 1);
        }
    }
}

static void forget_list(const NodeList *nodes)
{
    for (uint32_t i = 0; i < nodes->count; i++) {
        nodes->items[i]->replacement = NULL;
    }
}

static void forget_region(const Region *region)
{
    forget_list(&region->start.phis);
    FOR_EACH_NODE (node, region) {
        node->replacement = NULL;
        if (ir_is(node, OP_NESTS)) {
            forget_list(&node->construct->end.phis);
            for (uint32_t i = 0; i < node->construct->count; i++) {
                forget_region(ir_region(node, i));
            }
        }
    }
}

void ir_clone_region(const Builder *builder, const Region *region, Label *returned)
{
    uint32_t depth = 0;
    for (const Region *outer = ir_outer(builder->region); outer; outer = ir_outer(outer)) {
        depth++;
    }
    Cloner cloner = {.module = builder->module, .returned = returned};
    clone_region(&cloner, region, builder->region, builder->before, depth);
    forget_region(region);
}

void ir_clone_body(const Builder *builder, const Function *function, Node *const *arguments,
                   Label *returned)
{
    Module *module = builder->module;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        function->parameters.items[i]->replacement = arguments[i];
    }
    for (uint32_t i = 0; i < function->locals.count; i++) {
        Node *local = function->locals.items[i];
        Node *copy = ir_new_local(module, builder->function, ir_pointee(local), NULL);
        copy->variable->decorations = local->variable->decorations;
        copy->variable->reason = local->variable->reason;
        copy_attributes(copy, local);
    }
    ir_clone_region(builder, function->body, returned);
    forget_list(&function->locals);
    forget_list(&function->parameters);
}

Function *ir_clone_function(Module *module, const Function *function)
{
    Function *copy = ir_new_function(module, function->name, function->result);
    copy->effects = function->effects;
    copy->parameters_read = function->parameters_read;
    copy->parameters_written = function->parameters_written;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const Node *parameter = function->parameters.items[i];
        Node *twin = ir_new_parameter(module, copy, parameter->type, parameter->name);
        twin->flags = parameter->flags;
        twin->variable->decorations = parameter->variable->decorations;
    }
    const Builder builder = builder_at_start(module, copy);
    ir_clone_body(&builder, function, copy->parameters.items, NULL);
    return copy;
}
