#include "core/ir/evaluate.h"

#include <math.h>

/* An insertion spells out every part, even of a huge array that is all zero. */
#define MAX_INSERTED_PARTS 65536
#define MAX_SCALAR_OPERANDS 4

/* One component of an operation. */
typedef struct {
    Module *module;
    Op op;
    const Type *type;
    Node *args[MAX_SCALAR_OPERANDS];
    uint32_t count;
} Scalar;

/* A component of a vector, or a scalar itself, as an OP_CONSTANT. */
static Node *component(Module *module, Node *constant, uint32_t index)
{
    Node *part = constant->op == OP_COMPOSITE ? constant->args[index] : constant;
    return part->op == OP_CONSTANT ? part : ir_zero(module, part->type->scalar);
}

static uint64_t low_bits(uint64_t count)
{
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

static uint64_t shift_signed(int64_t value, uint64_t count)
{
    return value < 0 ? ~(~(uint64_t)value >> count) : (uint64_t)value >> count;
}

static uint64_t highest_bit(uint64_t bits)
{
    return bits ? (uint64_t)(63 - __builtin_clzll(bits)) : UINT64_MAX;
}

static uint64_t reversed(uint64_t bits, uint32_t width)
{
    uint64_t result = 0;
    for (uint32_t i = 0; i < width; i++) {
        result = result << 1 | (bits >> i & 1);
    }
    return result;
}

static Node *integer(const Scalar *scalar, uint64_t bits)
{
    return ir_constant(scalar->module, scalar->type, bits);
}

static Node *signed_division(const Scalar *scalar, int64_t dividend, int64_t divisor)
{
    const bool is_lowest = scalar->args[0]->bits == (uint64_t)1 << (scalar->type->bits - 1);
    if (divisor == 0 || (divisor == -1 && is_lowest)) {
        return NULL;
    }
    if (scalar->op == OP_S_DIV) {
        return integer(scalar, (uint64_t)(dividend / divisor));
    }
    const int64_t rest = dividend % divisor;
    const bool wraps = scalar->op == OP_S_MOD && rest != 0 && (rest < 0) != (divisor < 0);
    return integer(scalar, (uint64_t)(wraps ? rest + divisor : rest));
}

static Node *bit_field(const Scalar *scalar)
{
    const uint64_t base = scalar->args[0]->bits;
    const bool inserts = scalar->op == OP_BITS_INSERT;
    const uint64_t offset = scalar->args[inserts ? 2 : 1]->bits;
    const uint64_t count = scalar->args[inserts ? 3 : 2]->bits;
    if (offset > scalar->type->bits || count > scalar->type->bits - offset) {
        return NULL;
    }
    if (count == 0) {
        return integer(scalar, inserts ? base : 0);
    }
    if (inserts) {
        const uint64_t mask = low_bits(count) << offset;
        return integer(scalar, (base & ~mask) | (scalar->args[1]->bits << offset & mask));
    }
    const uint64_t sign = scalar->op == OP_S_BITS_EXTRACT ? (uint64_t)1 << (count - 1) : 0;
    return integer(scalar, ((base >> offset & low_bits(count)) ^ sign) - sign);
}

static bool is_below(const Scalar *scalar, const Node *first, const Node *second)
{
    return op_info[scalar->op].flags & OP_SIGNED ? ir_signed_value(first) < ir_signed_value(second)
                                                 : first->bits < second->bits;
}

static Node *integer_order(const Scalar *scalar, const Node *first, const Node *second)
{
    const bool less = is_below(scalar, first, second);
    const bool greater = is_below(scalar, second, first);
    const Node *larger = less ? second : first;
    const Node *high = scalar->args[scalar->count - 1];
    switch (scalar->op) {
    case OP_U_LESS:
    case OP_S_LESS: return integer(scalar, less);
    case OP_U_GREATER:
    case OP_S_GREATER: return integer(scalar, greater);
    case OP_U_LESS_EQUAL:
    case OP_S_LESS_EQUAL: return integer(scalar, !greater);
    case OP_U_GREATER_EQUAL:
    case OP_S_GREATER_EQUAL: return integer(scalar, !less);
    case OP_U_MIN:
    case OP_S_MIN: return integer(scalar, less ? first->bits : second->bits);
    case OP_U_MAX:
    case OP_S_MAX: return integer(scalar, larger->bits);
    case OP_U_CLAMP:
    case OP_S_CLAMP:
        return is_below(scalar, high, second)
                   ? NULL
                   : integer(scalar, is_below(scalar, high, larger) ? high->bits : larger->bits);
    default: return NULL;
    }
}

/* Converts at the result's width: by way of a double, 64 bits would be rounded twice. */
static Node *integer_to_float(const Scalar *scalar, uint64_t size, bool negative)
{
    const double value = scalar->type->bits == 32 ? (double)(float)size : (double)size;
    return ir_float(scalar->module, scalar->type, negative ? -value : value);
}

static Node *from_integers(const Scalar *scalar)
{
    const Node *second = scalar->args[scalar->count > 1];
    const uint64_t a = scalar->args[0]->bits;
    const uint64_t b = second->bits;
    const int64_t value = ir_signed_value(scalar->args[0]);
    const uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    const uint32_t width = scalar->args[0]->type->bits;
    switch (scalar->op) {
    case OP_U_CONVERT: return integer(scalar, a);
    case OP_S_CONVERT: return integer(scalar, (uint64_t)value);
    case OP_U_TO_F: return integer_to_float(scalar, a, false);
    case OP_S_TO_F: return integer_to_float(scalar, size, value < 0);
    case OP_NEGATE: return integer(scalar, 0 - a);
    case OP_S_ABS: return integer(scalar, size);
    case OP_S_SIGN: return integer(scalar, value < 0 ? UINT64_MAX : value > 0);
    case OP_ADD: return integer(scalar, a + b);
    case OP_SUB: return integer(scalar, a - b);
    case OP_MUL: return integer(scalar, a * b);
    case OP_U_DIV: return b ? integer(scalar, a / b) : NULL;
    case OP_U_MOD: return b ? integer(scalar, a % b) : NULL;
    case OP_S_DIV:
    case OP_S_REM:
    case OP_S_MOD: return signed_division(scalar, value, ir_signed_value(second));
    case OP_SHIFT_LEFT: return b < width ? integer(scalar, a << b) : NULL;
    case OP_U_SHIFT_RIGHT: return b < width ? integer(scalar, a >> b) : NULL;
    case OP_S_SHIFT_RIGHT: return b < width ? integer(scalar, shift_signed(value, b)) : NULL;
    case OP_OR:
    case OP_LOGICAL_OR: return integer(scalar, a | b);
    case OP_AND:
    case OP_LOGICAL_AND: return integer(scalar, a & b);
    case OP_XOR: return integer(scalar, a ^ b);
    case OP_NOT:
    case OP_LOGICAL_NOT: return integer(scalar, ~a);
    case OP_EQUAL:
    case OP_LOGICAL_EQUAL: return integer(scalar, a == b);
    case OP_NOT_EQUAL:
    case OP_LOGICAL_NOT_EQUAL: return integer(scalar, a != b);
    case OP_BITS_INSERT:
    case OP_S_BITS_EXTRACT:
    case OP_U_BITS_EXTRACT: return bit_field(scalar);
    case OP_BIT_REVERSE: return integer(scalar, reversed(a, width));
    case OP_BIT_COUNT: return integer(scalar, (uint64_t)__builtin_popcountll(a));
    case OP_FIND_LSB: return integer(scalar, highest_bit(a & (0 - a)));
    case OP_U_FIND_MSB: return integer(scalar, highest_bit(a));
    case OP_S_FIND_MSB: return integer(scalar, highest_bit(value < 0 ? ~(uint64_t)value : a));
    default: return integer_order(scalar, scalar->args[0], second);
    }
}

static Node *real(const Scalar *scalar, double value)
{
    return ir_float(scalar->module, scalar->type, value);
}

static Node *real_if(const Scalar *scalar, bool is_defined, double value)
{
    return is_defined ? real(scalar, value) : NULL;
}

static Node *float_to_integer(const Scalar *scalar, double whole)
{
    const double limit = ldexp(1, (int)scalar->type->bits - (scalar->op == OP_F_TO_S));
    if (scalar->op == OP_F_TO_U) {
        return whole >= 0 && whole < limit ? integer(scalar, (uint64_t)whole) : NULL;
    }
    return whole >= -limit && whole < limit ? integer(scalar, (uint64_t)(int64_t)whole) : NULL;
}

static double quantized(Module *module, double value)
{
    const double half =
        ir_float_value(ir_float(module, type_scalar(module, TYPE_FLOAT, 16), value));
    return fabs(half) < 0x1p-14 ? copysign(0, value) : half;
}

static double floored_remainder(double dividend, double divisor)
{
    const double rest = fmod(dividend, divisor);
    return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

static Node *scaled(const Scalar *scalar, double value, int64_t exponent)
{
    const int limit = 4096;
    const int clamped = exponent < -limit ? -limit : exponent > limit ? limit : (int)exponent;
    Node *result = real(scalar, ldexp(value, clamped));
    return isinf(ir_float_value(result)) ? NULL : result;
}

static Node *float_function(const Scalar *scalar, double a, double b, double c)
{
    switch (scalar->op) {
    case OP_RADIANS: return real(scalar, a * (M_PI / 180));
    case OP_DEGREES: return real(scalar, a * (180 / M_PI));
    case OP_SIN: return real(scalar, sin(a));
    case OP_COS: return real(scalar, cos(a));
    case OP_TAN: return real(scalar, tan(a));
    case OP_ASIN: return real_if(scalar, fabs(a) <= 1, asin(a));
    case OP_ACOS: return real_if(scalar, fabs(a) <= 1, acos(a));
    case OP_ATAN: return real(scalar, atan(a));
    case OP_SINH: return real(scalar, sinh(a));
    case OP_COSH: return real(scalar, cosh(a));
    case OP_TANH: return real(scalar, tanh(a));
    case OP_ASINH: return real(scalar, asinh(a));
    case OP_ACOSH: return real_if(scalar, a >= 1, acosh(a));
    case OP_ATANH: return real_if(scalar, fabs(a) < 1, atanh(a));
    case OP_ATAN2: return real_if(scalar, a != 0 || b != 0, atan2(a, b));
    case OP_POW: return real_if(scalar, a > 0 || (a == 0 && b > 0), pow(a, b));
    case OP_EXP: return real(scalar, exp(a));
    case OP_EXP2: return real(scalar, exp2(a));
    case OP_LOG: return real_if(scalar, a > 0, log(a));
    case OP_LOG2: return real_if(scalar, a > 0, log2(a));
    case OP_SQRT: return real_if(scalar, a >= 0, sqrt(a));
    case OP_INVERSE_SQRT: return real_if(scalar, a > 0, 1 / sqrt(a));
    case OP_MIX: return real(scalar, a * (1 - c) + b * c);
    case OP_SMOOTH_STEP: {
        const double t = fmin(fmax((c - a) / (b - a), 0), 1);
        return real_if(scalar, a < b, t * t * (3 - 2 * t));
    }
    default: return NULL;
    }
}

static Node *truth(const Scalar *scalar, bool value)
{
    return ir_bool(scalar->module, value);
}

static Node *float_test(const Scalar *scalar, double a, double b, double c)
{
    switch (scalar->op) {
    case OP_IS_NAN: return truth(scalar, isnan(a) != 0);
    case OP_IS_INF: return truth(scalar, isinf(a) != 0);
    case OP_F_EQUAL: return truth(scalar, a == b);
    case OP_FU_NOT_EQUAL: return truth(scalar, a != b);
    case OP_F_NOT_EQUAL: return truth(scalar, a < b || a > b);
    case OP_FU_EQUAL: return truth(scalar, !(a < b || a > b));
    case OP_F_LESS: return truth(scalar, a < b);
    case OP_FU_GREATER_EQUAL: return truth(scalar, !(a < b));
    case OP_F_GREATER: return truth(scalar, a > b);
    case OP_FU_LESS_EQUAL: return truth(scalar, !(a > b));
    case OP_F_LESS_EQUAL: return truth(scalar, a <= b);
    case OP_FU_GREATER: return truth(scalar, !(a <= b));
    case OP_F_GREATER_EQUAL: return truth(scalar, a >= b);
    case OP_FU_LESS: return truth(scalar, !(a >= b));
    default: return float_function(scalar, a, b, c);
    }
}

/* A double has over twice a float's digits, so rounding its sum, product or quotient again gives
 * what the narrower operation would. */
static Node *from_floats(const Scalar *scalar)
{
    const Node *first = scalar->args[0];
    const uint64_t sign = (uint64_t)1 << (first->type->bits - 1);
    const double a = ir_float_value(first);
    const double b = ir_float_value(scalar->args[scalar->count > 1]);
    const double c = ir_float_value(scalar->args[scalar->count - 1]);
    switch (scalar->op) {
    case OP_F_TO_U:
    case OP_F_TO_S: return float_to_integer(scalar, trunc(a));
    case OP_F_CONVERT: return real(scalar, a);
    case OP_QUANTIZE: return real(scalar, quantized(scalar->module, a));
    case OP_F_NEGATE: return integer(scalar, first->bits ^ sign);
    case OP_F_ABS: return integer(scalar, first->bits & ~sign);
    case OP_F_SIGN: return real_if(scalar, !isnan(a), (a > 0) - (a < 0));
    case OP_F_ADD: return real(scalar, a + b);
    case OP_F_SUB: return real(scalar, a - b);
    case OP_F_MUL:
    case OP_VECTOR_TIMES_SCALAR: return real(scalar, a * b);
    case OP_F_DIV: return real(scalar, a / b);
    case OP_F_REM: return real_if(scalar, b != 0, fmod(a, b));
    case OP_F_MOD: return real_if(scalar, b != 0, floored_remainder(a, b));
    case OP_FMA:
        return real(scalar,
                    first->type->bits == 32 ? fmaf((float)a, (float)b, (float)c) : fma(a, b, c));
    case OP_ROUND:
    case OP_ROUND_EVEN: return real(scalar, nearbyint(a));
    case OP_TRUNC: return real(scalar, trunc(a));
    case OP_FLOOR: return real(scalar, floor(a));
    case OP_CEIL: return real(scalar, ceil(a));
    case OP_FRACT: return real(scalar, a - floor(a));
    case OP_LDEXP: return scaled(scalar, a, ir_signed_value(scalar->args[1]));
    case OP_F_MIN:
    case OP_N_MIN: return real(scalar, fmin(a, b));
    case OP_F_MAX:
    case OP_N_MAX: return real(scalar, fmax(a, b));
    case OP_F_CLAMP:
    case OP_N_CLAMP: return real_if(scalar, !(b > c), fmin(fmax(a, b), c));
    case OP_STEP: return real(scalar, b < a ? 0 : 1);
    default: return float_test(scalar, a, b, c);
    }
}

static Node *assemble(Module *module, const Type *type, Node *const *parts)
{
    return type_is_scalar(type) ? parts[0] : ir_composite(module, type, parts);
}

static Node *by_component(Module *module, const Node *node, Node *const *args)
{
    if (type_component_kind(node->type) == TYPE_VOID || node->count > MAX_SCALAR_OPERANDS) {
        return NULL;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        const Type *type = args[i]->type;
        if (type_component_kind(type) == TYPE_VOID ||
            (type->count != 1 && type->count != node->type->count)) {
            return NULL;
        }
    }
    Node *parts[4] = {0};
    Scalar scalar = {module, node->op, node->type->scalar, {0}, node->count};
    for (uint32_t lane = 0; lane < node->type->count; lane++) {
        scalar.args[0] = component(module, args[0], lane);
        for (uint32_t i = 1; i < MAX_SCALAR_OPERANDS; i++) {
            scalar.args[i] = i < node->count ? component(module, args[i], lane) : scalar.args[0];
        }
        if (node->op == OP_SELECT) {
            parts[lane] = scalar.args[scalar.args[0]->bits ? 1 : 2];
        } else {
            const bool is_float = scalar.args[0]->type->kind == TYPE_FLOAT;
            parts[lane] = is_float ? from_floats(&scalar) : from_integers(&scalar);
        }
        if (!parts[lane]) {
            return NULL;
        }
    }
    return assemble(module, node->type, parts);
}

/* Components are laid end to end, the first in the lowest bits. */
static Node *bitcast(Module *module, const Type *type, Node *value)
{
    if (!type->scalar || !value->type->scalar) {
        return NULL;
    }
    Node *parts[4] = {0};
    const uint32_t from = value->type->bits;
    for (uint32_t i = 0; i < type->count; i++) {
        uint64_t bits = 0;
        for (uint32_t done = 0; done < type->bits; done += from) {
            const uint32_t position = i * type->bits + done;
            bits |= component(module, value, position / from)->bits >> position % from << done;
        }
        parts[i] = ir_constant(module, type->scalar, bits);
    }
    return assemble(module, type, parts);
}

/* A component of vectors and scalars that are laid end to end. */
static Node *joined_component(Module *module, Node *const *args, uint32_t index)
{
    for (; index >= (*args)->type->count; args++) {
        index -= (*args)->type->count;
    }
    return type_is_scalar((*args)->type) ? *args : ir_constant_part(module, *args, index);
}

static Node *join(Module *module, const Node *node, Node *const *args)
{
    if (node->type->kind != TYPE_VECTOR) {
        return ir_composite(module, node->type, args);
    }
    Node *parts[4] = {0};
    for (uint32_t i = 0; i < node->type->count; i++) {
        const uint32_t lane = node->op == OP_SHUFFLE ? node->lanes[i] : i;
        parts[i] = lane == UNDEFINED_LANE ? ir_zero(module, node->type->element)
                                          : joined_component(module, args, lane);
    }
    return ir_composite(module, node->type, parts);
}

static Node *insert(Module *module, const Node *composite, Node *part, uint64_t index)
{
    const Type *type = composite->type;
    if (index >= type->count || type->count > MAX_INSERTED_PARTS) {
        return NULL;
    }
    Node *result = ir_new_node(module, OP_COMPOSITE, type, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        result->args[i] = i == index ? part : ir_constant_part(module, composite, i);
    }
    return result;
}

static Node *extract(Module *module, const Node *composite, uint64_t index)
{
    return index < composite->type->count ? ir_constant_part(module, composite, (uint32_t)index)
                                          : NULL;
}

static Node *any_or_all(Module *module, Node *vector, bool deciding)
{
    for (uint32_t i = 0; i < vector->type->count; i++) {
        if (component(module, vector, i)->bits == deciding) {
            return ir_bool(module, deciding);
        }
    }
    return ir_bool(module, !deciding);
}

Node *ir_evaluate(Module *module, const Node *node, Node *const *args)
{
    if (node->count == 0) {
        return NULL;
    }
    switch (node->op) {
    case OP_CONSTRUCT:
    case OP_SHUFFLE: return join(module, node, args);
    case OP_EXTRACT: return extract(module, args[0], node->literal);
    case OP_EXTRACT_DYNAMIC: return extract(module, args[0], args[1]->bits);
    case OP_INSERT: return insert(module, args[0], args[1], node->literal);
    case OP_INSERT_DYNAMIC: return insert(module, args[0], args[1], args[2]->bits);
    case OP_BITCAST:
    case OP_PACK_DOUBLE:
    case OP_UNPACK_DOUBLE: return bitcast(module, node->type, args[0]);
    case OP_ANY:
    case OP_ALL: return any_or_all(module, args[0], node->op == OP_ANY);
    case OP_SELECT:
        return type_is_scalar(args[0]->type) ? args[args[0]->bits ? 1 : 2]
                                             : by_component(module, node, args);
    default: return by_component(module, node, args);
    }
}
