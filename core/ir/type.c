#include "core/ir/type.h"

#include "core/ir/ir.h"

static uint64_t saturated(uint64_t leaves)
{
    return leaves < UNSIZED_LEAVES ? leaves : UNSIZED_LEAVES;
}

/* A type of one leaf, whose other fields are zero. */
static Type *add_type(Module *module, TypeKind kind, const Type *element, uint32_t depth)
{
    if (depth > MAX_TYPE_DEPTH) {
        UNSUPPORTED(module, "types nested deeper than the limit of %d", MAX_TYPE_DEPTH);
    }
    Type *type = ARENA_NEW(module->arena, Type);
    type->kind = kind;
    type->id = module->type_count++;
    type->element = element;
    type->leaves = 1;
    type->depth = depth;
    type->derived = ARENA_NEW(module->arena, DerivedTypes);
    return type;
}

/* `size` and `detail` are whatever tells apart the types of one kind and element. */
static void **interned(Module *module, TypeKind kind, const Type *element, uint32_t size,
                       uint64_t detail)
{
    const uint64_t first = (uint64_t)(element ? element->id : 0) << 32 | size;
    return map_slot(module->arena, &module->types, first, detail << 8 | kind);
}

static const Type *leaf(Module *module, void **slot, TypeKind kind, const Type *element,
                        ImageShape shape)
{
    if (!*slot) {
        Type *type = *slot = add_type(module, kind, element, 0);
        type->image = shape;
    }
    return *slot;
}

const Type *type_simple(Module *module, TypeKind kind)
{
    return leaf(module, interned(module, kind, NULL, 0, 0), kind, NULL, (ImageShape){0});
}

const Type *type_scalar(Module *module, TypeKind kind, uint32_t bits)
{
    const Type **slot = &module->scalars[kind][__builtin_ctz(bits)];
    if (!*slot) {
        Type *type = add_type(module, kind, NULL, 0);
        type->bits = bits;
        type->count = 1;
        *slot = type->scalar = type;
    }
    return *slot;
}

static const Type *sequence(Module *module, TypeKind kind, const Type *element, uint32_t count,
                            uint32_t stride, Node *length)
{
    const uint64_t detail = (uint64_t)stride << 1 | (length != NULL);
    void **slot = interned(module, kind, element, length ? length->id : count, detail);
    if (!*slot) {
        const bool fits = count && element->leaves <= UNSIZED_LEAVES / count;
        Type *type = *slot = add_type(module, kind, element, element->depth + 1);
        type->bits = kind == TYPE_ARRAY ? 0 : element->bits;
        type->count = count;
        type->scalar = kind == TYPE_ARRAY ? NULL : element->scalar;
        type->leaves = fits ? element->leaves * count : UNSIZED_LEAVES;
        type->longest = count > element->longest ? count : element->longest;
        type->stride = stride;
        type->length = length;
    }
    return *slot;
}

const Type *type_vector(Module *module, const Type *scalar, uint32_t count)
{
    if (count >= COUNT_OF(scalar->derived->vectors)) {
        return sequence(module, TYPE_VECTOR, scalar, count, 0, NULL);
    }
    const Type **known = &scalar->derived->vectors[count];
    if (!*known) {
        *known = count == 1 ? scalar : sequence(module, TYPE_VECTOR, scalar, count, 0, NULL);
    }
    return *known;
}

const Type *type_packed_vector(Module *module, const Type *vector)
{
    void **slot = interned(module, TYPE_VECTOR, vector, 0, 0);
    if (!*slot) {
        Type *packed = *slot = add_type(module, TYPE_VECTOR, vector->element, vector->depth);
        packed->bits = vector->bits;
        packed->leaves = packed->longest = packed->count = vector->count;
        packed->scalar = vector->scalar;
        packed->unpacked = vector;
    }
    return *slot;
}

const Type *type_matrix(Module *module, const Type *column, uint32_t count)
{
    return sequence(module, TYPE_MATRIX, column, count, 0, NULL);
}

const Type *type_array(Module *module, const Type *element, uint32_t count, uint32_t stride)
{
    return sequence(module, TYPE_ARRAY, element, count, stride, NULL);
}

const Type *type_specialised_array(Module *module, const Type *element, Node *length,
                                   uint32_t stride)
{
    return sequence(module, TYPE_ARRAY, element, (uint32_t)length->args[0]->bits, stride, length);
}

const Type *type_add_pointer(Module *module, Space space, const Type *pointee)
{
    module->has_addresses |= space == SPACE_PHYSICAL;
    Type *pointer = add_type(module, TYPE_POINTER, pointee, pointee->depth + 1);
    pointer->space = space;
    return pointee->derived->pointers[space] = pointer;
}

Type *type_forward_pointer(Module *module)
{
    module->has_addresses = true;
    Type *pointer = add_type(module, TYPE_POINTER, module->void_type, 0);
    pointer->space = SPACE_PHYSICAL;
    return pointer;
}

void type_complete_pointer(Type *pointer, const Type *pointee)
{
    pointer->element = pointee;
    const Type **slot = &pointee->derived->pointers[SPACE_PHYSICAL];
    if (!*slot) {
        *slot = pointer;
    }
}

const Type *type_image(Module *module, const Type *texel, ImageShape shape)
{
    const uint64_t detail = (uint64_t)shape.format << 8 | (uint64_t)shape.coherent << 7 |
                            (uint64_t)shape.access << 4 | (uint64_t)shape.depth << 3 |
                            (uint64_t)shape.arrayed << 2 | (uint64_t)shape.multisampled << 1 |
                            shape.storage;
    return leaf(module, interned(module, TYPE_IMAGE, texel, shape.dim, detail), TYPE_IMAGE, texel,
                shape);
}

const Type *type_comparison_sampler(Module *module)
{
    return leaf(module, interned(module, TYPE_SAMPLER, NULL, 1, 0), TYPE_SAMPLER, NULL,
                (ImageShape){.depth = true});
}

const Type *type_wrapping(Module *module, TypeKind kind, const Type *element)
{
    return leaf(module, interned(module, kind, element, 0, 0), kind, element, (ImageShape){0});
}

Type *type_struct(Module *module, const char *name, Member *members, uint32_t count)
{
    /* An empty struct counts as a leaf, so that `leaves` bounds the work of visiting a type. */
    uint64_t leaves = count == 0;
    uint32_t longest = 0;
    uint32_t depth = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Type *member = members[i].type;
        leaves = saturated(leaves + member->leaves);
        longest = member->longest > longest ? member->longest : longest;
        depth = member->depth >= depth ? member->depth + 1 : depth;
    }
    Type *type = add_type(module, TYPE_STRUCT, NULL, depth);
    type->name = name;
    type->members = members;
    type->count = count;
    type->leaves = leaves;
    type->longest = longest;
    return type;
}

const Type *type_bool(Module *module)
{
    return type_scalar(module, TYPE_BOOL, 1);
}

const Type *type_u32(Module *module)
{
    return type_scalar(module, TYPE_UINT, 32);
}

const Type *type_i32(Module *module)
{
    return type_scalar(module, TYPE_INT, 32);
}

const Type *type_f32(Module *module)
{
    return type_scalar(module, TYPE_FLOAT, 32);
}

const Type *type_with_kind(Module *module, const Type *type, TypeKind kind)
{
    if (type->scalar->kind == kind) {
        return type;
    }
    const Type *scalar = type_scalar(module, kind, kind == TYPE_BOOL ? 1 : type->bits);
    return type_vector(module, scalar, type->count);
}

const char *space_name(Space space)
{
    static const char *const names[SPACE_COUNT] = {
        [SPACE_FUNCTION] = "function",
        [SPACE_PRIVATE] = "private",
        [SPACE_INPUT] = "input",
        [SPACE_OUTPUT] = "output",
        [SPACE_HANDLE] = "handle",
        [SPACE_UNIFORM] = "uniform",
        [SPACE_PUSH_CONSTANT] = "push_constant",
        [SPACE_SHADER_RECORD] = "shader_record",
        [SPACE_STORAGE] = "storage",
        [SPACE_PHYSICAL] = "physical",
        [SPACE_IMAGE] = "image",
        [SPACE_WORKGROUP] = "workgroup",
        [SPACE_TASK_PAYLOAD] = "task_payload",
        [SPACE_RAY_PAYLOAD] = "ray_payload",
        [SPACE_INCOMING_RAY_PAYLOAD] = "incoming_ray_payload",
        [SPACE_CALLABLE_DATA] = "callable_data",
        [SPACE_INCOMING_CALLABLE_DATA] = "incoming_callable_data",
        [SPACE_HIT_ATTRIBUTE] = "hit_attribute",
    };
    return names[space];
}
