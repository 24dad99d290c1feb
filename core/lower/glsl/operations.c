#include "core/ir/constant.h"
#include "core/lower/glsl/lower_glsl.h"

/* The sign of what GLSL's function gives, where it does not follow the operands'. */
static TypeKind result_sign(Op op)
{
    switch (op) {
    case OP_ARRAY_LENGTH:
    case OP_BIT_COUNT:
    case OP_FIND_LSB:
    case OP_U_FIND_MSB:
    case OP_IMAGE_SIZE:
    case OP_IMAGE_LEVEL_SIZE:
    case OP_IMAGE_LEVELS:
    case OP_IMAGE_SAMPLES:
    case OP_QUERY_CUSTOM_INDEX:
    case OP_QUERY_INSTANCE:
    case OP_QUERY_GEOMETRY:
    case OP_QUERY_PRIMITIVE: return TYPE_INT;
    case OP_UNPACK_DOUBLE:
    case OP_POINTER_TO_U:
    case OP_READ_CLOCK:
    case OP_BALLOT_COUNT:
    case OP_BALLOT_LSB:
    case OP_BALLOT_MSB:
    case OP_QUERY_FLAGS:
    case OP_QUERY_TYPE:
    case OP_QUERY_RECORD_OFFSET: return TYPE_UINT;
    default: return TYPE_VOID;
    }
}

/* An integer in 32 bits, with the sign that it has. */
static Node *as_word(const Builder *builder, Node *value)
{
    Module *module = builder->module;
    if (value->type->bits == 32) {
        return value;
    }
    const TypeKind sign = value->type->scalar->kind;
    const Type *type = type_vector(module, type_scalar(module, sign, 32), value->type->count);
    return BUILD(builder, sign == TYPE_INT ? OP_S_CONVERT : OP_U_CONVERT, type, value);
}

static void make_words(const Builder *builder, Node *node, uint32_t first, TypeKind sign)
{
    for (uint32_t i = first; i < node->count; i++) {
        if (type_is_integer(node->args[i]->type)) {
            node->args[i] = build_with_sign(builder, as_word(builder, node->args[i]), sign);
        }
    }
}

static void lower_index(const Builder *builder, Node *node)
{
    Node **index = &node->args[node->count - 1];
    *index = ir_is_constant(*index) ? *index : as_word(builder, *index);
    hide_wild_index(builder, node);
}

static void lower_selector(const Builder *builder, Node *node)
{
    if (node->args[0]->type->bits > 32) {
        UNSUPPORTED(builder->module, "a switch on a 64-bit integer");
    }
    if (node->args[0]->type->bits < 32) {
        node->args[0] = as_word(builder, build_with_sign(builder, node->args[0], TYPE_UINT));
    }
}

typedef enum {
    KEEPS_OPERANDS,
    TAKES_INDEX,
    TAKES_SELECTOR,
    TAKES_COUNT,
    TAKES_INTS,
    TAKES_UINTS,
} OperandRule;

static OperandRule operand_rule(Op op)
{
    switch (op) {
    case OP_ELEMENT:
    case OP_EXTRACT_DYNAMIC:
    case OP_INSERT_DYNAMIC: return TAKES_INDEX;
    case OP_SWITCH: return TAKES_SELECTOR;
    case OP_SHIFT_LEFT:
    case OP_U_SHIFT_RIGHT:
    case OP_S_SHIFT_RIGHT: return TAKES_COUNT;
    case OP_BITS_INSERT:
    case OP_S_BITS_EXTRACT:
    case OP_U_BITS_EXTRACT:
    case OP_LDEXP:
    case OP_AT_SAMPLE:
    case OP_TEXEL_POINTER:
    case OP_IMAGE_LEVEL_SIZE:
    case OP_TEXELS_RESIDENT: return TAKES_INTS;
    case OP_PACK_DOUBLE:
    case OP_INVERSE_BALLOT:
    case OP_BALLOT_BIT:
    case OP_BALLOT_COUNT:
    case OP_BALLOT_LSB:
    case OP_BALLOT_MSB: return TAKES_UINTS;
    default: return KEEPS_OPERANDS;
    }
}

static void lower_operands(const Builder *builder, Node *node)
{
    Node **args = node->args;
    switch (operand_rule(node->op)) {
    case TAKES_INDEX: lower_index(builder, node); break;
    case TAKES_SELECTOR: lower_selector(builder, node); break;
    case TAKES_COUNT:
        /* A count may have either sign. */
        if (args[1]->op == OP_BITCAST && args[1]->args[0]->type->count == args[1]->type->count &&
            type_is_integer(args[1]->args[0]->type)) {
            args[1] = args[1]->args[0];
        }
        break;
    case TAKES_INTS:
        /* The values that are worked on keep their types. */
        make_words(builder, node, node->op == OP_BITS_INSERT ? 2 : node->op != OP_TEXELS_RESIDENT,
                   TYPE_INT);
        break;
    case TAKES_UINTS: make_words(builder, node, 0, TYPE_UINT); break;
    case KEEPS_OPERANDS: break;
    }
}

static Node *reinterpreted(const Builder *builder, Node *value, const Type *type)
{
    if (value->type == type) {
        return value;
    }
    const bool changes_sign =
        type_is_integer(value->type) && type_is_integer(type) && value->type->count == type->count;
    return changes_sign ? build_with_sign(builder, value, type->scalar->kind)
                        : BUILD(builder, OP_BITCAST, type, value);
}

/* Unsigned integers as more or fewer of another width. GLSL packs a vector into a scalar and back,
 * so between two vectors it is done by halves. */
static Node *repacked(const Builder *builder, Node *value, const Type *type)
{
    if (type->count == 1 || value->type->count == 1 || type == value->type) {
        return reinterpreted(builder, value, type);
    }
    Module *module = builder->module;
    const uint32_t count = value->type->count / 2;
    Node *halves[2];
    for (uint32_t i = 0; i < 2; i++) {
        Node *half = count == 1 ? build_extract(builder, value, i)
                                : BUILD(builder, OP_SHUFFLE,
                                        type_vector(module, value->type->scalar, count), value);
        if (count > 1) {
            memcpy(half->lanes, (const uint8_t[]){0, 1, 2, 3} + (size_t)i * count, count);
        }
        halves[i] =
            reinterpreted(builder, half, type_vector(module, type->scalar, type->count / 2));
    }
    return build(builder, OP_CONSTRUCT, type, 2, halves);
}

/* What a reference is made from, or turned into. */
static const Type *unsigned_twin(Module *module, const Type *type)
{
    return type->kind == TYPE_POINTER ? type_scalar(module, TYPE_UINT, 64)
                                      : type_with_kind(module, type, TYPE_UINT);
}

/* Leaves casts that change either the kind or the shape. */
static Node *lower_bitcast(const Builder *builder, const Node *node)
{
    Module *module = builder->module;
    Node *value = node->args[0];
    const Type *from = value->type;
    const Type *to = node->type;
    if (from->kind == TYPE_POINTER || to->kind == TYPE_POINTER) {
        const Type *number = from->kind == TYPE_POINTER ? to : from;
        if (number->kind == TYPE_POINTER ||
            (number->scalar->kind == TYPE_UINT && number->bits >= 32)) {
            return NULL;
        }
    } else if (from->count == to->count) {
        return type_is_integer(from) && type_is_integer(to) ? simplify_sign_cast(builder, node)
               : from == to                                 ? value
                                                            : NULL;
    }
    value = reinterpreted(builder, value, unsigned_twin(module, from));
    return reinterpreted(builder, repacked(builder, value, unsigned_twin(module, to)), to);
}

static Node *lower_address_conversion(const Builder *builder, const Node *node)
{
    const Type *number = type_scalar(builder->module, TYPE_UINT, 64);
    if (node->op == OP_POINTER_TO_U) {
        return BUILD(builder, OP_U_CONVERT, node->type, build_copy(builder, node, number));
    }
    node->args[0] = BUILD(builder, OP_U_CONVERT, number, node->args[0]);
    return NULL;
}

static Node *by_components(const Builder *builder, const Node *node)
{
    Node *parts[4] = {0};
    for (uint32_t i = 0; i < node->type->count; i++) {
        parts[i] =
            BUILD(builder, node->op, node->type->element, build_extract(builder, node->args[0], i));
    }
    return build_construct(builder, node->type, parts);
}

static Node *lower_node(const Builder *builder, Node *node, void *context)
{
    (void)context;
    lower_operands(builder, node);
    if (node->op == OP_BITCAST) {
        return lower_bitcast(builder, node);
    }
    if (node->op == OP_QUANTIZE && node->type->count > 1) {
        return by_components(builder, node);
    }
    if ((node->op == OP_POINTER_TO_U && node->type->bits < 64) ||
        (node->op == OP_U_TO_POINTER && node->args[0]->type->bits < 64)) {
        return lower_address_conversion(builder, node);
    }
    const TypeKind sign = result_sign(node->op);
    if (sign == TYPE_VOID || sign == node->type->scalar->kind) {
        return NULL;
    }
    Node *copy = build_copy(builder, node, type_with_kind(builder->module, node->type, sign));
    return build_with_sign(builder, copy, node->type->scalar->kind);
}

static bool is_natural(const Node *value)
{
    return value->op == OP_CONSTANT && ir_signed_value(value) >= 0;
}

/* glslang compiles `%` to SMod, but folds it as SRem. It folds `abs` and `sign` of any integer as
 * if that had 32 bits. */
static bool is_folded_wrongly(const Node *node)
{
    if (node->op == OP_S_ABS || node->op == OP_S_SIGN) {
        return node->type->bits != 32;
    }
    return node->op == OP_S_MOD && !(is_natural(node->args[0]) && is_natural(node->args[1]));
}

static bool is_mishandled(const Module *module, const Node *node)
{
    (void)module;
    return is_computed_late(node) || is_folded_wrongly(node);
}

static bool needs_lowering(Op op)
{
    return operand_rule(op) != KEEPS_OPERANDS || result_sign(op) != TYPE_VOID || op == OP_BITCAST ||
           op == OP_QUANTIZE || op == OP_U_TO_POINTER;
}

void glsl_lower_operations(Module *module)
{
    const OpSet risky =
        OPS(OP_LOGICAL_AND, OP_LOGICAL_OR, OP_EXTRACT_DYNAMIC, OP_S_ABS, OP_S_SIGN, OP_S_MOD);
    hide_known_operands(module, risky, is_mishandled);
    ir_rewrite_ops(module, ir_ops_that(module, needs_lowering), lower_node, NULL);
}
