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

/* `seen` is by type id. */
static void fix_lengths(bool *seen, const Type *type)
{
    if (!type || seen[type->id]) {
        return;
    }
    seen[type->id] = true;
    if (type->length) {
        fix_at_default(type->length);
    }
    fix_lengths(seen, type->element);
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++) {
        fix_lengths(seen, type->members[i].type);
    }
}

/* The specialised scalar that is a workgroup array's length, if there is one. glslang takes it from
 * the vector of the workgroup's size. */
static Node *open_length(const Node *global)
{
    Node *length = global->type->space == SPACE_WORKGROUP ? ir_pointee(global)->length : NULL;
    const Node *part = length && is_derived(length) ? length->args[1] : NULL;
    if (part && part->op == OP_EXTRACT && is_derived(part->args[0])) {
        const Node *whole = part->args[0]->args[1];
        const bool is_listed = whole->op == OP_CONSTRUCT && whole->count == whole->type->count;
        length = is_listed ? whole->args[part->literal] : length;
    }
    return length && length->op == OP_SPECIALISED && !is_derived(length) ? length : NULL;
}

static Node *fix_used_lengths(const Builder *builder, Node *node, void *seen)
{
    (void)builder;
    for (uint32_t i = 0; i < node->count; i++) {
        const Node *operand = node->args[i];
        const bool stays_open =
            node->op == OP_ELEMENT && operand->op == OP_VARIABLE && open_length(operand);
        fix_lengths(seen, stays_open ? node->type : operand->type);
    }
    return NULL;
}

static void fix_sizes(Module *module)
{
    ir_rewrite(module, fix_used_lengths, ARENA_ARRAY(module->arena, bool, module->type_count));
    Node **size = module->entry.workgroup_size;
    for (uint32_t i = 0; size[0] && i < 3; i++) {
        if (is_derived(size[i])) {
            fix_at_default(size[i]);
        }
    }
    for (uint32_t i = 0; size[0] && i < 3; i++) {
        size[i] = size[i]->replacement ? size[i]->replacement : size[i];
    }
    for (uint32_t i = 0; i < module->globals.count; i++) {
        Node *length = open_length(module->globals.items[i]);
        module->globals.items[i]->variable->length = length && !length->replacement ? length : NULL;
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
    fix_sizes(module);
    lower_initializers(module, is_specialised);
    Computing computing = {0};
    for (uint32_t i = 0; i < module->functions.count; i++) {
        computing.start = builder_at_start(module, module->functions.items[i]);
        ir_rewrite_function(module, module->functions.items[i], compute_operands, &computing);
    }
}
