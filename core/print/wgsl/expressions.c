#include "core/ir/constant.h"
#include "core/print/wgsl/writer.h"

#define UP_TO_UNARY (FORM_PRIMARY | FORM_UNARY)
#define UP_TO_PRODUCT (UP_TO_UNARY | FORM_PRODUCT)
#define UP_TO_SUM (UP_TO_PRODUCT | FORM_SUM)

static void write_char(const Writer *writer, char character)
{
    text_add_char(writer->printer.out, character);
}

void wgsl_write_arguments(Writer *writer, Node *const *values, uint32_t count)
{
    write_char(writer, '(');
    for (uint32_t i = 0; i < count; i++) {
        const Node *value = values[i];
        const bool is_pointer = value->type->kind == TYPE_POINTER;
        print(&writer->printer, i ? ", " : "");
        if (is_pointer && value->op == OP_PARAMETER) {
            print(&writer->printer, printer_name(&writer->printer, value));
        } else {
            print(&writer->printer, is_pointer ? "&" : "");
            wgsl_write_value(writer, value, i + 1 < count ? FORM_ARGUMENT : FORM_ANY);
        }
    }
    write_char(writer, ')');
}

static void write_part(Writer *writer, const Type *whole, uint32_t index)
{
    if (whole->kind == TYPE_STRUCT || whole->kind == TYPE_VECTOR) {
        write_char(writer, '.');
        print(&writer->printer, whole->kind == TYPE_STRUCT ? wgsl_member(writer, whole, index)
                                                           : (const char[]){"xyzw"[index], '\0'});
    } else {
        write_char(writer, '[');
        text_add_unsigned(writer->printer.out, index);
        write_char(writer, ']');
    }
}

static void write_access(Writer *writer, const Node *node)
{
    const Node *base = node->args[0];
    const Type *whole = base->type->kind == TYPE_POINTER ? ir_pointee(base) : base->type;
    wgsl_write_value(writer, base, FORM_PRIMARY);
    if (node->op == OP_SHUFFLE) {
        write_char(writer, '.');
        for (uint32_t i = 0; i < node->type->count; i++) {
            write_char(writer, "xyzw"[node->lanes[i]]);
        }
    } else if (node->count == 1 || node->args[1]->op == OP_CONSTANT) {
        write_part(writer, whole, node->count == 1 ? node->literal : (uint32_t)node->args[1]->bits);
    } else {
        write_char(writer, '[');
        wgsl_write_value(writer, node->args[1], FORM_ANY);
        write_char(writer, ']');
    }
}

static const Type *template_type(const Writer *writer, const Node *node, char letter)
{
    Module *module = writer->printer.module;
    switch (letter) {
    case 'T': return node->type;
    case 'M': return node->type->members[1].type;
    case 'U': return type_vector(module, type_u32(module), node->args[0]->type->count);
    case 'F': return type_vector(module, type_f32(module), node->args[0]->type->count);
    default: return node->args[0]->type;
    }
}

static void write_template(Writer *writer, const Node *node, const char *text)
{
    for (; *text; text++) {
        if (*text != '$' && *text != '#' && *text != '@' && *text != '?') {
            write_char(writer, *text);
            continue;
        }
        const char marker = *text++;
        if (*text >= 'A') {
            print(&writer->printer, wgsl_type(writer, template_type(writer, node, *text)));
            continue;
        }
        const uint32_t argument = text[1] == ')' ? FORM_ANY : FORM_ARGUMENT;
        const uint32_t forms = marker == '$' ? argument : marker == '?' ? UP_TO_SUM : FORM_PRIMARY;
        print(&writer->printer, marker == '@' ? "&" : "");
        wgsl_write_value(writer, node->args[*text - '0'], forms);
    }
}

static uint32_t count_locals(const char *body)
{
    uint32_t count = 0;
    for (; *body; body++) {
        count += strncmp(body, "let ", 4) == 0 || strncmp(body, "var ", 4) == 0;
    }
    return count;
}

static const char *declare_helper(Writer *writer, const Node *node, const Spelling *spelling)
{
    Printer *printer = &writer->printer;
    Text *out = printer->out;
    Text text = {.arena = out->arena};
    text_add(&text, spelling->helper);
    text_add_char(&text, '_');
    text_add(&text, wgsl_type(writer, node->type));
    const char *name = namer_take(&printer->namer, NAME_GLOBAL, text_string(&text), "helper");

    printer->out = &writer->helpers;
    print(printer, "fn ");
    print(printer, name);
    for (uint32_t i = 0; i < node->count; i++) {
        print(printer, i ? ", " : "(");
        write_char(writer, (char)('a' + i));
        print(printer, ": ");
        print(printer, wgsl_type(writer, node->args[i]->type));
    }
    write_template(writer, node, ") -> $T {\n");
    for (const char *line = spelling->text; *line;) {
        const size_t length = strcspn(line, "\n");
        char *copy = arena_copy(out->arena, line, length, length + 1);
        copy[length] = '\0';
        print(printer, "    ");
        write_template(writer, node, copy);
        write_char(writer, '\n');
        line += length + (line[length] == '\n');
    }
    print(printer, "}\n\n");
    printer->out = out;
    writer->helper_locals += count_locals(spelling->text);
    return name;
}

/* A helper is declared once for each body and each pair of result and first operand types. */
static void write_helper_call(Writer *writer, const Node *node, const Spelling *spelling)
{
    Arena *arena = writer->printer.module->arena;
    const uint64_t types = (uint64_t)node->type->id << 32 | node->args[0]->type->id;
    const char *name = map_find(&writer->helper_names, (uintptr_t)spelling->text, types);
    if (!name) {
        name = declare_helper(writer, node, spelling);
        *map_slot(arena, &writer->helper_names, (uintptr_t)spelling->text, types) = (char *)name;
    }
    print(&writer->printer, name);
    wgsl_write_arguments(writer, node->args, node->count);
}

/* What may stand to the right of an operator. To its left, a chain of its own kind may too. */
static uint32_t operand_forms(Form form)
{
    switch (form) {
    case FORM_SUM: return UP_TO_PRODUCT;
    case FORM_RELATION: return UP_TO_SUM;
    case FORM_LOGICAL_AND:
    case FORM_LOGICAL_OR: return UP_TO_SUM | FORM_RELATION;
    default: return UP_TO_UNARY;
    }
}

static void write_infix(Writer *writer, const Node *node, const Spelling *spelling)
{
    const uint32_t forms = operand_forms(spelling->form);
    const bool chains = spelling->form != FORM_SHIFT && spelling->form != FORM_RELATION;
    wgsl_write_value(writer, node->args[0], chains ? forms | spelling->form : forms);
    write_char(writer, ' ');
    print(&writer->printer, spelling->text);
    write_char(writer, ' ');
    wgsl_write_value(writer, node->args[1], forms);
}

static void write_spelled(Writer *writer, const Node *node, Op op, uint32_t forms)
{
    const Spelling spelling = wgsl_spelling(writer, node, op);
    const bool needs_brackets = !(spelling.form & forms);
    print(&writer->printer, needs_brackets ? "(" : "");
    if (spelling.helper) {
        write_helper_call(writer, node, &spelling);
    } else if (spelling.is_infix) {
        write_infix(writer, node, &spelling);
    } else {
        write_template(writer, node, spelling.text);
    }
    print(&writer->printer, needs_brackets ? ")" : "");
}

void wgsl_write_operation(Writer *writer, const Node *node, Op op, uint32_t forms)
{
    switch (op) {
    case OP_LOAD: wgsl_write_value(writer, node->args[0], forms); break;
    case OP_MEMBER:
    case OP_ELEMENT:
    case OP_EXTRACT:
    case OP_EXTRACT_DYNAMIC:
    case OP_SHUFFLE: write_access(writer, node); break;
    case OP_CONSTRUCT:
    case OP_SPLAT:
    case OP_CALL:
        print(&writer->printer, op == OP_CALL ? wgsl_function_name(writer, node->callee)
                                              : wgsl_type(writer, node->type));
        wgsl_write_arguments(writer, node->args, node->count);
        break;
    case OP_IMAGE_SIZE:
    case OP_IMAGE_LEVEL_SIZE: wgsl_write_texture_operation(writer, node); break;
    default:
        if (ir_is(node, OP_IMAGE)) {
            wgsl_write_texture_operation(writer, node);
        } else {
            write_spelled(writer, node, op, forms);
        }
    }
}

/* A pointer is written as the memory that it points at. */
void wgsl_write_value(Writer *writer, const Node *value, uint32_t forms)
{
    Printer *printer = &writer->printer;
    if (place_fate(printer->placement, value) == FATE_INLINE) {
        wgsl_write_operation(writer, value, value->op, forms);
        return;
    }
    const bool is_constant = value->op <= OP_SPECIALISED;
    const bool is_indirect = value->op == OP_PARAMETER && value->type->kind == TYPE_POINTER;
    const Form form = is_constant   ? wgsl_constant_form(value)
                      : is_indirect ? FORM_UNARY
                                    : FORM_PRIMARY;
    if (!(form & forms)) {
        write_char(writer, '(');
    }
    if (is_constant) {
        wgsl_write_constant(writer, value);
    } else {
        print(printer, is_indirect ? "*" : "");
        print(printer, printer_name(printer, value));
    }
    if (!(form & forms)) {
        write_char(writer, ')');
    }
}
