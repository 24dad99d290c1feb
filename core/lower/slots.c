/* Gives each port that is used its place in the flat interface. */
#include <stdlib.h>

#include "core/lower/ports.h"

#define MAX_LOCATIONS 256
#define INTERPOLATION (IS_FLAT | IS_NO_PERSPECTIVE | IS_CENTROID | IS_PER_SAMPLE)
#define FREQUENCY (IS_PATCH | IS_PER_PRIMITIVE | IS_PER_VERTEX)

typedef struct {
    Module *module;
    const InterfaceRules *rules;
    bool blends; /* with two sources */
    LIST(Port *) located;
    NodeList builtins;
} Slots;

/* Whether a space passes values from one stage to another. */
static bool is_varying(const Module *module, Space space)
{
    return module->entry.stage != (space == SPACE_INPUT ? STAGE_VERTEX : STAGE_FRAGMENT);
}

static Node *new_variable(Module *module, const Port *port, const Type *type, const char *name)
{
    type = port->vertices ? type_array(module, type, port->vertices, 0) : type;
    return ir_new_global(module, port->space, type, name);
}

/* Several variables may be one built-in. */
static Node *builtin_variable(Slots *slots, const Port *port, const Builtin *builtin,
                              uint32_t index)
{
    Node *variable = NULL;
    for (uint32_t i = 0; i < slots->builtins.count; i++) {
        Node *other = slots->builtins.items[i];
        const Decorations *decorations = &other->variable->decorations;
        const Type *type = ir_pointee(other);
        if (other->type->space == port->space && decorations->builtin == builtin->which &&
            decorations->index == index &&
            (port->vertices ? type->element : type) == builtin->type) {
            variable = other;
        }
    }
    if (!variable) {
        variable = new_variable(slots->module, port, builtin->type, builtin->name);
        LIST_PUSH(slots->module->arena, &slots->builtins, variable);
    }
    const uint32_t kept =
        FREQUENCY | IS_VOLATILE | (builtin->which == SpvBuiltInPosition ? IS_INVARIANT : 0);
    variable->variable->decorations =
        (Decorations){.flags = HAS_BUILTIN | (port->decorations.flags & kept),
                      .builtin = builtin->which,
                      .index = index};
    return variable;
}

static const Type *unsigned_scalar(Module *module, const Type *type)
{
    const Type *scalar = (type->kind == TYPE_ARRAY ? type->element : type)->scalar;
    return scalar && type_is_integer(scalar) ? type_with_kind(module, scalar, TYPE_UINT) : scalar;
}

static bool converts(Module *module, const Type *declared, const Type *own)
{
    const Type *scalar = unsigned_scalar(module, declared);
    if (!scalar || scalar != unsigned_scalar(module, own) || own->kind == TYPE_MATRIX) {
        return false;
    }
    return declared->kind == TYPE_ARRAY ? type_is_scalar(declared->element)
                                        : own->scalar && declared->kind != TYPE_MATRIX &&
                                              type_is_scalar(declared) == type_is_scalar(own);
}

static void assign_builtin(Slots *slots, Port *port)
{
    Builtin builtin = {port->decorations.builtin, port->space, port->constant, port->name,
                       port->type};
    const BuiltinUse use = slots->rules->builtin(slots->module, &builtin);
    port->name = builtin.name;
    port->is_dropped = use == BUILTIN_DROPPED;
    port->is_ambient = use == BUILTIN_AMBIENT;
    if (port->is_dropped) {
        return;
    }
    if (builtin.type != port->type && !converts(slots->module, port->type, builtin.type)) {
        UNSUPPORTED(slots->module, "the built-in %s with this type", builtin.name);
    }
    if (builtin.type == port->type || !port->parts) {
        port->variable = builtin_variable(slots, port, &builtin, 0);
        return;
    }
    const uint32_t width = builtin.type->count;
    const Type *scalar = builtin.type->scalar;
    for (uint32_t i = 0; width && i < port->type->count; i++) {
        Port *part = &port->parts[i];
        part->is_dropped = builtin.type->kind == TYPE_ARRAY && i >= width;
        part->component = i % width;
        if (scalar && part->component == 0 && port->type->count - i < width) {
            builtin.type = type_vector(slots->module, scalar, port->type->count - i);
        }
        if (!part->is_dropped) {
            part->variable = builtin_variable(slots, port, &builtin, i / width);
        }
    }
}

static bool is_used(const Port *port)
{
    bool used = port->space == SPACE_INPUT ? port->is_read : port->is_written;
    for (uint32_t i = 0; !used && port->parts && i < port->type->count; i++) {
        used = is_used(&port->parts[i]);
    }
    return used;
}

static void check_location(const Slots *slots, const Port *port)
{
    const Decorations *decorations = &port->decorations;
    const TypeKind kind = type_component_kind(port->type);
    if (!(decorations->flags & HAS_LOCATION) || kind == TYPE_VOID || kind == TYPE_BOOL ||
        slots->module->entry.stage == STAGE_COMPUTE) {
        UNSUPPORTED(slots->module, "inputs or outputs that are not numbers at a location");
    }
    if (decorations->location >= MAX_LOCATIONS || decorations->index > 1 ||
        decorations->component > 3) {
        UNSUPPORTED(slots->module, "locations past the limit of %d", MAX_LOCATIONS);
    }
}

/* An output that is never written still counts where something else expects it: the next stage,
 * or the blend that has two sources. */
static void collect(Slots *slots, Port *port)
{
    if (port_is_builtin(port)) {
        if (is_used(port)) {
            assign_builtin(slots, port);
        }
    } else if (port->parts) {
        for (uint32_t i = 0; i < port->type->count; i++) {
            collect(slots, &port->parts[i]);
        }
    } else if (is_used(port) || (port->space == SPACE_OUTPUT &&
                                 (slots->blends || is_varying(slots->module, SPACE_OUTPUT)))) {
        check_location(slots, port);
        LIST_PUSH(slots->module->arena, &slots->located, port);
    }
}

/* Equal for the ports of one location. */
static uint32_t location_key(const Port *port)
{
    return (port->space * MAX_LOCATIONS + port->decorations.location) * 2 + port->decorations.index;
}

static int compare_ports(const void *first, const void *second)
{
    const Port *left = *(Port *const *)first;
    const Port *right = *(Port *const *)second;
    return (int)(location_key(left) * 4 + left->decorations.component) -
           (int)(location_key(right) * 4 + right->decorations.component);
}

static Node *located_variable(const Slots *slots, const Port *port, const Type *type)
{
    Node *variable = new_variable(slots->module, port, type, port->name);
    const bool varies = is_varying(slots->module, port->space);
    Decorations decorations = port->decorations;
    decorations.flags |= type->scalar->kind == TYPE_FLOAT ? 0 : IS_FLAT;
    /* The languages give what is flat no place of sampling. */
    const uint32_t interpolation = decorations.flags & IS_FLAT ? IS_FLAT : INTERPOLATION;
    decorations.flags &= HAS_LOCATION | FREQUENCY | (varies ? interpolation : 0);
    decorations.flags |= slots->blends && port->space == SPACE_OUTPUT ? IS_BLEND_SOURCE : 0;
    variable->variable->decorations = decorations;
    LIST_PUSH(slots->module->arena, &slots->module->entry.interface, variable);
    return variable;
}

static void pack(const Slots *slots, Port *const *ports, uint32_t count)
{
    Module *module = slots->module;
    const Type *scalar = ports[0]->type->scalar;
    uint32_t width = 0;
    for (uint32_t i = 0; i < count; i++) {
        Port *port = ports[i];
        port->component = port->decorations.component / (scalar->bits == 64 ? 2 : 1);
        const uint32_t end = port->component + port->type->count;
        width = end > width ? end : width;
        if (width > 4 || port->vertices != ports[0]->vertices ||
            unsigned_scalar(module, port->type) != unsigned_scalar(module, scalar)) {
            UNSUPPORTED(module, "inputs or outputs of different types that share a location");
        }
    }
    Node *variable = located_variable(slots, ports[0], type_vector(module, scalar, width));
    variable->variable->decorations.component = 0;
    for (uint32_t i = 0; i < count; i++) {
        ports[i]->variable = variable;
    }
}

static void assign_location(const Slots *slots, Port *const *ports, uint32_t count)
{
    const Components components = slots->rules->components;
    const bool is_alone = count == 1 && ports[0]->decorations.component == 0;
    if (!is_alone && components == COMPONENTS_REFUSED) {
        UNSUPPORTED(slots->module, "inputs or outputs that share a location");
    }
    if (components != COMPONENTS_APART || !is_varying(slots->module, ports[0]->space)) {
        pack(slots, ports, count);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        ports[i]->variable = located_variable(slots, ports[i], ports[i]->type);
    }
}

static void assign_locations(const Slots *slots)
{
    Port **ports = slots->located.items;
    const uint32_t count = slots->located.count;
    if (count) {
        qsort((void *)ports, count, sizeof(Port *), compare_ports);
    }
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && location_key(ports[end]) == location_key(ports[start])) {
            end++;
        }
        assign_location(slots, ports + start, end - start);
    }
}

static void require_position(Slots *slots)
{
    const Type *type = type_vector(slots->module, type_f32(slots->module), 4);
    for (uint32_t i = 0; i < slots->builtins.count; i++) {
        if (slots->builtins.items[i]->variable->decorations.builtin == SpvBuiltInPosition) {
            return;
        }
    }
    assign_builtin(slots,
                   &(Port){.type = type,
                           .decorations = {.flags = HAS_BUILTIN, .builtin = SpvBuiltInPosition},
                           .space = SPACE_OUTPUT});
}

/* In place of the inputs that asked for each sample, and that nothing reads. */
static void add_sample_index(Slots *slots)
{
    assign_builtin(slots,
                   &(Port){.type = type_u32(slots->module),
                           .decorations = {.flags = HAS_BUILTIN, .builtin = SpvBuiltInSampleId},
                           .space = SPACE_INPUT});
}

void ports_assign(Ports *ports)
{
    Module *module = ports->module;
    Slots slots = {.module = module, .rules = ports->rules};
    for (uint32_t i = 0; i < ports->roots.count; i++) {
        slots.blends |= ports->roots.items[i]->decorations.index == 1;
    }
    for (uint32_t i = 0; i < ports->roots.count; i++) {
        collect(&slots, ports->roots.items[i]);
    }
    if (ports->rules->requires_position && module->entry.stage == STAGE_VERTEX) {
        require_position(&slots);
    }
    Entry *entry = &module->entry;
    const bool runs_for_samples = ir_asks_for_samples(entry, &entry->interface);
    entry->interface = (NodeList){0};
    assign_locations(&slots);
    if (runs_for_samples && !ir_asks_for_samples(entry, &entry->interface) &&
        !ir_asks_for_samples(entry, &slots.builtins)) {
        add_sample_index(&slots);
    }
    for (uint32_t i = 0; i < slots.builtins.count; i++) {
        LIST_PUSH(module->arena, &entry->interface, slots.builtins.items[i]);
    }
}

void refuse_builtin(const Module *module, SpvBuiltIn builtin)
{
#define NAMED(name)                                                                                \
    {                                                                                              \
        SpvBuiltIn##name, #name                                                                    \
    }
    static const struct {
        SpvBuiltIn builtin;
        const char *name;
    } names[] = {
        {SpvBuiltInPointSize, "PointSize, other than 1"},
        {SpvBuiltInClipDistance, "ClipDistance as an input"},
        {SpvBuiltInViewIndex, "ViewIndex (multiview)"},
        {SpvBuiltInShadingRateKHR, "ShadingRate"},
        {SpvBuiltInFragStencilRefEXT, "FragStencilRef"},
        {SpvBuiltInBaryCoordKHR, "BaryCoord"},
        NAMED(CullDistance),
        NAMED(Layer),
        NAMED(ViewportIndex),
        NAMED(PointCoord),
        NAMED(SamplePosition),
        NAMED(HelperInvocation),
        NAMED(BaseVertex),
        NAMED(BaseInstance),
        NAMED(DrawIndex),
        NAMED(DeviceIndex),
        NAMED(NumWorkgroups),
        NAMED(NumSubgroups),
        NAMED(SubgroupId),
        NAMED(SubgroupSize),
        NAMED(SubgroupLocalInvocationId),
        NAMED(SubgroupEqMask),
        NAMED(SubgroupGeMask),
        NAMED(SubgroupGtMask),
        NAMED(SubgroupLeMask),
        NAMED(SubgroupLtMask),
        NAMED(PatchVertices),
        NAMED(VertexId),
        NAMED(InstanceId),
        NAMED(BaryCoordNoPerspKHR),
        NAMED(PrimitiveShadingRateKHR),
        NAMED(FullyCoveredEXT),
        NAMED(FragSizeEXT),
        NAMED(FragInvocationCountEXT),
        NAMED(CullMaskKHR),
        {(SpvBuiltIn)5335, "HitTriangleVertexPositions"},
        NAMED(PrimitiveCountNV),
        NAMED(PrimitiveIndicesNV),
        NAMED(TaskCountNV),
        NAMED(ViewportMaskNV),
    };
#undef NAMED
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].builtin == builtin) {
            UNSUPPORTED(module, "the built-in %s", names[i].name);
        }
    }
    UNSUPPORTED(module, "built-in number %u in this stage", builtin);
}
