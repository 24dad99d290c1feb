/* Constants, in what all the languages do alike. */
#include "core/print/printer.h"

void print_bits(Printer *printer, const Type *scalar, uint64_t bits)
{
    const Node constant = {.op = OP_CONSTANT, .type = scalar, .bits = bits};
    print_operation(printer, &constant, OP_CONSTANT, FORM_ANY);
}

void print_zero(Printer *printer, const Type *type)
{
    const Node zero = {.op = type_is_scalar(type) ? OP_CONSTANT : OP_ZERO, .type = type};
    print_operation(printer, &zero, zero.op, FORM_ANY);
}

void print_literal(Printer *printer, const Node *constant)
{
    const uint64_t hash = (constant->bits + constant->type->id) * 0x9E3779B97F4A7C15U;
    Literal *literal = &printer->literals[hash >> (64 - LITERAL_BITS)];
    Text *out = printer->out;
    const size_t start = out->size;
    if (literal->type == constant->type && literal->bits == constant->bits) {
        text_add_padded(out, literal->text, literal->size, sizeof literal->text);
        return;
    }
    print_operation(printer, constant, OP_CONSTANT, FORM_ANY);
    const size_t size = out->size - start;
    if (size <= sizeof literal->text) {
        *literal = (Literal){constant->type, constant->bits, .size = (uint8_t)size};
        memcpy(literal->text, out->bytes + start, size);
    }
}

/* Declaring also keeps a constant that is made of the same part many times over from growing
 * exponentially. */
bool is_long_constant(const Node *value)
{
    return value->op == OP_SPECIALISED ||
           (value->op == OP_COMPOSITE && value->type->kind != TYPE_VECTOR &&
            value->type->leaves > (value->type->kind == TYPE_ARRAY ? 4 : 16));
}
