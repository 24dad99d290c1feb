/* SPIR-V's integers wrap, and a C++ compiler may assume that a signed scalar never does. One
 * unsigned operand is enough to make the arithmetic unsigned, and a store converts it back. */
#include "core/ir/dead_code.h"
#include "core/lower/msl/lower_msl.h"

typedef struct {
    uint32_t uses;
    bool is_converted; /* by its user: it is what a store stores, or an index */
    /* Of a variable. */
    uint32_t writes;
    const Node *first_store;
} Facts;

static void note_uses(Facts *all, const NodeIndex *index)
{
    for (uint32_t i = 0; i < index->count; i++) {
        const Node *node = index->nodes[i];
        for (uint32_t k = 0; k < node->count; k++) {
            Facts *facts = &all[node->args[k]->id];
            facts->uses++;
            facts->is_converted = k == 1 && (node->op == OP_STORE || node->op == OP_ELEMENT);
            if (node->op != OP_LOAD && facts->writes++ == 0) {
                facts->first_store = node;
            }
        }
    }
}

static bool is_load_of(const Node *value, const Node *variable)
{
    return value->op == OP_LOAD && value->args[0] == variable;
}

static bool is_within(const Node *node, const Node *construct)
{
    while (node && node != construct) {
        node = node->parent->start.construct;
    }
    return node != NULL;
}

/* The comparison that must hold for an iteration to go past its start, or NULL. */
static const Node *loop_test(const Node *loop)
{
    const Node *node = ir_region(loop, REGION_BODY)->first;
    while (!ir_is(node, OP_NESTS | OP_ENDS | OP_WRITES)) {
        node = node->next;
    }
    const Node *exit = node->op == OP_IF ? ir_region(node, REGION_ELSE)->first : NULL;
    return exit && exit->op == OP_EXIT && exit->target == &loop->construct->end ? node->args[0]
                                                                                : NULL;
}

/* Whether a counter that passes the test can move by `step` and stay in range. */
static bool test_allows(const Node *test, int64_t step)
{
    const bool is_upper = test->op == OP_S_LESS || test->op == OP_S_LESS_EQUAL;
    const bool is_strict = test->op == OP_S_LESS || test->op == OP_S_GREATER;
    const int64_t extreme = is_upper ? INT32_MAX : INT32_MIN;
    const int64_t bound =
        test->args[1]->op == OP_CONSTANT ? ir_signed_value(test->args[1]) : extreme;
    const int64_t last = bound + (!is_strict ? 0 : is_upper ? -1 : 1) + step;
    return (step > 0) == is_upper && last >= INT32_MIN && last <= INT32_MAX;
}

/* Whether it is the one step of a loop's counter, which the loop's test keeps from overflowing. */
static bool is_bounded_step(const Facts *all, const Node *node)
{
    const Node *store = node->next;
    const Node *loop = node->parent->start.construct;
    if ((node->op != OP_ADD && node->op != OP_SUB) || node->type->bits != 32 ||
        node->args[1]->op != OP_CONSTANT || store->op != OP_STORE || store->args[1] != node ||
        !loop || loop->op != OP_LOOP) {
        return false;
    }
    const Node *counter = store->args[0];
    const Facts *facts = &all[counter->id];
    const Node *test = loop_test(loop);
    if (counter->op != OP_VARIABLE || counter->type->space != SPACE_FUNCTION || !test ||
        facts->writes != 2 || is_within(facts->first_store, loop)) {
        return false;
    }
    const bool is_signed_test = test->op == OP_S_LESS || test->op == OP_S_LESS_EQUAL ||
                                test->op == OP_S_GREATER || test->op == OP_S_GREATER_EQUAL;
    const int64_t step = ir_signed_value(node->args[1]);
    return is_signed_test && is_load_of(node->args[0], counter) &&
           is_load_of(test->args[0], counter) && is_within(test->args[0], loop) &&
           is_within(node->args[0], loop) && test_allows(test, node->op == OP_ADD ? step : -step);
}

static bool may_overflow(const Module *module, const Node *node)
{
    (void)module;
    const bool is_arithmetic = node->op == OP_ADD || node->op == OP_SUB || node->op == OP_MUL ||
                               node->op == OP_NEGATE || node->op == OP_SHIFT_LEFT;
    /* Narrower ones are promoted to a type that has room. */
    return is_arithmetic && node->type->kind == TYPE_INT && node->type->bits >= 32;
}

static bool is_cast_from_unsigned(const Node *value)
{
    return value->op == OP_BITCAST && value->args[0]->type->kind == TYPE_UINT;
}

/* Casts the operands that need no conversion written, or else the last that can decide the sign. */
static void make_unsigned(const Builder *builder, Node *node)
{
    const uint32_t count = node->op == OP_SHIFT_LEFT ? 1 : node->count;
    bool has_unsigned = false;
    for (uint32_t i = count; i-- > 0;) {
        const Node *operand = node->args[i];
        const bool is_plain = operand->op == OP_CONSTANT && ir_signed_value(operand) >= 0;
        if (is_cast_from_unsigned(operand) || is_plain) {
            node->args[i] = build_with_sign(builder, node->args[i], TYPE_UINT);
            has_unsigned = true;
        }
    }
    if (!has_unsigned) {
        const uint32_t last = ir_is_constant(node->args[count - 1]) ? 0 : count - 1;
        node->args[last] = build_with_sign(builder, node->args[last], TYPE_UINT);
    }
}

static Node *lower_node(const Builder *builder, Node *node, void *context)
{
    const Facts *all = context;
    if (node->op == OP_BITCAST && node->type->kind == TYPE_UINT &&
        node->args[0]->type->kind == TYPE_INT) {
        return node->args[0]->op == OP_BITCAST ? build_with_sign(builder, node->args[0], TYPE_UINT)
                                               : NULL;
    }
    if (!may_overflow(builder->module, node) || is_bounded_step(all, node)) {
        return NULL;
    }
    make_unsigned(builder, node);
    /* What has several uses is named, and its declaration converts it. */
    const Facts *facts = &all[node->id];
    if (facts->uses > 1 || facts->is_converted) {
        return NULL;
    }
    const Type *type = type_with_kind(builder->module, node->type, TYPE_UINT);
    return build_with_sign(builder, build(builder, node->op, type, node->count, node->args),
                           TYPE_INT);
}

void msl_lower_overflow(Module *module)
{
    /* A use that is dead would not make placement give a name. */
    ir_remove_dead_code(module);
    Facts *facts = NULL;
    NodeSearch search;
    ir_start_search(&search, module,
                    OPS(OP_ADD, OP_SUB, OP_MUL, OP_NEGATE, OP_SHIFT_LEFT, OP_BITCAST));
    for (uint32_t i = 0; i < module->functions.count; i++) {
        Function *function = module->functions.items[i];
        ir_search(&search, function);
        if (search_has(&search, may_overflow)) {
            facts = facts ? facts : ARENA_ARRAY(module->arena, Facts, module->node_count);
            note_uses(facts, ir_index(module, function));
        }
        ir_rewrite_found(&search, function, lower_node, facts);
    }
}
