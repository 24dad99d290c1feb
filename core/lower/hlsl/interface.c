/* The entry point's parameters, in the form that each stage wants. */
#include "core/ir/inline.h"
#include "core/lower/hlsl/lower_hlsl.h"

bool hlsl_is_passed(Stage stage, Space space)
{
    switch (space) {
    case SPACE_INCOMING_RAY_PAYLOAD:
    case SPACE_INCOMING_CALLABLE_DATA: return true;
    case SPACE_HIT_ATTRIBUTE: return stage != STAGE_INTERSECTION;
    case SPACE_TASK_PAYLOAD: return stage == STAGE_MESH;
    default: return false;
    }
}

static bool has_input_vertices(Stage stage)
{
    return stage >= STAGE_TESSELLATION_CONTROL && stage <= STAGE_GEOMETRY;
}

/* Whether only the entry point can use a variable, and no private copy can stand in for it. */
static bool is_entry_variable(Stage stage, const Node *value)
{
    const Space space = value->type->space;
    return value->op == OP_VARIABLE &&
           (hlsl_is_passed(stage, space) || (space == SPACE_INPUT && has_input_vertices(stage)) ||
            (space == SPACE_OUTPUT && (has_input_vertices(stage) || stage == STAGE_MESH)));
}

static bool is_entry_op(Op op)
{
    return (op >= OP_EMIT_VERTEX && op <= OP_EMIT_MESH_TASKS) || op == OP_IGNORE_INTERSECTION ||
           op == OP_TERMINATE_RAY || (op >= OP_AT_CENTROID && op <= OP_AT_OFFSET);
}

static bool is_entry_work(const Module *module, const Node *node)
{
    const Stage stage = module->entry.stage;
    bool is_work = is_entry_op(node->op) ||
                   (node->op == OP_CONTROL_BARRIER && stage == STAGE_TESSELLATION_CONTROL);
    for (uint32_t i = 0; i < node->count; i++) {
        is_work |= is_entry_variable(stage, node->args[i]);
    }
    return is_work;
}

/* Whether another function does what only the entry point can. */
static bool must_inline(Module *module)
{
    const OpSet ops = ir_ops_that(module, is_entry_op);
    bool may_have_work = module->entry.stage == STAGE_TESSELLATION_CONTROL;
    for (uint32_t i = 0; i < module->globals.count; i++) {
        may_have_work |= is_entry_variable(module->entry.stage, module->globals.items[i]);
    }
    for (uint32_t i = 0; i < module->functions.count; i++) {
        Function *function = module->functions.items[i];
        if (function != module->entry.function &&
            (may_have_work || op_sets_meet(&ops, &function->ops)) &&
            ir_has_node(module, function, is_entry_work)) {
            return true;
        }
    }
    return false;
}

static bool is_per_vertex(const Node *variable)
{
    return ir_pointee(variable)->kind == TYPE_ARRAY && !hlsl_is_level(variable);
}

static bool is_per_patch(const Node *variable)
{
    return !is_per_vertex(variable);
}

static bool is_coverage(const Node *variable)
{
    return ir_is_builtin(variable, SpvBuiltInSampleMask);
}

static bool is_index_list(const Node *variable)
{
    return ir_is_builtin(variable, SpvBuiltInPrimitiveLineIndicesEXT) ||
           ir_is_builtin(variable, SpvBuiltInPrimitiveTriangleIndicesEXT);
}

static bool is_per_primitive(const Node *variable)
{
    return (variable->variable->decorations.flags & IS_PER_PRIMITIVE) && !is_index_list(variable);
}

static bool is_mesh_vertex(const Node *variable)
{
    return !(variable->variable->decorations.flags & IS_PER_PRIMITIVE) && !is_index_list(variable);
}

/* Direct3D links stages by position, so built-ins must not stand in the order of their first use.
 * Locations stay before them. */
static void sort_builtins(const NodeList *interface)
{
    Node **items = interface->items;
    for (uint32_t i = 1; i < interface->count; i++) {
        Node *variable = items[i];
        uint32_t at = i;
        for (; at > 0 && hlsl_rank(items[at - 1]) > hlsl_rank(variable); at--) {
            items[at] = items[at - 1];
        }
        items[at] = variable;
    }
}

/* Adds what HLSL wants declared though the shader does not use it. */
static void require_builtin(Module *module, Space space, SpvBuiltIn builtin, const Type *type)
{
    NodeList *interface = &module->entry.interface;
    for (uint32_t i = 0; i < interface->count; i++) {
        if (interface->items[i]->type->space == space &&
            ir_is_builtin(interface->items[i], builtin)) {
            return;
        }
    }
    if (type) {
        Node *variable =
            ir_new_builtin(module, space, type, builtin, hlsl_system_value(builtin)->name);
        LIST_PUSH(module->arena, interface, variable);
        sort_builtins(interface);
    }
}

static void require_levels(Module *module, Space space)
{
    require_builtin(module, space, SpvBuiltInTessLevelOuter,
                    hlsl_level_type(module, SpvBuiltInTessLevelOuter));
    require_builtin(module, space, SpvBuiltInTessLevelInner,
                    hlsl_level_type(module, SpvBuiltInTessLevelInner));
}

uint32_t hlsl_mode_value(const Entry *entry, SpvExecutionMode mode, uint32_t otherwise)
{
    for (uint32_t i = 0; i < entry->modes.count; i++) {
        if (entry->modes.items[i].mode == mode && entry->modes.items[i].value) {
            return entry->modes.items[i].value;
        }
    }
    return otherwise;
}

static uint32_t primitive_size(const Entry *entry)
{
    return ir_has_mode(entry, SpvExecutionModeInputPoints)               ? 1
           : ir_has_mode(entry, SpvExecutionModeInputLines)              ? 2
           : ir_has_mode(entry, SpvExecutionModeInputLinesAdjacency)     ? 4
           : ir_has_mode(entry, SpvExecutionModeInputTrianglesAdjacency) ? 6
                                                                         : 3;
}

/* A struct cannot be empty, so a position stands in. `vertices` is 0 for one that is no array. */
static void gather(Module *module, Space space, bool (*is_member)(const Node *), uint32_t vertices)
{
    const char *type_name = space == SPACE_INPUT ? "Input" : "Output";
    const char *name = space == SPACE_INPUT ? "input" : "output";
    if (!interface_gather(module, space, type_name, name, is_member, vertices > 0)) {
        const Type *type = type_vector(module, type_f32(module), 4);
        require_builtin(module, space, SpvBuiltInPosition,
                        vertices ? type_array(module, type, vertices, 0) : type);
        if (!interface_gather(module, space, type_name, name, is_member, vertices > 0)) {
            INVALID(module, "this stage's position must be an array, with one for each vertex");
        }
    }
}

static void gather_hull_outputs(Module *module)
{
    hlsl_check_hull(module);
    require_builtin(module, SPACE_INPUT, SpvBuiltInInvocationId, type_u32(module));
    require_levels(module, SPACE_OUTPUT);
    gather(module, SPACE_OUTPUT, is_per_vertex,
           hlsl_mode_value(&module->entry, SpvExecutionModeOutputVertices, 1));
    interface_gather(module, SPACE_OUTPUT, "Patch", "patch", is_per_patch, false);
}

static Node *check_mesh_access(const Builder *builder, Node *node, void *context)
{
    (void)context;
    if (node->op == OP_LOAD && node->args[0]->type->space == SPACE_OUTPUT) {
        UNSUPPORTED(builder->module, "reading a mesh's outputs");
    }
    if (node->op == OP_ELEMENT && node->args[0]->op == OP_ELEMENT &&
        node->args[0]->args[0]->op == OP_VARIABLE && is_index_list(node->args[0]->args[0])) {
        UNSUPPORTED(builder->module, "writing a primitive's indices one by one");
    }
    return NULL;
}

static void gather_mesh_outputs(Module *module)
{
    const Entry *entry = &module->entry;
    if (ir_has_mode(entry, SpvExecutionModeOutputPoints)) {
        UNSUPPORTED(module, "meshes of points");
    }
    ir_rewrite(module, check_mesh_access, NULL);
    gather(module, SPACE_OUTPUT, is_mesh_vertex,
           hlsl_mode_value(entry, SpvExecutionModeOutputVertices, 1));
    Node *primitives =
        interface_gather(module, SPACE_OUTPUT, "Primitive", "primitive", is_per_primitive, true);
    if (primitives) {
        primitives->variable->decorations.flags = IS_PER_PRIMITIVE;
    }
}

/* glslang loses this input if it is a parameter of its own. For Direct3D, the entry point narrows
 * it to the sample at hand. */
static void gather_coverage(Module *module)
{
    if (interface_gather(module, SPACE_INPUT, "Coverage", "coverage", is_coverage, false) &&
        ir_asks_for_samples(&module->entry, &module->entry.interface)) {
        require_builtin(module, SPACE_INPUT, SpvBuiltInSampleId, type_u32(module));
    }
}

static void gather_stage(Module *module)
{
    const Stage stage = module->entry.stage;
    if (has_input_vertices(stage)) {
        gather(module, SPACE_INPUT, is_per_vertex, primitive_size(&module->entry));
    }
    switch (stage) {
    case STAGE_TESSELLATION_CONTROL: gather_hull_outputs(module); break;
    /* glslang loses levels that are parameters of their own, unless they are a quad's. */
    case STAGE_TESSELLATION_EVALUATION:
        require_levels(module, SPACE_INPUT);
        interface_gather(module, SPACE_INPUT, "Levels", "levels", hlsl_is_level, false);
        break;
    case STAGE_GEOMETRY: gather(module, SPACE_OUTPUT, NULL, 0); break;
    case STAGE_FRAGMENT: gather_coverage(module); break;
    case STAGE_MESH: gather_mesh_outputs(module); break;
    default: break;
    }
}

void hlsl_lower_interface(Module *module)
{
    static const InterfaceRules rules = {.builtin = hlsl_type_builtin,
                                         .components = COMPONENTS_PACKED};
    if (!module->entry.function) {
        return;
    }
    if (must_inline(module)) {
        ir_inline_all(module);
    }
    if (module->entry.stage == STAGE_TESSELLATION_CONTROL) {
        hlsl_infer_domain(module);
    }
    const NodeList declared = module->entry.interface;
    lower_interface(module, &rules);
    sort_builtins(&module->entry.interface);
    gather_stage(module);
    for (uint32_t i = 0; i < declared.count; i++) {
        if (hlsl_is_passed(module->entry.stage, declared.items[i]->type->space)) {
            LIST_PUSH(module->arena, &module->entry.interface, declared.items[i]);
        }
    }
}
