#include "core/print/hlsl/hlsl.h"

#include "core/ir/dead_code.h"
#include "core/lower/sharing.h"
#include "core/print/hlsl/writer.h"

/* DXC, like Clang, nests each kind of bracket this deep. */
#define MAX_BRACKET_DEPTH 256

static const Pass passes[] = {
    /* First, so that an unused feature is not held against the shader. */
    PASS(lower_locals),
    PASS(hlsl_check_features),
    PASS(lower_reference_arguments),
    PASS(hlsl_lower_specialised_values),
    {"hlsl_mark_non_uniform", lower_access_marks}, /* by the name that users give `--after` */
    PASS(hlsl_lower_effects),
    /* `discard` only demotes. */
    PASS(lower_kills),
    PASS(hlsl_lower_textures),
    PASS(hlsl_lower_buffers),
    PASS(hlsl_lower_interface),
    /* These tidy what the passes above build. */
    PASS(lower_composites),
    PASS(lower_signedness),
    PASS(ir_remove_dead_code),
    PASS(lower_to_statements),
    /* Last, since the others may bring constants to operands. */
    PASS(hlsl_lower_constants),
};

static const Syntax syntax = {
    .reserved = &hlsl_reserved_names,
    .type_name = hlsl_type_name,
    .spelling = hlsl_spelling,
    .is_declared_constant = hlsl_is_declared_constant,
    .constant = hlsl_declare_constant,
    .declarator = c_print_array_declarator,
    .named_value = hlsl_write_named_value,
    .variable = hlsl_write_variable,
    .statement = hlsl_write_statement,
    .helper_head = hlsl_write_helper_head,
    .case_label = c_print_case_label,
    .cases_need_break = true,
    .assigns_parameters = true,
    .assigns_swizzles = true,
    .endless_loop = "for (;;)",
    .max_depth = 2 * MAX_BRACKET_DEPTH,
    .max_brackets = MAX_BRACKET_DEPTH,
};

static void write_parameter(Printer *printer, const Node *parameter)
{
    const Type *type = parameter->type;
    const bool is_reference = type->kind == TYPE_POINTER && type->space != SPACE_PHYSICAL;
    print(printer, is_reference ? "inout " : "");
    c_print_array_declarator(printer, is_reference ? type->element : type,
                             printer_name(printer, parameter));
}

void hlsl_compile(Module *module, const Settings *settings, Output *output)
{
    ir_run_passes(module, passes, COUNT_OF(passes));
    HlslWriter writer = {0};
    Printer *printer = &writer.printer;
    printer_open(printer, &syntax, module, settings, output);
    hlsl_write_globals(printer);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        printer_begin_function(printer, module->functions.items[i]);
        if (printer->function == module->entry.function) {
            hlsl_write_entry(printer);
        } else {
            c_print_function(printer, write_parameter);
        }
    }
    printer_close(printer);
}
