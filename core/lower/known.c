/* Hides operands from a compiler that would mishandle an operation on what it knows already. */
#include "core/lower/lower.h"

#define MAX_FOLLOWED_OPERANDS 32

static bool is_leaf(const Node *value)
{
    return value->op <= OP_SPECIALISED;
}

/* glslang evaluates such an operand of && or || without a branch. */
static bool is_trivial(const Node *condition)
{
    return is_leaf(condition) ||
           (condition->count > 0 && condition->count <= 2 && !ir_is(condition, OP_LAZY) &&
            is_leaf(condition->args[0]) && is_leaf(condition->args[condition->count - 1]));
}

bool is_computed_late(const Node *node)
{
    if (node->op == OP_LOGICAL_AND || node->op == OP_LOGICAL_OR) {
        return !is_trivial(node->args[1]);
    }
    return node->op == OP_EXTRACT_DYNAMIC && !ir_is_constant(node->args[1]);
}

/* A quick way to rule most nodes out: one line of operands soon comes to a variable or the like. */
static bool may_be_known(const Node *node)
{
    for (uint32_t step = 0; step < MAX_FOLLOWED_OPERANDS && node->count; step++) {
        uint32_t i = 0;
        while (i < node->count && is_leaf(node->args[i])) {
            i++;
        }
        if (i == node->count) {
            return true;
        }
        node = node->args[i];
    }
    return node->count > 0;
}

/* NODE_PASS_OWN marks what is computed from constants and specialised values alone. */
static Node *hide_if_known(const Builder *builder, Node *node, void *context)
{
    NodeTest *const *is_mishandled = context;
    bool is_known = node->count > 0 && node->op != OP_OPAQUE;
    for (uint32_t i = 0; i < node->count; i++) {
        is_known &= is_leaf(node->args[i]) || (node->args[i]->flags & NODE_PASS_OWN);
    }
    if (is_known && (*is_mishandled)(builder->module, node)) {
        Node **operand = &node->args[node->op == OP_SHUFFLE ? 0 : node->count - 1];
        *operand = BUILD(builder, OP_OPAQUE, (*operand)->type, *operand);
        is_known = false;
    }
    node->flags = (node->flags & ~(uint32_t)NODE_PASS_OWN) | (is_known ? NODE_PASS_OWN : 0);
    return NULL;
}

void hide_known_operands(Module *module, OpSet ops, NodeTest *is_mishandled)
{
    NodeSearch search;
    ir_start_search(&search, module, ops);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        Function *function = module->functions.items[i];
        ir_search(&search, function);
        for (uint32_t j = 0; j < search.count; j++) {
            if (is_mishandled(module, search.items[j]) && may_be_known(search.items[j])) {
                ir_rewrite_function(module, function, hide_if_known, &is_mishandled);
                break;
            }
        }
    }
}
