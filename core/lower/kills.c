/* A helper invocation that ran on might never leave a loop that only the kill would have ended. So
 * a kill also returns, and tells its callers to. */
#include "core/lower/lower.h"

typedef struct {
    bool *may_kill; /* by function id */
    Node *killed;   /* the variable that tells them */
} Kills;

static void make_return(const Builder *builder, Kills *kills, Node *node)
{
    Module *module = builder->module;
    const Type *result = builder->function->result;
    kills->may_kill[builder->function->id] = true;
    ir_set_op(module, node, OP_RETURN);
    if (result->kind != TYPE_VOID) {
        ir_resize_args(module, node, 1);
        node->args[0] = ir_zero(module, result);
    }
}

static void lower_kill(const Builder *builder, Kills *kills, Node *node)
{
    Module *module = builder->module;
    build(builder, OP_DEMOTE, module->void_type, 0, NULL);
    if (builder->function != module->entry.function) {
        if (!kills->killed) {
            kills->killed = ir_new_global(module, SPACE_PRIVATE, type_bool(module), "killed");
            kills->killed->flags = NODE_INTRODUCED;
            kills->killed->variable->initializer = ir_bool(module, false);
        }
        build_store(builder, kills->killed, ir_bool(module, true));
    }
    make_return(builder, kills, node);
}

static void return_if_killed(const Builder *builder, Kills *kills, const Node *call)
{
    const Builder after = builder_before(builder, call->next);
    const Node *test = build_if(&after, build_load(&after, kills->killed));
    make_return(builder, kills, ir_region(test, REGION_THEN)->last);
}

static Node *lower_node(const Builder *builder, Node *node, void *context)
{
    Kills *kills = context;
    if (node->op == OP_KILL) {
        lower_kill(builder, kills, node);
    } else if (node->op == OP_CALL && kills->may_kill[node->callee->id]) {
        return_if_killed(builder, kills, node);
    }
    return NULL;
}

void lower_kills(Module *module)
{
    if (module->has_op[OP_KILL]) {
        Kills kills = {ARENA_ARRAY(module->scratch, bool, module->function_count), NULL};
        ir_rewrite(module, lower_node, &kills);
    }
}
