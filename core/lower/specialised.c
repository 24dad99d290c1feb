#include "core/lower/lower.h"

static bool is_derived(const Node *value)
{
    return value->op == OP_SPECIALISED && value->count == 2;
}

static void fix_at_default(Node *value)
{
    if (value->op != OP_SPECIALISED || value->replacement) {
        return;
    }
    value->replacement = value->args[0];
    for (uint32_t i = 0; is_derived(value) && i < value->args[1]->count; i++) {
        fix_at_default(value->args[1]->args[i]);
    }
}

/* Computes a derived value at the builder's position, once in each function. */
static Node *compute(const Builder *start, Map *computed, Node *value)
{
    if (value->replacement || !is_derived(value)) {
        return value->replacement ? value->replacement : value;
    }
    Node *copy = map_find(computed, start->function->id, value->id);
    if (copy) {
        return copy;
    }
    const Node *expression = value->args[1];
    copy = ir_new_node(start->module, expression->op, expression->type, expression->count);
    copy->bits = expression->bits;
    copy->name = value->name;
    for (uint32_t i = 0; i < copy->count; i++) {
        copy->args[i] = compute(start, computed, expression->args[i]);
    }
    *map_slot(start->module->arena, computed, start->function->id, value->id) = copy;
    return build_insert(start, copy);
}

typedef struct {
    Builder start;
    Map computed;
} Computing;

static Node *compute_operands(const Builder *builder, Node *node, void *context)
{
    (void)builder;
    Computing *computing = context;
    for (uint32_t i = 0; i < node->count; i++) {
        node->args[i] = compute(&computing->start, &computing->computed, node->args[i]);
    }
    return NULL;
}

void lower_initializers(Module *module, bool (*is_illegal)(Node *value))
{
    if (!module->entry.function) {
        return;
    }
    const Builder start = builder_at_start(module, module->entry.function);
    for (uint32_t i = 0; i < module->globals.count; i++) {
        Node *global = module->globals.items[i];
        Variable *variable = global->variable;
        if (variable->initializer && is_illegal(variable->initializer)) {
            build_store(&start, global, variable->initializer);
            variable->initializer = NULL;
        }
    }
}

static bool is_specialised(Node *value)
{
    return value->op == OP_SPECIALISED;
}

void lower_specialised_values(Module *module)
{
    if (!module->has_op[OP_SPECIALISED]) {
        return;
    }
    for (uint32_t i = 0; i < module->array_lengths.count; i++) {
        fix_at_default(module->array_lengths.items[i]);
    }
    Node **size = module->entry.workgroup_size;
    for (uint32_t i = 0; size[0] && i < 3; i++) {
        if (is_derived(size[i])) {
            fix_at_default(size[i]);
        }
    }
    for (uint32_t i = 0; size[0] && i < 3; i++) {
        size[i] = size[i]->replacement ? size[i]->replacement : size[i];
    }
    lower_initializers(module, is_specialised);
    Computing computing = {0};
    for (uint32_t i = 0; i < module->functions.count; i++) {
        computing.start = builder_at_start(module, module->functions.items[i]);
        ir_rewrite_function(module, module->functions.items[i], compute_operands, &computing);
    }
}
