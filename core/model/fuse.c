#include "core/model/fuse.h"

#include "core/ir/rewrite.h"
#include "core/model/algebra.h"

static bool is_loose_sum(const Node *node)
{
    return (node->op == OP_F_ADD || node->op == OP_F_SUB) && !(node->flags & NODE_PRECISE) &&
           node->args[0] != node->args[1];
}

static Node *without_negation(Node *value)
{
    return value->op == OP_F_NEGATE ? value->args[0] : value;
}

static Node *find_needed(const Builder *builder, Node *node, void *context)
{
    (void)builder;
    bool *is_needed = context;
    for (uint32_t i = 0; i < node->count && node->op != OP_F_NEGATE && !is_loose_sum(node); i++) {
        is_needed[without_negation(node->args[i])->id] = true;
    }
    return NULL;
}

static Node *negated_if(const Builder *builder, bool negates, Node *value)
{
    return negates ? BUILD_SIMPLIFIED(builder, OP_F_NEGATE, value->type, value) : value;
}

static Node *fuse(const Builder *builder, Node *node, void *context)
{
    const bool *is_needed = context;
    const bool subtracts = node->op == OP_F_SUB;
    /* The later product first: in a chain of sums, the earlier one is the chain's start. */
    for (uint32_t i = is_loose_sum(node) ? 2 : 0; i-- > 0;) {
        const Node *product = without_negation(node->args[i]);
        if (product->op != OP_F_MUL || (product->flags & NODE_PRECISE) || is_needed[product->id]) {
            continue;
        }
        const bool is_negative = (product != node->args[i]) != (subtracts && i == 1);
        Node *factor = negated_if(builder, is_negative, product->args[1]);
        Node *addend = negated_if(builder, subtracts && i == 0, node->args[1 - i]);
        return BUILD(builder, OP_FMA, node->type, product->args[0], factor, addend);
    }
    return NULL;
}

void model_fuse_multiply_add(Module *module)
{
    if (module->has_op[OP_F_MUL]) {
        bool *is_needed = ARENA_ARRAY(module->scratch, bool, module->node_count);
        ir_rewrite(module, find_needed, is_needed);
        ir_rewrite(module, fuse, is_needed);
    }
}
