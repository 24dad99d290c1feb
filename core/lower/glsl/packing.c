#include "core/lower/glsl/packing.h"

#include "core/lower/buffers.h"
#include "core/lower/glsl/interface.h"
#include "core/lower/glsl/lower_glsl.h"

#define STD140_ALIGNMENT 16
#define ADDRESS_SIZE 8

enum { HAS_COLUMN_MAJOR = 1, HAS_ROW_MAJOR = 2 };

typedef struct {
    uint64_t size;
    uint64_t filled; /* the size less the padding at its end, which a later member may use */
    uint32_t align, widest;
    uint32_t orders; /* of the matrices within */
    bool fits;
} Measure;

typedef struct {
    Module *module;
    Map *known;
    Packing packing;
} Ruler;

static uint32_t larger(uint32_t first, uint32_t second)
{
    return first > second ? first : second;
}

static Measure measure_vector(const Ruler *ruler, uint32_t bytes, uint32_t count)
{
    const uint32_t size = bytes * count;
    const uint32_t span = ruler->packing == PACKING_SCALAR ? 1 : count == 3 ? 4 : count;
    return (Measure){size, size, bytes * span, bytes, 0, true};
}

static uint32_t least_alignment(const Ruler *ruler)
{
    return ruler->packing == PACKING_STD140 ? STD140_ALIGNMENT : 1;
}

static Measure repeat(const Ruler *ruler, Measure element, uint32_t count, uint32_t stride)
{
    Measure whole = element;
    whole.align = larger(element.align, least_alignment(ruler));
    const uint64_t natural = round_up(element.size, whole.align);
    const uint64_t last = natural * (count ? count - 1 : 0);
    whole.fits &= natural == stride || !stride;
    whole.filled = last + element.filled;
    whole.size = last + (ruler->packing == PACKING_SCALAR ? element.size : natural);
    return whole;
}

static uint32_t padding_unit(const Member *member)
{
    return member->padding && member->padding % 4 == 0 ? 4 : 1;
}

const Type *glsl_padding_type(Module *module, const Member *member)
{
    const uint32_t unit = padding_unit(member);
    return type_array(module, type_scalar(module, TYPE_UINT, unit * 8), member->padding / unit,
                      unit);
}

static Measure measure(const Ruler *ruler, const Type *type, const Decorations *decorations);

static Measure measure_struct(const Ruler *ruler, const Type *type)
{
    const Measure *known = map_find(ruler->known, type->id, ruler->packing);
    if (known) {
        return *known;
    }
    Measure whole = {.align = least_alignment(ruler), .fits = type->count > 0};
    for (uint32_t i = 0; whole.fits && i < type->count; i++) {
        const Member *member = &type->members[i];
        const Measure part = measure(ruler, member->type, &member->decorations);
        /* Padding is an array of words, which only the scalar rule packs tightly. */
        whole.fits = part.fits && round_up(whole.size, part.align) == member->decorations.offset &&
                     member->type->leaves < UNSIZED_LEAVES &&
                     (!member->padding || ruler->packing == PACKING_SCALAR);
        whole.size = member->decorations.offset + part.size + member->padding;
        whole.filled = member->decorations.offset + part.filled + member->padding;
        whole.fits &= whole.size % padding_unit(member) == 0;
        whole.align = larger(whole.align, part.align);
        whole.align = larger(whole.align, padding_unit(member));
        whole.widest = larger(whole.widest, part.widest);
        whole.orders |= part.orders;
    }
    whole.size = ruler->packing == PACKING_SCALAR ? whole.size : round_up(whole.size, whole.align);
    Arena *arena = ruler->module->arena;
    *map_slot(arena, ruler->known, type->id, ruler->packing) =
        arena_copy(arena, &whole, sizeof whole, sizeof whole);
    return whole;
}

static Measure measure_matrix(const Ruler *ruler, const Type *type, const Decorations *decorations)
{
    const bool is_row_major = decorations->flags & IS_ROW_MAJOR;
    const uint32_t rows = type->element->count;
    Measure line = measure_vector(ruler, type->bits / 8, is_row_major ? type->count : rows);
    line.orders = is_row_major ? HAS_ROW_MAJOR : HAS_COLUMN_MAJOR;
    return repeat(ruler, line, is_row_major ? rows : type->count, decorations->matrix_stride);
}

static Measure measure(const Ruler *ruler, const Type *type, const Decorations *decorations)
{
    switch (type->kind) {
    case TYPE_STRUCT: return measure_struct(ruler, type);
    case TYPE_MATRIX: return measure_matrix(ruler, type, decorations);
    case TYPE_ARRAY:
        return repeat(ruler, measure(ruler, type->element, decorations), type->count, type->stride);
    case TYPE_POINTER: return measure_vector(ruler, ADDRESS_SIZE, 1);
    default:
        return type->bits < 8 ? (Measure){.align = 1}
                              : measure_vector(ruler, type->bits / 8, type->count);
    }
}

static bool lay_out_block(const Ruler *ruler, const Type *block, BlockLayout *layout)
{
    uint64_t start = 0;
    uint64_t filled = 0;
    uint64_t end = 0;
    for (uint32_t i = 0; i < block->count; i++) {
        const Member *member = &block->members[i];
        const uint32_t offset = member->decorations.offset;
        const Measure part = measure(ruler, member->type, &member->decorations);
        if (!part.fits || offset % part.align || (offset >= start && offset < filled) ||
            part.orders == (HAS_ROW_MAJOR | HAS_COLUMN_MAJOR)) {
            return false;
        }
        layout->needs_offset[i] = offset != round_up(end, part.align);
        layout->is_row_major[i] = part.orders == HAS_ROW_MAJOR;
        layout->widest = larger(layout->widest, part.widest);
        start = offset;
        filled = offset + part.filled;
        end = offset + part.size;
    }
    return true;
}

BlockLayout glsl_block_layout(Module *module, Map *known, const Type *block, Space space)
{
    /* What needs no extension comes first. */
    static const Packing for_uniforms[] = {PACKING_STD140, PACKING_STD430, PACKING_SCALAR};
    static const Packing for_others[] = {PACKING_STD430, PACKING_STD140, PACKING_SCALAR};
    BlockLayout layout = {.packing = PACKING_NONE,
                          .widest = 1,
                          .is_row_major = ARENA_ARRAY(module->arena, bool, block->count),
                          .needs_offset = ARENA_ARRAY(module->arena, bool, block->count)};
    for (size_t i = 0; i < COUNT_OF(for_others) && layout.packing == PACKING_NONE; i++) {
        const Ruler ruler = {module, known,
                             space == SPACE_UNIFORM ? for_uniforms[i] : for_others[i]};
        layout.packing = lay_out_block(&ruler, block, &layout) ? ruler.packing : PACKING_NONE;
    }
    return layout;
}

const Type *glsl_referenced_block(Module *module, const Type *pointee)
{
    if (pointee->is_block) {
        return pointee;
    }
    Member *member = ARENA_NEW(module->arena, Member);
    *member = (Member){.type = pointee, .name = "value"};
    return type_struct(module, pointee->name, member, 1);
}

typedef struct {
    Map known, referenced;
    bool all_fit;
} Survey;

static void survey_block(Module *module, Survey *survey, const Type *block, Space space)
{
    survey->all_fit &=
        glsl_block_layout(module, &survey->known, block, space).packing != PACKING_NONE;
}

static void survey_address(Module *module, Survey *survey, const Node *address)
{
    void **seen = map_slot(module->arena, &survey->referenced, ir_pointee(address)->id, 0);
    if (!*seen) {
        *seen = survey;
        survey_block(module, survey, glsl_referenced_block(module, ir_pointee(address)),
                     SPACE_PHYSICAL);
    }
}

static void survey_addresses(Module *module, Survey *survey)
{
    NodeSearch search;
    ir_start_search(&search, module, OPS(OP_LOAD, OP_STORE, OP_MEMBER, OP_ELEMENT));
    for (uint32_t i = 0; i < module->functions.count; i++) {
        ir_search(&search, module->functions.items[i]);
        for (uint32_t j = 0; j < search.count; j++) {
            const Node *address = search.items[j]->args[0];
            if (address->type->space == SPACE_PHYSICAL && !ir_is_step(address)) {
                survey_address(module, survey, address);
            }
        }
    }
}

static Extent scalar_extent(const Type *vector)
{
    const uint32_t scalar = vector->bits > 1 ? vector->bits / 8 : 4;
    return (Extent){scalar * vector->count, scalar};
}

void glsl_lower_layout(Module *module)
{
    static const LayoutRules scalar_rules = {
        .vector_extent = scalar_extent, .has_addresses = true, .stores_padding = true};
    Survey survey = {.all_fit = true};
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const Node *global = module->globals.items[i];
        const Type *type = type_without_arrays(ir_pointee(global));
        if (is_buffer_space(global->type->space) && type->kind != TYPE_STRUCT) {
            UNSUPPORTED(module, "buffers that are not structs");
        }
        if (is_buffer_space(global->type->space)) {
            survey_block(module, &survey, type, global->type->space);
        }
    }
    if (module->has_addresses) {
        survey_addresses(module, &survey);
    }
    if (!survey.all_fit) {
        lower_buffers(module, &scalar_rules);
    }
}
