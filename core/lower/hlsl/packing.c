/* Finds declarations that three sets of rules lay out alike: Direct3D's, std140 and, for push
 * constants, std430. Under all of them a vector may lie anywhere within a register. */
#include "core/lower/buffers.h"
#include "core/lower/hlsl/memory.h"

enum { IN_UNIFORM, IN_PUSH_CONSTANT };

typedef struct {
    Module *module;
    Map *packings;
} Packer;

static uint32_t scalar_size(const Type *type)
{
    return type->kind == TYPE_POINTER ? sizeof(uint64_t) : (type->bits + 7) / 8;
}

static Packing pack_sequence(Packing element, uint32_t count, uint32_t stride)
{
    const bool fits = count && stride == round_up(element.loose, REGISTER_SIZE);
    /* std430 does not round a stride up, but for a vector of three. */
    const bool is_wide = element.loose > REGISTER_SIZE / 2;
    return (Packing){.tight = (uint64_t)stride * (count ? count - 1 : 0) + element.tight,
                     .loose = (uint64_t)stride * count,
                     .fits = {fits && element.fits[IN_UNIFORM],
                              fits && is_wide && element.fits[IN_PUSH_CONSTANT]}};
}

static Packing pack_numbers(const Type *type, uint32_t count)
{
    const uint64_t size = (uint64_t)scalar_size(type) * count;
    const bool fits = size <= REGISTER_SIZE && scalar_size(type) > 1;
    return (Packing){.tight = size, .loose = size, .fits = {fits, fits}};
}

static Packing *pack_struct(const Packer *packer, const Type *type);

/* A struct within another is padded to whole registers, which all the rules then agree on. In a
 * cbuffer, packoffset keeps the next member out of its last register. */
static Packing pack_nested(const Packer *packer, const Type *type, bool is_in_cbuffer)
{
    Packing *packing = pack_struct(packer, type);
    const uint64_t size = round_up(packing->loose, REGISTER_SIZE);
    if (size != packing->loose && !is_in_cbuffer) {
        packing->gaps[type->count] = (uint32_t)(size - packing->loose);
        packing->has_gaps = true;
        packing->fits[IN_UNIFORM] &= packing->loose % 4 == 0;
        packing->fits[IN_PUSH_CONSTANT] &= packing->loose % 4 == 0;
        packing->tight = packing->loose = size;
    }
    Packing nested = *packing;
    nested.loose = size;
    /* glslang takes a nested struct's size from std140 proper. */
    nested.fits[IN_UNIFORM] &= !packing->is_relaxed;
    nested.fits[IN_PUSH_CONSTANT] &= !packing->is_relaxed;
    return nested;
}

static Packing pack_part(const Packer *packer, const Type *type, const Decorations *decorations,
                         bool is_in_cbuffer)
{
    switch (type->kind) {
    case TYPE_STRUCT: return pack_nested(packer, type, is_in_cbuffer);
    case TYPE_ARRAY:
        return pack_sequence(pack_part(packer, type->element, decorations, is_in_cbuffer),
                             type->count, type->stride);
    case TYPE_MATRIX: {
        const bool by_rows = decorations->flags & IS_ROW_MAJOR;
        const uint32_t rows = type->element->count;
        return pack_sequence(pack_numbers(type, by_rows ? type->count : rows),
                             by_rows ? rows : type->count, decorations->matrix_stride);
    }
    default: return pack_numbers(type, type->kind == TYPE_VECTOR ? type->count : 1);
    }
}

/* Where Direct3D puts what follows `end`. */
static uint64_t next_offset(uint64_t end, const Type *type, uint64_t size)
{
    if (type_is_aggregate(type)) {
        return round_up(end, REGISTER_SIZE);
    }
    const uint64_t offset = round_up(end, scalar_size(type));
    return offset % REGISTER_SIZE + size > REGISTER_SIZE ? round_up(end, REGISTER_SIZE) : offset;
}

static bool is_aligned(uint64_t offset, const Type *type)
{
    return type->kind != TYPE_VECTOR ||
           offset % ((uint64_t)scalar_size(type) * (type->count > 2 ? 4 : 2)) == 0;
}

static bool may_lie_at(uint64_t offset, const Type *type, uint64_t size)
{
    /* glslang lets only vectors of 32-bit numbers off their own alignment. */
    return (type->bits == 32 || is_aligned(offset, type)) &&
           next_offset(offset, type, size) == offset;
}

/* Adds a member. Returns whether every set of rules puts it at its offset unasked. Outside
 * a cbuffer that may be std430, which does not align structs to registers. */
static bool add_member(const Packer *packer, Packing *whole, const Member *member,
                       bool is_in_cbuffer)
{
    const Type *type = member->type;
    const uint64_t offset = member->decorations.offset;
    const Packing part = pack_part(packer, type, &member->decorations, is_in_cbuffer);
    if (!type_is_aggregate(type) && !scalar_size(type)) {
        UNSUPPORTED(packer->module, "textures or samplers within a buffer");
    }
    const bool is_unsure = type_without_arrays(type)->kind == TYPE_STRUCT && !is_in_cbuffer;
    const bool is_natural =
        next_offset(whole->tight, type, part.tight) == offset &&
        (is_unsure ? whole->loose : next_offset(whole->loose, type, part.tight)) == offset;
    const bool fits = offset >= whole->loose && may_lie_at(offset, type, part.tight);
    whole->fits[IN_UNIFORM] &= fits && part.fits[IN_UNIFORM];
    whole->fits[IN_PUSH_CONSTANT] &= fits && part.fits[IN_PUSH_CONSTANT];
    whole->is_relaxed |= !is_aligned(offset, type);
    whole->tight = offset + part.tight;
    whole->loose = offset + part.loose;
    return is_natural;
}

static Packing *pack_struct(const Packer *packer, const Type *type)
{
    Arena *arena = packer->module->arena;
    Packing *packing = map_find(packer->packings, type->id, 0);
    if (packing) {
        return packing;
    }
    packing = ARENA_NEW(arena, Packing);
    packing->fits[IN_UNIFORM] = packing->fits[IN_PUSH_CONSTANT] = type->count > 0;
    packing->gaps = ARENA_ARRAY(arena, uint32_t, type->count + 1);
    for (uint32_t i = 0; i < type->count; i++) {
        const Packing before = *packing;
        if (add_member(packer, packing, &type->members[i], false)) {
            continue;
        }
        /* After an array, only a whole register of padding starts at one place for all. */
        const uint32_t gap = type->members[i].decorations.offset - (uint32_t)before.loose;
        const bool fits = gap % 4 == 0 && before.loose % 4 == 0 &&
                          (before.tight == before.loose || gap >= REGISTER_SIZE);
        packing->fits[IN_UNIFORM] &= fits;
        packing->fits[IN_PUSH_CONSTANT] &= fits;
        packing->gaps[i] = gap;
        packing->has_gaps = true;
    }
    *map_slot(arena, packer->packings, type->id, 0) = packing;
    return packing;
}

/* glslang gives the matrices directly in a ConstantBuffer<> one order, whatever each says. */
static bool mixes_orders(const Type *block)
{
    bool has_order[2] = {false, false};
    for (uint32_t i = 0; i < block->count; i++) {
        const Member *member = &block->members[i];
        has_order[(member->decorations.flags & IS_ROW_MAJOR) != 0] |=
            type_without_arrays(member->type)->kind == TYPE_MATRIX;
    }
    return has_order[0] && has_order[1];
}

PackingKind hlsl_pack(Module *module, Map *packings, const Node *variable)
{
    const Packer packer = {module, packings};
    const Type *block = type_without_arrays(ir_pointee(variable));
    if (!hlsl_is_cbuffer(variable)) {
        const bool fits = pack_struct(&packer, block)->fits[variable->type->space != SPACE_UNIFORM];
        return fits && !mixes_orders(block) ? PACKED_NATURALLY : PACKED_AS_REGISTERS;
    }
    Packing whole = {.fits = {true, true}};
    bool is_natural = true;
    bool is_in_words = true;
    for (uint32_t i = 0; i < block->count; i++) {
        is_natural &= add_member(&packer, &whole, &block->members[i], true);
        is_in_words &= block->members[i].decorations.offset % 4 == 0;
    }
    if (!whole.fits[IN_UNIFORM] || !(is_natural || is_in_words)) {
        return PACKED_AS_REGISTERS;
    }
    return is_natural ? PACKED_NATURALLY : PACKED_BY_OFFSETS;
}

/* `sizes` holds those of structs, by type id. */
static uint64_t size_of(Module *module, Map *sizes, const Type *type,
                        const Decorations *decorations)
{
    if (type->kind == TYPE_ARRAY) {
        return (uint64_t)type->stride * (type->count - 1) +
               size_of(module, sizes, type->element, decorations);
    }
    if (type->kind != TYPE_STRUCT) {
        return pack_part(NULL, type, decorations, false).tight;
    }
    uint64_t *size = map_find(sizes, type->id, 0);
    if (!size) {
        size = *map_slot(module->arena, sizes, type->id, 0) = ARENA_NEW(module->arena, uint64_t);
        for (uint32_t i = 0; i < type->count; i++) {
            const Member *member = &type->members[i];
            const uint64_t end = member->decorations.offset +
                                 size_of(module, sizes, member->type, &member->decorations);
            *size = end > *size ? end : *size;
        }
    }
    return *size;
}

uint64_t hlsl_block_size(Module *module, const Type *block)
{
    return size_of(module, &(Map){0}, block, &(Decorations){0});
}
