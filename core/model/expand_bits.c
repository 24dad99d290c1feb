/* Operations that take values apart or put them together by their bits. */
#include <math.h>

#include "core/model/expand.h"

static const Type *sized(const Expander *e, TypeKind kind, uint32_t bits)
{
    return type_scalar(e->builder->module, kind, bits);
}

static uint32_t width_of(const Type *type)
{
    return type->kind == TYPE_POINTER ? 64 : type->bits;
}

static Node *cast(const Expander *e, const Type *type, Node *value)
{
    return value->type == type ? value : BUILD(e->builder, OP_BITCAST, type, value);
}

/* An integer, cut or extended to the type's width. */
static Node *resize(const Expander *e, const Type *type, Node *value, bool is_signed)
{
    return type->bits == value->type->bits
               ? cast(e, type, value)
               : expand_as(e, is_signed ? OP_S_CONVERT : OP_U_CONVERT, type, value);
}

/* Lays scalars of one width end to end, the first in the lowest bits. */
static Node *pack(const Expander *e, const Type *type, Node *const *parts, uint32_t count)
{
    const uint32_t bits = width_of(type) / count;
    const Type *wide = sized(e, TYPE_UINT, width_of(type));
    Node *packed = NULL;
    for (uint32_t i = 0; i < count; i++) {
        Node *field = resize(e, wide, cast(e, sized(e, TYPE_UINT, bits), parts[i]), false);
        packed =
            i ? expand_2(e, OP_OR, packed, expand_with(e, OP_SHIFT_LEFT, field, i * bits)) : field;
    }
    return cast(e, type, packed);
}

static Node *unpack(const Expander *e, const Type *type, Node *packed, uint32_t index)
{
    Node *bits = cast(e, sized(e, TYPE_UINT, width_of(packed->type)), packed);
    Node *shifted = index ? expand_with(e, OP_U_SHIFT_RIGHT, bits, index * type->bits) : bits;
    return cast(e, type, resize(e, sized(e, TYPE_UINT, type->bits), shifted, false));
}

static Node *bitcast(const Expander *e, const Type *type, Node *value)
{
    const Type *scalar = type->kind == TYPE_VECTOR ? type->element : type;
    const uint32_t from = value->type->kind == TYPE_VECTOR ? value->type->count : 1;
    const uint32_t to = type->kind == TYPE_VECTOR ? type->count : 1;
    Node *sources[4] = {0};
    Node *parts[4] = {0};
    for (uint32_t i = 0; i < from; i++) {
        sources[i] = expand_component(e, value, i);
    }
    for (uint32_t i = 0; i < to; i++) {
        if (from > to) {
            parts[i] = pack(e, scalar, &sources[i * from / to], from / to);
        } else if (from < to) {
            const uint32_t width = width_of(value->type);
            const uint32_t position = i * scalar->bits;
            Node *source = expand_component(e, value, position / width);
            parts[i] = unpack(e, scalar, source, position % width / scalar->bits);
        } else {
            parts[i] = cast(e, scalar, sources[i]);
        }
    }
    return expand_join(e, type, parts);
}

static double largest(uint32_t bits, bool is_signed)
{
    return ldexp(1, (int)bits - is_signed) - 1;
}

static Node *pack_floats(const Expander *e, const Node *node, bool is_signed)
{
    const uint32_t count = node->args[0]->type->count;
    const uint32_t bits = 32 / count;
    Node *parts[4] = {0};
    for (uint32_t i = 0; i < count; i++) {
        Node *value = expand_component(e, node->args[0], i);
        if (node->op == OP_PACK_HALF_2X16) {
            parts[i] = expand_as(e, OP_F_CONVERT, sized(e, TYPE_FLOAT, bits), value);
            continue;
        }
        Node *clamped = expand_clamp(e, value, is_signed ? -1 : 0, 1);
        Node *scaled = expand_with(e, OP_F_MUL, clamped, largest(bits, is_signed));
        parts[i] = expand_as(e, is_signed ? OP_F_TO_S : OP_F_TO_U, sized(e, TYPE_UINT, bits),
                             expand_1(e, OP_ROUND_EVEN, scaled));
    }
    return pack(e, node->type, parts, count);
}

static Node *unpack_floats(const Expander *e, const Node *node, bool is_signed)
{
    const Type *scalar = node->type->scalar;
    const uint32_t bits = 32 / node->type->count;
    const bool is_half = node->op == OP_UNPACK_HALF_2X16;
    Node *parts[4] = {0};
    for (uint32_t i = 0; i < node->type->count; i++) {
        Node *field = unpack(e, sized(e, is_half ? TYPE_FLOAT : TYPE_UINT, bits), node->args[0], i);
        const Op conversion = is_half ? OP_F_CONVERT : is_signed ? OP_S_TO_F : OP_U_TO_F;
        parts[i] = expand_as(e, conversion, scalar, field);
        if (!is_half) {
            parts[i] = expand_with(e, OP_F_MUL, parts[i], 1 / largest(bits, is_signed));
        }
        if (is_signed) {
            parts[i] = expand_with(e, OP_F_MAX, parts[i], -1);
        }
    }
    return expand_join(e, node->type, parts);
}

/* Denormals count as zero, as Vulkan allows. */
static void split_exponent(const Expander *e, Node *x, const Type *exponent_type, Node **results)
{
    const uint32_t bits = x->type->bits;
    const uint32_t digits = bits == 16 ? 10 : bits == 32 ? 23 : 52;
    const uint64_t ones = ((uint64_t)1 << (bits - 1 - digits)) - 1;
    const uint64_t half = ones / 2 - 1; /* the biased exponent of 0.5 */
    Module *module = e->builder->module;
    const Type *word = sized(e, TYPE_UINT, bits);
    Node *raw = cast(e, word, x);
    Node *shifted = expand_with(e, OP_U_SHIFT_RIGHT, raw, digits);
    Node *biased = expand_2(e, OP_AND, shifted, ir_constant(module, word, ones));
    Node *is_zero = expand_test(e, OP_EQUAL, biased, ir_zero(module, word));
    Node *kept = expand_2(e, OP_AND, raw, ir_constant(module, word, ~(ones << digits)));
    Node *fraction = expand_2(e, OP_OR, kept, ir_constant(module, word, half << digits));
    Node *exponent = expand_2(e, OP_SUB, biased, ir_constant(module, word, half));
    results[0] = expand_select(e, is_zero, x, cast(e, x->type, fraction));
    results[1] = expand_select(e, is_zero, ir_zero(module, exponent_type),
                               resize(e, exponent_type, exponent, true));
}

static void pair_component(const Expander *e, const Node *node, uint32_t index, Node **results)
{
    Node *x = expand_component(e, node->args[0], index);
    if (node->op == OP_FREXP) {
        split_exponent(e, x, node->type->members[1].type->scalar, results);
    } else if (node->op == OP_MODF) {
        results[1] = expand_1(e, OP_TRUNC, x);
        results[0] = expand_2(e, OP_F_SUB, x, results[1]);
    } else {
        Node *y = expand_component(e, node->args[1], index);
        const bool adds = node->op == OP_ADD_CARRY;
        results[0] = expand_2(e, adds ? OP_ADD : OP_SUB, x, y);
        Node *wrapped = expand_test(e, OP_U_LESS, adds ? results[0] : x, y);
        results[1] = expand_select(e, wrapped, expand_number(e, x, 1), expand_number(e, x, 0));
    }
}

static Node *pair(const Expander *e, const Node *node)
{
    Node *parts[2][4] = {0};
    for (uint32_t i = 0; i < node->args[0]->type->count; i++) {
        Node *results[2];
        pair_component(e, node, i, results);
        parts[0][i] = results[0];
        parts[1][i] = results[1];
    }
    Node *members[2];
    for (uint32_t i = 0; i < 2; i++) {
        members[i] = expand_join(e, node->type->members[i].type, parts[i]);
    }
    return build_construct(e->builder, node->type, members);
}

static Node *add_saturating(const Expander *e, Node *first, Node *second, bool is_signed)
{
    Node *sum = expand_2(e, OP_ADD, first, second);
    if (!is_signed) {
        Node *wrapped = expand_test(e, OP_U_LESS, sum, first);
        return expand_select(e, wrapped, expand_number(e, sum, -1), sum);
    }
    const uint32_t top = sum->type->bits - 1;
    Node *moved = expand_2(e, OP_XOR, sum, first);
    Node *both = expand_2(e, OP_AND, moved, expand_2(e, OP_XOR, sum, second));
    Node *wrapped = expand_test(e, OP_S_LESS, both, expand_number(e, sum, 0));
    Node *highest = ir_constant(e->builder->module, sum->type, ((uint64_t)1 << top) - 1);
    Node *limit = expand_2(e, OP_XOR, expand_with(e, OP_S_SHIFT_RIGHT, first, top), highest);
    return expand_select(e, wrapped, limit, sum);
}

static Node *integer_dot(const Expander *e, const Node *node, bool first_signed, bool second_signed)
{
    const bool is_packed = type_is_scalar(node->args[0]->type);
    const uint32_t count = is_packed ? node->args[0]->type->bits / 8 : node->args[0]->type->count;
    Node *sum = NULL;
    for (uint32_t i = 0; i < count; i++) {
        Node *factors[2];
        for (uint32_t k = 0; k < 2; k++) {
            Node *factor = is_packed ? unpack(e, sized(e, TYPE_UINT, 8), node->args[k], i)
                                     : expand_component(e, node->args[k], i);
            factors[k] = resize(e, node->type, factor, k ? second_signed : first_signed);
        }
        Node *product = expand_2(e, OP_MUL, factors[0], factors[1]);
        sum = sum ? expand_2(e, OP_ADD, sum, product) : product;
    }
    return sum && node->count == 3 ? add_saturating(e, sum, node->args[2], first_signed) : sum;
}

Node *expand_bits(const Expander *expander, const Node *node)
{
    switch (node->op) {
    case OP_BITCAST:
    case OP_PACK_DOUBLE:
    case OP_UNPACK_DOUBLE: return bitcast(expander, node->type, node->args[0]);
    case OP_PACK_SNORM_4X8:
    case OP_PACK_SNORM_2X16: return pack_floats(expander, node, true);
    case OP_PACK_UNORM_4X8:
    case OP_PACK_UNORM_2X16:
    case OP_PACK_HALF_2X16: return pack_floats(expander, node, false);
    case OP_UNPACK_SNORM_4X8:
    case OP_UNPACK_SNORM_2X16: return unpack_floats(expander, node, true);
    case OP_UNPACK_UNORM_4X8:
    case OP_UNPACK_UNORM_2X16:
    case OP_UNPACK_HALF_2X16: return unpack_floats(expander, node, false);
    case OP_ADD_CARRY:
    case OP_SUB_BORROW:
    case OP_MODF:
    case OP_FREXP: return pair(expander, node);
    case OP_S_DOT:
    case OP_S_DOT_ADD_SAT: return integer_dot(expander, node, true, true);
    case OP_U_DOT:
    case OP_U_DOT_ADD_SAT: return integer_dot(expander, node, false, false);
    case OP_SU_DOT:
    case OP_SU_DOT_ADD_SAT: return integer_dot(expander, node, true, false);
    default: return NULL;
    }
}
