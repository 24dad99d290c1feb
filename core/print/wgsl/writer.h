/* What the files of the WGSL printer share. Structs, constants and helpers are declared when they
 * are first used, each into its own section; WGSL does not mind the order. */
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
    Printer printer; /* first, so that the Syntax callbacks can find the rest */
    Text structs, constants, helpers;
    const char **type_names;     /* by type id */
    const char **function_names; /* by function id */
    uint32_t type_capacity;
    Map member_names, helper_names, override_ids;
    uint32_t needs, helper_locals;
} Writer;

/* The grammar's kinds of expression. A position takes a set of them, and brackets any other. */
typedef enum {
    FORM_PRIMARY = 1 << 0,
    FORM_UNARY = 1 << 1,
    FORM_PRODUCT = 1 << 2,
    FORM_SUM = 1 << 3,
    FORM_SHIFT = 1 << 4,
    FORM_RELATION = 1 << 5,
    FORM_AND = 1 << 6,
    FORM_OR = 1 << 7,
    FORM_XOR = 1 << 8,
    FORM_LOGICAL_AND = 1 << 9,
    FORM_LOGICAL_OR = 1 << 10,
    FORM_ANY = (1 << 11) - 1,
    /* Before a comma: `f(a < b, c > d)` would be read as a template. */
    FORM_ARGUMENT = FORM_ANY & ~(FORM_RELATION | FORM_LOGICAL_AND | FORM_LOGICAL_OR),
} Form;

/* How an operation is written. In `text`:
 *   $0 to $3  an operand as an argument      #0  as a primary expression
 *   ?0  as a side of a comparison            @0  its address
 *   $T  the result's type                    $M  the type of the result's second member
 *   $A  the first operand's type             $U, $F  its shape in u32 and in f32
 * With `helper`, the text is the body of a function whose parameters are a, b and c.
 * Its locals are single letters too. */
typedef struct {
    const char *text;
    Form form;
    bool is_infix; /* `text` is a binary operator */
    const char *helper;
} Spelling;

static inline Writer *writer_of(Printer *printer)
{
    return (Writer *)printer;
}

/* module.c. Returns how many locals the helpers declare. */
uint32_t wgsl_write_module(Module *module, const Placement *placement, Text *text);
const char *wgsl_function_name(Writer *writer, const Function *function);
void wgsl_write_attributes(Writer *writer, const Decorations *decorations);

/* words.c */
bool wgsl_is_reserved(const char *name, NameKind kind);

/* types.c */
const char *wgsl_type(Writer *writer, const Type *type);
/* The same for what a variable, member or element holds. */
const char *wgsl_held_type(Writer *writer, const Type *type);
const char *wgsl_member(Writer *writer, const Type *type, uint32_t index);

/* constants.c */
Form wgsl_constant_form(const Node *constant);
void wgsl_write_constant(Writer *writer, const Node *constant);

/* expressions.c. A value is written by its name if it has one; its operation never is. */
void wgsl_write_value(Writer *writer, const Node *value, uint32_t forms);
void wgsl_write_operation(Writer *writer, const Node *node, Op op, uint32_t forms);
void wgsl_write_arguments(Writer *writer, Node *const *values, uint32_t count);

/* spellings.c. `op` may differ from the node's, to write the opposite of a comparison. */
Spelling wgsl_spelling(Writer *writer, const Node *node, Op op);

/* textures.c */
void wgsl_write_texture_operation(Writer *writer, const Node *node);

/* statements.c */
extern const Syntax wgsl_syntax;

#endif
