/* WGSL's side of the shared printer. */
#include "core/print/wgsl/writer.h"

/* Dawn's limits. The first allows 63 nested `if`s. */
#define MAX_STATEMENT_DEPTH 127
#define MAX_BRACKET_DEPTH 126

static bool is_explicit_pointer(const Type *pointer)
{
    (void)pointer;
    return true;
}

static void write_named_value(Printer *printer, const Node *value)
{
    print(printer, "let ");
    print(printer, printer_name(printer, value));
    print(printer, " = ");
    print_operation(printer, value, value->op, FORM_ANY);
}

static void write_variable(Printer *printer, const Node *variable, const Node *initial)
{
    const char *type = wgsl_held_type(printer, ir_pointee(variable));
    print(printer, "var ");
    print(printer, printer_name(printer, variable));
    print(printer, initial ? " = " : ": ");
    if (initial) {
        print_value(printer, initial, FORM_ANY);
    } else {
        print(printer, type);
    }
}

static void write_statement(Printer *printer, const Node *node)
{
    print(printer, node->op == OP_LOAD || node->op == OP_IMAGE_READ ? "_ = " : "");
    print_statement(printer, node);
}

static void write_helper_head(Printer *printer, const char *name, const Node *node)
{
    print(printer, "fn ");
    print(printer, name);
    for (uint32_t i = 0; i < node->count; i++) {
        print(printer, i ? ", " : "(");
        print_char(printer, (char)('a' + i));
        print(printer, ": ");
        print_type(printer, node->args[i]->type);
    }
    print_template(printer, node, ") -> $T");
}

static void write_case_label(Printer *printer, const Node *selector, const Region *region)
{
    for (uint32_t i = 0; i < region->values.count; i++) {
        print(printer, i ? ", " : "case ");
        print_bits(printer, selector->type, region->values.items[i]);
    }
    if (region->is_default) {
        print(printer, region->values.count ? ", default" : "default");
    }
    print(printer, ":");
}

const Syntax wgsl_syntax = {
    .reserved = &wgsl_reserved_names,
    .type_name = wgsl_type_name,
    .spelling = wgsl_spelling,
    /* `f(a < b, c > d)` would be read as a template. */
    .bracketed_arguments = FORM_RELATION | FORM_LOGICAL_AND | FORM_LOGICAL_OR,
    .is_explicit_pointer = is_explicit_pointer,
    .is_declared_constant = is_long_constant,
    .constant = wgsl_declare_constant,
    .named_value = write_named_value,
    .variable = write_variable,
    .statement = write_statement,
    .helper_head = write_helper_head,
    .case_label = write_case_label,
    .endless_loop = "loop",
    .continuing = "continuing",
    .max_depth = MAX_STATEMENT_DEPTH,
    .max_brackets = MAX_BRACKET_DEPTH,
};
