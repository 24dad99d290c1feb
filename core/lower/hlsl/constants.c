/* Hides, behind OP_OPAQUE, the constants that a compiler would refuse or fold wrongly. */
#include "core/lower/hlsl/lower_hlsl.h"

static bool is_ordering(Op op)
{
    return (op >= OP_U_GREATER && op <= OP_S_LESS_EQUAL) ||
           (op >= OP_F_LESS && op <= OP_FU_GREATER_EQUAL);
}

static Node *hide_index(const Builder *builder, Node *node, void *context)
{
    (void)context;
    hide_wild_index(builder, node);
    return NULL;
}

static bool is_mishandled(const Module *module, const Node *node)
{
    /* glslang orders constant vectors by their first components. */
    const bool is_misfolded = is_ordering(node->op) && node->type->count > 1;
    /* It crashes on a swizzle of a specialised vector. */
    return is_misfolded ||
           (module->has_op[OP_SPECIALISED] && (node->op == OP_SHUFFLE || is_computed_late(node)));
}

static bool may_be_mishandled(Op op)
{
    return is_ordering(op) || op == OP_SHUFFLE || op == OP_LOGICAL_AND || op == OP_LOGICAL_OR ||
           op == OP_EXTRACT_DYNAMIC;
}

void hlsl_lower_constants(Module *module)
{
    ir_rewrite_ops(module, OPS(OP_ELEMENT, OP_EXTRACT_DYNAMIC), hide_index, NULL);
    hide_known_operands(module, ir_ops_that(module, may_be_mishandled), is_mishandled);
}
