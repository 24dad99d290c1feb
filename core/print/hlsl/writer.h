/* What the files of the HLSL printer share.
 *
 * A SPIR-V matrix's columns are an HLSL matrix's rows, so that indices and constructors carry over.
 * Products therefore swap their operands, and column-major memory is declared `row_major`. */
#ifndef CORE_PRINT_HLSL_WRITER_H
#define CORE_PRINT_HLSL_WRITER_H

#include "core/lower/hlsl/lower_hlsl.h"
#include "core/lower/hlsl/memory.h"
#include "core/print/c_style.h"

/* Starts what only Direct3D needs: Vulkan's compilers give built-ins SPIR-V's meaning. */
#define IF_DIRECT3D "#if defined(__hlsl_dx_compiler) && !defined(__spirv__)\n"

typedef struct {
    Printer printer; /* first, so that the Syntax hooks can find the rest */
    Map packings;    /* of the structs in constant buffers, by type id */
    Map members;     /* the names of each cbuffer's, by variable id */
    Map holders;     /* the struct that holds a payload which is no struct, by variable id */
    Map declared;    /* names of what is declared once, by the address of its text and an id */
} HlslWriter;

static inline HlslWriter *hlsl_writer(Printer *printer)
{
    return (HlslWriter *)printer;
}

/* words.c */
extern const ReservedNames hlsl_reserved_names;

/* types.c */
const char *hlsl_type_name(Printer *printer, const Type *type);
/* A member of a buffer, with the order of its matrices. */
void hlsl_write_buffer_member(Printer *printer, const Member *member, const char *name);
bool hlsl_is_padded(Printer *printer, const Type *type);
/* A new struct of one member. */
const Type *hlsl_wrap(Module *module, const char *name, const Type *type, const char *member);
/* The attributes that give a storage image its format. */
void hlsl_write_format(Printer *printer, const Type *image);

/* helpers.c */

/* What a helper function is given: an operand, or the byte offset of a pointer. */
typedef struct {
    const Node *value;
    bool is_offset;
} Argument;

/* A helper that is put together for one use, as one that names a resource must be. Between begin
 * and end, what is printed is its body, as in a Spelling. The end prints the call. */
typedef struct {
    LIST(Argument) arguments;
    Text *outer;
} Helper;

Helper hlsl_begin_helper(Printer *printer);
void hlsl_end_helper(Printer *printer, Helper *helper, const char *name, const Type *result);
/* Adds a parameter, which the body names by its letter. */
void hlsl_add_argument(Printer *printer, Helper *helper, Argument argument);
/* Prints an argument: as a new parameter of the helper or, if that is NULL, as it is. */
void hlsl_write_argument(Printer *printer, Helper *helper, Argument argument);
void hlsl_write_helper_head(Printer *printer, const char *name, const Node *node);
/* Adds a text to a section, unless it is there already. */
void hlsl_declare_once(Printer *printer, const char *text, Section section);

/* values.c */
void hlsl_write_scalar(Printer *printer, const Node *constant, uint32_t forms);
Spelling hlsl_composite_spelling(const Node *node);
bool hlsl_is_declared_constant(const Node *value);
void hlsl_declare_constant(Printer *printer, const Node *value);
void hlsl_write_named_value(Printer *printer, const Node *value);
void hlsl_write_variable(Printer *printer, const Node *variable, const Node *initial);

/* spellings.c */
Spelling hlsl_spelling(Printer *printer, const Node *node, Op op);
void hlsl_write_statement(Printer *printer, const Node *node);

/* conversions.c */
Spelling hlsl_bitcast_spelling(const Node *node);
Spelling hlsl_packing_spelling(Op op);

/* waves.c */
Spelling hlsl_wave_spelling(const Module *module, const Node *node);

/* memory.c */

/* The memory or the handle that a chain of steps leads to. `helper` may be NULL. */
void hlsl_write_chain(Printer *printer, Helper *helper, const Node *pointer);
void hlsl_write_offset(Printer *printer, const Node *pointer);

Spelling hlsl_memory_spelling(const Node *node);

/* atomics.c */
void hlsl_write_atomic(Printer *printer, const Node *node, uint32_t forms);
Spelling hlsl_barrier_spelling(const Module *module, const Node *node);

/* textures.c */
void hlsl_write_texture_operation(Printer *printer, const Node *node, uint32_t forms);

/* rays.c */
Spelling hlsl_ray_spelling(const Node *node);
/* Declares a payload or attributes, which must be a struct, without the semicolon. */
void hlsl_write_payload(Printer *printer, const Node *variable);

/* globals.c */
void hlsl_write_globals(Printer *printer);

/* signature.c */

/* What prints the members of a struct with their semantics, or NULL if it is none of those. */
MemberPrinter *hlsl_interface_members(const Module *module, const Type *type);
/* Declares the outputs that are no parameters, and names the inputs that are calls. */
void hlsl_write_interface(Printer *printer);
/* The entry point's parameters, in their brackets. */
void hlsl_write_signature(Printer *printer);
/* The same for one of a hull shader's functions, as parameters or as arguments. */
typedef enum { HULL_SHADER, HULL_CALL, HULL_CONTROL_POINT, HULL_PATCH } HullList;
void hlsl_write_hull_list(Printer *printer, HullList list);
/* The first variable of the interface in a space that is a struct, or an array of them. */
const Node *hlsl_gathered(const Module *module, Space space, TypeKind kind);

/* entry.c */
void hlsl_write_entry(Printer *printer);
/* Among the entry point's own parameters, or NULL. */
const Node *hlsl_find_builtin(const Module *module, SpvBuiltIn builtin);

#endif
