#include "core/lower/lower.h"

static bool is_chain(const Node *pointer)
{
    return ir_is_step(pointer) || pointer->op == OP_VARIABLE || pointer->op == OP_PARAMETER ||
           pointer->op == OP_TEXEL_POINTER;
}

/* Whether a node goes to what its pointer points at, and does not keep or compare the pointer. */
static bool follows(const Node *node, uint32_t operand)
{
    return node->op == OP_CALL || node->op == OP_TRACE_RAY || node->op == OP_EXECUTE_CALLABLE ||
           node->op == OP_EMIT_MESH_TASKS ||
           (operand == 0 && (is_chain(node) || node->op == OP_ARRAY_LENGTH ||
                             ir_is(node, OP_READS | OP_WRITES | OP_CONVERGENT)));
}

static void check_operands(const Module *module, const Node *node, bool has_addresses)
{
    for (uint32_t i = 0; i < node->count; i++) {
        const Type *type = node->args[i]->type;
        if (type->kind != TYPE_POINTER) {
            continue;
        }
        if (type->space == SPACE_PHYSICAL && !has_addresses) {
            UNSUPPORTED(module, "buffer addresses");
        }
        if (type->space != SPACE_PHYSICAL && !(follows(node, i) && is_chain(node->args[i]))) {
            UNSUPPORTED(module, "variable pointers");
        }
    }
}

void check_pointer_chains(Module *module, bool has_addresses)
{
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const NodeIndex index = *ir_index(module, module->functions.items[i]);
        for (uint32_t j = 0; j < index.count; j++) {
            check_operands(module, ir_indexed(&index, j), has_addresses);
        }
    }
}

void hide_wild_index(const Builder *builder, Node *node)
{
    const Type *whole = node->op == OP_ELEMENT ? ir_pointee(node->args[0]) : node->args[0]->type;
    Node **index = &node->args[node->count - 1];
    if (ir_is_constant(*index) && (*index)->bits >= (whole->count ? whole->count : INT32_MAX)) {
        *index = BUILD(builder, OP_OPAQUE, type_u32(builder->module),
                       ir_u32(builder->module, (uint32_t)(*index)->bits));
    }
}
