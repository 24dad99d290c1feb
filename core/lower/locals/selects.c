/* Front ends spell `?:`, `&&` and `||` as an `if` with a phi, or with a variable that both arms
 * store. Some languages evaluate every operand of these operators, so the arms must be harmless. */
#include "core/lower/locals/locals.h"

/* Bounds on an arm: the nodes that compute, which may now run in vain, and all its nodes. */
#define MAX_ARM_WORK 8
#define MAX_LOGIC_WORK 32 /* where most languages skip it after all */
#define MAX_ARM_NODES 128

static bool is_safe_divisor(const Node *divisor)
{
    return divisor->op == OP_CONSTANT && ir_signed_value(divisor) > 0;
}

static bool is_harmless(const Node *node)
{
    if (node->op == OP_LOAD) {
        return is_fixed_chain(node->args[0]) && ir_pointer_root(node->args[0])->op == OP_VARIABLE &&
               ir_is_repeatable_load(node) && !type_is_handle(node->type);
    }
    switch (node->op) {
    case OP_MEMBER:
    case OP_ELEMENT: return true;
    case OP_U_DIV:
    case OP_S_DIV:
    case OP_U_MOD:
    case OP_S_REM:
    case OP_S_MOD: return is_safe_divisor(node->args[1]);
    case OP_CALL:
    case OP_EXTRACT_DYNAMIC:
    case OP_INSERT_DYNAMIC: return false;
    default: break;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        if (type_is_reference(node->args[i]->type)) {
            return false;
        }
    }
    return !ir_is(node, ~(uint32_t)(OP_LAZY | OP_COMMUTES | OP_SIGNED | OP_UNSIGNED));
}

/* The store that ends an arm, or NULL. */
static Node *final_store(const Region *arm)
{
    Node *store = arm->last->prev;
    return store && accesses_whole_local(store, OP_STORE) && !(store->flags & NODE_VOLATILE) ? store
                                                                                             : NULL;
}

/* Whether all of an arm before `end` may run whatever the condition. */
static bool can_hoist(const Node *end, uint32_t most_work)
{
    uint32_t nodes = 0;
    uint32_t work = 0;
    for (const Node *node = end->parent->first; node != end; node = node->next) {
        work += !ir_only_moves(node) && node->op != OP_CONSTRUCT;
        if (++nodes > MAX_ARM_NODES || work > most_work || !is_harmless(node)) {
            return false;
        }
    }
    return true;
}

static Node *build_not(const Builder *builder, Node *value)
{
    return value->op == OP_LOGICAL_NOT ? value->args[0]
                                       : BUILD(builder, OP_LOGICAL_NOT, value->type, value);
}

typedef enum { IS_FALSE, IS_TRUE, IS_UNKNOWN } Truth;

/* What a boolean is where the condition is known. */
static Truth truth_of(const Node *value, const Node *condition, bool holds)
{
    if (value->op == OP_CONSTANT) {
        return value->bits ? IS_TRUE : IS_FALSE;
    }
    const bool is_opposite = condition->op == OP_LOGICAL_NOT && condition->args[0] == value;
    if (value != condition && !is_opposite) {
        return IS_UNKNOWN;
    }
    return holds != is_opposite ? IS_TRUE : IS_FALSE;
}

/* A choice between booleans as logic, or NULL. */
static Node *build_logic(const Builder *builder, Node *condition, Node *then, Node *otherwise)
{
    const Truth first = truth_of(then, condition, true);
    const Truth second = truth_of(otherwise, condition, false);
    if (first == IS_UNKNOWN && second == IS_UNKNOWN) {
        return NULL;
    }
    if (first == second) {
        return ir_bool(builder->module, first == IS_TRUE);
    }
    Node *test = first == IS_TRUE || second == IS_FALSE ? condition : build_not(builder, condition);
    if (first != IS_UNKNOWN && second != IS_UNKNOWN) {
        return test;
    }
    const Op op = first == IS_TRUE || second == IS_TRUE ? OP_LOGICAL_OR : OP_LOGICAL_AND;
    return BUILD(builder, op, test->type, test, first == IS_UNKNOWN ? then : otherwise);
}

/* Something simpler than a select, or NULL. */
static Node *simplify_choice(const Builder *builder, Node *condition, Node *then, Node *otherwise)
{
    if (condition->op == OP_CONSTANT) {
        return condition->bits ? then : otherwise;
    }
    if (then->op == OP_UNDEF || otherwise->op == OP_UNDEF) {
        return then->op == OP_UNDEF ? otherwise : then;
    }
    return then->type->kind == TYPE_BOOL ? build_logic(builder, condition, then, otherwise) : NULL;
}

static Node *build_choice(const Builder *builder, Node *condition, Node *then, Node *otherwise)
{
    const Type *type = then->type;
    Node *value = simplify_choice(builder, condition, then, otherwise);
    return value ? value : BUILD(builder, OP_SELECT, type, condition, then, otherwise);
}

/* What an `if` chooses between: for each arm, the exit or store that takes the values. */
typedef struct {
    Node *ends[2];
    uint32_t first; /* of their operands that is a value */
} Choice;

/* A second choice that needs the condition would give that a name, and save nothing. */
static uint32_t allowed_work(const Choice *choice)
{
    uint32_t tests = 0;
    bool is_logic = true;
    for (uint32_t i = choice->first; i < choice->ends[0]->count; i++) {
        const Node *then = choice->ends[0]->args[i];
        if (type_component_kind(then->type) == TYPE_VOID) {
            return 0;
        }
        tests += then->op != OP_UNDEF && choice->ends[1]->args[i]->op != OP_UNDEF;
        is_logic &= then->type->kind == TYPE_BOOL;
    }
    return tests > 1 ? 0 : is_logic ? MAX_LOGIC_WORK : MAX_ARM_WORK;
}

void locals_make_select(const Builder *builder, Node *branch)
{
    const Label *end = &branch->construct->end;
    const bool is_stored = !end->phis.count;
    Choice choice = {.first = is_stored};
    Node **ends = choice.ends;
    for (uint32_t i = 0; i < 2; i++) {
        const Region *arm = ir_region(branch, i);
        ends[i] = is_stored ? final_store(arm) : arm->last;
        if (!ends[i] || !exits_to(arm->last, end)) {
            return;
        }
    }
    const uint32_t work = allowed_work(&choice);
    if (!work || (is_stored && ends[0]->args[0] != ends[1]->args[0]) || !can_hoist(ends[0], work) ||
        !can_hoist(ends[1], work)) {
        return;
    }
    for (uint32_t i = 0; i < 2; i++) {
        ir_move_nodes(ir_region(branch, i)->first, ends[i], branch->parent, branch);
    }
    for (uint32_t i = choice.first; i < ends[0]->count; i++) {
        Node *value = build_choice(builder, branch->args[0], ends[0]->args[i], ends[1]->args[i]);
        if (is_stored) {
            build_store(builder, ends[0]->args[0], value);
        } else {
            locals_replace(end->phis.items[i], value);
        }
    }
    ir_remove(branch);
}

/* Before version 1.4, SPIR-V needs a condition for each component. */
static Node *scalar_condition(Node *condition)
{
    if (condition->op != OP_CONSTRUCT) {
        return condition;
    }
    for (uint32_t i = 0; i < condition->count; i++) {
        if (condition->args[i] != condition->args[0]) {
            return condition;
        }
    }
    return type_is_scalar(condition->args[0]->type) ? condition->args[0] : condition;
}

/* Rust compares booleans with `true` and `false`. Gives the other operand or its opposite. */
static Node *simplify_comparison(const Builder *builder, const Node *node)
{
    const bool first_is_known = node->args[0]->op == OP_CONSTANT;
    const Node *known = node->args[!first_is_known];
    Node *other = node->args[first_is_known];
    if (known->op != OP_CONSTANT) {
        return NULL;
    }
    return (known->bits != 0) == (node->op == OP_LOGICAL_EQUAL) ? other : build_not(builder, other);
}

static Node *simplify(const Builder *builder, Node *node)
{
    if (node->op != OP_SELECT) {
        return simplify_comparison(builder, node);
    }
    node->args[0] = scalar_condition(node->args[0]);
    return simplify_choice(builder, node->args[0], node->args[1], node->args[2]);
}

typedef struct {
    Builder builder;
    OpSet ops;
    bool has_replaced;
} Selects;

/* Returns whether a value may have been replaced. */
static bool convert_node(const Builder *outer, Node *node)
{
    const Builder here = builder_before(outer, node);
    if (node->op == OP_IF) {
        locals_make_select(&here, node);
        return !node->parent && node->construct->end.phis.count;
    }
    Node *value = simplify(&here, node);
    if (value) {
        locals_replace(node, value);
    }
    return value != NULL;
}

static void convert_region(Selects *selects, const Region *region)
{
    FOR_EACH_NODE (node, region) {
        if (selects->has_replaced) {
            ir_update_args(node);
        }
        for (uint32_t i = 0; ir_is(node, OP_NESTS) && i < node->construct->count; i++) {
            convert_region(selects, ir_region(node, i));
        }
        if (op_set_has(&selects->ops, node->op)) {
            selects->has_replaced |= convert_node(&selects->builder, node);
        }
    }
}

void locals_make_selects(Module *module)
{
    const OpSet ops = OPS(OP_IF, OP_SELECT, OP_LOGICAL_EQUAL, OP_LOGICAL_NOT_EQUAL);
    const bool has_choices = module->has_op[OP_IF] || module->has_op[OP_SELECT];
    for (uint32_t i = 0; has_choices && i < module->functions.count; i++) {
        Function *function = module->functions.items[i];
        if (op_sets_meet(&ops, &function->ops)) {
            Selects selects = {builder_at_start(module, function), ops, false};
            convert_region(&selects, function->body);
        }
    }
}
