/* Types. All but structs are interned, so equal types are one pointer. */
#ifndef CORE_IR_TYPE_H
#define CORE_IR_TYPE_H

#include <stdbool.h>
#include <stdint.h>

#include <spirv/unified1/spirv.h>

typedef struct Module Module;
typedef struct Node Node;
typedef struct Type Type;

typedef enum {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INT,
    TYPE_UINT,
    TYPE_FLOAT,
    TYPE_VECTOR,
    TYPE_MATRIX,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_POINTER,
    TYPE_ATOMIC, /* made by lowering, for languages in which memory must be declared atomic */
    TYPE_RAY_QUERY,
    /* Handles come last. */
    TYPE_IMAGE,
    TYPE_SAMPLER,
    TYPE_SAMPLED_IMAGE,
    TYPE_ACCELERATION_STRUCTURE,
    TYPE_BUFFER_DESCRIPTOR,
} TypeKind;

/* SPIR-V's storage classes, with its older spelling of storage buffers read as SPACE_STORAGE. */
typedef enum {
    SPACE_FUNCTION,
    SPACE_PRIVATE,
    SPACE_INPUT,
    SPACE_OUTPUT,
    SPACE_HANDLE,
    SPACE_UNIFORM,
    SPACE_PUSH_CONSTANT,
    SPACE_SHADER_RECORD,
    SPACE_STORAGE,
    SPACE_PHYSICAL, /* buffer addresses: the only pointers that are data */
    SPACE_IMAGE,    /* a texel, for atomics */
    SPACE_WORKGROUP,
    SPACE_TASK_PAYLOAD,
    SPACE_RAY_PAYLOAD,
    SPACE_INCOMING_RAY_PAYLOAD,
    SPACE_CALLABLE_DATA,
    SPACE_INCOMING_CALLABLE_DATA,
    SPACE_HIT_ATTRIBUTE,
    SPACE_COUNT
} Space;

typedef enum {
    /* These say that the field of the same name is set. */
    HAS_BUILTIN = 1 << 0,
    HAS_LOCATION = 1 << 1,
    HAS_OFFSET = 1 << 2,
    HAS_BINDING = 1 << 3,
    IS_FLAT = 1 << 4,
    IS_NO_PERSPECTIVE = 1 << 5,
    IS_CENTROID = 1 << 6,
    IS_PER_SAMPLE = 1 << 7,
    IS_PATCH = 1 << 8,
    IS_PER_PRIMITIVE = 1 << 9,
    IS_PER_VERTEX = 1 << 10,
    IS_INVARIANT = 1 << 11,
    IS_ROW_MAJOR = 1 << 12,
    IS_NON_WRITABLE = 1 << 13,
    IS_NON_READABLE = 1 << 14,
    IS_VOLATILE = 1 << 15,
    IS_COHERENT = 1 << 16,
    IS_RESTRICT = 1 << 17,
    IS_BLOCK = 1 << 18,
    IS_BLEND_SOURCE = 1 << 19, /* one of the two outputs of dual-source blending: see `index` */
    IS_TIGHT = 1 << 20, /* set by lowering: arrays or structs in it lie off 16-byte boundaries */
} DecorationFlag;

/* What is said of a variable, a parameter or a struct's member. */
typedef struct {
    uint32_t flags;
    SpvBuiltIn builtin;
    uint32_t location, component, index;
    uint32_t set, binding, attachment;
    uint32_t offset, matrix_stride;
} Decorations;

typedef struct {
    const Type *type;
    const char *name; /* or NULL */
    Decorations decorations;
    /* Set by lowering where the member must be padded: its size with the padding, and of that. */
    uint32_t padded_size;
    uint32_t padding;
} Member;

typedef enum { ACCESS_READ = 1, ACCESS_WRITE = 2 } ImageAccess;

typedef struct {
    SpvDim dim;
    SpvImageFormat format;
    bool depth, arrayed, multisampled, storage;
    uint8_t access; /* ImageAccess bits, set by lowering */
    bool coherent;  /* set by lowering, where a language says so in the type */
} ImageShape;

/* The types most often made from a type, once they exist. They are found without hashing. */
typedef struct {
    const Type *pointers[SPACE_COUNT];
    const Type *vectors[5]; /* of a scalar, by count */
} DerivedTypes;

struct Type {
    TypeKind kind;
    uint32_t id;    /* dense, for side tables */
    uint32_t bits;  /* of a scalar, or of each scalar in a vector or matrix; a bool has 1 */
    uint32_t count; /* components (1 for a scalar), columns, members or elements (0: run time) */
    /* The component, column, element, pointee, texel scalar, or image of a sampled image. */
    const Type *element;
    const Type *scalar; /* for a scalar, vector or matrix; else NULL */
    uint64_t leaves;    /* scalars, pointers and handles within; saturates, as for no fixed size */
    uint32_t depth;     /* of nesting, not looking through forward pointers */
    uint32_t longest;   /* the greatest `count` of any array, vector or matrix within */
    uint32_t stride;    /* of an array with an explicit layout; else 0 */
    Node *length;       /* the specialised value of which an array's `count` is the default */
    Space space;        /* of a pointer */
    bool is_block;      /* a struct that is an interface block */
    const Type *unpacked; /* of a vector in memory that is aligned as its scalars: the plain one */
    const Type *stored;   /* set by lowering: its form behind a buffer address, if that differs */
    ImageShape image;     /* a sampler uses only `depth`, which lowering sets for comparison */
    Member *members;
    const char *name; /* of a struct, or NULL */
    DerivedTypes *derived;
};

#define UNSIZED_LEAVES ((uint64_t)1 << 40)

/* Void, sampler, and the other kinds that have no parameters. */
const Type *type_simple(Module *module, TypeKind kind);
/* `bits` is a power of two, up to 64. */
const Type *type_scalar(Module *module, TypeKind kind, uint32_t bits);
/* A count of 1 gives the scalar itself. */
const Type *type_vector(Module *module, const Type *scalar, uint32_t count);
const Type *type_packed_vector(Module *module, const Type *vector);
const Type *type_matrix(Module *module, const Type *column, uint32_t count);
const Type *type_array(Module *module, const Type *element, uint32_t count, uint32_t stride);
const Type *type_specialised_array(Module *module, const Type *element, Node *length,
                                   uint32_t stride);
/* Only type_pointer needs this. */
const Type *type_add_pointer(Module *module, Space space, const Type *pointee);
const Type *type_image(Module *module, const Type *texel, ImageShape shape);
const Type *type_comparison_sampler(Module *module);
/* A sampled image or an atomic. */
const Type *type_wrapping(Module *module, TypeKind kind, const Type *element);
/* Keeps `members`, and is a new type each time. */
Type *type_struct(Module *module, const char *name, Member *members, uint32_t count);

/* A buffer address whose pointee comes later, which is how a type can refer to itself. */
Type *type_forward_pointer(Module *module);
void type_complete_pointer(Type *pointer, const Type *pointee);

const Type *type_bool(Module *module);
const Type *type_u32(Module *module);
const Type *type_i32(Module *module);
const Type *type_f32(Module *module);

/* The scalar or vector of the same size whose scalars are of another kind. */
const Type *type_with_kind(Module *module, const Type *type, TypeKind kind);

const char *space_name(Space space);

static inline const Type *type_pointer(Module *module, Space space, const Type *pointee)
{
    const Type *known = pointee->derived->pointers[space];
    return known ? known : type_add_pointer(module, space, pointee);
}

static inline bool type_is_scalar(const Type *type)
{
    return type->scalar == type;
}

/* The kind of a scalar, or of a vector's components; TYPE_VOID for any other type. */
static inline TypeKind type_component_kind(const Type *type)
{
    return type->scalar && type->kind != TYPE_MATRIX ? type->scalar->kind : TYPE_VOID;
}

static inline bool type_is_integer(const Type *type)
{
    const TypeKind kind = type_component_kind(type);
    return kind == TYPE_INT || kind == TYPE_UINT;
}

static inline bool type_is_composite(const Type *type)
{
    return type->kind >= TYPE_VECTOR && type->kind <= TYPE_STRUCT;
}

/* A matrix, an array or a struct. */
static inline bool type_is_aggregate(const Type *type)
{
    return type->kind >= TYPE_MATRIX && type->kind <= TYPE_STRUCT;
}

static inline bool type_is_address(const Type *type)
{
    return type->kind == TYPE_POINTER && type->space == SPACE_PHYSICAL;
}

static inline bool type_is_handle(const Type *type)
{
    return type->kind >= TYPE_IMAGE;
}

/* Handles, and pointers other than buffer addresses: what no variable can hold. */
static inline bool type_is_reference(const Type *type)
{
    return type_is_handle(type) || (type->kind == TYPE_POINTER && type->space != SPACE_PHYSICAL);
}

/* The type of a composite's member, element, column or component. */
static inline const Type *type_part(const Type *type, uint32_t index)
{
    return type->kind == TYPE_STRUCT ? type->members[index].type : type->element;
}

/* What an array holds, through any number of dimensions; any other type as it is. */
static inline const Type *type_without_arrays(const Type *type)
{
    while (type->kind == TYPE_ARRAY) {
        type = type->element;
    }
    return type;
}

/* What a load gives of memory of this type. */
static inline const Type *type_loaded(const Type *type)
{
    return type->unpacked ? type->unpacked : type;
}

static inline bool type_is_loadable(const Type *type)
{
    return type->leaves < UNSIZED_LEAVES && type->kind != TYPE_RAY_QUERY;
}

/* A forward pointer can have a twin, so pointers are compared by what they point at. */
static inline bool type_equal(const Type *first, const Type *second)
{
    return first == second || (first->kind == TYPE_POINTER && second->kind == TYPE_POINTER &&
                               first->space == second->space && first->element == second->element);
}

#endif
