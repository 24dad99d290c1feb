#include "core/lower/ports.h"

#include "core/base/text.h"
#include "core/ir/effects.h"
#include "core/ir/split.h"

/* Far more than any device has. It bounds the flattening of arrays. */
#define MAX_PORT_LEAVES 1024
#define MAX_VERTICES 4096

Port *ports_root(const Ports *ports, const Node *pointer)
{
    return points_at_port(pointer) ? map_find(&ports->by_variable, ir_pointer_root(pointer)->id, 0)
                                   : NULL;
}

Port *port_part(const Port *port, const Node *step)
{
    const int64_t index = port->parts ? ir_step_index(step) : -1;
    return index < 0 ? NULL : &port->parts[index];
}

static Port new_part(Module *module, const Port *whole, uint32_t index)
{
    Port part = {.type = type_part(whole->type, index),
                 .decorations = whole->decorations,
                 .space = whole->space,
                 .vertices = whole->vertices};
    const Member *member = whole->type->kind == TYPE_STRUCT ? &whole->type->members[index] : NULL;
    if (member) {
        part.decorations.flags |= member->decorations.flags;
        part.decorations.builtin = member->decorations.builtin;
        part.decorations.component = member->decorations.component;
        part.name = member->name;
        if (member->decorations.flags & HAS_LOCATION) {
            part.decorations.location = member->decorations.location;
        }
    }
    if (!part.name && !port_is_builtin(&part)) {
        Text name = {.arena = module->arena};
        text_add(&name, whole->name ? whole->name : "part");
        text_add_char(&name, '_');
        text_add_unsigned(&name, index);
        part.name = text_string(&name);
    }
    return part;
}

/* Returns the location after those that the port takes. */
static uint32_t add_parts(Module *module, Port *port)
{
    const Type *type = port->type;
    const uint32_t first = port->decorations.location;
    if (!type_is_aggregate(type) || (type->kind == TYPE_MATRIX && port_is_builtin(port))) {
        return first + (type->bits * type->count > 128 ? 2 : 1);
    }
    port->parts = ARENA_ARRAY(module->arena, Port, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        port->parts[i] = new_part(module, port, i);
        port->decorations.location = add_parts(module, &port->parts[i]);
    }
    return port->decorations.location;
}

static bool is_per_patch(const Node *variable)
{
    const Decorations *decorations = &variable->variable->decorations;
    const Type *element = ir_pointee(variable)->element;
    const bool is_level =
        (decorations->flags & HAS_BUILTIN) && (decorations->builtin == SpvBuiltInTessLevelOuter ||
                                               decorations->builtin == SpvBuiltInTessLevelInner);
    return is_level || (decorations->flags & IS_PATCH) ||
           (element->kind == TYPE_STRUCT && element->count &&
            (element->members[0].decorations.flags & IS_PATCH));
}

static bool has_vertices(const Node *variable, Stage stage)
{
    const bool is_input = variable->type->space == SPACE_INPUT;
    if (ir_pointee(variable)->kind != TYPE_ARRAY || is_per_patch(variable)) {
        return false;
    }
    switch (stage) {
    case STAGE_TESSELLATION_CONTROL: return true;
    case STAGE_TESSELLATION_EVALUATION:
    case STAGE_GEOMETRY: return is_input;
    case STAGE_MESH: return !is_input;
    default: return (variable->variable->decorations.flags & IS_PER_VERTEX) != 0;
    }
}

static void note_use(Port *port, bool is_store, Node *value)
{
    Node *constant = value && value->op == OP_CONSTANT ? value : NULL;
    if (is_store) {
        port->constant = !port->is_written || port->constant == constant ? constant : NULL;
    }
    port->is_written |= is_store;
    port->is_read |= !is_store;
    for (uint32_t i = 0; port->parts && i < port->type->count; i++) {
        const bool is_listed = value && (value->op == OP_COMPOSITE || value->op == OP_CONSTRUCT);
        note_use(&port->parts[i], is_store, is_listed ? value->args[i] : NULL);
    }
}

static bool is_of_vertex(const Port *port)
{
    return port_is_builtin(port) && port->decorations.builtin <= SpvBuiltInCullDistance;
}

/* Producers declare gl_PerVertex whole, and some clear it, so a zero there is not yet a use. */
static void note_initializer(Module *module, Port *port, Node *value)
{
    if (port->type->kind == TYPE_STRUCT && !port->vertices) {
        for (uint32_t i = 0; i < port->type->count; i++) {
            note_initializer(module, &port->parts[i], ir_constant_part(module, value, i));
        }
    } else if (!is_of_vertex(port) || value != ir_zero(module, value->type)) {
        note_use(port, true, port->vertices ? NULL : value);
    }
}

static void add_root(Ports *ports, Node *variable)
{
    Module *module = ports->module;
    const Space space = variable->type->space;
    if (!points_at_port(variable) || ports_root(ports, variable)) {
        return;
    }
    const Type *type = ir_pointee(variable);
    const bool is_arrayed = has_vertices(variable, module->entry.stage);
    Port *port = ARENA_NEW(module->arena, Port);
    *port = (Port){.type = is_arrayed ? type->element : type,
                   .name = variable->name,
                   .decorations = variable->variable->decorations,
                   .space = space,
                   .vertices = is_arrayed ? type->count : 0};
    if (type->leaves >= UNSIZED_LEAVES || port->type->leaves > MAX_PORT_LEAVES ||
        port->type->longest > MAX_PORT_LEAVES || port->vertices > MAX_VERTICES) {
        UNSUPPORTED(module, "inputs or outputs of more than %d numbers", MAX_PORT_LEAVES);
    }
    add_parts(module, port);
    *map_slot(module->arena, &ports->by_variable, variable->id, 0) = port;
    LIST_PUSH(module->arena, &ports->roots, port);
    Node *initializer = variable->variable->initializer;
    if (space == SPACE_OUTPUT && initializer) {
        note_initializer(module, port, ir_default(initializer));
    }
}

typedef struct {
    Port *port;
    bool has_vertex, is_inside;
} Reach;

static Reach reach(Port *root, const Node *pointer)
{
    if (!ir_is_step(pointer)) {
        return (Reach){root, root->vertices == 0, false};
    }
    Reach place = reach(root, pointer->args[0]);
    if (place.has_vertex && !place.is_inside) {
        Port *part = port_part(place.port, pointer);
        place.is_inside = !part;
        place.port->is_entered |= !part;
        place.port = part ? part : place.port;
    }
    place.has_vertex = true;
    return place;
}

static Node *survey_node(const Builder *builder, Node *node, void *context)
{
    const bool is_interpolation = node->op >= OP_AT_CENTROID && node->op <= OP_AT_OFFSET;
    for (uint32_t i = 0; i < node->count; i++) {
        Port *root = ports_root(context, node->args[i]);
        if (root && !ir_is_plain_access(node, i) && !is_interpolation) {
            UNSUPPORTED(builder->module, "variable pointers");
        }
        if (root && !ir_is_step(node)) {
            const Reach place = reach(root, node->args[0]);
            const bool is_store = node->op == OP_STORE;
            const bool is_whole = is_store && place.has_vertex && !place.is_inside;
            note_use(place.port, is_store, is_whole ? node->args[1] : NULL);
            place.port->is_shared |= builder->function != builder->module->entry.function;
        }
    }
    return NULL;
}

void ports_survey(Ports *ports)
{
    Module *module = ports->module;
    for (uint32_t i = 0; i < module->globals.count; i++) {
        add_root(ports, module->globals.items[i]);
    }
    /* Dead-code removal has dropped the outputs that nothing names. */
    for (uint32_t i = 0; i < module->entry.interface.count; i++) {
        if (module->entry.interface.items[i]->type->space == SPACE_OUTPUT) {
            add_root(ports, module->entry.interface.items[i]);
        }
    }
    ir_rewrite_users(module, NO_OPS, points_at_port, survey_node, ports);
}
