/* A control shader is one function in SPIR-V, and two in HLSL: one for a control point, and one for
 * the patch. Both run the whole shader. The second starts when the control points are final, and
 * runs it for each of them in turn: once, or once more for each barrier that the patch's values
 * cross. That is right only if running it again spoils nothing, which is checked here. */
#include "core/ir/effects.h"
#include "core/lower/hlsl/lower_hlsl.h"

SpvExecutionMode hlsl_domain(const Entry *entry)
{
    return ir_has_mode(entry, SpvExecutionModeQuads)      ? SpvExecutionModeQuads
           : ir_has_mode(entry, SpvExecutionModeIsolines) ? SpvExecutionModeIsolines
                                                          : SpvExecutionModeTriangles;
}

/* How many elements a store to a level shows that it has. */
static uint64_t levels_written(const Entry *entry, const Node *pointer)
{
    const Node *index = pointer->op == OP_ELEMENT ? pointer->args[1] : NULL;
    if (index && index->op == OP_CONSTANT) {
        return index->bits + 1;
    }
    index = index && index->op == OP_BITCAST ? index->args[0] : index;
    const bool is_own =
        index && index->op == OP_LOAD && ir_is_builtin(index->args[0], SpvBuiltInInvocationId);
    return is_own ? hlsl_mode_value(entry, SpvExecutionModeOutputVertices, 4) : 4;
}

/* Counts the edges that the levels written imply: an inner level is there from three edges on. */
static Node *count_edges(const Builder *builder, Node *node, void *context)
{
    uint64_t *edges = context;
    const Node *root = ir_pointer_root(node->args[0]);
    if (hlsl_is_level(root)) {
        const uint64_t implied = levels_written(&builder->module->entry, node->args[0]) +
                                 (ir_is_builtin(root, SpvBuiltInTessLevelInner) ? 2 : 0);
        *edges = implied > *edges ? implied : *edges;
    }
    return NULL;
}

void hlsl_infer_domain(Module *module)
{
    Entry *entry = &module->entry;
    if (hlsl_domain(entry) != SpvExecutionModeTriangles ||
        ir_has_mode(entry, SpvExecutionModeTriangles)) {
        return;
    }
    uint64_t edges = 0;
    ir_rewrite_ops(module, OPS(OP_STORE), count_edges, &edges);
    const SpvExecutionMode domain = edges > 3    ? SpvExecutionModeQuads
                                    : edges == 2 ? SpvExecutionModeIsolines
                                                 : SpvExecutionModeTriangles;
    LIST_PUSH(module->arena, &entry->modes, ((ExecutionMode){domain, 0}));
}

static bool is_patch_output(const Node *pointer)
{
    const Node *root = ir_pointer_root(pointer);
    return hlsl_is_level(root) || ir_pointee(root)->kind != TYPE_ARRAY;
}

static bool is_in_loop(const Node *node)
{
    while (node && node->op != OP_LOOP) {
        node = node->parent->start.construct;
    }
    return node != NULL;
}

/* Barriers divide the shader into phases, counted from 1. These are the first and the last in which
 * a variable of the patch is written, and the first in which it is read; 0 for none. */
typedef struct {
    uint32_t first_write, last_write, first_read;
} Phases;

typedef struct {
    uint32_t phase;
    Map variables; /* Phases, by id */
    bool is_entangled;
} Hull;

static void note_patch_access(Module *module, Hull *hull, const Node *node)
{
    void **slot = map_slot(module->arena, &hull->variables, ir_pointer_root(node->args[0])->id, 0);
    Phases *phases = *slot = *slot ? *slot : ARENA_NEW(module->arena, Phases);
    uint32_t *first = node->op == OP_STORE ? &phases->first_write : &phases->first_read;
    *first = *first ? *first : hull->phase;
    phases->last_write = node->op == OP_STORE ? hull->phase : phases->last_write;
    hull->is_entangled |= phases->first_write != phases->last_write ||
                          (phases->first_read && phases->first_read <= phases->last_write);
}

static Node *check_node(const Builder *builder, Node *node, void *context)
{
    Hull *hull = context;
    const bool is_access = node->op == OP_LOAD || node->op == OP_STORE;
    const Space space = is_access ? node->args[0]->type->space : SPACE_FUNCTION;
    if (node->op == OP_IMAGE_WRITE || ir_is(node, OP_IS_ATOMIC) ||
        (node->op == OP_STORE && (space == SPACE_STORAGE || space == SPACE_PHYSICAL))) {
        UNSUPPORTED(builder->module, "control shaders that write buffers or images");
    }
    if (node->op == OP_CONTROL_BARRIER && is_in_loop(node)) {
        UNSUPPORTED(builder->module, "control shaders with a barrier in a loop");
    }
    hull->phase += node->op == OP_CONTROL_BARRIER;
    if (space == SPACE_OUTPUT && is_patch_output(node->args[0])) {
        note_patch_access(builder->module, hull, node);
    } else if (space == SPACE_OUTPUT && node->op == OP_STORE && hull->phase > 1) {
        UNSUPPORTED(builder->module, "control shaders that write control points after a barrier");
    }
    return NULL;
}

static bool is_any_value(Node *value)
{
    return value != NULL;
}

void hlsl_check_hull(Module *module)
{
    Hull hull = {.phase = 1};
    ir_rewrite(module, check_node, &hull);
    if (hull.is_entangled && hull.phase > 1) {
        UNSUPPORTED(module, "control shaders with barriers that update the patch in place");
    }
    lower_initializers(module, is_any_value);
}

typedef struct {
    uint32_t phase, rounds;
} Rounds;

static Node *count_rounds(const Builder *builder, Node *node, void *context)
{
    (void)builder;
    Rounds *count = context;
    count->phase += node->op == OP_CONTROL_BARRIER;
    if (node->op == OP_LOAD && node->args[0]->type->space == SPACE_OUTPUT &&
        is_patch_output(node->args[0])) {
        count->rounds = count->phase;
    }
    return NULL;
}

uint32_t hlsl_hull_rounds(Module *module)
{
    Rounds count = {1, 1};
    ir_rewrite(module, count_rounds, &count);
    return count.rounds;
}
