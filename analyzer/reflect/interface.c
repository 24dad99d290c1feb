/* An entry point's inputs and outputs. All that it lists must be matched, whether used or not. */
#include "analyzer/reflect/survey.h"

#define LOCATION_COMPONENTS 4
#define MAX_LEAF_DEPTH 32

typedef struct {
    Module *module;
    LeafList leaves;
    /* The components that are taken, for each source of blending. */
    uint8_t taken[2][MAX_LOCATIONS];
    uint32_t path[MAX_LEAF_DEPTH];
    uint32_t location; /* the next */
    uint32_t end;      /* of all locations */
} Walk;

const Type *varying_type(const Node *variable)
{
    const Type *type = ir_pointee(variable);
    const bool is_arrayed =
        variable->variable->decorations.flags & IS_PER_VERTEX && type->kind == TYPE_ARRAY;
    return is_arrayed ? type->element : type;
}

const Type *used_builtin(const Survey *survey, SpvBuiltIn builtin)
{
    return map_find(&survey->builtins, builtin, 0);
}

static uint32_t components_of(const Type *type)
{
    return type->bits == 64 ? 2 * type->count : type->count;
}

static _Noreturn void refuse_locations(const Walk *walk)
{
    UNSUPPORTED(walk->module, "locations past the limit of %d", MAX_LOCATIONS);
}

static void take_components(Walk *walk, const Leaf *leaf)
{
    const char *label = variable_label(leaf->variable);
    const uint32_t count = components_of(leaf->type);
    if (leaf->component && (uint64_t)leaf->component + count > LOCATION_COMPONENTS) {
        INVALID(walk->module, "the input or output %.60s runs past its location's end", label);
    }
    uint8_t *taken = walk->taken[leaf->variable->variable->decorations.index != 0];
    for (uint32_t mask = ((1U << count) - 1) << leaf->component; mask;
         mask >>= LOCATION_COMPONENTS) {
        if (walk->location >= MAX_LOCATIONS) {
            refuse_locations(walk);
        }
        const uint8_t here = mask & ((1U << LOCATION_COMPONENTS) - 1);
        if (taken[walk->location] & here) {
            INVALID(walk->module, "two inputs or outputs overlap at location %u", walk->location);
        }
        taken[walk->location++] |= here;
    }
    walk->end = walk->location > walk->end ? walk->location : walk->end;
}

static void add_leaf(Walk *walk, Leaf leaf)
{
    const char *label = variable_label(leaf.variable);
    if (!leaf.type->scalar || leaf.type->bits < 16 || leaf.flags & HAS_BUILTIN) {
        UNSUPPORTED(walk->module, "the type of the input or output %.60s", label);
    }
    if (!(leaf.flags & HAS_LOCATION)) {
        INVALID(walk->module, "the input or output %.60s has no location", label);
    }
    if (leaf.flags & IS_PER_PRIMITIVE) {
        UNSUPPORTED(walk->module, "per-primitive inputs, which only a mesh shader can feed");
    }
    leaf.location = walk->location;
    take_components(walk, &leaf);
    const size_t path_size = leaf.depth * sizeof *walk->path;
    leaf.path = arena_copy(walk->module->arena, walk->path, path_size, path_size);
    LIST_PUSH(walk->module->arena, &walk->leaves, leaf);
}

static void apply(Walk *walk, Leaf *leaf, const Decorations *decorations)
{
    leaf->flags |= decorations->flags;
    leaf->component = decorations->component;
    if (decorations->flags & HAS_LOCATION) {
        walk->location = decorations->location;
    }
}

static void take_apart(Walk *walk, Leaf whole)
{
    const Type *type = whole.type;
    if (!type_is_composite(type) || type->kind == TYPE_VECTOR) {
        add_leaf(walk, whole);
        return;
    }
    if (type->leaves > (uint64_t)MAX_LOCATIONS * LOCATION_COMPONENTS) {
        refuse_locations(walk);
    }
    if (whole.depth == MAX_LEAF_DEPTH) {
        UNSUPPORTED(walk->module, "inputs or outputs nested past the limit of %d", MAX_LEAF_DEPTH);
    }
    for (uint32_t i = 0; i < type->count; i++) {
        Leaf part = whole;
        part.type = type_part(type, i);
        walk->path[part.depth++] = i;
        if (type->kind == TYPE_STRUCT) {
            apply(walk, &part, &type->members[i].decorations);
        }
        take_apart(walk, part);
    }
}

static void note_builtin(Survey *survey, const Decorations *decorations, const Type *type)
{
    *map_slot(survey->module->arena, &survey->builtins, decorations->builtin, 0) = (void *)type;
}

/* Returns false for a variable that is no built-in, and no block of them. */
static bool note_builtins(Survey *survey, const Node *variable)
{
    const Usage *usage = &survey->usages[variable->id];
    const Type *type = varying_type(variable);
    if (variable->variable->decorations.flags & HAS_BUILTIN) {
        if (usage->is_used) {
            note_builtin(survey, &variable->variable->decorations, type);
        }
        return true;
    }
    if (type->kind != TYPE_STRUCT || !type->count ||
        !(type->members[0].decorations.flags & HAS_BUILTIN)) {
        return false;
    }
    for (uint32_t i = 0; usage->is_used && i < type->count; i++) {
        if (usage->is_used_whole || usage->members & member_bit(i)) {
            note_builtin(survey, &type->members[i].decorations, type->members[i].type);
        }
    }
    return true;
}

static Walk walk_space(Survey *survey, Space space)
{
    Module *module = survey->module;
    Walk walk = {.module = module};
    /* Before SPIR-V 1.4 a variable may be listed twice. */
    bool *is_seen = ARENA_ARRAY(module->arena, bool, module->node_count);
    for (uint32_t i = 0; i < module->entry.interface.count; i++) {
        const Node *variable = module->entry.interface.items[i];
        if (variable->type->space == space && !is_seen[variable->id] &&
            !note_builtins(survey, variable)) {
            Leaf whole = {.variable = variable, .type = varying_type(variable)};
            apply(&walk, &whole, &variable->variable->decorations);
            take_apart(&walk, whole);
        }
        is_seen[variable->id] = true;
    }
    return walk;
}

#define KINDS(channels)                                                                            \
    {                                                                                              \
        VK_FORMAT_##channels##_SINT, VK_FORMAT_##channels##_UINT, VK_FORMAT_##channels##_SFLOAT    \
    }

/* Leaves that share a location are one attribute, as wide as the last of them needs. */
static void add_attribute(Survey *survey, const Leaf *leaf)
{
    static const VkFormat formats[3][4][3] = {
        {KINDS(R16), KINDS(R16G16), KINDS(R16G16B16), KINDS(R16G16B16A16)},
        {KINDS(R32), KINDS(R32G32), KINDS(R32G32B32), KINDS(R32G32B32A32)},
        {KINDS(R64), KINDS(R64G64), KINDS(R64G64B64), KINDS(R64G64B64A64)},
    };
    const Type *scalar = leaf->type->scalar;
    uint32_t count =
        leaf->type->count + (scalar->bits == 64 ? leaf->component / 2 : leaf->component);
    count += scalar->bits == 16 && count == 3; /* devices need not fetch three halves */
    const uint32_t size = count * scalar->bits / 8;
    Slot *slot = slot_at(survey->module->arena, &survey->reflection->attributes, leaf->location);
    if (size > slot->size) {
        slot->format = formats[scalar->bits / 32][count - 1][scalar->kind - TYPE_INT];
        slot->size = size;
    }
}

static void add_colour(Survey *survey, const Leaf *leaf)
{
    Reflection *reflection = survey->reflection;
    slot_at(survey->module->arena, &reflection->colours, leaf->location)->format =
        attachment_format(leaf->type->scalar);
    reflection->needs |= leaf->variable->variable->decorations.index ? NEEDS_DUAL_SOURCE : 0;
}

static uint32_t builtin_needs(const Survey *survey)
{
    static const struct {
        SpvBuiltIn builtin;
        uint32_t needs;
    } table[] = {
        {SpvBuiltInPointSize, NEEDS_POINTS},
        {SpvBuiltInPointCoord, NEEDS_POINTS},
        {SpvBuiltInSampleId, NEEDS_MULTISAMPLING | NEEDS_SAMPLE_SHADING},
        {SpvBuiltInSamplePosition, NEEDS_MULTISAMPLING | NEEDS_SAMPLE_SHADING},
        {SpvBuiltInSampleMask, NEEDS_MULTISAMPLING},
        {SpvBuiltInViewIndex, NEEDS_MULTIVIEW},
        {SpvBuiltInFragDepth, NEEDS_DEPTH},
        {SpvBuiltInFragStencilRefEXT, NEEDS_STENCIL},
        {SpvBuiltInShadingRateKHR, NEEDS_SHADING_RATE},
        {SpvBuiltInPrimitiveShadingRateKHR, NEEDS_SHADING_RATE},
    };
    uint32_t needs = 0;
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        needs |= used_builtin(survey, table[i].builtin) ? table[i].needs : 0;
    }
    return needs;
}

/* With one sample, a driver may interpolate everything at the pixel's centre. */
static uint32_t interpolation_needs(const Survey *survey)
{
    const bool *has_op = survey->module->has_op;
    uint32_t flags = 0;
    for (uint32_t i = 0; i < survey->varyings.count; i++) {
        flags |= survey->varyings.items[i].flags;
    }
    if (flags & IS_PER_SAMPLE) {
        return NEEDS_MULTISAMPLING | NEEDS_SAMPLE_SHADING;
    }
    return flags & IS_CENTROID || has_op[OP_AT_CENTROID] || has_op[OP_AT_SAMPLE]
               ? NEEDS_MULTISAMPLING
               : 0;
}

void reflect_interface(Survey *survey)
{
    Reflection *reflection = survey->reflection;
    const bool is_vertex = reflection->shader.stage == STAGE_VERTEX;
    const Walk inner = walk_space(survey, is_vertex ? SPACE_OUTPUT : SPACE_INPUT);
    const Walk outer = walk_space(survey, is_vertex ? SPACE_INPUT : SPACE_OUTPUT);
    survey->varyings = inner.leaves;
    reflection->varying_locations = inner.end;
    for (uint32_t i = 0; i < outer.leaves.count; i++) {
        (is_vertex ? add_attribute : add_colour)(survey, &outer.leaves.items[i]);
    }
    reflection->needs |= builtin_needs(survey);
    if (is_vertex) { /* the partner's one output */
        slot_at(survey->module->arena, &reflection->colours, 0)->format =
            attachment_format(type_f32(survey->module));
    } else {
        reflection->needs |= interpolation_needs(survey);
    }
}
