/* What the files of the WGSL printer share. */
#ifndef CORE_PRINT_WGSL_WRITER_H
#define CORE_PRINT_WGSL_WRITER_H

#include "core/print/printer.h"

typedef enum {
    NEEDS_F16 = 1 << 0,
    NEEDS_CLIP_DISTANCES = 1 << 1,
    NEEDS_DUAL_SOURCE_BLENDING = 1 << 2,
    NEEDS_PRIMITIVE_INDEX = 1 << 3,
    NEEDS_SUBGROUPS = 1 << 4,
    NEEDS_TIGHT_UNIFORMS = 1 << 5,
    NEEDS_DERIVATIVES = 1 << 6,
} Need;

typedef struct {
    Printer printer; /* first, so that the hooks can find the rest */
    uint32_t needs;
} WgslWriter;

static inline void wgsl_need(Printer *printer, uint32_t needs)
{
    ((WgslWriter *)printer)->needs |= needs;
}

/* module.c */
void wgsl_write_module(WgslWriter *writer);
void wgsl_write_attributes(Printer *printer, const Decorations *decorations);

/* words.c */
extern const ReservedNames wgsl_reserved_names;

/* types.c */
const char *wgsl_type_name(Printer *printer, const Type *type);
/* The name of what a variable, member or element holds. */
const char *wgsl_held_type(Printer *printer, const Type *type);

/* constants.c */
void wgsl_write_scalar(Printer *printer, const Node *constant, uint32_t forms);
void wgsl_write_zero(Printer *printer, const Node *constant, uint32_t forms);
void wgsl_declare_constant(Printer *printer, const Node *value);

/* spellings.c */
Spelling wgsl_spelling(Printer *printer, const Node *node, Op op);

/* textures.c */
void wgsl_write_texture_operation(Printer *printer, const Node *node, uint32_t forms);
void wgsl_write_texture_size(Printer *printer, const Node *node, uint32_t forms);

/* syntax.c */
extern const Syntax wgsl_syntax;

#endif
