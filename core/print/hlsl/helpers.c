/* Helper functions whose bodies depend on more than their types. */
#include "core/print/hlsl/writer.h"

/* The letters after these are left to a helper's locals. */
#define LETTERED_PARAMETERS 16

static void write_parameter_name(const Printer *printer, uint32_t index)
{
    if (index < LETTERED_PARAMETERS) {
        print_char(printer, (char)('a' + index));
    } else {
        print_number(printer, "_p", index, "");
    }
}

void hlsl_write_helper_head(Printer *printer, const char *name, const Node *node)
{
    c_print_plain_declarator(printer, node->type, name);
    print_char(printer, '(');
    for (uint32_t i = 0; i < node->count; i++) {
        print(printer, i ? ", " : "");
        c_print_plain_declarator(printer, type_without_arrays(node->args[i]->type), "");
        write_parameter_name(printer, i);
        c_print_dimensions(printer, node->args[i]->type);
    }
    print_char(printer, ')');
}

Helper hlsl_begin_helper(Printer *printer)
{
    return (Helper){.outer = printer_begin_declaration(printer)};
}

void hlsl_add_argument(Printer *printer, Helper *helper, Argument argument)
{
    LIST_PUSH(printer->module->arena, &helper->arguments, argument);
}

void hlsl_write_argument(Printer *printer, Helper *helper, Argument argument)
{
    if (helper) {
        write_parameter_name(printer, helper->arguments.count);
        hlsl_add_argument(printer, helper, argument);
    } else if (argument.is_offset) {
        hlsl_write_offset(printer, argument.value);
    } else {
        print_value(printer, argument.value, FORM_ANY);
    }
}

void hlsl_end_helper(Printer *printer, Helper *helper, const char *name, const Type *result)
{
    Module *module = printer->module;
    const Spelling spelling = HELPER(name, printer_intern(printer, printer->out));
    printer->out = helper->outer;
    const uint32_t count = helper->arguments.count;
    Node offset = {.type = type_u32(module)};
    const Node call = {
        .type = result, .args = ARENA_ARRAY(module->arena, Node *, count), .count = count};
    for (uint32_t i = 0; i < count; i++) {
        const Argument argument = helper->arguments.items[i];
        call.args[i] = argument.is_offset ? &offset : (Node *)argument.value;
    }
    print(printer, printer_helper(printer, &call, &spelling));
    print_char(printer, '(');
    for (uint32_t i = 0; i < count; i++) {
        print(printer, i ? ", " : "");
        hlsl_write_argument(printer, NULL, helper->arguments.items[i]);
    }
    print_char(printer, ')');
}

void hlsl_declare_once(Printer *printer, const char *text, Section section)
{
    void **known =
        map_slot(printer->module->arena, &hlsl_writer(printer)->declared, (uintptr_t)text, 0);
    if (!*known) {
        *known = printer;
        text_add(&printer->sections[section], text);
    }
}
