/* What GLSL asks of a function as a whole. */
#include "core/lower/glsl/lower_glsl.h"

typedef struct {
    const Module *module;
    bool is_entry, has_returned;
} Walk;

static const char *top_level_only(const Module *module, const Node *node)
{
    if (node->op == OP_BEGIN_INTERLOCK || node->op == OP_END_INTERLOCK) {
        return "an interlock";
    }
    return node->op == OP_CONTROL_BARRIER && module->entry.stage == STAGE_TESSELLATION_CONTROL
               ? "a tessellation barrier"
               : NULL;
}

static void walk_region(Walk *walk, const Region *region)
{
    FOR_EACH_NODE (node, region) {
        const char *feature = top_level_only(walk->module, node);
        if (feature && (!walk->is_entry || region->start.construct || walk->has_returned)) {
            UNSUPPORTED(walk->module,
                        "%s in a called function, under a condition or after a return", feature);
        }
        for (uint32_t i = 0; ir_is(node, OP_NESTS) && i < node->construct->count; i++) {
            walk_region(walk, ir_region(node, i));
        }
    }
    walk->has_returned |= region->last->op == OP_RETURN;
}

static void add_return(Module *module, Function *function)
{
    const Builder start = builder_at_start(module, function);
    Node *never = ir_region(build_if(&start, ir_bool(module, false)), REGION_THEN)->last;
    ir_set_op(module, never, OP_RETURN);
    ir_resize_args(module, never, 1);
    never->args[0] = ir_zero(module, function->result);
}

void glsl_lower_functions(Module *module)
{
    const OpSet restricted = OPS(OP_BEGIN_INTERLOCK, OP_END_INTERLOCK, OP_CONTROL_BARRIER);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        Function *function = module->functions.items[i];
        const bool needs_return =
            function->result->kind != TYPE_VOID && function->body->last->op != OP_RETURN;
        if (!needs_return && !op_sets_meet(&restricted, &function->ops)) {
            continue;
        }
        Walk walk = {.module = module, .is_entry = function == module->entry.function};
        walk_region(&walk, function->body);
        if (needs_return && !walk.has_returned) {
            add_return(module, function);
        }
    }
}
