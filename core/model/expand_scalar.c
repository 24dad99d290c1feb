/* Scalar functions that the machine lacks. C does not fix the order of arguments, so at most one
 * argument of any call here builds anything. */
#include <math.h>

#include "core/model/expand.h"

Node *expand_number(const Expander *expander, const Node *model, double value)
{
    Module *module = expander->builder->module;
    return model->type->kind == TYPE_FLOAT
               ? ir_float(module, model->type, value)
               : ir_constant(module, model->type, (uint64_t)(int64_t)value);
}

Node *expand_as(const Expander *expander, Op op, const Type *type, Node *value)
{
    return expand_scalar(expander, op, type, 1, &value);
}

Node *expand_1(const Expander *expander, Op op, Node *value)
{
    return expand_as(expander, op, value->type, value);
}

Node *expand_2(const Expander *expander, Op op, Node *first, Node *second)
{
    return expand_scalar(expander, op, first->type, 2, (Node *const[]){first, second});
}

Node *expand_with(const Expander *expander, Op op, Node *value, double constant)
{
    return expand_2(expander, op, value, expand_number(expander, value, constant));
}

Node *expand_test(const Expander *expander, Op op, Node *first, Node *second)
{
    const Type *type = type_bool(expander->builder->module);
    return expand_scalar(expander, op, type, 2, (Node *const[]){first, second});
}

Node *expand_select(const Expander *expander, Node *condition, Node *first, Node *second)
{
    return BUILD(expander->builder, OP_SELECT, first->type, condition, first, second);
}

Node *expand_multiply_add(const Expander *expander, Node *a, Node *b, Node *c)
{
    return expander->flags & NODE_PRECISE
               ? expand_2(expander, OP_F_ADD, expand_2(expander, OP_F_MUL, a, b), c)
               : BUILD(expander->builder, OP_FMA, a->type, a, b, c);
}

Node *expand_clamp(const Expander *expander, Node *value, double low, double high)
{
    Node *bottom = expand_number(expander, value, low);
    Node *top = expand_number(expander, value, high);
    return BUILD(expander->builder, OP_F_CLAMP, value->type, value, bottom, top);
}

static Node *from_number(const Expander *e, Op op, double constant, Node *value)
{
    return expand_2(e, op, expand_number(e, value, constant), value);
}

static Node *compared(const Expander *e, Op op, Node *value, double constant)
{
    return expand_test(e, op, value, expand_number(e, value, constant));
}

/* `negative` if the value is below zero, and else `other`. */
static Node *by_sign(const Expander *e, Node *value, Node *negative, Node *other)
{
    return expand_select(e, compared(e, OP_F_LESS, value, 0), negative, other);
}

/* The highest power's coefficient comes first. */
static Node *polynomial(const Expander *e, Node *x, const double *coefficients, size_t count)
{
    Node *sum = expand_number(e, x, coefficients[0]);
    for (size_t i = 1; i < count; i++) {
        sum = expand_multiply_add(e, sum, x, expand_number(e, x, coefficients[i]));
    }
    return sum;
}

/* Abramowitz and Stegun 4.4.47, on the ratio that lies between 0 and 1. */
static Node *arc_tangent(const Expander *e, Node *y, Node *x)
{
    static const double terms[] = {0.0208351, -0.0851330, 0.1801410, -0.3302995, 0.9998660};
    Node *rise = expand_1(e, OP_F_ABS, y);
    Node *run = expand_1(e, OP_F_ABS, x);
    Node *smaller = expand_2(e, OP_F_MIN, rise, run);
    Node *ratio = expand_2(e, OP_F_DIV, smaller, expand_2(e, OP_F_MAX, rise, run));
    Node *series = polynomial(e, expand_2(e, OP_F_MUL, ratio, ratio), terms, COUNT_OF(terms));
    Node *angle = expand_2(e, OP_F_MUL, series, ratio);
    Node *is_steep = expand_test(e, OP_F_GREATER, rise, run);
    angle = expand_select(e, is_steep, from_number(e, OP_F_SUB, M_PI_2, angle), angle);
    angle = by_sign(e, x, from_number(e, OP_F_SUB, M_PI, angle), angle);
    return by_sign(e, y, expand_1(e, OP_F_NEGATE, angle), angle);
}

/* Abramowitz and Stegun 4.4.45. */
static Node *arc_cosine(const Expander *e, Node *x)
{
    static const double terms[] = {-0.0187293, 0.0742610, -0.2121144, 1.5707288};
    Node *size = expand_1(e, OP_F_ABS, x);
    Node *root = expand_1(e, OP_SQRT, from_number(e, OP_F_SUB, 1, size));
    Node *angle = expand_2(e, OP_F_MUL, root, polynomial(e, size, terms, COUNT_OF(terms)));
    return by_sign(e, x, from_number(e, OP_F_SUB, M_PI, angle), angle);
}

static Node *hyperbolic(const Expander *e, Op op, Node *x)
{
    if (op == OP_TANH) {
        /* By a falling exponential, which cannot overflow. */
        Node *decay = expand_1(e, OP_EXP, expand_with(e, OP_F_MUL, expand_1(e, OP_F_ABS, x), -2));
        Node *above = from_number(e, OP_F_SUB, 1, decay);
        Node *size = expand_2(e, OP_F_DIV, above, expand_with(e, OP_F_ADD, decay, 1));
        return by_sign(e, x, expand_1(e, OP_F_NEGATE, size), size);
    }
    Node *up = expand_1(e, OP_EXP, x);
    Node *down = from_number(e, OP_F_DIV, 1, up);
    return expand_with(e, OP_F_MUL, expand_2(e, op == OP_SINH ? OP_F_SUB : OP_F_ADD, up, down),
                       0.5);
}

static Node *inverse_hyperbolic(const Expander *e, Op op, Node *x)
{
    if (op == OP_ATANH) {
        Node *above = expand_with(e, OP_F_ADD, x, 1);
        Node *ratio = expand_2(e, OP_F_DIV, above, from_number(e, OP_F_SUB, 1, x));
        return expand_with(e, OP_F_MUL, expand_1(e, OP_LOG, ratio), 0.5);
    }
    Node *size = op == OP_ASINH ? expand_1(e, OP_F_ABS, x) : x;
    Node *square = expand_multiply_add(e, x, x, expand_number(e, x, op == OP_ASINH ? 1 : -1));
    Node *result = expand_1(e, OP_LOG, expand_2(e, OP_F_ADD, size, expand_1(e, OP_SQRT, square)));
    return op == OP_ASINH ? by_sign(e, x, expand_1(e, OP_F_NEGATE, result), result) : result;
}

static Node *remainder_of(const Expander *e, Op rounding, Node *x, Node *y)
{
    Node *times = expand_1(e, rounding, expand_2(e, OP_F_DIV, x, y));
    return expand_2(e, OP_F_SUB, x, expand_2(e, OP_F_MUL, y, times));
}

/* The machine's remainder has the dividend's sign. */
static Node *signed_modulo(const Expander *e, const Type *type, Node *const *args)
{
    Node *rest = expand_scalar(e, OP_S_REM, type, 2, args);
    Node *differ = compared(e, OP_S_LESS, expand_2(e, OP_XOR, rest, args[1]), 0);
    Node *wraps = expand_2(e, OP_LOGICAL_AND, differ, compared(e, OP_NOT_EQUAL, rest, 0));
    return expand_select(e, wraps, expand_2(e, OP_ADD, rest, args[1]), rest);
}

static Node *smooth_step(const Expander *e, Node *low, Node *high, Node *x)
{
    Node *span = expand_2(e, OP_F_SUB, high, low);
    Node *t = expand_clamp(e, expand_2(e, OP_F_DIV, expand_2(e, OP_F_SUB, x, low), span), 0, 1);
    Node *square = expand_2(e, OP_F_MUL, t, t);
    return expand_2(e, OP_F_MUL, square, polynomial(e, t, (const double[]){-2, 3}, 2));
}

/* In two steps, because the whole power of two may be out of range when the result is not. */
static Node *load_exponent(const Expander *e, Node *x, Node *exponent)
{
    Node *half = expand_with(e, OP_S_SHIFT_RIGHT, exponent, 1);
    Node *const steps[] = {half, expand_2(e, OP_SUB, exponent, half)};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        Node *power = expand_1(e, OP_EXP2, expand_as(e, OP_S_TO_F, x->type, steps[i]));
        x = expand_2(e, OP_F_MUL, x, power);
    }
    return x;
}

static Node *quantize(const Expander *e, Node *x)
{
    const Type *half = type_scalar(e->builder->module, TYPE_FLOAT, 16);
    Node *rounded = expand_as(e, OP_F_CONVERT, x->type, expand_as(e, OP_F_CONVERT, half, x));
    Node *is_tiny = compared(e, OP_F_LESS, expand_1(e, OP_F_ABS, rounded), 0x1p-14);
    return expand_select(e, is_tiny, expand_with(e, OP_F_MUL, rounded, 0), rounded);
}

static Node *filter_width(const Expander *e, Op across, Op down, Node *x)
{
    Node *first = expand_1(e, OP_F_ABS, expand_1(e, across, x));
    return expand_2(e, OP_F_ADD, first, expand_1(e, OP_F_ABS, expand_1(e, down, x)));
}

static Node *integer_clamp(const Expander *e, bool is_signed, const Type *type, Node *const *args)
{
    Node *raised = expand_scalar(e, is_signed ? OP_S_MAX : OP_U_MAX, type, 2, args);
    return expand_2(e, is_signed ? OP_S_MIN : OP_U_MIN, raised, args[2]);
}

static Node *tangent(const Expander *e, Node *x)
{
    Node *sine = expand_1(e, OP_SIN, x);
    return expand_2(e, OP_F_DIV, sine, expand_1(e, OP_COS, x));
}

static Node *float_sign(const Expander *e, Node *x)
{
    Node *upper = expand_select(e, compared(e, OP_F_GREATER, x, 0), expand_number(e, x, 1), x);
    return by_sign(e, x, expand_number(e, x, -1), upper);
}

/* Returns NULL for an operation that the machine has. */
static Node *expansion(const Expander *e, Op op, const Type *type, Node *const *args)
{
    Node *x = args[0];
    switch (op) {
    case OP_F_DIV:
        return ir_is_float(x, 1) ? NULL
                                 : expand_2(e, OP_F_MUL, x, from_number(e, OP_F_DIV, 1, args[1]));
    case OP_F_REM: return remainder_of(e, OP_TRUNC, x, args[1]);
    case OP_F_MOD: return remainder_of(e, OP_FLOOR, x, args[1]);
    case OP_S_MOD: return signed_modulo(e, type, args);
    case OP_VECTOR_TIMES_SCALAR: return expand_2(e, OP_F_MUL, x, args[1]);
    case OP_QUANTIZE: return quantize(e, x);
    case OP_IS_NAN: return expand_test(e, OP_FU_NOT_EQUAL, x, x);
    case OP_IS_INF: return compared(e, OP_F_EQUAL, expand_1(e, OP_F_ABS, x), INFINITY);
    case OP_FWIDTH: return filter_width(e, OP_DPDX, OP_DPDY, x);
    case OP_FWIDTH_FINE: return filter_width(e, OP_DPDX_FINE, OP_DPDY_FINE, x);
    case OP_FWIDTH_COARSE: return filter_width(e, OP_DPDX_COARSE, OP_DPDY_COARSE, x);
    case OP_F_SIGN: return float_sign(e, x);
    case OP_S_SIGN:
        return integer_clamp(e, true, type,
                             (Node *const[]){x, expand_number(e, x, -1), expand_number(e, x, 1)});
    case OP_U_CLAMP:
    case OP_S_CLAMP: return integer_clamp(e, op == OP_S_CLAMP, type, args);
    case OP_RADIANS: return expand_with(e, OP_F_MUL, x, M_PI / 180);
    case OP_DEGREES: return expand_with(e, OP_F_MUL, x, 180 / M_PI);
    case OP_TAN: return tangent(e, x);
    case OP_ASIN: return from_number(e, OP_F_SUB, M_PI_2, arc_cosine(e, x));
    case OP_ACOS: return arc_cosine(e, x);
    case OP_ATAN: return arc_tangent(e, x, expand_number(e, x, 1));
    case OP_ATAN2: return arc_tangent(e, x, args[1]);
    case OP_SINH:
    case OP_COSH:
    case OP_TANH: return hyperbolic(e, op, x);
    case OP_ASINH:
    case OP_ACOSH:
    case OP_ATANH: return inverse_hyperbolic(e, op, x);
    case OP_POW:
        return expand_1(e, OP_EXP2, expand_2(e, OP_F_MUL, expand_1(e, OP_LOG2, x), args[1]));
    case OP_EXP: return expand_1(e, OP_EXP2, expand_with(e, OP_F_MUL, x, M_LOG2E));
    case OP_LOG: return expand_with(e, OP_F_MUL, expand_1(e, OP_LOG2, x), M_LN2);
    case OP_LDEXP: return load_exponent(e, x, args[1]);
    case OP_MIX: return expand_multiply_add(e, expand_2(e, OP_F_SUB, args[1], x), args[2], x);
    case OP_STEP:
        return expand_select(e, expand_test(e, OP_F_LESS, args[1], x), expand_number(e, x, 0),
                             expand_number(e, x, 1));
    case OP_SMOOTH_STEP: return smooth_step(e, x, args[1], args[2]);
    default: return NULL;
    }
}

Node *expand_function(const Expander *expander, const Node *node)
{
    return expansion(expander, node->op, node->type, node->args);
}

Node *expand_scalar(const Expander *expander, Op op, const Type *type, uint32_t count,
                    Node *const *args)
{
    Node *node = expansion(expander, op, type, args);
    if (!node) {
        node = build(expander->builder, op, type, count, args);
        node->flags = expander->flags;
    }
    return node;
}
