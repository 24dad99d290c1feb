/* Inputs become parameters of the entry point, and outputs its result, one for each location or
 * built-in. The entry point reads its parameters directly, which also lets WGSL see which are
 * uniform. Outputs, and the inputs that other functions read, live in private variables. */
#include "core/base/text.h"
#include "core/ir/effects.h"
#include "core/lower/wgsl/lower_wgsl.h"

/* Far more than any device has. It bounds the flattening of arrays. */
#define MAX_LOCATIONS 256
#define MAX_CLIP_DISTANCES 8

#define INTERPOLATION (IS_FLAT | IS_NO_PERSPECTIVE | IS_CENTROID | IS_PER_SAMPLE)

typedef struct {
    SpvBuiltIn builtin;
    TypeKind kind;
    uint32_t count;
    uint32_t stages; /* a bit for each stage in which it is an input; 0 if it is only an output */
    const char *name;
} Builtin;

enum { VERTEX = 1 << STAGE_VERTEX, FRAGMENT = 1 << STAGE_FRAGMENT, COMPUTE = 1 << STAGE_COMPUTE };

static const Builtin builtins[] = {
    {SpvBuiltInPosition, TYPE_FLOAT, 4, 0, "position"},
    {SpvBuiltInClipDistance, TYPE_FLOAT, 1, 0, "clip_distances"},
    {SpvBuiltInFragDepth, TYPE_FLOAT, 1, 0, "frag_depth"},
    {SpvBuiltInVertexIndex, TYPE_UINT, 1, VERTEX, "vertex_index"},
    {SpvBuiltInInstanceIndex, TYPE_UINT, 1, VERTEX, "instance_index"},
    {SpvBuiltInFragCoord, TYPE_FLOAT, 4, FRAGMENT, "position"},
    {SpvBuiltInFrontFacing, TYPE_BOOL, 1, FRAGMENT, "front_facing"},
    {SpvBuiltInSampleId, TYPE_UINT, 1, FRAGMENT, "sample_index"},
    {SpvBuiltInSampleMask, TYPE_UINT, 1, FRAGMENT, "sample_mask"},
    {SpvBuiltInPrimitiveId, TYPE_UINT, 1, FRAGMENT, "primitive_index"},
    {SpvBuiltInLocalInvocationId, TYPE_UINT, 3, COMPUTE, "local_invocation_id"},
    {SpvBuiltInLocalInvocationIndex, TYPE_UINT, 1, COMPUTE, "local_invocation_index"},
    {SpvBuiltInGlobalInvocationId, TYPE_UINT, 3, COMPUTE, "global_invocation_id"},
    {SpvBuiltInWorkgroupId, TYPE_UINT, 3, COMPUTE, "workgroup_id"},
    {SpvBuiltInNumWorkgroups, TYPE_UINT, 3, COMPUTE, "num_workgroups"},
    {SpvBuiltInSubgroupId, TYPE_UINT, 1, COMPUTE, "subgroup_id"},
    {SpvBuiltInNumSubgroups, TYPE_UINT, 1, COMPUTE, "num_subgroups"},
    {SpvBuiltInSubgroupSize, TYPE_UINT, 1, COMPUTE | FRAGMENT, "subgroup_size"},
    {SpvBuiltInSubgroupLocalInvocationId, TYPE_UINT, 1, COMPUTE | FRAGMENT,
     "subgroup_invocation_id"},
};

typedef struct {
    Node *value;   /* of an input, made from the parameters */
    Node **pieces; /* of a block of built-in outputs: a variable for each member */
    bool is_read_elsewhere, is_written;
} Port;

typedef struct {
    Module *module;
    Builder start;
    Map ports; /* by variable id */
    Node *builtin_inputs[COUNT_OF(builtins)];
    bool taken[2][2][MAX_LOCATIONS]; /* by direction, blend source and location */
    NodeList outputs, returns;
    LIST(Member) members;
    NodeList sources; /* for each member, the pointer to its value */
} Interface;

static const Builtin *find_builtin(SpvBuiltIn builtin)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        if (builtins[i].builtin == builtin) {
            return &builtins[i];
        }
    }
    return NULL;
}

const char *wgsl_builtin_name(SpvBuiltIn builtin)
{
    return find_builtin(builtin)->name;
}

_Noreturn static void refuse_builtin(const Module *module, SpvBuiltIn builtin)
{
    static const struct {
        SpvBuiltIn builtin;
        const char *name;
    } names[] = {
        {SpvBuiltInPointSize, "PointSize, other than 1"},
        {SpvBuiltInClipDistance, "ClipDistance as an input"},
        {SpvBuiltInCullDistance, "CullDistance"},
        {SpvBuiltInLayer, "Layer"},
        {SpvBuiltInViewportIndex, "ViewportIndex"},
        {SpvBuiltInPointCoord, "PointCoord"},
        {SpvBuiltInSamplePosition, "SamplePosition"},
        {SpvBuiltInHelperInvocation, "HelperInvocation"},
        {SpvBuiltInBaseVertex, "BaseVertex"},
        {SpvBuiltInBaseInstance, "BaseInstance"},
        {SpvBuiltInDrawIndex, "DrawIndex"},
        {SpvBuiltInViewIndex, "ViewIndex (multiview)"},
        {SpvBuiltInShadingRateKHR, "ShadingRate"},
        {SpvBuiltInFragStencilRefEXT, "FragStencilRef"},
        {SpvBuiltInBaryCoordKHR, "BaryCoord"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].builtin == builtin) {
            UNSUPPORTED(module, "the built-in %s", names[i].name);
        }
    }
    UNSUPPORTED(module, "built-in number %u in this stage", builtin);
}

/* The built-in's type in WGSL. Raises unless the variable's type converts to it. */
static const Type *builtin_type(Module *module, const Builtin *builtin, const Type *declared)
{
    const Type *scalar = type_scalar(module, builtin->kind, builtin->kind == TYPE_BOOL ? 1 : 32);
    const Type *type = type_vector(module, scalar, builtin->count);
    const bool is_clip = builtin->builtin == SpvBuiltInClipDistance;
    const bool is_array = is_clip || builtin->builtin == SpvBuiltInSampleMask;
    const Type *given = is_array && declared->kind == TYPE_ARRAY ? declared->element : declared;
    given = type_is_integer(given) ? type_with_kind(module, given, TYPE_UINT) : given;
    if (given != type || is_array != (declared->kind == TYPE_ARRAY) ||
        (is_array &&
         (declared->count == 0 || declared->count > (is_clip ? MAX_CLIP_DISTANCES : 1)))) {
        UNSUPPORTED(module, "the built-in %s with this type", builtin->name);
    }
    return is_clip ? declared : type;
}

static Port *port_of(Interface *interface, const Node *variable)
{
    Arena *arena = interface->module->arena;
    void **port = map_slot(arena, &interface->ports, variable->id, 0);
    return *port = *port ? *port : ARENA_NEW(arena, Port);
}

/* One scalar or vector of the interface, while a variable is being flattened. */
typedef struct {
    const Type *type;
    const char *name;
    Decorations decorations;
} Slot;

static Slot part_slot(Module *module, const Slot *whole, uint32_t index, uint32_t location)
{
    Slot part = {type_part(whole->type, index), NULL, whole->decorations};
    const Member *member = whole->type->kind == TYPE_STRUCT ? &whole->type->members[index] : NULL;
    part.decorations.location = location;
    if (member) {
        part.decorations.flags |= member->decorations.flags;
        part.decorations.builtin = member->decorations.builtin;
        part.decorations.component = member->decorations.component;
        if (member->decorations.flags & HAS_LOCATION) {
            part.decorations.location = member->decorations.location;
        }
    }
    Text name = {.arena = module->arena};
    text_add(&name, whole->name ? whole->name : "part");
    text_add_char(&name, '_');
    text_add_unsigned(&name, index);
    part.name = member && member->name ? member->name : text_string(&name);
    return part;
}

static bool is_flattened(const Slot *slot)
{
    return type_is_composite(slot->type) && slot->type->kind != TYPE_VECTOR &&
           !(slot->decorations.flags & HAS_BUILTIN);
}

/* Takes the slot's location, and leaves on it only the decorations that WGSL allows there. */
static void take_location(Interface *interface, Slot *slot, bool is_output)
{
    Module *module = interface->module;
    Decorations *decorations = &slot->decorations;
    const TypeKind kind = type_component_kind(slot->type);
    if (!(decorations->flags & HAS_LOCATION) || kind == TYPE_VOID || kind == TYPE_BOOL ||
        module->entry.stage == STAGE_COMPUTE) {
        UNSUPPORTED(module, "inputs or outputs that are not numbers at a location");
    }
    if (decorations->location >= MAX_LOCATIONS || decorations->index > 1) {
        UNSUPPORTED(module, "locations past the limit of %d", MAX_LOCATIONS);
    }
    bool *taken = &interface->taken[is_output][decorations->index][decorations->location];
    if (*taken || decorations->component) {
        UNSUPPORTED(module, "inputs or outputs that share a location");
    }
    if (decorations->flags & (IS_PER_VERTEX | IS_PER_PRIMITIVE)) {
        UNSUPPORTED(module, "per-vertex and per-primitive inputs");
    }
    *taken = true;
    const bool is_varying = is_output == (module->entry.stage == STAGE_VERTEX);
    decorations->flags |= kind == TYPE_FLOAT ? 0 : IS_FLAT;
    decorations->flags &= HAS_LOCATION | (is_varying ? INTERPOLATION : 0);
}

static Node *add_parameter(const Interface *interface, const Slot *slot)
{
    Node *parameter =
        ir_new_parameter(interface->module, interface->start.function, slot->type, slot->name);
    parameter->variable->decorations = slot->decorations;
    return parameter;
}

static Node *builtin_input(Interface *interface, const Slot *slot)
{
    Module *module = interface->module;
    const Builtin *builtin = find_builtin(slot->decorations.builtin);
    if (!builtin || !(builtin->stages >> module->entry.stage & 1)) {
        refuse_builtin(module, slot->decorations.builtin);
    }
    const Slot own = {builtin_type(module, builtin, slot->type),
                      slot->name ? slot->name : builtin->name,
                      {.flags = HAS_BUILTIN, .builtin = builtin->builtin}};
    Node **parameter = &interface->builtin_inputs[builtin - builtins];
    *parameter = *parameter ? *parameter : add_parameter(interface, &own);
    const Type *wanted = slot->type->kind == TYPE_ARRAY ? slot->type->element : slot->type;
    Node *value = build_with_sign(&interface->start, *parameter, wanted->scalar->kind);
    return wanted == slot->type ? value : build_construct(&interface->start, slot->type, &value);
}

/* Adds the parameters for a slot, and gives its value. Moves its location past those it took. */
static Node *flatten_input(Interface *interface, Slot *slot)
{
    if (slot->decorations.flags & HAS_BUILTIN) {
        return builtin_input(interface, slot);
    }
    if (!is_flattened(slot)) {
        take_location(interface, slot, false);
        Node *parameter = add_parameter(interface, slot);
        slot->decorations.location++;
        return parameter;
    }
    Node *value = ir_new_node(interface->module, OP_CONSTRUCT, slot->type, slot->type->count);
    for (uint32_t i = 0; i < slot->type->count; i++) {
        Slot part = part_slot(interface->module, slot, i, slot->decorations.location);
        value->args[i] = flatten_input(interface, &part);
        slot->decorations.location = part.decorations.location;
    }
    return build_insert(&interface->start, value);
}

static void add_output(Interface *interface, const Slot *slot, Node *pointer)
{
    Arena *arena = interface->module->arena;
    LIST_PUSH(arena, &interface->members, ((Member){slot->type, slot->name, slot->decorations, 0}));
    LIST_PUSH(arena, &interface->sources, pointer);
}

static void builtin_output(Interface *interface, const Slot *slot, Node *pointer)
{
    Module *module = interface->module;
    const SpvBuiltIn which = slot->decorations.builtin;
    const bool is_vertex = which == SpvBuiltInPosition || which == SpvBuiltInClipDistance;
    const bool is_fragment = which == SpvBuiltInFragDepth || which == SpvBuiltInSampleMask;
    if (which == SpvBuiltInPointSize) {
        return;
    }
    if (module->entry.stage == STAGE_VERTEX ? !is_vertex : !is_fragment) {
        refuse_builtin(module, which);
    }
    const Builtin *builtin = find_builtin(which);
    pointer->name = pointer->name ? pointer->name : builtin->name;
    const uint32_t invariant =
        which == SpvBuiltInPosition ? slot->decorations.flags & IS_INVARIANT : 0;
    const Slot own = {builtin_type(module, builtin, slot->type),
                      builtin->name,
                      {.flags = HAS_BUILTIN | invariant, .builtin = which}};
    add_output(interface, &own,
               which == SpvBuiltInSampleMask ? build_part_pointer(&interface->start, pointer, 0)
                                             : pointer);
}

static void flatten_output(Interface *interface, Slot *slot, Node *pointer)
{
    if (slot->decorations.flags & HAS_BUILTIN) {
        builtin_output(interface, slot, pointer);
    } else if (!is_flattened(slot)) {
        take_location(interface, slot, true);
        add_output(interface, slot, pointer);
        slot->decorations.location++;
    }
    for (uint32_t i = 0; is_flattened(slot) && i < slot->type->count; i++) {
        Slot part = part_slot(interface->module, slot, i, slot->decorations.location);
        flatten_output(interface, &part, build_part_pointer(&interface->start, pointer, i));
        slot->decorations.location = part.decorations.location;
    }
}

static Slot slot_of(const Module *module, const Node *variable)
{
    if (ir_pointee(variable)->leaves > (uint64_t)MAX_LOCATIONS * 4) {
        UNSUPPORTED(module, "locations past the limit of %d", MAX_LOCATIONS);
    }
    return (Slot){ir_pointee(variable), variable->name, variable->variable->decorations};
}

static void make_private(Module *module, Node *variable)
{
    variable->type = type_pointer(module, SPACE_PRIVATE, ir_pointee(variable));
    variable->variable->index = module->space_counts[SPACE_PRIVATE]++;
}

static bool is_builtin_block(const Type *type)
{
    return type->kind == TYPE_STRUCT && type->count &&
           (type->members[0].decorations.flags & HAS_BUILTIN);
}

/* Producers declare gl_PerVertex whole, so only the members that are written may count. */
static void open_output(Interface *interface, Node *variable)
{
    Module *module = interface->module;
    const Type *type = ir_pointee(variable);
    Port *port = port_of(interface, variable);
    make_private(module, variable);
    if (!is_builtin_block(type)) {
        LIST_PUSH(module->arena, &interface->outputs, variable);
        return;
    }
    port->pieces = ARENA_ARRAY(module->arena, Node *, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        const Member *member = &type->members[i];
        Node *piece = port->pieces[i] =
            ir_new_global(module, SPACE_PRIVATE, member->type, member->name);
        piece->variable->decorations = member->decorations;
        if (variable->variable->initializer) {
            piece->variable->initializer =
                ir_constant_part(module, variable->variable->initializer, i);
        }
        LIST_PUSH(module->arena, &interface->outputs, piece);
    }
}

static Node *input_value(const Builder *builder, Interface *interface, const Node *pointer)
{
    if (pointer->op == OP_VARIABLE) {
        return port_of(interface, pointer)->value;
    }
    Node *whole = input_value(builder, interface, pointer->args[0]);
    const Node *index = pointer->op == OP_ELEMENT ? pointer->args[1] : NULL;
    if (index && (index->op != OP_CONSTANT || index->bits >= whole->type->count)) {
        return BUILD(builder, OP_EXTRACT_DYNAMIC, ir_pointee(pointer), whole, pointer->args[1]);
    }
    return build_extract(builder, whole, index ? (uint32_t)index->bits : pointer->literal);
}

static void note_store(Interface *interface, const Node *pointer, const Node *value)
{
    const Node *root = ir_pointer_root(pointer);
    const Decorations *decorations = &root->variable->decorations;
    if ((decorations->flags & HAS_BUILTIN) && decorations->builtin == SpvBuiltInPointSize &&
        (value->op != OP_CONSTANT || ir_float_value(value) != 1)) {
        refuse_builtin(interface->module, SpvBuiltInPointSize);
    }
    port_of(interface, root)->is_written = true;
}

/* A load or store of a whole block of built-ins, or a step into it. */
static Node *lower_block_access(const Builder *builder, Interface *interface, Node *node,
                                Node *const *pieces)
{
    const Type *type = ir_pointee(node->args[0]);
    if (node->op == OP_MEMBER) {
        return pieces[node->literal];
    }
    Node **parts = ARENA_ARRAY(builder->module->arena, Node *, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        parts[i] = node->op == OP_LOAD ? build_load(builder, pieces[i])
                                       : build_extract(builder, node->args[1], i);
        if (node->op == OP_STORE) {
            note_store(interface, pieces[i], parts[i]);
            build_store(builder, pieces[i], parts[i]);
        }
    }
    if (node->op == OP_STORE) {
        ir_remove(node);
    }
    return node->op == OP_LOAD ? build_construct(builder, type, parts) : NULL;
}

static Node *lower_access(const Builder *builder, Node *node, void *context)
{
    Interface *interface = context;
    const bool in_entry = builder->function == interface->start.function;
    if (node->op == OP_RETURN && in_entry) {
        LIST_PUSH(builder->module->arena, &interface->returns, node);
    }
    if (op_info[node->op].signature[2] != 'p' || node->args[0]->type->space != SPACE_PRIVATE) {
        return NULL;
    }
    if (node->op >= OP_AT_CENTROID) {
        UNSUPPORTED(builder->module, "interpolating at a chosen position");
    }
    const Node *root = ir_pointer_root(node->args[0]);
    Port *port = map_find(&interface->ports, root->id, 0);
    if (port && port->pieces) {
        return lower_block_access(builder, interface, node, port->pieces);
    }
    if (node->op == OP_MEMBER || node->op == OP_ELEMENT) {
        node->type = type_pointer(builder->module, SPACE_PRIVATE, ir_pointee(node));
    } else if (node->op == OP_STORE && root->op == OP_VARIABLE) {
        note_store(interface, node->args[0], node->args[1]);
    } else if (node->op == OP_LOAD && port && port->value) {
        port->is_read_elsewhere |= !in_entry;
        return in_entry ? input_value(builder, interface, node->args[0]) : NULL;
    }
    return NULL;
}

/* A fragment shader may read any location that the vertex shader declares, written or not. */
static void flatten_outputs(Interface *interface)
{
    Module *module = interface->module;
    const bool is_vertex = module->entry.stage == STAGE_VERTEX;
    for (uint32_t i = 0; i < interface->outputs.count; i++) {
        Node *variable = interface->outputs.items[i];
        Slot slot = slot_of(module, variable);
        const bool is_builtin = slot.decorations.flags & HAS_BUILTIN;
        const Node *initializer = variable->variable->initializer;
        if (initializer && (!is_builtin || (initializer->op != OP_ZERO &&
                                            initializer != ir_zero(module, slot.type)))) {
            note_store(interface, variable, initializer);
        }
        if (port_of(interface, variable)->is_written || (is_vertex && !is_builtin)) {
            flatten_output(interface, &slot, variable);
        }
    }
    bool has_position = false;
    const bool blends = interface->taken[true][1][0];
    for (uint32_t i = 0; i < interface->members.count; i++) {
        Decorations *decorations = &interface->members.items[i].decorations;
        has_position |=
            (decorations->flags & HAS_BUILTIN) && decorations->builtin == SpvBuiltInPosition;
        decorations->flags |= blends && (decorations->flags & HAS_LOCATION) ? IS_BLEND_SOURCE : 0;
    }
    if (is_vertex && !has_position) {
        const Slot slot = {type_vector(module, type_f32(module), 4),
                           "position",
                           {.flags = HAS_BUILTIN, .builtin = SpvBuiltInPosition}};
        add_output(interface, &slot, ir_new_global(module, SPACE_PRIVATE, slot.type, slot.name));
    }
}

static void return_outputs(const Interface *interface)
{
    Module *module = interface->module;
    const uint32_t count = interface->members.count;
    const Member *members = interface->members.items;
    const Type *type =
        count == 1 ? members->type : type_struct(module, "Output", interface->members.items, count);
    interface->start.function->result = type;
    module->entry.result = count == 1 ? members->decorations : (Decorations){0};
    Node **values = ARENA_ARRAY(module->arena, Node *, count);
    for (uint32_t i = 0; i < interface->returns.count; i++) {
        Node *node = interface->returns.items[i];
        const Builder builder = builder_before(&interface->start, node);
        for (uint32_t j = 0; j < count; j++) {
            values[j] = build_load(&builder, interface->sources.items[j]);
            values[j]->flags |= NODE_INTRODUCED;
            if (values[j]->type != members[j].type) {
                values[j] = build_with_sign(&builder, values[j], TYPE_UINT);
            }
        }
        ir_resize_args(module, node, 1);
        node->args[0] = count == 1 ? values[0] : build_construct(&builder, type, values);
    }
}

/* Dead-code removal has dropped the outputs that nothing names. */
static void restore_outputs(Module *module)
{
    Map present = {0};
    for (uint32_t i = 0; i < module->globals.count; i++) {
        *map_slot(module->arena, &present, module->globals.items[i]->id, 0) = module;
    }
    for (uint32_t i = 0; i < module->entry.interface.count; i++) {
        Node *variable = module->entry.interface.items[i];
        void **is_present = map_slot(module->arena, &present, variable->id, 0);
        if (variable->type->space == SPACE_OUTPUT && !*is_present) {
            *is_present = module;
            LIST_PUSH(module->arena, &module->globals, variable);
        }
    }
}

void wgsl_lower_interface(Module *module)
{
    if (!module->entry.function) {
        return;
    }
    Interface *interface = ARENA_NEW(module->arena, Interface);
    interface->module = module;
    interface->start = builder_at_start(module, module->entry.function);
    /* The first node may be replaced, so what is added at the start goes before one that stays. */
    Node *marker = interface->start.before =
        BUILD(&interface->start, OP_OPAQUE, type_bool(module), ir_bool(module, true));
    restore_outputs(module);
    const uint32_t count = module->globals.count;
    for (uint32_t i = 0; i < count; i++) {
        Node *variable = module->globals.items[i];
        if (variable->type->space == SPACE_INPUT) {
            Slot slot = slot_of(module, variable);
            Node *value = flatten_input(interface, &slot);
            port_of(interface, variable)->value = value;
            variable->name = variable->name ? variable->name : value->name;
            make_private(module, variable);
        } else if (variable->type->space == SPACE_OUTPUT) {
            open_output(interface, variable);
        }
    }
    ir_rewrite(module, lower_access, interface);
    for (uint32_t i = 0; i < count; i++) {
        const Port *port = map_find(&interface->ports, module->globals.items[i]->id, 0);
        if (port && port->is_read_elsewhere) {
            build_store(&interface->start, module->globals.items[i], port->value);
        }
    }
    flatten_outputs(interface);
    if (interface->members.count) {
        return_outputs(interface);
    }
    ir_remove(marker);
}
