/* MSL's side of the shared printer. */
#include "core/print/msl/writer.h"

/* Metal's compiler allows 256 open brackets of a kind, and a brace is counted twice. */
#define MAX_BRACKET_DEPTH 256
#define MAX_STATEMENT_DEPTH 500

const Syntax msl_syntax = {
    .reserved = &msl_reserved_names,
    .type_name = msl_type_name,
    .spelling = msl_spelling,
    .is_explicit_pointer = type_is_address,
    .arrow = "->",
    .is_declared_constant = is_long_constant,
    .constant = msl_declare_constant,
    .declarator = msl_write_declarator,
    .named_value = c_print_named_value,
    .variable = c_print_variable,
    .statement = msl_write_statement,
    .helper_head = c_print_helper_head,
    .case_label = c_print_case_label,
    .cases_need_break = true,
    .assigns_parameters = true,
    .assigns_swizzles = true,
    .endless_loop = "for (;;)",
    .max_depth = MAX_STATEMENT_DEPTH,
    .max_brackets = MAX_BRACKET_DEPTH,
};
