#include "core/ir/constant.h"
#include "core/print/lexical.h"
#include "core/print/printer.h"

static bool is_explicit_pointer(const Printer *printer, const Node *value)
{
    return printer->syntax->is_explicit_pointer && value->type->kind == TYPE_POINTER &&
           printer->syntax->is_explicit_pointer(value->type);
}

/* Whether a pointer's own spelling is of the memory, and not of the address. */
static bool is_place(const Node *pointer)
{
    return pointer->op == OP_VARIABLE || ir_is_step(pointer);
}

static void declare_constant(Printer *printer, const Node *value)
{
    printer_name(printer, value);
    Text *outer = printer_begin_declaration(printer);
    printer->syntax->constant(printer, value);
    print(printer, ";\n");
    /* A specialised scalar may be the length of an array in a struct. */
    const bool comes_first = value->op == OP_SPECIALISED && value->type->scalar;
    printer_end_declaration(printer, outer, comes_first ? SECTION_SPECIALISED : SECTION_CONSTANTS);
}

/* Apart, so that print_name_or_operation needs no frame. */
__attribute__((noinline)) static void print_constant(Printer *printer, const Node *value,
                                                     uint32_t forms)
{
    if (value->op == OP_UNDEF && type_is_scalar(value->type)) {
        print_zero(printer, value->type);
    } else if (printer->syntax->is_declared_constant(value)) {
        if (!printer->names[value->id]) {
            declare_constant(printer, value);
        }
        print_name(printer, value);
    } else if (value->op == OP_CONSTANT && (forms & UP_TO_UNARY) == UP_TO_UNARY) {
        print_literal(printer, value);
    } else {
        print_operation(printer, value, value->op, forms);
    }
}

/* In line, so that each caller's branches are predicted apart. */
static inline void print_name_or_operation(Printer *printer, const Node *value, uint32_t forms)
{
    if (value->op <= OP_SPECIALISED) {
        print_constant(printer, value, forms);
    } else if (value->op > OP_PHI && place_fate(printer->placement, value) != FATE_NAMED) {
        print_operation(printer, value, value->op, forms);
    } else {
        print_name(printer, value);
    }
}

static void print_prefixed(Printer *printer, char prefix, const Node *value, uint32_t forms)
{
    print(printer, forms & FORM_UNARY ? "" : "(");
    print_char(printer, prefix);
    print_name_or_operation(printer, value, FORM_PRIMARY);
    print(printer, forms & FORM_UNARY ? "" : ")");
}

void print_value(Printer *printer, const Node *value, uint32_t forms)
{
    if (is_explicit_pointer(printer, value) && is_place(value)) {
        print_prefixed(printer, '&', value, forms);
    } else {
        print_name_or_operation(printer, value, forms);
    }
}

void print_place(Printer *printer, const Node *pointer, uint32_t forms)
{
    if (!is_place(pointer) && is_explicit_pointer(printer, pointer)) {
        print_prefixed(printer, '*', pointer, forms);
    } else if (!is_place(pointer) && pointer->type->kind == TYPE_POINTER &&
               printer->syntax->pointee_suffix) {
        print_name_or_operation(printer, pointer, FORM_PRIMARY);
        print(printer, printer->syntax->pointee_suffix(pointer->type));
    } else {
        print_name_or_operation(printer, pointer, forms);
    }
}

void print_arguments(Printer *printer, Node *const *values, uint32_t count)
{
    const uint32_t before_comma = FORM_ANY & ~printer->syntax->bracketed_arguments;
    print_char(printer, '(');
    for (uint32_t i = 0; i < count; i++) {
        print_value(printer, values[i], i + 1 < count ? before_comma : FORM_ANY);
        if (i + 1 < count) {
            print(printer, ", ");
        }
    }
    print_char(printer, ')');
}

static void print_part(Printer *printer, const Type *whole, uint32_t index)
{
    if (whole->kind == TYPE_STRUCT) {
        print_char(printer, '.');
        print(printer, printer_member(printer, whole, index));
    } else if (whole->kind == TYPE_VECTOR && index < whole->count) {
        text_add_bytes(printer->out, &".x.y.z.w"[(size_t)2 * index], 2);
    } else {
        print_number(printer, "[", index, "]");
    }
}

void print_access(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    const Node *base = node->args[0];
    const Type *whole = ir_is_step(node) ? ir_pointee(base) : base->type;
    if (node->op == OP_MEMBER && printer->syntax->arrow && !is_place(base) &&
        is_explicit_pointer(printer, base)) {
        print_value(printer, base, FORM_PRIMARY);
        print(printer, printer->syntax->arrow);
        print(printer, printer_member(printer, whole, node->literal));
        return;
    }
    print_place(printer, base, FORM_PRIMARY);
    if (node->op == OP_SHUFFLE) {
        print_char(printer, '.');
        for (uint32_t i = 0; i < node->type->count; i++) {
            print_char(printer, "xyzw"[node->lanes[i]]);
        }
    } else if (node->count == 1 || node->args[1]->op == OP_CONSTANT) {
        print_part(printer, whole,
                   node->count == 1 ? node->literal : (uint32_t)node->args[1]->bits);
    } else {
        print_char(printer, '[');
        print_value(printer, node->args[1], FORM_ANY);
        print_char(printer, ']');
    }
}

void print_load(Printer *printer, const Node *node, uint32_t forms)
{
    print_place(printer, node->args[0], forms);
}

void print_call(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    print(printer, printer_function_name(printer, node->callee));
    print_arguments(printer, node->args, node->count);
}

static bool is_constant_splat(const Node *node)
{
    bool is_splat = node->op == OP_COMPOSITE && node->type->kind == TYPE_VECTOR;
    for (uint32_t i = 1; is_splat && i < node->count; i++) {
        is_splat = node->args[i] == node->args[0];
    }
    return is_splat;
}

void print_constructor(Printer *printer, const Node *node, uint32_t forms)
{
    (void)forms;
    print_type(printer, node->type);
    print_arguments(printer, node->args, is_constant_splat(node) ? 1 : node->count);
}

static const Type *template_type(Module *module, const Node *node, char letter)
{
    switch (letter) {
    case 'T': return node->type;
    case 'S': return node->type->scalar;
    case 'M': return node->type->members[1].type;
    case 'A': return node->args[0]->type;
    case 'B': return node->args[1]->type;
    case 'u': return type_with_kind(module, node->args[0]->type, TYPE_UINT);
    case 'i': return type_with_kind(module, node->args[0]->type, TYPE_INT);
    case 'U': return type_vector(module, type_u32(module), node->args[0]->type->count);
    case 'I': return type_vector(module, type_i32(module), node->args[0]->type->count);
    case 'F': return type_vector(module, type_f32(module), node->args[0]->type->count);
    default: return type_vector(module, type_bool(module), node->args[0]->type->count);
    }
}

/* `text` is at the marker. */
static void print_marked_operand(Printer *printer, const Node *node, const char *text)
{
    const Node *operand = node->args[text[1] - '0'];
    switch (text[0]) {
    case '@': print_place(printer, operand, FORM_PRIMARY); break;
    case '#': print_value(printer, operand, FORM_PRIMARY); break;
    case '?': print_value(printer, operand, UP_TO_SUM); break;
    case '^': print_value(printer, operand, FORM_ANY & ~(uint32_t)FORM_CONDITIONAL); break;
    default:
        print_value(printer, operand,
                    text[2] == ')' ? FORM_ANY : FORM_ANY & ~printer->syntax->bracketed_arguments);
    }
}

/* Prints up to the first character that may be a marker, or the end, and gives that. */
static const char *print_plain(const Printer *printer, const char *text)
{
    static const bool stops[UINT8_MAX + 1] = {
        ['\0'] = true, ['$'] = true, ['#'] = true, ['@'] = true, ['?'] = true, ['^'] = true};
    Text *out = printer->out;
    for (; !stops[(uint8_t)*text]; text++) {
        text_add_char(out, *text);
    }
    return text;
}

void print_template(Printer *printer, const Node *node, const char *text)
{
    for (text = print_plain(printer, text); *text; text = print_plain(printer, text)) {
        if (is_digit(text[1])) {
            print_marked_operand(printer, node, text);
        } else if (*text != '$') {
            print_char(printer, *text++);
            continue;
        } else if (text[1] == '*') {
            print_arguments(printer, node->args, node->count);
        } else {
            print_type(printer, template_type(printer->module, node, text[1]));
        }
        text += 2;
    }
}

/* What may stand to the right of an operator. To its left, a chain of its own kind may too. These
 * are WGSL's rules, the strictest; in other languages the further brackets help the reader. */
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

/* The scalar of which a vector is written as copies, or else the value itself. */
const Node *printer_unsplatted(const Printer *printer, const Node *value)
{
    return is_constant_splat(value) || (value->op == OP_SPLAT && printer_is_inline(printer, value))
               ? value->args[0]
               : value;
}

const Node *printer_arithmetic_operand(const Printer *printer, const Node *node, uint32_t index)
{
    const Op op = node->op;
    const bool takes_scalars =
        (op >= OP_ADD && op <= OP_S_DIV) || (op >= OP_F_ADD && op <= OP_F_DIV);
    const Node *other = node->args[1 - index];
    /* C's promotions would widen a narrow scalar. */
    return node->type->kind == TYPE_VECTOR && takes_scalars && node->type->bits == 32 &&
                   (index == 1 || printer_unsplatted(printer, other) == other)
               ? printer_unsplatted(printer, node->args[index])
               : node->args[index];
}

static void print_infix(Printer *printer, const Node *node, const Spelling *spelling)
{
    const uint32_t forms = operand_forms(spelling->form);
    const bool chains = spelling->form != FORM_SHIFT && spelling->form != FORM_RELATION;
    print_value(printer, printer_arithmetic_operand(printer, node, 0),
                chains ? forms | spelling->form : forms);
    const size_t size = spelling->text[1] ? 2 : 1;
    char *spaced = text_extend(printer->out, size + 2);
    memcpy(spaced + 1, spelling->text, 2);
    spaced[0] = spaced[size + 1] = ' ';
    print_value(printer, printer_arithmetic_operand(printer, node, 1), forms);
}

static bool has_minus_sign(const Node *node)
{
    return node->op == OP_CONSTANT &&
           (node->type->kind == TYPE_INT || node->type->kind == TYPE_FLOAT) &&
           ir_signed_value(node) < 0;
}

static bool is_ordinary(const Node *node)
{
    return !((node->flags & NODE_PRECISE) | (node->type->bits & (8 | 16 | 64)));
}

Spelling printer_fix_spelling(Printer *printer, const Node *node, Op op, Spelling spelling)
{
    /* A constant's form depends on its sign. */
    if (is_ordinary(node) && spelling.text && op != OP_CONSTANT && !printer->fixed_indices[op] &&
        printer->fixed_count < MAX_FIXED_SPELLINGS) {
        printer->fixed_spellings[printer->fixed_count] = spelling;
        printer->fixed_indices[op] = ++printer->fixed_count;
    }
    return spelling;
}

static inline void print_spelled(Printer *printer, const Node *node, const Spelling *spelling,
                                 uint32_t forms)
{
    if (spelling->write) {
        spelling->write(printer, node, forms);
    } else if (spelling->is_infix) {
        print_infix(printer, node, spelling);
    } else if (spelling->helper) {
        print(printer, printer_helper(printer, node, spelling));
        print_arguments(printer, node->args, node->count);
    } else {
        print_template(printer, node, spelling->text);
    }
}

static void print_in_brackets(Printer *printer, const Node *node, const Spelling *spelling)
{
    print_char(printer, '(');
    print_spelled(printer, node, spelling, FORM_ANY);
    print_char(printer, ')');
}

/* Apart, so that print_operation needs no frame. */
__attribute__((noinline)) static void ask_and_print(Printer *printer, const Node *node, Op op,
                                                    uint32_t forms)
{
    const Spelling spelling = printer->syntax->spelling(printer, node, op);
    if (!spelling.text) {
        UNSUPPORTED(printer->module, "the operation %s", op_name(op).text);
    }
    if ((has_minus_sign(node) ? FORM_UNARY : spelling.form) & forms) {
        print_spelled(printer, node, &spelling, forms);
    } else {
        print_in_brackets(printer, node, &spelling);
    }
}

void print_operation(Printer *printer, const Node *node, Op op, uint32_t forms)
{
    const uint32_t index = printer->fixed_indices[op];
    if (!index || !is_ordinary(node)) {
        ask_and_print(printer, node, op, forms);
        return;
    }
    const Spelling *spelling = &printer->fixed_spellings[index - 1];
    if (spelling->form & forms) {
        print_spelled(printer, node, spelling, forms);
    } else {
        print_in_brackets(printer, node, spelling);
    }
}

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

void print_condition(Printer *printer, const Node *value, bool negated)
{
    for (; value->op == OP_LOGICAL_NOT && printer_is_inline(printer, value);
         value = value->args[0]) {
        negated = !negated;
    }
    if (negated && printer_is_inline(printer, value) && opposite(value->op) != OP_COUNT) {
        print_operation(printer, value, opposite(value->op), FORM_ANY);
    } else {
        print(printer, negated ? "!" : "");
        print_value(printer, value, negated ? FORM_PRIMARY : FORM_ANY);
    }
}
