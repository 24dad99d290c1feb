#include "core/lower/lower.h"

/* In the expression of an array's length. */
#define MAX_DECLARED_OPERATIONS 64

static bool is_derived(const Node *value)
{
    return value->op == OP_SPECIALISED && value->count == 2;
}

void fix_at_default(Node *value)
{
    if (value->op != OP_SPECIALISED || value->replacement) {
        return;
    }
    value->replacement = value->args[0];
    for (uint32_t i = 0; is_derived(value) && i < value->args[1]->count; i++) {
        fix_at_default(value->args[1]->args[i]);
    }
}

typedef void LengthVisitor(Module *module, Node *length);

/* Visits the specialised length of each array in a type. `seen` is by type id. */
static void visit_lengths(Module *module, bool *seen, const Type *type, LengthVisitor *visit)
{
    if (!type || seen[type->id]) {
        return;
    }
    seen[type->id] = true;
    if (type->length) {
        visit(module, type->length);
    }
    visit_lengths(module, seen, type->element, visit);
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++) {
        visit_lengths(module, seen, type->members[i].type, visit);
    }
}

static void fix_length(Module *module, Node *length)
{
    (void)module;
    fix_at_default(length);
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
    for (uint32_t i = 0; i < node->count; i++) {
        const Node *operand = node->args[i];
        const bool stays_open =
            node->op == OP_ELEMENT && operand->op == OP_VARIABLE && open_length(operand);
        visit_lengths(builder->module, seen, stays_open ? node->type : operand->type, fix_length);
    }
    return NULL;
}

static void fix_sizes(Module *module, Rewrite *fix)
{
    ir_rewrite(module, fix, ARENA_ARRAY(module->scratch, bool, module->type_count));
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
    *map_slot(start->module->scratch, computed, start->function->id, value->id) = copy;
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

static void compute_in_functions(Module *module)
{
    lower_initializers(module, is_specialised);
    Computing computing = {0};
    for (uint32_t i = 0; i < module->functions.count; i++) {
        computing.start = builder_at_start(module, module->functions.items[i]);
        ir_rewrite_function(module, module->functions.items[i], compute_operands, &computing);
    }
}

void lower_specialised_values(Module *module)
{
    if (module->has_op[OP_SPECIALISED]) {
        fix_sizes(module, fix_used_lengths);
        compute_in_functions(module);
    }
}

/* Only a value, and what a function is given, needs a type of a fixed size. */
static Node *fix_value_lengths(const Builder *builder, Node *node, void *seen)
{
    for (uint32_t i = 0; i < node->count; i++) {
        const Type *type = node->args[i]->type;
        if (type->kind != TYPE_POINTER || node->op == OP_CALL) {
            visit_lengths(builder->module, seen, type, fix_length);
        }
    }
    return NULL;
}

/* Whether an operation on integers or bools is one operator. */
static bool is_operator(Op op)
{
    return (op >= OP_NEGATE && op <= OP_S_MOD && op != OP_S_REM) ||
           (op >= OP_SHIFT_LEFT && op <= OP_NOT) || op == OP_SELECT || op == OP_EXTRACT ||
           (op >= OP_LOGICAL_EQUAL && op <= OP_S_LESS_EQUAL);
}

/* Whether a declaration can compute a value. */
static bool is_declarable(const Node *value, int *budget)
{
    if (!is_derived(value) || value->replacement) {
        return true;
    }
    const Node *expression = value->args[1];
    const Type *type = expression->type;
    bool holds =
        type->scalar && type->scalar->kind != TYPE_FLOAT && (*budget)-- > 0 &&
        (type_is_scalar(type) ? is_operator(expression->op) : expression->op == OP_CONSTRUCT);
    for (uint32_t i = 0; holds && i < expression->count; i++) {
        holds = is_declarable(expression->args[i], budget);
    }
    return holds;
}

static void fix_unless_declarable(Module *module, Node *length)
{
    int budget = MAX_DECLARED_OPERATIONS;
    if (!is_declarable(length, &budget)) {
        fix_length(module, length);
    }
}

static void give_signs(Module *module, Node *value)
{
    if (!is_derived(value) || value->replacement || (value->flags & NODE_PASS_OWN)) {
        return;
    }
    value->flags |= NODE_PASS_OWN;
    Node *expression = value->args[1];
    ir_update_args(expression);
    for (uint32_t i = 0; i < expression->count; i++) {
        give_signs(module, expression->args[i]);
    }
    const Builder aside = {module, NULL, ARENA_NEW(module->arena, Region), NULL};
    Node *result = lower_signs_of(&aside, expression, NULL);
    value->args[1] = result ? result : expression;
}

static void visit_variable_lengths(Module *module, LengthVisitor *visit)
{
    bool *seen = ARENA_ARRAY(module->scratch, bool, module->type_count);
    for (uint32_t i = 0; i <= module->functions.count; i++) {
        const NodeList *variables =
            i < module->functions.count ? &module->functions.items[i]->locals : &module->globals;
        for (uint32_t j = 0; j < variables->count; j++) {
            visit_lengths(module, seen, variables->items[j]->type, visit);
        }
    }
}

void lower_specialised_values_keeping_lengths(Module *module)
{
    if (module->has_op[OP_SPECIALISED]) {
        visit_variable_lengths(module, fix_unless_declarable);
        fix_sizes(module, fix_value_lengths);
        compute_in_functions(module);
        visit_variable_lengths(module, give_signs);
    }
}

void lower_specialised_values_fixing_lengths(Module *module)
{
    for (uint32_t i = 0; i < module->globals.count; i++) {
        Node *scalar = open_length(module->globals.items[i]);
        if (scalar) {
            /* The two may be one node. The rest of a vector that it comes from stays open. */
            ir_pointee(module->globals.items[i])->length->replacement = ir_default(scalar);
            fix_at_default(scalar);
        }
    }
    lower_specialised_values(module);
}
