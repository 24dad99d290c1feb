/* Constants and constructions. HLSL has no expression that makes a struct or an array: a
 * declaration takes a list in braces, and anywhere else a helper function holds that declaration.
 */
#include <math.h>

#include "core/print/hlsl/writer.h"

/* A part of a constant with more scalars than this is declared apart. */
#define MAX_BRACED_LEAVES 16

static void write_special(Printer *printer, const Node *constant)
{
    const uint32_t bits = constant->type->bits;
    const double value = ir_float_value(constant);
    const uint32_t widened = isnan(value) ? 0x7FC00000 : value > 0 ? 0x7F800000 : 0xFF800000;
    if (bits == 64) {
        text_format(printer->out, "asdouble(0x%xu, 0x%xu)", (uint32_t)constant->bits,
                    (uint32_t)(constant->bits >> 32));
    } else {
        text_format(printer->out, bits == 16 ? "half(asfloat(0x%xu))" : "asfloat(0x%xu)",
                    bits == 16 ? widened : (uint32_t)constant->bits);
    }
}

void hlsl_write_scalar(Printer *printer, const Node *constant, uint32_t forms)
{
    (void)forms;
    const Type *type = constant->type;
    const bool is_float = type->kind == TYPE_FLOAT;
    if (is_float && !isfinite(ir_float_value(constant))) {
        write_special(printer, constant);
    } else if (type->bits < 32 && type->kind != TYPE_BOOL && !is_float) {
        print_template(printer, constant, "$T(");
        c_print_literal(printer, constant);
        print_char(printer, ')');
    } else {
        c_print_literal(printer, constant);
        print(printer, type->kind == TYPE_UINT ? "u" : type->bits == 16 ? "h" : "");
        print(printer, type->bits < 64 ? "" : is_float ? "L" : "ll");
    }
}

static bool lacks_constructor(const Type *type)
{
    return type->kind == TYPE_STRUCT || type->kind == TYPE_ARRAY;
}

/* Zero can be cast to a struct, but for glslang not to an array. */
static void write_zero_array(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    static const char wanted[] = "Zero";
    Arena *arena = printer->module->arena;
    Map *declared = &hlsl_writer(printer)->declared;
    const char *name = map_find(declared, (uintptr_t)wanted, node->type->id);
    if (!name) {
        name = printer_type(printer, hlsl_wrap(printer->module, wanted, node->type, "value"));
        *map_slot(arena, declared, (uintptr_t)wanted, node->type->id) = (void *)name;
    }
    print(printer, "((");
    print(printer, name);
    print(printer, ")0).value");
}

/* glslang folds a matrix that was cast from zero as if only its first number were set. */
static void write_zero_matrix(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    print_type(printer, node->type);
    for (uint32_t i = 0; i < node->type->count; i++) {
        print(printer, i ? ", " : "(");
        print_zero(printer, node->type->element);
    }
    print_char(printer, ')');
}

static void write_by_helper(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    const bool is_padded = hlsl_is_padded(printer, node->type);
    Helper helper = hlsl_begin_helper(printer);
    print(printer, is_padded ? "$T z = ($T)0;\n" : "$T z = {");
    for (uint32_t i = 0; i < node->count; i++) {
        if (is_padded) {
            print(printer, "z.");
            print(printer, printer_member(printer, node->type, i));
        }
        print(printer, is_padded ? " = " : i ? ", " : "");
        hlsl_write_argument(printer, &helper, (Argument){node->args[i], false});
        print(printer, is_padded ? ";\n" : "");
    }
    print(printer, is_padded ? "return z;" : "};\nreturn z;");
    hlsl_end_helper(printer, &helper, "make", node->type);
}

static bool is_splat(const Node *node)
{
    bool is_equal = node->type->kind == TYPE_VECTOR && node->op != OP_CONSTRUCT;
    for (uint32_t i = 1; is_equal && i < node->count; i++) {
        is_equal = node->args[i] == node->args[0];
    }
    return is_equal;
}

static void write_splat(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    print_template(printer, node, "($T)");
    print_value(printer, node->args[0], UP_TO_UNARY);
}

Spelling hlsl_composite_spelling(const Node *node)
{
    if (node->count == 0) {
        return node->type->kind == TYPE_ARRAY    ? (Spelling)WRITER(write_zero_array)
               : node->type->kind == TYPE_MATRIX ? (Spelling)WRITER(write_zero_matrix)
                                                 : (Spelling)PREFIX("($T)0");
    }
    if (lacks_constructor(node->type)) {
        return (Spelling)WRITER(write_by_helper);
    }
    return is_splat(node) ? (Spelling)WRITER_OF(write_splat, UNARY)
                          : (Spelling)WRITER(print_constructor);
}

bool hlsl_is_declared_constant(const Node *value)
{
    return value->op == OP_SPECIALISED ||
           (value->op == OP_COMPOSITE && value->count && lacks_constructor(value->type));
}

static bool takes_braces(Printer *printer, const Node *value)
{
    return (value->op == OP_CONSTRUCT || value->op == OP_COMPOSITE) && value->count &&
           lacks_constructor(value->type) && !hlsl_is_padded(printer, value->type);
}

static void write_initial(Printer *printer, const Node *value);

/* A value's own operation, as what follows the `=` of a declaration. */
static void write_definition(Printer *printer, const Node *value)
{
    if (!takes_braces(printer, value)) {
        print_operation(printer, value, value->op, FORM_ANY);
        return;
    }
    for (uint32_t i = 0; i < value->count; i++) {
        print(printer, i ? ", " : "{");
        write_initial(printer, value->args[i]);
    }
    print_char(printer, '}');
}

static void write_initial(Printer *printer, const Node *value)
{
    const bool is_here = value->op == OP_COMPOSITE ? value->type->leaves <= MAX_BRACED_LEAVES
                                                   : printer_is_inline(printer, value);
    if (is_here && takes_braces(printer, value)) {
        write_definition(printer, value);
    } else {
        print_value(printer, value, FORM_ANY);
    }
}

void hlsl_declare_constant(Printer *printer, const Node *value)
{
    /* For Direct3D, a global that is not static would be a uniform. */
    static const char macro[] = IF_DIRECT3D "#define SPECIALISED(id) static\n"
                                            "#else\n"
                                            "#define SPECIALISED(id) [[vk::constant_id(id)]]\n"
                                            "#endif\n";
    const bool is_specialised = value->op == OP_SPECIALISED;
    if (is_specialised) {
        printer_claim_id(printer, value, UINT32_MAX);
        hlsl_declare_once(printer, macro, SECTION_DIRECTIVES);
        print_number(printer, "SPECIALISED(", value->literal, ") ");
    }
    print(printer, is_specialised ? "const " : "static const ");
    c_print_array_declarator(printer, value->type, printer_name(printer, value));
    print(printer, " = ");
    write_definition(printer, is_specialised ? value->args[0] : value);
}

void hlsl_write_named_value(Printer *printer, const Node *value)
{
    c_print_array_declarator(printer, value->type, printer_name(printer, value));
    print(printer, " = ");
    write_definition(printer, value);
}

void hlsl_write_variable(Printer *printer, const Node *variable, const Node *initial)
{
    c_print_variable(printer, variable, NULL);
    if (initial) {
        print(printer, " = ");
        write_initial(printer, initial);
    }
}
