/* WGSL's side of the shared statement printer. */
#include "core/ir/constant.h"
#include "core/print/wgsl/writer.h"

/* Dawn's limit, which allows 63 nested `if`s. */
#define MAX_STATEMENT_DEPTH 127

/* The comparison that is true just when this one is false, or OP_COUNT. */
static Op opposite(Op op)
{
    static const Op pairs[][2] = {
        {OP_EQUAL, OP_NOT_EQUAL},         {OP_LOGICAL_EQUAL, OP_LOGICAL_NOT_EQUAL},
        {OP_U_LESS, OP_U_GREATER_EQUAL},  {OP_S_LESS, OP_S_GREATER_EQUAL},
        {OP_U_GREATER, OP_U_LESS_EQUAL},  {OP_S_GREATER, OP_S_LESS_EQUAL},
        {OP_F_EQUAL, OP_FU_NOT_EQUAL},    {OP_F_LESS, OP_FU_GREATER_EQUAL},
        {OP_F_GREATER, OP_FU_LESS_EQUAL}, {OP_F_LESS_EQUAL, OP_FU_GREATER},
        {OP_F_GREATER_EQUAL, OP_FU_LESS},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (pairs[i][0] == op || pairs[i][1] == op) {
            return pairs[i][pairs[i][0] == op];
        }
    }
    return OP_COUNT;
}

static bool is_inline(const Printer *printer, const Node *value)
{
    return place_fate(printer->placement, value) == FATE_INLINE;
}

static void write_condition(Printer *printer, const Node *value, bool negated)
{
    for (; value->op == OP_LOGICAL_NOT && is_inline(printer, value); value = value->args[0]) {
        negated = !negated;
    }
    if (negated && is_inline(printer, value) && opposite(value->op) != OP_COUNT) {
        wgsl_write_operation(writer_of(printer), value, opposite(value->op), FORM_ANY);
    } else {
        print(printer, negated ? "!" : "");
        wgsl_write_value(writer_of(printer), value, negated ? FORM_PRIMARY : FORM_ANY);
    }
}

static void write_named_value(Printer *printer, const Node *value)
{
    print(printer, "let ");
    print(printer, printer_name(printer, value));
    print(printer, " = ");
    wgsl_write_operation(writer_of(printer), value, value->op, FORM_ANY);
}

static void write_variable(Printer *printer, const Node *variable, const Node *initial_value)
{
    const char *type = wgsl_held_type(writer_of(printer), ir_pointee(variable));
    print(printer, "var ");
    print(printer, printer_name(printer, variable));
    print(printer, initial_value ? " = " : ": ");
    if (initial_value) {
        wgsl_write_value(writer_of(printer), initial_value, FORM_ANY);
    } else {
        print(printer, type);
    }
}

/* Writes what follows the target of `x = x + y`, if the store is of that kind. */
static bool write_update(Printer *printer, const Node *pointer, const Node *value)
{
    const Node *old = value->count == 2 && is_inline(printer, value) ? value->args[0] : NULL;
    if (!old || old->op != OP_LOAD || old->args[0] != pointer || !is_inline(printer, old) ||
        value->op < OP_ADD || value->op > OP_MATRIX_TIMES_MATRIX) {
        return false;
    }
    const Spelling spelling = wgsl_spelling(writer_of(printer), value, value->op);
    const Node *change = value->args[1];
    if (!spelling.is_infix) {
        return false;
    }
    if ((value->op == OP_ADD || value->op == OP_SUB) && change->op == OP_CONSTANT &&
        change->bits == 1) {
        print(printer, value->op == OP_ADD ? "++" : "--");
        return true;
    }
    print(printer, " ");
    print(printer, spelling.text);
    print(printer, "= ");
    wgsl_write_value(writer_of(printer), change, FORM_ANY);
    return true;
}

static void write_statement(Printer *printer, const Node *node)
{
    Writer *writer = writer_of(printer);
    if (node->op == OP_STORE) {
        wgsl_write_value(writer, node->args[0], FORM_ANY);
        if (!write_update(printer, node->args[0], node->args[1])) {
            print(printer, " = ");
            wgsl_write_value(writer, node->args[1], FORM_ANY);
        }
    } else if (node->op == OP_RETURN) {
        print(printer, node->count ? "return " : "return");
        if (node->count) {
            wgsl_write_value(writer, node->args[0], FORM_ANY);
        }
    } else if (node->op == OP_UNREACHABLE) {
        print(printer, "return ");
        print(printer, wgsl_type(writer, printer->function->result));
        print(printer, "()");
    } else {
        print(printer, node->op == OP_LOAD || node->op == OP_IMAGE_READ ? "_ = " : "");
        wgsl_write_operation(writer, node, node->op, FORM_ANY);
    }
}

static void write_case_label(Printer *printer, const Node *selector, const Region *region)
{
    print(printer, region->values.count ? "case " : "");
    for (uint32_t i = 0; i < region->values.count; i++) {
        const Node value = {
            .op = OP_CONSTANT, .type = selector->type, .bits = region->values.items[i]};
        print(printer, i ? ", " : "");
        wgsl_write_constant(writer_of(printer), &value);
    }
    if (region->is_default) {
        print(printer, region->values.count ? ", default" : "default");
    }
    print(printer, ":");
}

const Syntax wgsl_syntax = {
    .condition = write_condition,
    .named_value = write_named_value,
    .variable = write_variable,
    .statement = write_statement,
    .case_label = write_case_label,
    .endless_loop = "loop",
    .continuing = "continuing",
    .max_depth = MAX_STATEMENT_DEPTH,
};
