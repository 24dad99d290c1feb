/* Loads and stores. What lies at a constant address in the inputs or in uniform memory is there
 * when the thread starts, as far as there is room. The rest takes a message, which
 * accesses to neighbouring words share. */
#include "core/ir/effects.h"
#include "core/model/prepare.h"
#include "core/model/selector.h"

#define MAX_PUSHED_REGISTERS 64
#define MAX_MERGED_WORDS 4

static bool has_constant_address(const Place *place)
{
    return place->address.file == FILE_NONE &&
           (place->surface.file == FILE_NONE || place->surface.file == FILE_IMMEDIATE);
}

static Operand *remember(Selector *selector, Map *map, uint64_t first, uint64_t second,
                         Operand operand)
{
    Arena *arena = selector->program->arena;
    return *map_slot(arena, map, first, second) =
               arena_copy(arena, &operand, sizeof operand, sizeof operand);
}

static bool take_room(Selector *selector, uint32_t bytes)
{
    const bool fits = bytes <= selector->preload_room;
    selector->preload_room -= fits ? bytes : 0;
    return fits;
}

static Operand pushed_value(Selector *selector, const Place *place, uint64_t address,
                            uint32_t bytes)
{
    Program *program = selector->program;
    const uint32_t within = address % REGISTER_BYTES;
    const Pushed row = {place->space, (uint32_t)place->surface.bits, address - within};
    const uint64_t key = (uint64_t)row.space << 32 | row.surface;
    const Operand *known = map_find(&selector->pushed, key, row.address);
    if (within % bytes || (!known && (program->pushed.count == MAX_PUSHED_REGISTERS ||
                                      !take_room(selector, REGISTER_BYTES)))) {
        return NO_OPERAND;
    }
    if (!known) {
        const Operand start = {.file = FILE_UNIFORM, .index = program->pushed.count};
        known = remember(selector, &selector->pushed, key, row.address, start);
        LIST_PUSH(program->arena, &program->pushed, row);
    }
    return (Operand){.file = FILE_UNIFORM, .index = known->index, .offset = within};
}

static Operand payload_value(Selector *selector, const Place *place, const Type *type,
                             uint64_t address)
{
    Program *program = selector->program;
    const Operand *known = map_find(&selector->payload, address, 0);
    const Input input = {address, typed(NO_OPERAND, type).slots,
                         selector->module->entry.stage != STAGE_FRAGMENT ||
                             (place->decorations & HAS_BUILTIN)};
    if (known || !take_room(selector, input.is_per_lane ? input.slots * REGISTER_BYTES
                                                        : REGISTER_BYTES / 2)) {
        return known ? *known : NO_OPERAND;
    }
    const Operand value = {.file = FILE_PAYLOAD, .index = program->payload.count};
    LIST_PUSH(program->arena, &program->payload, input);
    return *remember(selector, &selector->payload, address, 0, value);
}

/* One scalar that needs no message, or FILE_NONE. */
static Operand preloaded(Selector *selector, const Place *place, const Type *type, uint64_t address)
{
    const Operand value = place->space == SPACE_INPUT
                              ? payload_value(selector, place, type, address)
                              : pushed_value(selector, place, address, leaf_bytes(type));
    const bool is_interpolated = value.file == FILE_PAYLOAD && type->kind == TYPE_FLOAT &&
                                 selector->module->entry.stage == STAGE_FRAGMENT &&
                                 !(place->decorations & (HAS_BUILTIN | IS_FLAT | IS_PER_VERTEX));
    const Operand source = typed(value, type);
    return is_interpolated
               ? EMIT(selector, M_INTERP, new_register(selector, source), source)->destination
               : source;
}

/* An access to a scalar or vector. */
typedef struct {
    const Node *node;
    Place place;
    const Type *scalar;
    uint32_t count, stride;
} Access;

static Access access_of(Selector *selector, const Node *node)
{
    const Type *type = ir_pointee(node->args[0]);
    const bool is_vector = type->kind == TYPE_VECTOR;
    Access access = {node, place_of(selector, node->args[0]), is_vector ? type->element : type,
                     is_vector ? type->count : 1, 0};
    access.stride = is_vector ? component_stride(&access.place, type) : leaf_bytes(type);
    return access;
}

/* The components that the next message takes: all, unless there are gaps between them. In scratch
 * memory the other lanes' words lie between them. */
static uint32_t next_group(const Access *access, uint32_t wanted)
{
    const bool is_dense =
        access->stride == leaf_bytes(access->scalar) && access->place.space != SPACE_FUNCTION;
    return is_dense ? wanted : wanted & (0 - wanted);
}

static Place group_place(const Access *access, uint32_t group)
{
    Place place = access->place;
    place.offset += (uint64_t)__builtin_ctz(group) * access->stride;
    return place;
}

static Message *group_message(Selector *selector, const Access *access, uint32_t group)
{
    const Place *place = &access->place;
    Message *message = new_message(selector, access->node);
    message->space = place->space;
    message->mask = group >> __builtin_ctz(group);
    message->component_bytes = (uint8_t)leaf_bytes(access->scalar);
    message->is_constant |= (place->decorations & IS_NON_WRITABLE) && !message->has_effects &&
                            !(place->decorations & IS_COHERENT);
    return message;
}

static void send_access(Selector *selector, const Place *place, const Message *message,
                        Operand result, const Payload *data)
{
    Operand sources[SEND_SOURCES] = {[SEND_SURFACE] = place->surface};
    const Payload address = {{address_of(selector, place)}, 1};
    sources[SEND_ADDRESS] = gather(selector, &address);
    sources[SEND_DATA] = data ? gather(selector, data) : NO_OPERAND;
    emit_send(selector, message, result, sources);
}

static bool may_be_merged(const Place *place, const Message *message)
{
    const Space space = place->space;
    return message->component_bytes == SLOT_BYTES &&
           !(message->flags & (NODE_VOLATILE | NODE_COHERENT)) &&
           !(place->decorations & (IS_VOLATILE | IS_COHERENT)) &&
           (space == SPACE_PRIVATE || (space >= SPACE_UNIFORM && space <= SPACE_WORKGROUP));
}

/* Places that have the same differ only in their offsets. */
static uint32_t surface_series(Selector *selector, const Place *place)
{
    return extend_series(selector, place->series, place->surface, 0);
}

static uint64_t wrapped(const Place *place, uint64_t offset)
{
    return place->space == SPACE_PHYSICAL ? offset : (uint32_t)offset;
}

static void flush_store(Selector *selector)
{
    PendingStore *pending = &selector->store;
    if (pending->message) {
        send_access(selector, &pending->place, pending->message, NO_OPERAND, &pending->data);
        pending->message = NULL;
    }
}

static bool continues_store(Selector *selector, const Place *place, const Message *message)
{
    const PendingStore *pending = &selector->store;
    const uint32_t count = pending->data.count;
    return pending->message && pending->message->mask == (1U << count) - 1 &&
           message->mask << count < 1U << MAX_MERGED_WORDS &&
           wrapped(place, place->offset - pending->place.offset) == (uint64_t)count * SLOT_BYTES &&
           surface_series(selector, place) == surface_series(selector, &pending->place);
}

static void store_group(Selector *selector, const Access *access, uint32_t group,
                        const Payload *data)
{
    PendingStore *pending = &selector->store;
    const Place place = group_place(access, group);
    Message *message = group_message(selector, access, group);
    const bool may_merge = may_be_merged(&place, message);
    if (may_merge && continues_store(selector, &place, message)) {
        pending->message->mask |= message->mask << pending->data.count;
        for (uint32_t i = 0; i < data->count; i++) {
            payload_add(selector, &pending->data, data->items[i]);
        }
        return;
    }
    flush_store(selector);
    *pending = (PendingStore){place, message, *data};
    if (!may_merge) {
        flush_store(selector);
    }
}

/* A load that later ones in its block may add words to. */
typedef struct {
    Message *message;
    uint32_t instruction, block, effects;
} OpenLoad;

/* Adds the words to an earlier load that ends before them. Returns where they arrive, or FILE_NONE.
 * A word that it has already is loaded again, since it is for CSE to find repetition. */
static Operand widen_load(Selector *selector, const Place *place, const Message *message)
{
    Program *program = selector->program;
    const uint32_t series = surface_series(selector, place);
    for (uint32_t gap = 1; message->mask << gap < 1U << MAX_MERGED_WORDS; gap++) {
        const uint64_t start = wrapped(place, place->offset - (uint64_t)gap * SLOT_BYTES);
        const OpenLoad *open = map_find(&selector->loads, series, start);
        if (open && open->block == program->blocks.count && !(open->message->mask >> gap) &&
            open->message->is_constant == message->is_constant &&
            (message->is_constant || open->effects == selector->effects)) {
            Operand *whole = &program->code.items[open->instruction].destination;
            const Operand added = slot_of(*whole, whole->slots);
            open->message->mask |= message->mask << gap;
            whole->slots += (uint8_t)__builtin_popcount(message->mask);
            program->registers.items[whole->index].slots = whole->slots;
            return added;
        }
    }
    return NO_OPERAND;
}

static void open_load(Selector *selector, const Place *place, Message *message)
{
    Program *program = selector->program;
    const OpenLoad open = {message, program->code.count - 1, program->blocks.count,
                           selector->effects};
    const uint32_t series = surface_series(selector, place);
    void *copy = arena_copy(program->arena, &open, sizeof open, sizeof open);
    *map_slot(program->arena, &selector->loads, series, wrapped(place, place->offset)) = copy;
}

static void load_group(Selector *selector, const Access *access, uint32_t group, Operand *leaves)
{
    const Operand model = typed(NO_OPERAND, access->scalar);
    const Place place = group_place(access, group);
    Message *message = group_message(selector, access, group);
    const bool may_merge = may_be_merged(&place, message);
    if (!message->is_constant) {
        flush_store(selector);
    }
    Operand whole = may_merge ? widen_load(selector, &place, message) : NO_OPERAND;
    if (whole.file == FILE_NONE) {
        whole = model;
        whole.slots = (uint8_t)(model.slots * __builtin_popcount(group));
        whole = new_register(selector, whole);
        send_access(selector, &place, message, whole, NULL);
        if (may_merge) {
            open_load(selector, &place, message);
        }
    }
    for (uint32_t i = 0, slot = 0; i < access->count; i++) {
        if (group >> i & 1) {
            leaves[i] = typed(slot_of(whole, slot), access->scalar);
            slot += model.slots;
        }
    }
}

static void select_load(Selector *selector, const Node *node)
{
    Access access = access_of(selector, node);
    const Space space = access.place.space;
    if (space == SPACE_HANDLE && type_is_handle(node->type)) {
        access.place.address = access.place.surface; /* a combined sampler is its own */
        define_place(selector, node, access.place);
        return;
    }
    const uint32_t all = (1U << access.count) - 1;
    uint32_t wanted = selector->selected[node->id].used & all;
    wanted = wanted ? wanted : all;
    Operand *leaves = define(selector, node, access.count);
    const bool may_be_preloaded =
        (space == SPACE_INPUT || space == SPACE_UNIFORM || space == SPACE_PUSH_CONSTANT) &&
        has_constant_address(&access.place) && !ir_effects(node).reads;
    for (uint32_t i = 0; may_be_preloaded && i < access.count; i++) {
        if (wanted >> i & 1) {
            const uint64_t address = access.place.offset + (uint64_t)i * access.stride;
            leaves[i] = preloaded(selector, &access.place, access.scalar, address);
            wanted ^= leaves[i].file == FILE_NONE ? 0 : 1U << i;
        }
    }
    for (; wanted; wanted ^= next_group(&access, wanted)) {
        load_group(selector, &access, next_group(&access, wanted), leaves);
    }
}

static void flush_outputs(Selector *selector)
{
    PendingOutputs *pending = &selector->outputs;
    if (!pending->mask) {
        return;
    }
    Message *message = ARENA_NEW(selector->program->arena, Message);
    *message = (Message){.op = OP_STORE,
                         .space = SPACE_OUTPUT,
                         .mask = pending->mask,
                         .component_bytes = SLOT_BYTES,
                         .has_effects = true};
    Payload data = {0};
    for (uint32_t i = 0; i < MAX_OUTPUT_SLOTS; i++) {
        if (pending->mask >> i & 1) {
            payload_add(selector, &data, pending->slots[i]);
        }
    }
    pending->mask = 0;
    const Operand sources[SEND_SOURCES] = {[SEND_ADDRESS] = immediate(pending->start, SLOT_BYTES),
                                           [SEND_DATA] = gather(selector, &data)};
    emit_send(selector, message, NO_OPERAND, sources);
}

void flush_writes(Selector *selector)
{
    flush_store(selector);
    flush_outputs(selector);
}

/* A message writes one render target, or two locations of a vertex. */
static void hold_output(Selector *selector, uint64_t address, Operand value)
{
    PendingOutputs *pending = &selector->outputs;
    const uint64_t span = selector->module->entry.stage == STAGE_FRAGMENT
                              ? LOCATION_BYTES
                              : MAX_OUTPUT_SLOTS * SLOT_BYTES;
    if (!pending->mask || address - pending->start >= span) {
        flush_outputs(selector);
        pending->start = address - address % LOCATION_BYTES;
    }
    const uint64_t slot = (address - pending->start) / SLOT_BYTES;
    pending->mask |= 1U << slot;
    pending->slots[slot] = value;
}

/* The components of a stored value that are not known to be undefined. */
static uint32_t defined_components(const Node *value, uint32_t count)
{
    const bool is_listed =
        (value->op == OP_CONSTRUCT || value->op == OP_COMPOSITE) && value->count == count;
    uint32_t mask = 0;
    for (uint32_t i = 0; i < count; i++) {
        mask |= (uint32_t)((is_listed ? value->args[i] : value)->op != OP_UNDEF) << i;
    }
    return mask;
}

static void select_store(Selector *selector, const Node *node)
{
    const Access access = access_of(selector, node);
    const bool is_held = access.place.space == SPACE_OUTPUT && access.stride == SLOT_BYTES &&
                         stage_defers_outputs(selector->module->entry.stage) &&
                         has_constant_address(&access.place);
    uint32_t wanted = defined_components(node->args[1], access.count);
    for (; wanted; wanted ^= next_group(&access, wanted)) {
        const uint32_t group = next_group(&access, wanted);
        Payload data = {0};
        for (uint32_t i = 0; i < access.count; i++) {
            if (!(group >> i & 1)) {
                continue;
            }
            const Operand value = leaf_of(selector, node->args[1], i);
            if (is_held) {
                hold_output(selector, access.place.offset + (uint64_t)i * SLOT_BYTES, value);
            } else {
                payload_add(selector, &data, value);
            }
        }
        if (!is_held) {
            store_group(selector, &access, group, &data);
        }
    }
}

bool select_memory(Selector *selector, const Node *node)
{
    if (node->op == OP_STORE) {
        select_store(selector, node);
    } else if (node->op != OP_LOAD) {
        return false;
    } else if (!type_is_aggregate(node->type)) {
        /* A larger load that is still here is volatile, and its parts have loads of their own. */
        select_load(selector, node);
    }
    return true;
}
