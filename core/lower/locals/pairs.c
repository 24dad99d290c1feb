/* Rust keeps an iterator or an `Option` in a struct of two scalars, and updates one at a time. As
 * two variables, one is a plain counter or flag and the other seldom changes. */
#include "core/lower/locals/locals.h"

typedef struct {
    Node **members; /* by twice the id of a variable, plus the member's index */
    uint32_t node_count;
} Pairs;

/* The variables of phis are only ever loaded and stored whole. */
static bool is_pair(const Node *variable)
{
    const Type *type = ir_pointee(variable);
    return variable->variable->label && type->kind == TYPE_STRUCT && type->count == 2 &&
           type_is_scalar(type_part(type, 0)) && type_is_scalar(type_part(type, 1));
}

static bool has_pairs(const Function *function)
{
    for (uint32_t i = 0; i < function->locals.count; i++) {
        if (is_pair(function->locals.items[i])) {
            return true;
        }
    }
    return false;
}

static void split_variable(const Builder *builder, Pairs *pairs, const Node *variable)
{
    const Type *type = ir_pointee(variable);
    Node **members = &pairs->members[2 * (size_t)variable->id];
    if (!is_pair(variable) || members[0]) {
        return;
    }
    for (uint32_t i = 0; i < 2; i++) {
        members[i] =
            build_temporary(builder, type_part(type, i), type->members[i].name, REASON_PHI);
    }
}

static Node *find_update(const Builder *builder, Node *node, void *context)
{
    if (accesses_whole_local(node, OP_STORE) && node->args[1]->op == OP_INSERT) {
        split_variable(builder, context, node->args[0]);
        const Node *old = node->args[1]->args[0];
        if (accesses_whole_local(old, OP_LOAD)) {
            split_variable(builder, context, old->args[0]);
        }
    }
    return NULL;
}

static Node *split_access(const Builder *builder, Node *node, void *context)
{
    const Pairs *pairs = context;
    if (node->op == OP_EXTRACT && node->args[0]->op == OP_CONSTRUCT &&
        node->args[0]->id >= pairs->node_count) {
        return node->args[0]->args[node->literal];
    }
    if (!accesses_whole_local(node, OP_LOAD) && !accesses_whole_local(node, OP_STORE)) {
        return NULL;
    }
    Node *const *members = &pairs->members[2 * (size_t)node->args[0]->id];
    if (!members[0]) {
        return NULL;
    }
    Node *parts[2];
    for (uint32_t i = 0; i < 2; i++) {
        parts[i] = node->op == OP_LOAD
                       ? build_load(builder, members[i])
                       : build_store(builder, members[i], build_extract(builder, node->args[1], i));
    }
    if (node->op == OP_LOAD) {
        return build_construct(builder, node->type, parts);
    }
    ir_remove(node);
    return NULL;
}

void locals_split_pairs(Module *module)
{
    Pairs pairs = {.node_count = module->node_count};
    for (uint32_t i = 0; i < module->functions.count; i++) {
        Function *function = module->functions.items[i];
        if (!ir_may_hold(function, OP_INSERT) || !has_pairs(function)) {
            continue;
        }
        if (!pairs.members) {
            pairs.members = ARENA_ARRAY(module->scratch, Node *, 2 * (size_t)pairs.node_count);
        }
        ir_rewrite_function(module, function, find_update, &pairs);
        ir_rewrite_function(module, function, split_access, &pairs);
    }
}
