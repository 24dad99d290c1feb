#include "core/lower/lower.h"

#define KEEP TYPE_VOID

static bool gives_unsigned(Op op)
{
    switch (op) {
    case OP_ARRAY_LENGTH:
    case OP_BALLOT:
    case OP_IMAGE_SIZE:
    case OP_IMAGE_LEVEL_SIZE:
    case OP_IMAGE_LEVELS:
    case OP_IMAGE_SAMPLES:
    case OP_PACK_SNORM_4X8:
    case OP_PACK_UNORM_4X8:
    case OP_PACK_SNORM_2X16:
    case OP_PACK_UNORM_2X16:
    case OP_PACK_HALF_2X16: return true;
    default: return false;
    }
}

/* The sign that an operation works in. */
static TypeKind working_sign(const Node *node)
{
    if (ir_is(node, OP_SIGNED | OP_UNSIGNED)) {
        return ir_is(node, OP_SIGNED) ? TYPE_INT : TYPE_UINT;
    }
    if (node->op == OP_EQUAL || node->op == OP_NOT_EQUAL) {
        return node->args[ir_is_constant(node->args[0])]->type->scalar->kind;
    }
    if (node->op == OP_LDEXP || gives_unsigned(node->op)) {
        return node->op == OP_LDEXP ? TYPE_INT : TYPE_UINT;
    }
    return type_is_integer(node->type) ? node->type->scalar->kind : KEEP;
}

static TypeKind operand_sign(const Node *node, char letter, TypeKind working)
{
    if (letter == 'w' || letter == 'j') {
        return working;
    }
    if (letter == 'i') {
        const bool is_shift = op_info[node->op].signature[2] == 'w';
        return is_shift ? TYPE_UINT : working;
    }
    const bool is_index =
        node->op == OP_EXTRACT_DYNAMIC || node->op == OP_SWITCH || node->op == OP_IMAGE_LEVEL_SIZE;
    return letter == 'I' && !is_index ? TYPE_UINT : KEEP;
}

Node *simplify_sign_cast(const Builder *builder, const Node *cast)
{
    Node *value = cast->args[0];
    if (value->type == cast->type || value->op == OP_BITCAST || ir_is_constant(value) ||
        (cast->flags & ~(uint32_t)NODE_AUTHORED)) {
        return build_with_sign(builder, value, cast->type->scalar->kind);
    }
    return NULL;
}

Node *lower_signs_of(const Builder *builder, Node *node, void *context)
{
    (void)context;
    if (node->op == OP_BITCAST) {
        const bool changes_sign =
            type_is_integer(node->type) && type_is_integer(node->args[0]->type);
        const bool changes_shape = node->type->count != node->args[0]->type->count;
        return changes_sign && !changes_shape ? simplify_sign_cast(builder, node) : NULL;
    }
    /* An index may have either sign. Only an address can be moved by a negative one. */
    const bool indexes = node->op == OP_EXTRACT_DYNAMIC ||
                         (node->op == OP_ELEMENT && node->type->space != SPACE_PHYSICAL);
    if (indexes && node->args[1]->op == OP_BITCAST &&
        type_is_integer(node->args[1]->args[0]->type) &&
        type_is_scalar(node->args[1]->args[0]->type) &&
        !(node->args[1]->flags & NODE_NON_UNIFORM)) {
        node->args[1] = node->args[1]->args[0];
    }
    if (node->op == OP_ELEMENT || ir_is(node, OP_IS_ATOMIC)) {
        return NULL;
    }
    const TypeKind working = working_sign(node);
    uint32_t index = 0;
    for (const char *letter = op_info[node->op].signature + 2; *letter && index < node->count;
         letter++) {
        if (*letter == 'c' || *letter == 'l' || *letter == '?') {
            continue;
        }
        const TypeKind sign = operand_sign(node, *letter, working);
        if (sign != KEEP) {
            node->args[index] = build_with_sign(builder, node->args[index], sign);
        }
        index++;
    }
    if (!type_is_integer(node->type) || node->type->scalar->kind == working) {
        return NULL;
    }
    Node *copy = build_copy(builder, node, type_with_kind(builder->module, node->type, working));
    return build_with_sign(builder, copy, node->type->scalar->kind);
}

static bool minds_signs(Op op)
{
    bool minds = op == OP_BITCAST || gives_unsigned(op);
    for (const char *letter = op_info[op].signature + 2; *letter; letter++) {
        minds |= *letter == 'w' || *letter == 'j' || *letter == 'i' || *letter == 'I';
    }
    return minds;
}

void lower_signedness(Module *module)
{
    OpSet ops = ir_ops_that(module, minds_signs);
    ops.families = OP_SIGNED | OP_UNSIGNED;
    ir_rewrite_ops(module, ops, lower_signs_of, NULL);
}
