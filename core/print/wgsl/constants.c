/* Literals, overrides, and the module-scope constants that hold arrays and structs. An i32 or f32
 * needs no suffix: WGSL gives a bare literal that type wherever nothing else decides. */
#include <math.h>

#include "core/ir/constant.h"
#include "core/print/lexical.h"
#include "core/print/wgsl/writer.h"

#define MAX_OVERRIDE_ID 65535

Form wgsl_constant_form(const Node *constant)
{
    const TypeKind kind = constant->type->kind;
    const bool is_signed = constant->op == OP_CONSTANT && (kind == TYPE_INT || kind == TYPE_FLOAT);
    return is_signed && ir_signed_value(constant) < 0 ? FORM_UNARY : FORM_PRIMARY;
}

static void write_scalar(Writer *writer, const Node *constant)
{
    Printer *printer = &writer->printer;
    wgsl_type(writer, constant->type);
    switch (constant->type->kind) {
    case TYPE_BOOL: print(printer, constant->bits ? "true" : "false"); break;
    case TYPE_INT: text_add_signed(printer->out, ir_signed_value(constant)); break;
    case TYPE_UINT:
        text_add_unsigned(printer->out, constant->bits);
        print(printer, "u");
        break;
    default:
        if (!isfinite(ir_float_value(constant))) {
            UNSUPPORTED(printer->module, "a declaration whose value is infinite or NaN");
        }
        text_add_float(printer->out, (float)ir_float_value(constant));
        print(printer, constant->type->bits == 16 ? "h" : "");
    }
}

static void write_composite(Writer *writer, const Node *constant)
{
    bool is_splat = constant->type->kind == TYPE_VECTOR;
    for (uint32_t i = 1; is_splat && i < constant->count; i++) {
        is_splat = constant->args[i] == constant->args[0];
    }
    print(&writer->printer, wgsl_held_type(writer, constant->type));
    wgsl_write_arguments(writer, constant->args, is_splat && constant->count ? 1 : constant->count);
}

static void write_override(Writer *writer, const Node *value)
{
    Printer *printer = &writer->printer;
    void **owner = map_slot(printer->module->arena, &writer->override_ids, value->literal, 0);
    if (*owner || value->literal > MAX_OVERRIDE_ID || value->count != 1) {
        UNSUPPORTED(printer->module, "specialisation ids that are shared, or past %d",
                    MAX_OVERRIDE_ID);
    }
    *owner = writer;
    print(printer, "@id(");
    text_add_unsigned(printer->out, value->literal);
    print(printer, ") override ");
    print(printer, printer_name(printer, value));
    print(printer, ": ");
    print(printer, wgsl_type(writer, value->type));
    print(printer, " = ");
    write_scalar(writer, value->args[0]);
}

/* The declaration is written aside first, since it may need other constants declared. */
static void declare(Writer *writer, const Node *value)
{
    Printer *printer = &writer->printer;
    Text *out = printer->out;
    Text declaration = {.arena = out->arena};
    printer->out = &declaration;
    if (value->op == OP_SPECIALISED) {
        write_override(writer, value);
    } else {
        printer->names[value->id] =
            namer_take(&printer->namer, NAME_GLOBAL, value->name, "constant");
        print(printer, "const ");
        print(printer, printer->names[value->id]);
        print(printer, " = ");
        write_composite(writer, value);
    }
    print(printer, ";\n");
    text_add_bytes(&writer->constants, declaration.bytes, declaration.size);
    printer->out = out;
}

/* Short constants are written out at each use. Longer ones are declared once, which also keeps a
 * constant that is made of the same part many times over from growing exponentially. */
static bool is_declared(const Node *value)
{
    return value->op == OP_SPECIALISED ||
           (value->op == OP_COMPOSITE && value->type->kind != TYPE_VECTOR &&
            value->type->leaves > (value->type->kind == TYPE_ARRAY ? 4 : 16));
}

void wgsl_write_constant(Writer *writer, const Node *constant)
{
    Printer *printer = &writer->printer;
    if (is_declared(constant)) {
        if (!printer->names[constant->id]) {
            declare(writer, constant);
        }
        print(printer, printer->names[constant->id]);
    } else if (type_is_scalar(constant->type)) {
        write_scalar(writer, constant);
    } else {
        write_composite(writer, constant);
    }
}
