/* C does not fix the order of arguments, so at most one argument of any call here builds. */
#include "core/model/algebra.h"

#include <math.h>

#include "core/ir/evaluate.h"
#include "core/ir/fold.h"
#include "core/ir/split.h"

/* What a rule builds is simplified in its turn, down to this depth. */
#define MAX_DEPTH 6

typedef struct {
    const Builder *builder;
    const Node *node;
    bool is_strict;
    uint32_t depth;
} Algebra;

static Node *simplify(const Algebra *a);

static Node *make(const Algebra *a, Op op, const Type *type, uint32_t count, Node *const *args)
{
    const uint32_t flags = a->node ? a->node->flags & NODE_PRECISE : 0;
    const Node sketch = {
        .op = op, .type = type, .args = (Node **)args, .count = count, .flags = flags};
    const Algebra inner = {a->builder, &sketch, a->is_strict, a->depth + 1};
    Node *value = a->depth < MAX_DEPTH ? simplify(&inner) : NULL;
    if (!value) {
        value = build(a->builder, op, type, count, args);
        value->flags = flags;
    }
    return value;
}

/* An operation with the type of the one being simplified. */
#define MAKE(a, op, ...)                                                                           \
    make(a, op, (a)->node->type, sizeof((Node *const[]){__VA_ARGS__}) / sizeof(Node *),            \
         (Node *const[]){__VA_ARGS__})

static Node *integer(const Algebra *a, uint64_t bits)
{
    return ir_constant(a->builder->module, a->node->type, bits);
}

static Node *real(const Algebra *a, double value)
{
    return ir_float(a->builder->module, a->node->type, value);
}

/* Splits two operands into a constant and the other, if either is constant. */
static bool take_constant(Node *const *args, Node **other, Node **constant)
{
    const bool is_first = args[0]->op == OP_CONSTANT;
    *constant = args[!is_first];
    *other = args[is_first];
    return (*constant)->op == OP_CONSTANT;
}

/* An integer operand may have the other sign than the result. */
static Node *as_result(const Algebra *a, Node *value)
{
    return value->type == a->node->type ? value : MAKE(a, OP_BITCAST, value);
}

static Node *simplify_bitcast(const Algebra *a, Node *value)
{
    Node *source = value->op == OP_BITCAST ? value->args[0] : value;
    return source->type == a->node->type ? source : NULL;
}

/* (x op j) op k is x op (j op k). */
static Node *regroup(const Algebra *a, Node *value, Node *constant)
{
    const Op op = a->node->op;
    Node *inner = NULL;
    Node *first = NULL;
    if (value->op != op || (value->flags & NODE_PRECISE) ||
        !take_constant(value->args, &inner, &first)) {
        return NULL;
    }
    Node *both = MAKE(a, op, first, constant);
    const bool is_lost = both->type->kind == TYPE_FLOAT && !isnormal((float)ir_float_value(both));
    return is_lost ? NULL : MAKE(a, op, inner, both);
}

static Node *simplify_commuting(const Algebra *a)
{
    const Op op = a->node->op;
    Node *value = NULL;
    Node *constant = NULL;
    if (!take_constant(a->node->args, &value, &constant)) {
        const bool is_idempotent = value == constant && (op == OP_AND || op == OP_OR);
        return is_idempotent ? as_result(a, value) : NULL;
    }
    const int64_t number = ir_signed_value(constant);
    if (number == (op == OP_MUL ? 1 : op == OP_AND ? -1 : 0)) {
        return as_result(a, value);
    }
    if ((number == 0 && (op == OP_MUL || op == OP_AND)) || (number == -1 && op == OP_OR)) {
        return integer(a, constant->bits);
    }
    return regroup(a, value, constant);
}

static Node *simplify_by_constant(const Algebra *a, Node *value, const Node *constant)
{
    if (constant->op != OP_CONSTANT) {
        return NULL;
    }
    const uint64_t bits = constant->bits;
    const bool is_power = bits && !(bits & (bits - 1));
    switch (a->node->op) {
    case OP_SUB: return MAKE(a, OP_ADD, value, integer(a, 0 - bits));
    case OP_U_MOD: return is_power ? MAKE(a, OP_AND, value, integer(a, bits - 1)) : NULL;
    case OP_S_DIV: return bits == 1 ? as_result(a, value) : NULL;
    case OP_U_DIV:
        return is_power
                   ? MAKE(a, OP_U_SHIFT_RIGHT, value, integer(a, (uint64_t)__builtin_ctzll(bits)))
                   : NULL;
    default: return bits == 0 ? as_result(a, value) : NULL; /* a shift */
    }
}

/* The comparison that holds exactly where this one does not, or OP_CONSTANT if it is none. */
static Op opposite(Op op)
{
    static const Op pairs[][2] = {
        {OP_EQUAL, OP_NOT_EQUAL},         {OP_U_LESS, OP_U_GREATER_EQUAL},
        {OP_S_LESS, OP_S_GREATER_EQUAL},  {OP_U_GREATER, OP_U_LESS_EQUAL},
        {OP_S_GREATER, OP_S_LESS_EQUAL},  {OP_F_EQUAL, OP_FU_NOT_EQUAL},
        {OP_FU_EQUAL, OP_F_NOT_EQUAL},    {OP_F_LESS, OP_FU_GREATER_EQUAL},
        {OP_FU_LESS, OP_F_GREATER_EQUAL}, {OP_F_GREATER, OP_FU_LESS_EQUAL},
        {OP_FU_GREATER, OP_F_LESS_EQUAL},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (pairs[i][0] == op || pairs[i][1] == op) {
            return pairs[i][pairs[i][0] == op];
        }
    }
    return OP_CONSTANT;
}

static Node *simplify_not(const Algebra *a, const Node *value)
{
    if (value->op == OP_LOGICAL_NOT) {
        return value->args[0];
    }
    const Op op = opposite(value->op);
    return op == OP_CONSTANT ? NULL : MAKE(a, op, value->args[0], value->args[1]);
}

static Node *simplify_equivalence(const Algebra *a)
{
    Node *value = NULL;
    Node *constant = NULL;
    if (!take_constant(a->node->args, &value, &constant)) {
        return NULL;
    }
    return constant->bits == (a->node->op == OP_LOGICAL_EQUAL) ? value
                                                               : MAKE(a, OP_LOGICAL_NOT, value);
}

Node *model_compare_with_bound(Module *module, const Node *node)
{
    const Op op = node->op;
    const bool is_less =
        op == OP_U_LESS || op == OP_S_LESS || op == OP_U_LESS_EQUAL || op == OP_S_LESS_EQUAL;
    Node *minimum = NULL;
    Node *constant = NULL;
    Node *other = NULL;
    Node *bound = NULL;
    if (opposite(op) == OP_CONSTANT || !ir_is(node, OP_SIGNED | OP_UNSIGNED) ||
        !take_constant(node->args, &minimum, &constant) ||
        minimum->op != (ir_is(node, OP_SIGNED) ? OP_S_MIN : OP_U_MIN) ||
        !take_constant(minimum->args, &other, &bound)) {
        return NULL;
    }
    /* The answer at the bound stands if it is also the one that smaller values lead to. */
    const bool is_first = node->args[0] == minimum;
    Node *const args[] = {is_first ? bound : constant, is_first ? constant : bound};
    Node *answer = ir_evaluate(module, node, args);
    return answer->bits == (is_less == is_first) ? answer : NULL;
}

/* A test of a choice between constants is a choice between the two answers. */
static Node *simplify_comparison(const Algebra *a)
{
    Node *const *args = a->node->args;
    Node *choice = NULL;
    Node *constant = NULL;
    if (!take_constant(args, &choice, &constant) || choice->op != OP_SELECT ||
        choice->args[1]->op != OP_CONSTANT || choice->args[2]->op != OP_CONSTANT) {
        return model_compare_with_bound(a->builder->module, a->node);
    }
    Node *answers[2];
    for (uint32_t i = 0; i < 2; i++) {
        Node *value = choice->args[1 + i];
        answers[i] = args[0] == choice ? MAKE(a, a->node->op, value, constant)
                                       : MAKE(a, a->node->op, constant, value);
    }
    return MAKE(a, OP_SELECT, choice->args[0], answers[0], answers[1]);
}

static Node *simplify_select(const Algebra *a, Node *condition, Node *yes, Node *no)
{
    if (condition->op == OP_LOGICAL_NOT) {
        return MAKE(a, OP_SELECT, condition->args[0], no, yes);
    }
    if (yes->op == OP_SELECT && yes->args[0] == condition) {
        return MAKE(a, OP_SELECT, condition, yes->args[1], no);
    }
    if (no->op == OP_SELECT && no->args[0] == condition) {
        return MAKE(a, OP_SELECT, condition, yes, no->args[2]);
    }
    if (a->node->type->kind != TYPE_BOOL) {
        return NULL;
    }
    if (no == condition || (no->op == OP_CONSTANT && !no->bits)) {
        return MAKE(a, OP_LOGICAL_AND, condition, yes);
    }
    if (yes == condition || (yes->op == OP_CONSTANT && yes->bits)) {
        return MAKE(a, OP_LOGICAL_OR, condition, no);
    }
    const bool is_inverse = yes->op == OP_CONSTANT && no->op == OP_CONSTANT;
    return is_inverse ? MAKE(a, OP_LOGICAL_NOT, condition) : NULL;
}

static bool is_loose(const Algebra *a, const Node *node)
{
    return !a->is_strict && !(node->flags & NODE_PRECISE);
}

static Node *simplify_product(const Algebra *a)
{
    Node *value = NULL;
    Node *constant = NULL;
    if (!take_constant(a->node->args, &value, &constant)) {
        return NULL;
    }
    if (ir_is_float(constant, 1) || ir_is_float(constant, 0)) {
        return ir_is_float(constant, 1) ? value : constant;
    }
    return ir_is_float(constant, -1) ? MAKE(a, OP_F_NEGATE, value) : regroup(a, value, constant);
}

static Node *simplify_sum(const Algebra *a, Node *first, Node *second)
{
    if (ir_is_float(second, 0)) {
        return first;
    }
    if (ir_is_float(first, 0)) {
        return a->node->op == OP_F_SUB ? MAKE(a, OP_F_NEGATE, second) : second;
    }
    return NULL;
}

static Node *simplify_multiply_add(const Algebra *a, Node *const *args)
{
    if (ir_is_float(args[2], 0)) {
        return MAKE(a, OP_F_MUL, args[0], args[1]);
    }
    Node *value = NULL;
    Node *constant = NULL;
    const bool product_goes = take_constant(args, &value, &constant) &&
                              (value->op == OP_CONSTANT || ir_is_float(constant, 0) ||
                               fabs(ir_float_value(constant)) == 1);
    return product_goes ? MAKE(a, OP_F_ADD, MAKE(a, OP_F_MUL, value, constant), args[2]) : NULL;
}

/* Scalarising has made pow(x, y) into exp2(log2(x) * y). */
static Node *simplify_power(const Algebra *a, const Node *exponent)
{
    Node *logarithm = NULL;
    Node *constant = NULL;
    if (exponent->op == OP_LOG2 && is_loose(a, exponent)) {
        return exponent->args[0];
    }
    if (exponent->op != OP_F_MUL || !take_constant(exponent->args, &logarithm, &constant) ||
        logarithm->op != OP_LOG2 || !is_loose(a, logarithm) || !is_loose(a, exponent)) {
        return NULL;
    }
    Node *base = logarithm->args[0];
    if (ir_is_float(constant, 2) || ir_is_float(constant, 4)) {
        Node *square = MAKE(a, OP_F_MUL, base, base);
        return ir_is_float(constant, 2) ? square : MAKE(a, OP_F_MUL, square, square);
    }
    return ir_is_float(constant, 0.5) ? MAKE(a, OP_SQRT, base) : NULL;
}

/* min(max(x, 0), 1), and the other way round, is one saturating move. */
static Node *simplify_bound(const Algebra *a)
{
    const bool is_upper = a->node->op == OP_F_MIN;
    Node *inner = NULL;
    Node *value = NULL;
    Node *outer_bound = NULL;
    Node *inner_bound = NULL;
    const bool saturates = take_constant(a->node->args, &inner, &outer_bound) &&
                           inner->op == (is_upper ? OP_F_MAX : OP_F_MIN) &&
                           take_constant(inner->args, &value, &inner_bound) &&
                           ir_is_float(outer_bound, is_upper) &&
                           ir_is_float(inner_bound, !is_upper);
    if (!saturates) {
        return NULL;
    }
    Node *zero = real(a, 0);
    return MAKE(a, OP_F_CLAMP, value, zero, real(a, 1));
}

static Node *simplify_loosely(const Algebra *a, Node *const *args)
{
    switch (a->node->op) {
    case OP_F_MUL: return simplify_product(a);
    case OP_F_ADD:
    case OP_F_SUB: return simplify_sum(a, args[0], args[1]);
    case OP_FMA: return simplify_multiply_add(a, args);
    case OP_EXP2: return simplify_power(a, args[0]);
    case OP_F_MIN:
    case OP_F_MAX: return simplify_bound(a);
    case OP_F_DIV:
        return ir_is_float(args[0], 1) && args[1]->op == OP_SQRT && is_loose(a, args[1])
                   ? MAKE(a, OP_INVERSE_SQRT, args[1]->args[0])
                   : NULL;
    default: return NULL;
    }
}

/* What a chain of constant steps finds in a table, or NULL. */
static Node *table_entry(Module *module, const Node *pointer)
{
    if (!ir_is_step(pointer)) {
        return pointer->op == OP_VARIABLE ? pointer->variable->initializer : NULL;
    }
    const int64_t index = ir_step_index(pointer);
    const Node *whole = index < 0 ? NULL : table_entry(module, pointer->args[0]);
    return whole ? ir_constant_part(module, whole, (uint32_t)index) : NULL;
}

static Node *simplify_scalar(const Algebra *a, Node *const *args)
{
    const Op op = a->node->op;
    switch (op) {
    case OP_BITCAST: return simplify_bitcast(a, args[0]);
    case OP_ADD:
    case OP_MUL:
    case OP_AND:
    case OP_OR:
    case OP_XOR: return simplify_commuting(a);
    case OP_SUB:
    case OP_U_DIV:
    case OP_S_DIV:
    case OP_U_MOD:
    case OP_SHIFT_LEFT:
    case OP_U_SHIFT_RIGHT:
    case OP_S_SHIFT_RIGHT: return simplify_by_constant(a, args[0], args[1]);
    case OP_NEGATE:
    case OP_NOT:
    case OP_F_NEGATE: return args[0]->op == op ? as_result(a, args[0]->args[0]) : NULL;
    case OP_F_ABS:
        return args[0]->op == OP_F_NEGATE || args[0]->op == op ? MAKE(a, op, args[0]->args[0])
                                                               : NULL;
    case OP_LOGICAL_NOT: return simplify_not(a, args[0]);
    case OP_LOGICAL_EQUAL:
    case OP_LOGICAL_NOT_EQUAL: return simplify_equivalence(a);
    case OP_LOGICAL_AND:
    case OP_LOGICAL_OR: return args[0] == args[1] ? args[0] : NULL;
    case OP_SELECT: return simplify_select(a, args[0], args[1], args[2]);
    default:
        if (a->node->type->kind == TYPE_BOOL) {
            return opposite(op) == OP_CONSTANT ? NULL : simplify_comparison(a);
        }
        return is_loose(a, a->node) ? simplify_loosely(a, args) : NULL;
    }
}

static Node *simplify(const Algebra *a)
{
    const Node *node = a->node;
    Module *module = a->builder->module;
    if (node->op == OP_LOAD) {
        return node->args[0]->type->space == SPACE_PRIVATE ? table_entry(module, node->args[0])
                                                           : NULL;
    }
    Node *value = ir_fold_operation(module, node);
    return value || !type_is_scalar(node->type) ? value : simplify_scalar(a, node->args);
}

bool model_has_strict_floats(const Module *module)
{
    return ir_has_mode(&module->entry, SpvExecutionModeSignedZeroInfNanPreserve) ||
           ir_has_mode(&module->entry, SpvExecutionModeDenormPreserve) ||
           ir_has_mode(&module->entry, SpvExecutionModeDenormFlushToZero);
}

Node *model_apply_algebra(const Builder *builder, const Node *node, bool has_strict_floats)
{
    return simplify(&(Algebra){builder, node, has_strict_floats, 0});
}

Node *model_build_simplified(const Builder *builder, Op op, const Type *type, uint32_t count,
                             Node *const *args)
{
    return make(&(Algebra){builder, NULL, true, 0}, op, type, count, args);
}
