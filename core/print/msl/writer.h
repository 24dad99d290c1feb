/* What the files of the MSL printer share. */
#ifndef CORE_PRINT_MSL_WRITER_H
#define CORE_PRINT_MSL_WRITER_H

#include "core/lower/msl/lower_msl.h"
#include "core/lower/msl/resources.h"
#include "core/print/c_style.h"

typedef enum {
    MSL_NEEDS_3_1 = 1 << 0,
    MSL_NEEDS_3_2 = 1 << 1,
    MSL_NEEDS_SAFE_MATH = 1 << 2,
    MSL_NEEDS_NO_CONTRACTION = 1 << 3,
    MSL_NEEDS_RAY_TRACING = 1 << 4,
    MSL_NEEDS_DESCRIPTOR = 1 << 5, /* the template that is an element of a table */
} MslNeed;

/* MSL has no global variables, so one that a function uses reaches it in a parameter: its own, or
 * that of what it is an alias or a member of. */
typedef struct {
    const Node *variable;        /* NULL for the buffers of sizes and of arguments */
    const MslResource *resource; /* or NULL */
    const char *name;
    uint32_t order; /* in every list of parameters */
    uint32_t seen;  /* one more than the id of the last function that was found to use it */
} MslGlobal;

typedef LIST(MslGlobal *) MslGlobals;

typedef struct {
    Printer printer; /* first, so that the Syntax callbacks can find the rest */
    MslResources resources;
    uint32_t needs;

    Map globals;        /* by variable id: the parameter that brings it */
    Map resource_names; /* by the address of a resource */
    MslGlobals all;
    MslGlobal *sizes, *arguments;
    MslGlobals *passed; /* by function id */

    Map struct_names; /* by type id; a struct may have its name before it is defined */
    Map declared_structs;
    LIST(const Type *) pointees; /* the structs that have only been declared */
    Map interpolants;            /* by index in the input struct: its member's own name */
} MslWriter;

static inline MslWriter *msl_writer(Printer *printer)
{
    return (MslWriter *)printer;
}

static inline void msl_need(Printer *printer, uint32_t need)
{
    msl_writer(printer)->needs |= need;
}

/* syntax.c */
extern const Syntax msl_syntax;

/* words.c */
extern const ReservedNames msl_reserved_names;

/* types.c */
const char *msl_type_name(Printer *printer, const Type *type);
const char *msl_space_name(Space space);
void msl_write_type_in(Printer *printer, Space space, const Type *type);
/* A variable or parameter: a pointer other than an address becomes a reference. */
void msl_write_declarator(Printer *printer, const Type *type, const char *name);
/* Defines the structs that so far only pointers have named. */
void msl_define_pointees(Printer *printer);

/* interface.c */
/* Whether a struct is the entry point's input or output, whose body msl_write_ports writes. */
bool msl_is_interface(const Printer *printer, const Type *type);
void msl_write_ports(Printer *printer, const Type *type);
void msl_write_builtin_attribute(Printer *printer, const Decorations *decorations, Space space);

/* Finds the inputs that are interpolated at a chosen position, which have a type of their own. */
void msl_find_interpolants(MslWriter *writer);
void msl_write_interpolation(Printer *printer, const Node *node, uint32_t forms);

/* samples.c. Lines that start a fragment shader, and give it a sample's own position and mask.
 * Returns the name of the sample's index if the entry point needs a parameter for it; else NULL. */
const char *msl_write_sample_inputs(MslWriter *writer);

/* constants.c */
Spelling msl_constant_spelling(const Node *constant);
void msl_declare_constant(Printer *printer, const Node *value);
/* A private variable that is never written, as a constant. */
void msl_declare_unchanged(Printer *printer, const Node *variable);
void msl_write_aggregate(Printer *printer, const Node *node, uint32_t forms);

/* globals.c. Names the globals, and finds those that each function is passed. */
void msl_route_globals(MslWriter *writer);

/* resources.c */
void msl_write_resource_type(Printer *printer, const MslResource *resource);
void msl_write_resource_attribute(Printer *printer, const MslResource *resource);
/* Gives a resource its own name, and its variable the expression that reaches it. */
void msl_name_resource(MslWriter *writer, const MslResource *resource, const char *own);
void msl_write_resource(Printer *printer, const MslResource *resource);
/* Declares the struct of the argument buffer. */
void msl_declare_arguments(MslWriter *writer);
void msl_list_bindings(const MslWriter *writer, Text *table);

/* module.c */
void msl_write_module(MslWriter *writer);
void msl_write_call(Printer *printer, const Node *node, uint32_t forms);

/* spellings.c */
Spelling msl_spelling(Printer *printer, const Node *node, Op op);
/* Calls a helper function whose body was put together while printing. */
void msl_call_helper(Printer *printer, const Node *node, const char *name, Text *body);

/* memory.c: loads, steps, casts of addresses, atomics and barriers. NO_SPELLING for the rest. */
Spelling msl_memory_spelling(Printer *printer, const Node *node);
void msl_write_statement(Printer *printer, const Node *node);

/* textures.c */
Spelling msl_texture_spelling(const Node *node);
/* `name` is the method's: "fetch_add". */
void msl_write_texel_atomic(Printer *printer, const Node *node, const char *name);

/* subgroups.c */
Spelling msl_subgroup_spelling(const Printer *printer, const Node *node);

/* dots.c: dot products of integers. */
void msl_write_integer_dot(Printer *printer, const Node *node, uint32_t forms);

/* rays.c */
Spelling msl_query_spelling(const Node *node);

#endif
