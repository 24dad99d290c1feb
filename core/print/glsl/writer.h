/* What the files of the GLSL printer share. */
#ifndef CORE_PRINT_GLSL_WRITER_H
#define CORE_PRINT_GLSL_WRITER_H

#include "core/lower/glsl/interface.h"
#include "core/print/c_style.h"

/* A buffer reference, which is defined after all else so that it can refer to itself. */
typedef struct {
    const Type *pointee;
    const char *name;
} GlslReference;

typedef struct {
    const Decorations *decorations;
    const Type *type;
    Space space;
} GlslBuiltinUse;

typedef struct {
    Printer printer; /* first, so that the hooks can find the rest */
    LIST(const char *) extensions;
    LIST(GlslReference) references;
    LIST(GlslBuiltinUse) builtins;
    Map struct_names, reference_names, measures;
} GlslWriter;

static inline GlslWriter *glsl_writer(Printer *printer)
{
    return (GlslWriter *)printer;
}

/* module.c */
void glsl_write_module(GlslWriter *writer);
/* Takes NULL too. */
void glsl_require(Printer *printer, const char *extension);

/* stage.c. The execution modes. */
void glsl_write_stage(Printer *printer);

/* globals.c */
void glsl_write_global(Printer *printer, const Node *global);
/* The `location` of a ray payload or of callable data. */
uint32_t glsl_payload_location(const Module *module, const Node *variable);

/* qualifiers.c. Each prints those that apply, with a space after each. */
void glsl_write_memory_qualifiers(Printer *printer, uint32_t flags);
void glsl_write_stage_qualifiers(Printer *printer, uint32_t flags, const Type *type, Space space);
/* Adds to a `layout(`, which the first one opens; `value` is left out if it is negative. */
void glsl_add_layout(Printer *printer, bool *is_open, const char *name, int64_t value);
void glsl_close_layout(const Printer *printer, bool is_open);
void glsl_add_location(Printer *printer, bool *is_open, const Decorations *decorations);

/* blocks.c. The first two go on from an open layout, to the block's closing brace. */
void glsl_write_buffer_block(Printer *printer, bool is_open, const Node *variable);
void glsl_write_stage_block(Printer *printer, const Node *variable);
const char *glsl_reference_name(Printer *printer, const Type *pointee);
void glsl_define_references(GlslWriter *writer);

/* builtins.c */
/* Names a variable that is built in, or is a block of such. */
void glsl_name_builtin(Printer *printer, const Node *variable);
/* Writes a step that arrives at a built-in variable. Returns false for any other. */
bool glsl_write_builtin(Printer *printer, const Node *step);
/* The type that GLSL gives what is at a pointer, which for a built-in may have the other sign. */
const Type *glsl_type_at(Printer *printer, const Node *pointer);
/* Writes an index into an input or output with an element for each vertex. */
void glsl_write_vertex_index(Printer *printer, const Node *element);
void glsl_check_output_store(const Printer *printer, const Node *pointer);
void glsl_redeclare_builtins(GlslWriter *writer);

/* access.c */
void glsl_write_step(Printer *printer, const Node *node, uint32_t forms);
void glsl_write_load(Printer *printer, const Node *node, uint32_t forms);
void glsl_write_statement(Printer *printer, const Node *node);

/* types.c */
const char *glsl_type_name(Printer *printer, const Type *type);
/* Such as `usampler2DArrayShadow`, where `kind` is "sampler", "texture" or "image". */
const char *glsl_image_name(Printer *printer, const Type *image, const char *kind, bool is_shadow);
/* NULL if it has none, or none that suits its texels. */
const char *glsl_format_name(const Type *image);

/* constants.c */
void glsl_write_scalar(Printer *printer, const Node *constant, uint32_t forms);
void glsl_write_composite(Printer *printer, const Node *node, uint32_t forms);
void glsl_write_derived(Printer *printer, const Node *value, uint32_t forms);
bool glsl_is_declared_constant(const Node *value);
void glsl_declare_constant(Printer *printer, const Node *value);

/* spellings.c, and what it asks for the families of operations. */
Spelling glsl_spelling(Printer *printer, const Node *node, Op op);
Spelling glsl_texture_spelling(Printer *printer, const Node *node);
Spelling glsl_subgroup_spelling(Printer *printer, const Node *node);
Spelling glsl_atomic_spelling(Printer *printer, const Node *node);
Spelling glsl_barrier_spelling(Printer *printer, const Node *node);
Spelling glsl_ray_spelling(Printer *printer, const Node *node);

/* words.c */
extern const ReservedNames glsl_reserved_names;

/* syntax.c */
extern const Syntax glsl_syntax;

#endif
