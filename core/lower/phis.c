/* A phi's variable changes only just before a jump to its label, so a load at any use of the phi
 * gives the right value. An exit's loads all come before its stores, which keeps the copies
 * parallel: placement then names a load if, and only if, one of the stores would spoil it. */
#include "core/lower/lower.h"

/* Bounds on the search for a good order of copies. Any order is correct. */
#define MAX_ORDERED_COPIES 32
#define MAX_SEARCHED_NODES 32

typedef struct {
    Node *variable, *value;
    uint32_t reads; /* a bit for each other copy whose variable the value is computed from */
} Copy;

static Node *variable_of(const Builder *builder, Node **variables, const Node *phi)
{
    if (!variables[phi->id]) {
        if (type_is_reference(phi->type)) {
            UNSUPPORTED(builder->module, "choosing between pointers or handles");
        }
        variables[phi->id] = build_temporary(builder, phi->type, phi->name, REASON_PHI);
        variables[phi->id]->flags |= phi->flags & NODE_AUTHORED;
        variables[phi->id]->variable->label = phi->target;
    }
    return variables[phi->id];
}

static uint32_t variables_read(const Node *value, const Copy *copies, uint32_t count, int *budget)
{
    uint32_t reads = 0;
    for (uint32_t i = 0; value->op == OP_VARIABLE && i < count; i++) {
        reads |= (uint32_t)(copies[i].variable == value) << i;
    }
    for (uint32_t i = 0; value->parent && i < value->count && (*budget)-- > 0; i++) {
        reads |= variables_read(value->args[i], copies, count, budget);
    }
    return reads;
}

/* Stores first the variables that no other copy still needs, so that fewer values need a name. */
static void store_in_order(const Builder *builder, Copy *copies, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        int budget = MAX_SEARCHED_NODES;
        copies[i].reads = variables_read(copies[i].value, copies, count, &budget) & ~(1U << i);
    }
    for (uint32_t left = (uint32_t)(((uint64_t)1 << count) - 1); left;) {
        uint32_t needed = 0;
        for (uint32_t i = 0; i < count; i++) {
            needed |= left >> i & 1 ? copies[i].reads : 0;
        }
        const int next = __builtin_ctz(left & ~needed ? left & ~needed : left);
        build_store(builder, copies[next].variable, copies[next].value);
        left &= ~(1U << next);
    }
}

static Node *loaded(const Builder *builder, Node **variables, Node *value)
{
    if (value->op != OP_PHI) {
        return value;
    }
    Node *load = build_load(builder, variable_of(builder, variables, value));
    load->flags |= value->flags & NODE_NON_UNIFORM;
    return load;
}

static void build_copies(const Builder *builder, Node **variables, const Label *label,
                         Node *const *values)
{
    Copy *copies = ARENA_ARRAY(builder->module->scratch, Copy, label->phis.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < label->phis.count; i++) {
        const Node *phi = label->phis.items[i];
        if (values[i] != phi) {
            copies[count].variable = variable_of(builder, variables, phi);
            copies[count++].value = loaded(builder, variables, values[i]);
        }
    }
    for (uint32_t i = 0; i < count; i += MAX_ORDERED_COPIES) {
        store_in_order(builder, copies + i,
                       count - i < MAX_ORDERED_COPIES ? count - i : MAX_ORDERED_COPIES);
    }
}

typedef struct {
    Node **variables; /* by the id of a phi */
    LIST(Label *) labels;
} Phis;

static void note_label(Arena *arena, Phis *phis, Label *label)
{
    if (label->phis.count) {
        LIST_PUSH(arena, &phis->labels, label);
    }
}

static void lower_node(const Builder *builder, Phis *phis, Node *node)
{
    if (node->op == OP_EXIT && node->count) {
        build_copies(builder, phis->variables, node->target, node->args);
        node->count = 0;
    } else if (ir_is(node, OP_NESTS)) {
        const uint32_t own = ir_own_operands(node);
        note_label(builder->module->scratch, phis, &node->construct->end);
        for (uint32_t i = 0, next = own; i < node->construct->count; i++) {
            Label *start = &ir_region(node, i)->start;
            note_label(builder->module->scratch, phis, start);
            if (next < node->count) {
                build_copies(builder, phis->variables, start, node->args + next);
                next += start->phis.count;
            }
        }
        node->count = own;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        node->args[i] = loaded(builder, phis->variables, node->args[i]);
    }
}

static bool is_phi(const Node *value)
{
    return value->op == OP_PHI;
}

static void lower_function(Module *module, Function *function, Phis *phis)
{
    const NodeIndex index = *ir_index(module, function);
    for (uint32_t i = 0; i < index.count; i++) {
        Node *node = ir_indexed(&index, i);
        if (ir_is(node, OP_NESTS | OP_ENDS) || ir_any_operand(node, is_phi)) {
            lower_node(&(Builder){module, function, node->parent, node}, phis, node);
        }
    }
}

void lower_phis(Module *module)
{
    if (!module->has_op[OP_PHI]) {
        return;
    }
    Phis phis = {.variables = ARENA_ARRAY(module->scratch, Node *, module->node_count)};
    for (uint32_t i = 0; i < module->functions.count; i++) {
        Function *function = module->functions.items[i];
        if (ir_may_hold(function, OP_PHI)) {
            lower_function(module, function, &phis);
            op_set_remove(&function->ops, OP_PHI);
        }
    }
    for (uint32_t i = 0; i < phis.labels.count; i++) {
        phis.labels.items[i]->phis.count = 0;
    }
    module->has_op[OP_PHI] = false;
}
