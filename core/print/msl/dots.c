/* Dot products of integers. They are summed without a sign, which cannot overflow. */
#include "core/print/msl/writer.h"

/* One component of an operand, widened as its sign says. A scalar holds four bytes. */
static void add_factor(Printer *printer, Text *body, const Node *node, uint32_t operand,
                       uint32_t component)
{
    Module *module = printer->module;
    const Type *type = node->args[operand]->type;
    const bool is_signed = node->op == OP_S_DOT || (node->op == OP_SU_DOT && operand == 0);
    const Type *scalar =
        type_scalar(module, is_signed ? TYPE_INT : TYPE_UINT, type->count > 1 ? type->bits : 8);
    text_format(body, "%s(%s(%c", node->type->bits == 64 ? "ulong" : "uint",
                printer_type(printer, scalar), "ab"[operand]);
    if (type->count > 1) {
        text_format(body, ".%c))", "xyzw"[component]);
    } else {
        text_format(body, " >> %u))", component * 8);
    }
}

void msl_write_integer_dot(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    const uint32_t count = node->args[0]->type->count;
    Text body = {.arena = printer->module->arena};
    for (uint32_t i = 0; i < (count > 1 ? count : 4); i++) {
        text_add(&body, i ? " +\n    " : "return $T(");
        add_factor(printer, &body, node, 0, i);
        text_add(&body, " * ");
        add_factor(printer, &body, node, 1, i);
    }
    text_add(&body, ");");
    msl_call_helper(printer, node, "dot", &body);
}
