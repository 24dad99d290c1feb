/* A GLSL reference is to the whole of a block. Any other address is computed as a number. */
#include "core/ir/split.h"
#include "core/lower/glsl/lower_glsl.h"

#define ADDRESS_BITS 64

static const Type *number_type(Module *module)
{
    return type_scalar(module, TYPE_UINT, ADDRESS_BITS);
}

static Node *build_advance(const Builder *builder, Node *number, Node *index, uint32_t stride)
{
    Module *module = builder->module;
    const Type *type = number->type;
    if (!stride) {
        UNSUPPORTED(module, "addresses within a type that has no stride");
    }
    if (index->op == OP_CONSTANT) {
        const uint64_t bytes = (uint64_t)ir_signed_value(index) * stride;
        return bytes ? BUILD(builder, OP_ADD, type, number, ir_constant(module, type, bytes))
                     : number;
    }
    index = index->type->bits == ADDRESS_BITS ? index : BUILD(builder, OP_S_CONVERT, type, index);
    return BUILD(builder, OP_ADD, type, number,
                 BUILD(builder, OP_MUL, type, index, ir_constant(module, type, stride)));
}

static Node *build_number(const Builder *builder, Node *address)
{
    Module *module = builder->module;
    if (!ir_is_step(address)) {
        return BUILD(builder, OP_POINTER_TO_U, number_type(module), address);
    }
    const Type *whole = ir_pointee(address->args[0]);
    if (type_without_arrays(whole)->kind == TYPE_MATRIX ||
        type_without_arrays(ir_pointee(address))->kind == TYPE_MATRIX) {
        UNSUPPORTED(module, "the address of a matrix or of a part of one");
    }
    Node *base = build_number(builder, address->args[0]);
    if (address->op == OP_MEMBER) {
        const uint32_t offset = whole->members[address->literal].decorations.offset;
        return build_advance(builder, base, ir_constant(module, base->type, offset), 1);
    }
    return build_advance(builder, base, address->args[1],
                         whole->kind == TYPE_VECTOR ? whole->bits / 8 : whole->stride);
}

static Node *build_difference(const Builder *builder, const Node *node)
{
    Module *module = builder->module;
    const Type *type = type_scalar(module, TYPE_INT, ADDRESS_BITS);
    Node *first = build_number(builder, node->args[0]);
    Node *bytes = BUILD(builder, OP_SUB, type, first, build_number(builder, node->args[1]));
    Node *count = BUILD(builder, OP_S_DIV, type, bytes, ir_constant(module, type, node->literal));
    return node->type->bits == ADDRESS_BITS ? build_with_sign(builder, count, node->type->kind)
                                            : BUILD(builder, OP_S_CONVERT, node->type, count);
}

static Node *lower_arithmetic(const Builder *builder, const Node *node)
{
    if (node->args[0]->type->space != SPACE_PHYSICAL) {
        UNSUPPORTED(builder->module, "arithmetic on pointers other than buffer addresses");
    }
    if (node->op == OP_POINTER_DIFFERENCE) {
        return build_difference(builder, node);
    }
    Node *number = build_number(builder, node->args[0]);
    if (node->op == OP_OFFSET) {
        return BUILD(builder, OP_U_TO_POINTER, node->type,
                     build_advance(builder, number, node->args[1], node->literal));
    }
    return BUILD(builder, node->op == OP_POINTER_EQUAL ? OP_EQUAL : OP_NOT_EQUAL, node->type,
                 number, build_number(builder, node->args[1]));
}

static bool is_address_step(const Node *value)
{
    return value->type->space == SPACE_PHYSICAL && ir_is_step(value);
}

static Node *lower_node(const Builder *builder, Node *node, void *context)
{
    (void)context;
    switch (node->op) {
    case OP_OFFSET:
    case OP_POINTER_DIFFERENCE:
    case OP_POINTER_EQUAL:
    case OP_POINTER_NOT_EQUAL: return lower_arithmetic(builder, node);
    default: break;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        Node *operand = node->args[i];
        if (is_address_step(operand) && !ir_follows_pointer(node, i)) {
            node->args[i] =
                BUILD(builder, OP_U_TO_POINTER, operand->type, build_number(builder, operand));
        }
    }
    return NULL;
}

static bool has_work(const Module *module, const Node *node)
{
    (void)module;
    if (!ir_any_operand(node, is_address_step)) {
        return false;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        if (is_address_step(node->args[i]) && !ir_follows_pointer(node, i)) {
            return true;
        }
    }
    return false;
}

static bool is_address(const Module *module, const Node *step)
{
    (void)module;
    return step->type->space == SPACE_PHYSICAL;
}

void glsl_lower_addresses(Module *module)
{
    const OpSet arithmetic =
        OPS(OP_OFFSET, OP_POINTER_DIFFERENCE, OP_POINTER_EQUAL, OP_POINTER_NOT_EQUAL);
    NodeSearch steps;
    ir_start_search(&steps, module, module->has_addresses ? OPS(OP_MEMBER, OP_ELEMENT) : NO_OPS);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        Function *function = module->functions.items[i];
        ir_search(&steps, function);
        if (op_sets_meet(&arithmetic, &function->ops) ||
            (search_has(&steps, is_address) && ir_has_node(module, function, has_work))) {
            ir_rewrite_function(module, function, lower_node, NULL);
        }
    }
}
