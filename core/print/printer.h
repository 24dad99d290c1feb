/* Prints placed IR as C-like source. A language supplies its Syntax, opens a Printer, writes its
 * globals and the heads of its functions, and closes it. Neither side invents a temporary, a flag
 * or control flow. c_style.h has the parts of a Syntax for languages that declare as C does.
 *
 * Types, long constants and helper functions are declared when first used, after all that they
 * need themselves, each into its section. */
#ifndef CORE_PRINT_PRINTER_H
#define CORE_PRINT_PRINTER_H

#include "core/base/text.h"
#include "core/place/place.h"
#include "core/print/names.h"
#include "core/print/spelling.h"

/* The hooks that write a declaration or a statement leave out its semicolon. */
typedef struct {
    const ReservedNames *reserved;

    /* Asked once for each type. It declares a struct, or raises OUTCOME_UNSUPPORTED. */
    const char *(*type_name)(Printer *printer, const Type *type);

    /* For constants too. `op` may differ from the node's, to write the opposite of a comparison.
     * An op with no `text` is unsupported. */
    Spelling (*spelling)(Printer *printer, const Node *node, Op op);
    /* Kinds of expression that need brackets before the comma of an argument list. */
    uint32_t bracketed_arguments;
    /* Whether such a pointer is written with `*` and `&`. If not, or without this hook, it is
     * written as the memory that it points at. */
    bool (*is_explicit_pointer)(const Type *pointer);
    /* What follows a pointer that is not explicit, to mean the memory. May be NULL. */
    const char *(*pointee_suffix)(const Type *pointer);
    const char *arrow; /* from an explicit pointer to a member; NULL gives (*p).m */

    /* Which constants and specialised values are declared once, and how. */
    bool (*is_declared_constant)(const Node *value);
    void (*constant)(Printer *printer, const Node *value);

    /* A type with a name. Only c_style.h's functions need it. */
    void (*declarator)(Printer *printer, const Type *type, const char *name);
    void (*named_value)(Printer *printer, const Node *value);
    /* `variable` is a local, or a named value of a `for` loop's step. `initial` may be NULL. */
    void (*variable)(Printer *printer, const Node *variable, const Node *initial);
    /* print_statement, or what takes its place. */
    void (*statement)(Printer *printer, const Node *node);
    /* What comes before the brace of a helper function. */
    void (*helper_head)(Printer *printer, const char *name, const Node *node);
    /* What comes before the brace of a switch's case. */
    void (*case_label)(Printer *printer, const Node *selector, const Region *region);
    bool cases_need_break;
    bool assigns_parameters; /* a parameter that is a value is a variable too */
    bool assigns_swizzles;   /* `v.xy = a` */

    const char *endless_loop;
    /* Opens the block that `continue` goes to, at the end of such a loop. Without it, the whole of
     * a continuing region goes into the head of a `for`: see lower_to_statements. */
    const char *continuing;

    /* Statements may nest this deep, where a block and each statement around it count one. */
    uint32_t max_depth;
    /* The same for brackets of all kinds, where a brace counts two. */
    uint32_t max_brackets;
} Syntax;

/* In the order of the output. */
typedef enum {
    SECTION_DIRECTIVES,
    SECTION_SPECIALISED,
    SECTION_TYPES,
    SECTION_CONSTANTS,
    SECTION_GLOBALS,
    SECTION_HELPERS,
    SECTION_FUNCTIONS,
    SECTION_COUNT
} Section;

typedef struct Marks Marks;

typedef struct {
    const char *own;
    const char **members;
} TypeNames;

/* How a scalar constant has been written. Most come again, and a float takes long to write. */
typedef struct {
    const Type *type;
    uint64_t bits;
    char text[15];
    uint8_t size;
} Literal;

#define LITERAL_BITS 7 /* of the hash that picks a slot; a newcomer takes it over */

#define MAX_FIXED_SPELLINGS 64

/* A language with state of its own puts this first in its struct, and casts in its hooks. */
struct Printer {
    const Syntax *syntax;
    Module *module;
    const Placement *placement;
    Output *output;
    const Function *function;
    Text *out; /* where `print` writes: at first SECTION_GLOBALS */
    Text sections[SECTION_COUNT];
    Namer namer;
    /* By id. A language may set a name itself, before it is asked for. */
    const char **names, **function_names;
    uint8_t *padded_sizes; /* by id: of a name that the namer gave, if within its padding */
    LIST(TypeNames) type_names;
    Literal *literals;
    /* See printer_fix_spelling. By op: 0, or an index that counts from 1. */
    uint8_t fixed_indices[OP_COUNT];
    uint8_t fixed_count;
    Spelling *fixed_spellings;
    Map helper_names, helper_bodies, specialisation_ids;
    uint32_t indent, depth;
    Marks *marks; /* only for `lists_temporaries` */
};

/* printer.c */

/* Places the module, which must have been through lower_exits. Make no nodes after this. */
void printer_open(Printer *printer, const Syntax *syntax, Module *module, const Settings *settings,
                  Output *output);
/* Joins the sections, and sets the output's text and counts. */
void printer_close(Printer *printer);

static inline void print(const Printer *printer, const char *string)
{
    text_add(printer->out, string);
}

static inline void print_char(const Printer *printer, char character)
{
    text_add_char(printer->out, character);
}

/* Prints the number between two strings. */
void print_number(const Printer *printer, const char *before, uint64_t number, const char *after);

/* Between these two, what is printed goes aside, and then to the end of the section. They nest, so
 * what a declaration needs is declared before it. The first gives what the second takes. */
Text *printer_begin_declaration(Printer *printer);
void printer_end_declaration(Printer *printer, Text *outer, Section section);

/* Refuses a specialised value whose id is past the language's last, or has been claimed. */
void printer_claim_id(Printer *printer, const Node *value, uint32_t last);

/* Only the next two need these. */
const char *printer_new_name(Printer *printer, const Node *value);
const char *printer_new_type(Printer *printer, const Type *type);

/* Each of these is given its name when first asked for. */
static inline const char *printer_name(Printer *printer, const Node *value)
{
    const char *name = printer->names[value->id];
    return name ? name : printer_new_name(printer, value);
}

static inline const char *printer_type(Printer *printer, const Type *type)
{
    const char *name =
        type->id < printer->type_names.count ? printer->type_names.items[type->id].own : NULL;
    return name ? name : printer_new_type(printer, type);
}

const char *printer_function_name(Printer *printer, const Function *function);
const char *printer_member(Printer *printer, const Type *type, uint32_t index);
/* Names all of a struct's members, before printer_member does so as NAME_MEMBER. */
const char **printer_name_members(Printer *printer, const Type *type, NameKind kind);
bool printer_has_named_members(Printer *printer, const Type *type);
/* A new global name that a helper function can use: for a type or a constant. */
const char *printer_type_name(Printer *printer, const char *wanted, const char *fallback);

static inline const char *printer_struct_name(Printer *printer, const Type *type)
{
    return printer_type_name(printer, type->name, "Struct");
}

void print_name(Printer *printer, const Node *value);

static inline void print_type(Printer *printer, const Type *type)
{
    print(printer, printer_type(printer, type));
}

/* expressions.c. `forms` are those that may stand here without brackets. */

/* A value by its name if it has one, and else by its operation. */
void print_value(Printer *printer, const Node *value, uint32_t forms);
void print_operation(Printer *printer, const Node *node, Op op, uint32_t forms);
/* The memory that a pointer points at. */
void print_place(Printer *printer, const Node *pointer, uint32_t forms);
/* In brackets, with commas. */
void print_arguments(Printer *printer, Node *const *values, uint32_t count);
void print_template(Printer *printer, const Node *node, const char *text);
void print_condition(Printer *printer, const Node *value, bool negated);

/* For Syntax.spelling to return, if it would give the same for each node of the op that is not
 * precise and has no type of 8, 16 or 64 bits. It may then not be asked about those again. */
Spelling printer_fix_spelling(Printer *printer, const Node *node, Op op, Spelling spelling);

/* The scalar of a vector that is written as a splat; any other value as it is. */
const Node *printer_unsplatted(const Printer *printer, const Node *value);
/* An operand of an operator; but a scalar, if arithmetic would spread that over a vector. */
const Node *printer_arithmetic_operand(const Printer *printer, const Node *node, uint32_t index);

/* For WRITER. A step of an access chain, an extraction or a swizzle; a load; a call; and a type
 * with its parts in brackets, where a constant vector of equal parts has only one. */
void print_access(Printer *printer, const Node *node, uint32_t forms);
void print_load(Printer *printer, const Node *node, uint32_t forms);
void print_call(Printer *printer, const Node *node, uint32_t forms);
void print_constructor(Printer *printer, const Node *node, uint32_t forms);

static inline bool printer_is_inline(const Printer *printer, const Node *value)
{
    return place_fate(printer->placement, value) == FATE_INLINE;
}

/* constants.c. The first two print constants that the module need not have. */
void print_bits(Printer *printer, const Type *scalar, uint64_t bits);
void print_zero(Printer *printer, const Type *type);
/* An OP_CONSTANT, where it needs no brackets. */
void print_literal(Printer *printer, const Node *constant);
/* Specialised values, and the constants that are too long to repeat. */
bool is_long_constant(const Node *value);

/* helpers.c. Declares the helper, once for each list of types, and gives its name. */
const char *printer_helper(Printer *printer, const Node *node, const Spelling *spelling);
/* Helpers are told apart by the address of their body. For one that is put together while
 * printing, this gives equal texts one address. */
const char *printer_intern(Printer *printer, Text *body);

/* assignments.c. A store, as a compound assignment if it can be; a return; or an operation. */
void print_statement(Printer *printer, const Node *node);

/* why.c. Each of the first three is called just before what it tells of is printed. */

void printer_mark_statement(const Printer *printer, const Node *statement);
/* Of a named value or a local, whether or not it is a temporary. */
void printer_mark_declaration(Printer *printer, const Node *value);
/* Counts a local that is the printer's own, and that will be declared in `text`. */
void printer_count_temporary(const Printer *printer, Text *text, const char *name, Reason reason);

/* For printer.c, in this order. */
Marks *printer_new_marks(Arena *arena);
const char *printer_remove_marks(const Printer *printer, const char *marked);
const char *printer_list_temporaries(const Printer *printer, const char *code);

/* statements.c */

/* Starts a function: its scope of names, and its place in SECTION_FUNCTIONS. */
void printer_begin_function(Printer *printer, const Function *function);
/* That function's parameters in their brackets, and its body in its braces. */
typedef void ParameterPrinter(Printer *printer, const Node *parameter);
void print_parameters(Printer *printer, ParameterPrinter *parameter);
void print_body(Printer *printer);
/* The same, with whole lines to start it. */
void print_body_after(Printer *printer, const char *lines);

#endif
