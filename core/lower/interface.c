/* Turns each access of a stage's input or output into accesses of the flat variables. */
#include "core/ir/dead_code.h"
#include "core/ir/split.h"
#include "core/lower/ports.h"

typedef struct {
    Ports ports;
    Builder start; /* of the entry point */
    NodeList ends; /* the nodes that hand the outputs on */
} Flattener;

/* Where a pointer leads: to a port, or past the ports to memory or into an input's value. */
typedef struct {
    Port *port;
    Node *vertex, *pointer, *value;
} Place;

static bool is_in_place(const Port *port)
{
    return port->variable && port_flat_type(port) == port->type;
}

static Node *flat_pointer(const Builder *builder, const Port *port, Node *vertex)
{
    return vertex ? build_element(builder, port->variable, vertex) : port->variable;
}

static Node *with_sign_of(const Builder *builder, Node *value, const Type *type)
{
    const Type *like = type->kind == TYPE_ARRAY ? type->element : type;
    return type_is_integer(value->type) ? build_with_sign(builder, value, like->scalar->kind)
                                        : value;
}

static Node *load_components(const Builder *builder, const Port *port, Node *vertex)
{
    Node *whole = build_load(builder, flat_pointer(builder, port, vertex));
    const Type *type = port->type;
    if (whole->type == type || (whole->type->scalar && whole->type->count == type->count)) {
        return with_sign_of(builder, whole, type);
    }
    Node *parts[4] = {0};
    for (uint32_t i = 0; i < type->count; i++) {
        const uint32_t component = port->component + i;
        parts[i] = component < whole->type->count
                       ? with_sign_of(builder, build_extract(builder, whole, component), type)
                       : ir_zero(builder->module, type->scalar);
    }
    return type->count == 1 ? parts[0] : build_construct(builder, type, parts);
}

static void store_components(const Builder *builder, const Port *port, Node *vertex, Node *value)
{
    const Type *flat = port_flat_type(port);
    Node *pointer = flat_pointer(builder, port, vertex);
    value = with_sign_of(builder, value, flat);
    if (value->type == flat) {
        build_store(builder, pointer, value)->flags |= value->flags & NODE_INTRODUCED;
        return;
    }
    for (uint32_t i = 0; i < port->type->count && port->component + i < flat->count; i++) {
        Node *part = type_is_scalar(port->type) ? value : build_extract(builder, value, i);
        build_store(builder, build_part_pointer(builder, pointer, port->component + i), part);
    }
}

/* With `uses_copies`, a port that has a private copy is read there. */
static Node *load_port(const Builder *builder, const Port *port, Node *vertex, bool uses_copies)
{
    if (uses_copies && port->copy) {
        return build_load(builder, port->copy);
    }
    if (port->variable) {
        return load_components(builder, port, vertex);
    }
    if (!port->parts) {
        return ir_zero(builder->module, port->type);
    }
    Node **parts = ARENA_ARRAY(builder->module->scratch, Node *, port->type->count);
    for (uint32_t i = 0; i < port->type->count; i++) {
        parts[i] = load_port(builder, &port->parts[i], vertex, uses_copies);
    }
    return build_construct(builder, port->type, parts);
}

static void store_port(const Builder *builder, const Port *port, Node *vertex, Node *value)
{
    if (port->copy) {
        build_store(builder, port->copy, value);
    } else if (port->variable) {
        store_components(builder, port, vertex, value);
    } else if (port->parts) {
        for (uint32_t i = 0; i < port->type->count; i++) {
            store_port(builder, &port->parts[i], vertex, build_extract(builder, value, i));
        }
    }
}

static bool reads_copies(const Builder *builder, const Port *port)
{
    return port->space == SPACE_OUTPUT || builder->function != builder->module->entry.function;
}

/* The entry point rebuilds or converts an input once, however often it is used. */
static Node *value_of(const Builder *builder, const Flattener *flattener, const Place *place)
{
    Port *port = place->port;
    if (reads_copies(builder, port) || port->vertices || port->is_ambient || is_in_place(port)) {
        return load_port(builder, port, place->vertex, reads_copies(builder, port));
    }
    if (!port->value) {
        port->value = load_port(&flattener->start, port, NULL, false);
    }
    return port->value;
}

static void take_step(const Builder *builder, const Flattener *flattener, Place *place,
                      const Node *step)
{
    Port *port = place->port;
    const int64_t index = ir_step_index(step);
    if (place->pointer) {
        place->pointer = step->op == OP_ELEMENT
                             ? build_element(builder, place->pointer, step->args[1])
                             : build_part_pointer(builder, place->pointer, step->literal);
    } else if (port->vertices && !place->vertex) {
        place->vertex = step->args[1];
    } else if (!place->value && !port->variable && port_part(port, step)) {
        place->port = port_part(port, step);
    } else {
        Node *whole = place->value ? place->value : value_of(builder, flattener, place);
        place->value =
            index < 0 ? BUILD(builder, OP_EXTRACT_DYNAMIC, ir_pointee(step), whole, step->args[1])
                      : build_extract(builder, whole, (uint32_t)index);
    }
}

static Place resolve(const Builder *builder, const Flattener *flattener, const Node *pointer,
                     bool wants_pointer)
{
    Place place = {.port = ports_root(&flattener->ports, pointer)};
    if (ir_is_step(pointer)) {
        place = resolve(builder, flattener, pointer->args[0], wants_pointer);
        take_step(builder, flattener, &place, pointer);
    }
    const Port *port = place.port;
    if (place.pointer || place.value || (port->vertices && !place.vertex)) {
        return place;
    }
    if (port->copy && reads_copies(builder, port)) {
        place.pointer = port->copy;
    } else if (wants_pointer && is_in_place(port)) {
        place.pointer = flat_pointer(builder, port, place.vertex);
    }
    return place;
}

static Node *lower_load(const Builder *builder, const Flattener *flattener, Node *load)
{
    Module *module = builder->module;
    const bool is_output = load->args[0]->type->space == SPACE_OUTPUT;
    Place place = resolve(builder, flattener, load->args[0], is_output);
    if (place.pointer) {
        load->args[0] = place.pointer;
        return NULL;
    }
    if (place.value || place.vertex || !place.port->vertices) {
        return place.value ? place.value : value_of(builder, flattener, &place);
    }
    Node **vertices = ARENA_ARRAY(module->scratch, Node *, place.port->vertices);
    for (uint32_t i = 0; i < place.port->vertices; i++) {
        vertices[i] = load_port(builder, place.port, ir_u32(module, i), false);
    }
    return build_construct(builder, load->type, vertices);
}

static void lower_store(const Builder *builder, const Flattener *flattener, Node *store);

/* The pointer that lowering builds must come before the store. */
static void store_anew(const Builder *builder, const Flattener *flattener, Node *pointer,
                       Node *value)
{
    Node *store = build_store(builder, pointer, value);
    const Builder before = builder_before(builder, store);
    lower_store(&before, flattener, store);
}

/* The same chain, with one of its steps taking another index. */
static Node *with_index(const Builder *builder, const Node *pointer, const Node *step, Node *index)
{
    if (pointer == step) {
        return build_element(builder, step->args[0], index);
    }
    Node *base = with_index(builder, pointer->args[0], step, index);
    return pointer->op == OP_ELEMENT ? build_element(builder, base, pointer->args[1])
                                     : build_part_pointer(builder, base, pointer->literal);
}

/* For an output that has no private copy, and is indexed where the flat interface cannot be. */
static void store_by_cases(const Builder *builder, const Flattener *flattener, const Node *store)
{
    const Node *step = store->args[0];
    while (resolve(builder, flattener, step->args[0], true).value) {
        step = step->args[0];
    }
    const Place whole = resolve(builder, flattener, step->args[0], true);
    const Port *port = whole.port;
    Node *index = step->args[1];
    if (!port->parts) {
        Node *old = load_port(builder, port, whole.vertex, false);
        store_port(builder, port, whole.vertex,
                   BUILD(builder, OP_INSERT_DYNAMIC, port->type, old, store->args[1], index));
    }
    for (uint32_t i = 0; port->parts && i < port->type->count; i++) {
        Node *constant = ir_constant(builder->module, index->type, i);
        const Node *test = build_if(
            builder, BUILD(builder, OP_EQUAL, type_bool(builder->module), index, constant));
        const Builder arm = builder_before(builder, ir_region(test, REGION_THEN)->first);
        store_anew(&arm, flattener, with_index(&arm, store->args[0], step, constant),
                   store->args[1]);
    }
}

static void lower_store(const Builder *builder, const Flattener *flattener, Node *store)
{
    const Place place = resolve(builder, flattener, store->args[0], true);
    if (place.pointer) {
        store->args[0] = place.pointer;
        return;
    }
    if (place.value && !place.port->is_dropped) {
        store_by_cases(builder, flattener, store);
    } else if (place.port->vertices && !place.vertex) {
        for (uint32_t i = 0; i < place.port->vertices; i++) {
            store_port(builder, place.port, ir_u32(builder->module, i),
                       build_extract(builder, store->args[1], i));
        }
    } else if (!place.value) {
        store_port(builder, place.port, place.vertex, store->args[1]);
    }
    ir_remove(store);
}

static bool hands_outputs_on(const Builder *builder, const Node *node)
{
    const Entry *entry = &builder->module->entry;
    return entry->stage == STAGE_GEOMETRY
               ? node->op == OP_EMIT_VERTEX || node->op == OP_EMIT_STREAM_VERTEX
               : node->op == OP_RETURN && builder->function == entry->function;
}

static Node *lower_access(const Builder *builder, Node *node, void *context)
{
    Flattener *flattener = context;
    if (hands_outputs_on(builder, node)) {
        LIST_PUSH(builder->module->scratch, &flattener->ends, node);
    }
    if (!node->count || !ports_root(&flattener->ports, node->args[0])) {
        follow_space(builder->module, node);
        return NULL;
    }
    /* A load and a store that shared a pointer go on sharing it. */
    if (ir_is_step(node)) {
        return node->type->space == SPACE_OUTPUT ? resolve(builder, flattener, node, true).pointer
                                                 : NULL;
    }
    if (node->op == OP_LOAD) {
        return lower_load(builder, flattener, node);
    }
    if (node->op == OP_STORE) {
        lower_store(builder, flattener, node);
        return NULL;
    }
    node->args[0] = resolve(builder, flattener, node->args[0], true).pointer;
    if (!node->args[0] || node->args[0]->type->space != SPACE_INPUT) {
        UNSUPPORTED(builder->module, "interpolating at a chosen position");
    }
    return NULL;
}

static bool is_shared_within(const Port *port)
{
    bool is_shared = port->is_shared;
    for (uint32_t i = 0; port->variable && port->parts && i < port->type->count; i++) {
        is_shared |= port->parts[i].is_shared;
    }
    return is_shared;
}

static bool needs_copy(const Ports *ports, const Port *port)
{
    const InterfaceRules *rules = ports->rules;
    if (port->space == SPACE_INPUT) {
        return is_shared_within(port) && !rules->shares_inputs && !port->is_ambient;
    }
    if (!port->variable && !port->parts) {
        return port->is_dropped && port->is_read && !port->vertices;
    }
    /* A copy of what invocations share would undo the stores of the others. */
    const Stage stage = ports->module->entry.stage;
    const bool is_own = stage != STAGE_TESSELLATION_CONTROL && stage != STAGE_MESH;
    return (is_shared_within(port) && !rules->shares_outputs) ||
           (port->is_entered && !is_in_place(port) && is_own);
}

static void add_copies(const Flattener *flattener, Port *port)
{
    Module *module = flattener->ports.module;
    if (!needs_copy(&flattener->ports, port)) {
        for (uint32_t i = 0; port->parts && !port->variable && i < port->type->count; i++) {
            add_copies(flattener, &port->parts[i]);
        }
        return;
    }
    if (port->vertices) {
        UNSUPPORTED(module, "per-vertex inputs or outputs outside the entry point");
    }
    port->copy = ir_new_global(module, SPACE_PRIVATE, port->type, port->name);
    if (port->space == SPACE_INPUT) {
        port->value = load_port(&flattener->start, port, NULL, false);
        build_store(&flattener->start, port->copy, port->value);
    }
}

/* Writes an output's private copies to the flat variables. */
static void write_back(const Builder *builder, const Port *port, Node *source)
{
    source = port->copy ? port->copy : source;
    if (port->variable && source) {
        Node *value = build_load(builder, source);
        value->flags |= NODE_INTRODUCED;
        store_components(builder, port, NULL, value);
    }
    for (uint32_t i = 0; port->parts && !port->variable && i < port->type->count; i++) {
        write_back(builder, &port->parts[i],
                   source ? build_part_pointer(builder, source, i) : NULL);
    }
}

static void store_initializers(const Flattener *flattener, const NodeList *variables)
{
    for (uint32_t i = 0; i < variables->count; i++) {
        Variable *variable = variables->items[i]->variable;
        if (variables->items[i]->type->space == SPACE_OUTPUT && variable->initializer &&
            ports_root(&flattener->ports, variables->items[i])) {
            store_anew(&flattener->start, flattener, variables->items[i], variable->initializer);
            variable->initializer = NULL;
        }
    }
}

void lower_interface(Module *module, const InterfaceRules *rules)
{
    if (!module->entry.function) {
        return;
    }
    const NodeList declared = module->entry.interface;
    Flattener flattener = {.ports = {.module = module, .rules = rules},
                           .start = builder_at_start(module, module->entry.function)};
    ports_survey(&flattener.ports);
    ports_assign(&flattener.ports);
    /* The first node may be replaced, so what is added at the start goes before one that stays. */
    flattener.start.before =
        BUILD(&flattener.start, OP_OPAQUE, type_bool(module), ir_bool(module, true));
    Port *const *roots = flattener.ports.roots.items;
    for (uint32_t i = 0; i < flattener.ports.roots.count; i++) {
        add_copies(&flattener, roots[i]);
    }
    store_initializers(&flattener, &declared);
    ir_rewrite_users(module, OPS(OP_RETURN, OP_EMIT_VERTEX, OP_EMIT_STREAM_VERTEX), points_at_port,
                     lower_access, &flattener);
    for (uint32_t i = 0; i < flattener.ends.count; i++) {
        const Builder builder = builder_before(&flattener.start, flattener.ends.items[i]);
        for (uint32_t j = 0; j < flattener.ports.roots.count; j++) {
            if (roots[j]->space == SPACE_OUTPUT) {
                write_back(&builder, roots[j], NULL);
            }
        }
    }
    ir_remove_dead_code(module);
}
