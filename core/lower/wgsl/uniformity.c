/* WGSL accepts a barrier only where it can prove that all invocations arrive together, and no
 * directive turns that off. This follows its rules, but for one simplification that errs towards
 * refusing: a variable is as little uniform as anything ever stored in it. */
#include "core/ir/effects.h"
#include "core/lower/wgsl/lower_wgsl.h"

/* Each round follows every dependence through one more back edge. Real shaders take two or three.
 */
#define MAX_ROUNDS 64

/* What a value, or reaching a point, depends on. The bits above these two are parameters. */
typedef uint64_t Taint;
enum { VARIES = 1, ON_CALLER = 2, FIRST_PARAMETER = 2 };

typedef enum { BREAKS = 1, CONTINUES = 2, RETURNS = 4 } Escape;

typedef struct {
    Taint required; /* what must be uniform for its barriers */
    Taint result;
} Summary;

typedef struct {
    Taint *taints;      /* by node id; of a loop, that of running its body */
    Summary *summaries; /* by function id */
    Summary *current;
    bool changed;
} Analysis;

typedef struct {
    Taint control;
    uint32_t escapes;
} Flow;

static void add_taint(Analysis *analysis, Taint *taint, Taint more)
{
    analysis->changed |= (more & ~*taint) != 0;
    *taint |= more;
}

/* A taint within the callee, in the caller's terms. */
static Taint at_call(const Analysis *analysis, const Node *call, Taint inner, Taint control)
{
    Taint taint = (inner & VARIES) | (inner & ON_CALLER ? control : 0);
    for (uint32_t i = 0; i < call->count; i++) {
        const bool depends = inner & parameter_bit(FIRST_PARAMETER + i);
        taint |= depends ? analysis->taints[call->args[i]->id] : 0;
    }
    return taint;
}

static Taint visit_call(Analysis *analysis, const Node *call, Taint control)
{
    const Summary *summary = &analysis->summaries[call->callee->id];
    analysis->current->required |= at_call(analysis, call, summary->required, control);
    for (uint32_t i = 0; i < call->count; i++) {
        if (call->args[i]->type->kind == TYPE_POINTER) {
            const Taint stored = analysis->taints[call->callee->parameters.items[i]->id];
            add_taint(analysis, &analysis->taints[call->args[i]->id],
                      at_call(analysis, call, stored, control));
        }
    }
    return control | at_call(analysis, call, summary->result, control);
}

static void visit_node(Analysis *analysis, const Node *node, Taint control)
{
    Taint taint = control;
    for (uint32_t i = 0; node->op != OP_ARRAY_LENGTH && i < node->count; i++) {
        taint |= analysis->taints[node->args[i]->id];
    }
    if (node->op == OP_CALL) {
        taint = visit_call(analysis, node, control);
    } else if (node->op == OP_STORE && node->args[0]->type->space == SPACE_FUNCTION) {
        add_taint(analysis, &analysis->taints[ir_pointer_root(node->args[0])->id], taint);
    } else if (node->op == OP_CONTROL_BARRIER) {
        analysis->current->required |= control;
    } else if (node->op == OP_RETURN) {
        analysis->current->result |= taint;
    } else if (ir_is(node, OP_IS_ATOMIC | OP_CONVERGENT) ||
               (node->op == OP_IMAGE_READ && (node->args[0]->type->image.access & ACCESS_WRITE))) {
        taint |= VARIES;
    }
    analysis->taints[node->id] = taint;
}

static Flow visit_region(Analysis *analysis, const Region *region, Taint control);

/* Control is as uniform after a construct as before it, unless some path has escaped. */
static Flow visit_construct(Analysis *analysis, const Node *node, Taint control)
{
    const bool is_loop = node->op == OP_LOOP;
    const Taint inside = control | analysis->taints[is_loop ? node->id : node->args[0]->id];
    Flow all = {inside, 0};
    for (uint32_t i = 0; i < node->construct->count; i++) {
        if (!is_loop || i == REGION_BODY || loop_has_continuing(node)) {
            const Flow flow = visit_region(analysis, ir_region(node, i), inside);
            all = (Flow){all.control | flow.control, all.escapes | flow.escapes};
        }
    }
    if (is_loop) {
        add_taint(analysis, &analysis->taints[node->id], all.control);
    }
    all.escapes &= is_loop ? RETURNS : node->op == OP_SWITCH ? RETURNS | CONTINUES : UINT32_MAX;
    return all.escapes ? all : (Flow){control, 0};
}

static Flow visit_region(Analysis *analysis, const Region *region, Taint control)
{
    Flow flow = {control, 0};
    FOR_EACH_NODE (node, region) {
        if (ir_is(node, OP_NESTS)) {
            const Flow after = visit_construct(analysis, node, flow.control);
            flow = (Flow){after.control, flow.escapes | after.escapes};
        } else {
            visit_node(analysis, node, flow.control);
        }
    }
    const Node *last = region->last;
    if (last->op == OP_RETURN) {
        flow.escapes |= RETURNS;
    } else if (last->op == OP_EXIT && !exit_falls_out(last)) {
        flow.escapes |= last->target->region ? CONTINUES : BREAKS;
    }
    return flow;
}

static bool is_uniform_memory(const Node *global)
{
    const Space space = global->type->space;
    return space == SPACE_UNIFORM || space == SPACE_PUSH_CONSTANT || space == SPACE_HANDLE ||
           (space == SPACE_STORAGE && (global->variable->decorations.flags & IS_NON_WRITABLE));
}

static Taint parameter_taint(const Module *module, const Function *function, const Node *parameter)
{
    if (function != module->entry.function) {
        return parameter_bit(FIRST_PARAMETER + parameter->variable->index);
    }
    const SpvBuiltIn builtin = parameter->variable->decorations.builtin;
    const bool is_uniform = builtin == SpvBuiltInWorkgroupId ||
                            builtin == SpvBuiltInNumWorkgroups ||
                            builtin == SpvBuiltInSubgroupSize || builtin == SpvBuiltInNumSubgroups;
    return is_uniform ? 0 : VARIES;
}

static void check_function(Analysis *analysis, const Module *module, const Function *function)
{
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const Node *parameter = function->parameters.items[i];
        analysis->taints[parameter->id] = parameter_taint(module, function, parameter);
    }
    analysis->current = &analysis->summaries[function->id];
    analysis->changed = true;
    for (int round = 0; analysis->changed && round < MAX_ROUNDS; round++) {
        analysis->changed = false;
        visit_region(analysis, function->body, ON_CALLER);
    }
    if (analysis->changed || (analysis->current->required & VARIES)) {
        UNSUPPORTED(module, "a barrier in control flow that WGSL cannot prove uniform");
    }
}

void wgsl_check_uniformity(Module *module)
{
    if (!module->has_op[OP_CONTROL_BARRIER]) {
        return;
    }
    Analysis analysis = {.taints = ARENA_ARRAY(module->arena, Taint, module->node_count),
                         .summaries = ARENA_ARRAY(module->arena, Summary, module->function_count)};
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const Node *global = module->globals.items[i];
        analysis.taints[global->id] = is_uniform_memory(global) ? 0 : VARIES;
    }
    for (uint32_t i = 0; i < module->functions.count; i++) {
        check_function(&analysis, module, module->functions.items[i]);
    }
}
