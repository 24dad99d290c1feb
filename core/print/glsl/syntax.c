/* GLSL's side of the shared printer. */
#include "core/print/glsl/writer.h"

/* glslang's parser has a stack of 10,000 entries, and takes about five for each level. */
#define MAX_DEPTH 2000

static const char *pointee_suffix(const Type *pointer)
{
    return pointer->space == SPACE_PHYSICAL && !pointer->element->is_block ? ".value" : "";
}

const Syntax glsl_syntax = {
    .reserved = &glsl_reserved_names,
    .type_name = glsl_type_name,
    .spelling = glsl_spelling,
    .pointee_suffix = pointee_suffix,
    .is_declared_constant = glsl_is_declared_constant,
    .constant = glsl_declare_constant,
    .declarator = c_print_array_declarator,
    .named_value = c_print_named_value,
    .variable = c_print_variable,
    .statement = glsl_write_statement,
    .helper_head = c_print_helper_head,
    .case_label = c_print_case_label,
    .cases_need_break = true,
    .assigns_parameters = true,
    .assigns_swizzles = true,
    .endless_loop = "for (;;)",
    .max_depth = MAX_DEPTH,
    .max_brackets = MAX_DEPTH,
};
