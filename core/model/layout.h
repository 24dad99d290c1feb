/* Where the parts of a value lie in memory, for the spaces in which the shader does not say. */
#ifndef CORE_MODEL_LAYOUT_H
#define CORE_MODEL_LAYOUT_H

#include "core/ir/ir.h"

#define LOCATION_BYTES 16

typedef enum {
    LAYOUT_PACKED,    /* no gaps; sizes are whole slots */
    LAYOUT_LOCATIONS, /* of inputs and outputs: each scalar or vector starts a location */
    LAYOUT_COUNTED,   /* of descriptors: each handle or block counts one */
} LayoutRule;

typedef struct {
    uint64_t size;     /* wraps for a type that no memory could hold */
    uint64_t *offsets; /* of a struct's members */
} Layout;

/* All zero but for the arena is empty. */
typedef struct {
    Arena *arena;
    Map known;
} Layouts;

const Layout *model_layout(Layouts *layouts, const Type *type, LayoutRule rule);

/* The size of a scalar, pointer or handle. */
static inline uint32_t leaf_bytes(const Type *type)
{
    return type->kind == TYPE_BOOL ? 4 : type->bits ? type->bits / 8 : 8;
}

#endif
