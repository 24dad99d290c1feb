#include "core/lower/msl/resources.h"

#include <stdlib.h>

#include "core/ir/effects.h"
#include "core/ir/rewrite.h"

enum { BUFFERS, TEXTURES, SAMPLERS, TABLE_COUNT };

typedef struct {
    Module *module;
    const Settings *settings;
    MslResources resources;
    bool taken[TABLE_COUNT][MSL_TEXTURE_SLOTS];
    bool *is_placed; /* by position in resources.all */
} Assigner;

uint32_t msl_slot_count(MslSlot slot)
{
    return slot == MSL_TEXTURE   ? MSL_TEXTURE_SLOTS
           : slot == MSL_SAMPLER ? MSL_SAMPLER_SLOTS
                                 : MSL_BUFFER_SLOTS;
}

const char *msl_slot_name(MslSlot slot)
{
    static const char *const names[MSL_SLOT_COUNT] = {"buffer", "texture", "sampler",
                                                      "sampler-buffer"};
    return names[slot];
}

const char *msl_source_name(MslSource source)
{
    static const char *const names[MSL_SOURCE_COUNT] = {NULL, "push", "sizes", "arguments"};
    return names[source];
}

const MslResource *msl_bound_resource(const MslResources *resources, const Node *variable)
{
    const MslResource *resource = msl_resource_of(resources, variable);
    return resource && resource->alias_of ? resource->alias_of : resource;
}

uint32_t msl_size_index(const MslResource *resource)
{
    return resource->binding.index + (resource->is_argument ? MSL_BUFFER_SLOTS : 0);
}

static MslResource *add_resource(Assigner *assigner, MslSource source)
{
    Arena *arena = assigner->module->arena;
    MslResource *resource = ARENA_NEW(arena, MslResource);
    *resource = (MslResource){.binding.source = source, .count = 1};
    LIST_PUSH(arena, &assigner->resources.all, resource);
    return resource;
}

static void make_table(MslResource *resource)
{
    resource->is_table = true;
    resource->count = 1;
    resource->binding.slot =
        resource->binding.slot == MSL_SAMPLER ? MSL_SAMPLER_BUFFER : MSL_BUFFER;
}

static void add_variable(Assigner *assigner, const Node *variable)
{
    const Space space = variable->type->space;
    const Decorations *decorations = &variable->variable->decorations;
    if (space != SPACE_PUSH_CONSTANT && !(decorations->flags & HAS_BINDING)) {
        UNSUPPORTED(assigner->module, "a resource that has no binding");
    }
    const Type *type = ir_pointee(variable);
    const Type *single = type_without_arrays(type);
    MslResource *resource =
        add_resource(assigner, space == SPACE_PUSH_CONSTANT ? MSL_PUSH_CONSTANTS : MSL_DESCRIPTOR);
    resource->variable = variable;
    if (space != SPACE_PUSH_CONSTANT) {
        resource->binding.set = decorations->set;
        resource->binding.binding = decorations->binding;
    }
    resource->binding.slot = single->kind == TYPE_IMAGE     ? MSL_TEXTURE
                             : single->kind == TYPE_SAMPLER ? MSL_SAMPLER
                                                            : MSL_BUFFER;
    resource->is_written = space == SPACE_STORAGE ? !(decorations->flags & IS_NON_WRITABLE)
                                                  : single->image.access & ACCESS_WRITE;
    resource->is_coherent = space == SPACE_STORAGE && (decorations->flags & IS_COHERENT);
    if (type != single) {
        resource->count = type->count;
        if (resource->binding.slot == MSL_BUFFER || !type->count) {
            make_table(resource);
        }
    }
    *map_slot(assigner->module->arena, &assigner->resources.by_variable, variable->id, 0) =
        resource;
}

static int compare_resources(const void *first, const void *second)
{
    const MslResource *left = *(MslResource *const *)first;
    const MslResource *right = *(MslResource *const *)second;
    const uint32_t keys[][2] = {{left->binding.source, right->binding.source},
                                {left->binding.set, right->binding.set},
                                {left->binding.binding, right->binding.binding},
                                {left->variable->id, right->variable->id}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

/* Metal assumes that the buffers of a function do not overlap, so those at one binding must be one
 * argument. Textures can be so only if they have one type. */
static void join_aliases(Assigner *assigner)
{
    Map firsts = {0};
    for (uint32_t i = 0; i < assigner->resources.all.count; i++) {
        MslResource *resource = assigner->resources.all.items[i];
        const MslBinding *binding = &resource->binding;
        const Type *pointer = resource->variable->type;
        const bool converts = resource->is_table || pointer->space != SPACE_HANDLE;
        const uint64_t form = (uint64_t)(converts ? 0 : pointer->id + 1) << 16 |
                              pointer->space << 8 | binding->slot << 1 | resource->is_table;
        void **slot = map_slot(assigner->module->arena, &firsts,
                               (uint64_t)binding->set << 32 | binding->binding, form);
        MslResource *first = *slot = *slot ? *slot : resource;
        first->is_written |= resource->is_written;
        first->is_coherent |= resource->is_coherent;
        resource->alias_of = first == resource ? NULL : first;
        assigner->is_placed[i] = first != resource;
    }
}

static Node *note_node(const Builder *builder, Node *node, void *context)
{
    Assigner *assigner = context;
    /* Interlock is said of the resources, by their raster order group. */
    if (node->op != OP_ARRAY_LENGTH) {
        ir_remove(node);
        return NULL;
    }
    const Node *member = node->args[0];
    if (member->op != OP_MEMBER || member->args[0]->op != OP_VARIABLE ||
        member->type->space != SPACE_STORAGE) {
        UNSUPPORTED(builder->module,
                    "the length of an array in an array of buffers, or behind an address");
    }
    if (!assigner->resources.sizes) {
        assigner->resources.sizes = add_resource(assigner, MSL_BUFFER_SIZES);
    }
    return NULL;
}

static bool *slots_of(Assigner *assigner, MslSlot slot)
{
    return assigner->taken[slot == MSL_TEXTURE   ? TEXTURES
                           : slot == MSL_SAMPLER ? SAMPLERS
                                                 : BUFFERS];
}

static bool take_slots(Assigner *assigner, MslResource *resource, uint32_t index)
{
    bool *taken = slots_of(assigner, resource->binding.slot);
    if ((uint64_t)index + resource->count > msl_slot_count(resource->binding.slot) ||
        memchr(taken + index, true, resource->count)) {
        return false;
    }
    memset(taken + index, true, resource->count);
    resource->binding.index = index;
    return true;
}

static bool take_first_slots(Assigner *assigner, MslResource *resource)
{
    for (uint32_t index = 0; index < msl_slot_count(resource->binding.slot); index++) {
        if (take_slots(assigner, resource, index)) {
            return true;
        }
    }
    return false;
}

bool msl_same_source(const MslBinding *first, const MslBinding *second)
{
    return first->source == second->source && first->set == second->set &&
           first->binding == second->binding;
}

/* The user's index for a resource in its present form, or NULL. */
static const MslBinding *given_binding(const Assigner *assigner, const MslResource *resource)
{
    for (size_t i = 0; i < assigner->settings->msl_binding_count; i++) {
        const MslBinding *given = &assigner->settings->msl_bindings[i];
        if (msl_same_source(given, &resource->binding) && given->slot == resource->binding.slot) {
            return given;
        }
    }
    return NULL;
}

/* A texture of a second type at one binding cannot have the index too, and is left to later. */
static void place_given(Assigner *assigner)
{
    const MslBinding *last[MSL_SLOT_COUNT] = {0};
    for (uint32_t i = 0; i < assigner->resources.all.count; i++) {
        MslResource *resource = assigner->resources.all.items[i];
        const MslBinding *given = resource->alias_of ? NULL : given_binding(assigner, resource);
        if (!given || given == last[given->slot]) {
            continue;
        }
        last[given->slot] = given;
        if (!assigner->is_placed[i] && !take_slots(assigner, resource, given->index)) {
            UNSUPPORTED(assigner->module,
                        "the mapping of %u.%u to %s %u, where its %u indices run into another's or "
                        "past the last",
                        given->set, given->binding, msl_slot_name(given->slot), given->index,
                        resource->count);
        }
        assigner->is_placed[i] = true;
    }
}

/* An index of the wrong kind is a slip, unless the binding also has one of the right kind. */
static void check_given(const Assigner *assigner)
{
    for (size_t i = 0; i < assigner->settings->msl_binding_count; i++) {
        const MslBinding *given = &assigner->settings->msl_bindings[i];
        const MslResource *unsuited = NULL;
        bool is_suited = false;
        for (uint32_t j = 0; j < assigner->resources.all.count; j++) {
            const MslResource *resource = assigner->resources.all.items[j];
            if (msl_same_source(given, &resource->binding)) {
                unsuited = unsuited ? unsuited : resource;
                is_suited |= given_binding(assigner, resource) != NULL;
            }
        }
        if (unsuited && !is_suited) {
            UNSUPPORTED(assigner->module,
                        "the mapping of %u.%u to a %s index, where it needs a %s index", given->set,
                        given->binding, msl_slot_name(given->slot),
                        msl_slot_name(unsuited->binding.slot));
        }
    }
}

typedef enum { SINGLE_HANDLES, HANDLE_ARRAYS, ALL_BUFFERS } Round;

static Round round_of(const MslResource *resource)
{
    const MslSlot slot = resource->binding.slot;
    if (slot != MSL_TEXTURE && slot != MSL_SAMPLER) {
        return ALL_BUFFERS;
    }
    return ir_pointee(resource->variable)->kind == TYPE_ARRAY ? HANDLE_ARRAYS : SINGLE_HANDLES;
}

static uint32_t count_waiting(const Assigner *assigner, Round round)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < assigner->resources.all.count; i++) {
        count += !assigner->is_placed[i] && round_of(assigner->resources.all.items[i]) == round;
    }
    return count;
}

static void place_round(Assigner *assigner, Round round)
{
    for (uint32_t i = 0; i < assigner->resources.all.count; i++) {
        MslResource *resource = assigner->resources.all.items[i];
        if (!assigner->is_placed[i] && round_of(resource) == round) {
            assigner->is_placed[i] = take_first_slots(assigner, resource);
            if (!assigner->is_placed[i] && round == HANDLE_ARRAYS) {
                make_table(resource);
            }
        }
    }
}

static bool lacks_slots(Assigner *assigner)
{
    uint32_t spare = 0;
    for (uint32_t i = 0; i < MSL_BUFFER_SLOTS; i++) {
        spare += !assigner->taken[BUFFERS][i];
    }
    return count_waiting(assigner, SINGLE_HANDLES) || count_waiting(assigner, ALL_BUFFERS) > spare;
}

static void add_arguments(Assigner *assigner)
{
    MslResource *arguments = assigner->resources.arguments = add_resource(assigner, MSL_ARGUMENTS);
    const MslBinding *given = given_binding(assigner, arguments);
    if (!(given ? take_slots(assigner, arguments, given->index)
                : take_first_slots(assigner, arguments))) {
        UNSUPPORTED(assigner->module, "a mapping that leaves no index for the argument buffer");
    }
    assigner->is_placed[assigner->resources.all.count - 1] = true;
}

static void place_all(Assigner *assigner)
{
    place_given(assigner);
    place_round(assigner, SINGLE_HANDLES);
    place_round(assigner, HANDLE_ARRAYS);
    /* Again, for the arrays that have just become tables. */
    place_given(assigner);
    if (lacks_slots(assigner)) {
        add_arguments(assigner);
    }
    place_round(assigner, ALL_BUFFERS);
    check_given(assigner);
    for (uint32_t i = 0, id = 0; i < assigner->resources.all.count; i++) {
        MslResource *resource = assigner->resources.all.items[i];
        resource->is_argument = !assigner->is_placed[i];
        resource->binding.index = resource->is_argument ? id++ : resource->binding.index;
    }
}

MslResources msl_assign_resources(Module *module, const Settings *settings)
{
    Assigner assigner = {.module = module, .settings = settings};
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const Space space = module->globals.items[i]->type->space;
        if (space == SPACE_HANDLE || space == SPACE_UNIFORM || space == SPACE_STORAGE ||
            space == SPACE_PUSH_CONSTANT) {
            add_variable(&assigner, module->globals.items[i]);
        }
    }
    const uint32_t count = assigner.resources.all.count;
    if (count) {
        qsort((void *)assigner.resources.all.items, count, sizeof(MslResource *),
              compare_resources);
    }
    /* With room for the buffers of sizes and of arguments. */
    assigner.is_placed = ARENA_ARRAY(module->arena, bool, count + 2);
    join_aliases(&assigner);
    ir_rewrite_ops(module, OPS(OP_ARRAY_LENGTH, OP_BEGIN_INTERLOCK, OP_END_INTERLOCK), note_node,
                   &assigner);
    place_all(&assigner);
    return assigner.resources;
}
