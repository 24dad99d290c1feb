/* The statements that hold no others. */
#include "core/ir/effects.h"
#include "core/ir/split.h"
#include "core/print/printer.h"

/* What a store assigns: all that its pointer points at, or some components of that. */
typedef struct {
    const Node *pointer, *value;
    uint32_t first, count; /* of components; a count of 0 means all */
} Assignment;

static bool is_load_of(const Printer *printer, const Node *value, const Node *pointer)
{
    return value->op == OP_LOAD && printer_is_inline(printer, value) &&
           ir_same_pointer(value->args[0], pointer);
}

/* Whether a value is a run of the components that a pointer points at, from `first` on. */
static bool is_run_of(const Printer *printer, const Node *value, const Node *pointer,
                      uint32_t first)
{
    if ((value->op != OP_EXTRACT && value->op != OP_SHUFFLE) ||
        !printer_is_inline(printer, value) || !is_load_of(printer, value->args[0], pointer)) {
        return false;
    }
    for (uint32_t i = 0; value->op == OP_SHUFFLE && i < value->type->count; i++) {
        if (value->lanes[i] != first + i) {
            return false;
        }
    }
    return value->op == OP_SHUFFLE || value->literal == first;
}

/* Narrows `v = vec4(a, v.zw)` to `v.xy = a`. In a buffer, a vector may have a type of its own. */
static Assignment narrowed(const Printer *printer, Assignment whole)
{
    const Node *vector = whole.value;
    const Space space = whole.pointer->type->space;
    if (vector->op != OP_CONSTRUCT || vector->type->kind != TYPE_VECTOR ||
        !printer_is_inline(printer, vector) ||
        (space != SPACE_FUNCTION && space != SPACE_PRIVATE && space != SPACE_OUTPUT)) {
        return whole;
    }
    Assignment part = {.pointer = whole.pointer};
    for (uint32_t i = 0, lane = 0; i < vector->count; lane += vector->args[i++]->type->count) {
        if (is_run_of(printer, vector->args[i], whole.pointer, lane)) {
            continue;
        }
        if (part.value) {
            return whole;
        }
        part = (Assignment){whole.pointer, vector->args[i], lane, vector->args[i]->type->count};
    }
    return part.count == 1 || (part.count && printer->syntax->assigns_swizzles) ? part : whole;
}

/* Whether a value is what the target holds. */
static bool is_old_value(const Printer *printer, const Assignment *assignment, const Node *value)
{
    const Node *pointer = assignment->pointer;
    if (assignment->count) {
        return value->type == assignment->value->type &&
               is_run_of(printer, value, pointer, assignment->first);
    }
    return is_load_of(printer, value, pointer) ||
           (value->op == OP_EXTRACT && ir_is_step(pointer) && ir_step_index(pointer) >= 0 &&
            is_run_of(printer, value, pointer->args[0], (uint32_t)ir_step_index(pointer)));
}

/* The `y` of `x = x + y`, or of `x = y + x` where the order does not matter; else NULL. */
static const Node *change_of(const Printer *printer, const Assignment *assignment)
{
    const Node *value = assignment->value;
    if (value->count != 2 || value->op < OP_ADD || value->op > OP_MATRIX_TIMES_MATRIX ||
        !printer_is_inline(printer, value)) {
        return NULL;
    }
    /* Where this product is a library's operator, its `*=` could not take a swizzle. */
    if (assignment->count && value->op == OP_VECTOR_TIMES_MATRIX) {
        return NULL;
    }
    if (is_old_value(printer, assignment, value->args[0])) {
        return value->args[1];
    }
    return ir_is(value, OP_COMMUTES) && is_old_value(printer, assignment, value->args[1])
               ? value->args[0]
               : NULL;
}

static void print_assignment(Printer *printer, const Node *store)
{
    const Assignment assignment =
        narrowed(printer, (Assignment){.pointer = store->args[0], .value = store->args[1]});
    const Node *value = assignment.value;
    const Node *change = change_of(printer, &assignment);
    const Spelling spelling =
        change ? printer->syntax->spelling(printer, value, value->op) : (Spelling)NO_SPELLING;
    const bool is_step = spelling.is_infix && (value->op == OP_ADD || value->op == OP_SUB) &&
                         change->op == OP_CONSTANT && change->bits == 1 &&
                         change->type == value->type;
    print_place(printer, assignment.pointer, is_step || assignment.count ? FORM_PRIMARY : FORM_ANY);
    for (uint32_t i = 0; i < assignment.count; i++) {
        print(printer, i ? "" : ".");
        print_char(printer, "xyzw"[assignment.first + i]);
    }
    if (is_step) {
        print(printer, value->op == OP_ADD ? "++" : "--");
        return;
    }
    print_char(printer, ' ');
    if (spelling.is_infix) {
        print(printer, spelling.text);
        value = printer_arithmetic_operand(printer, value, change == value->args[1]);
    }
    print(printer, "= ");
    print_value(printer, value, FORM_ANY);
}

void print_statement(Printer *printer, const Node *node)
{
    if (node->op == OP_STORE) {
        print_assignment(printer, node);
    } else if (node->op == OP_RETURN) {
        print_template(printer, node, node->count ? "return $0" : "return");
    } else if (node->op == OP_UNREACHABLE) {
        /* A compiler cannot tell that it never runs, and wants a value. */
        print(printer, "return ");
        print_zero(printer, printer->function->result);
    } else {
        print_operation(printer, node, node->op, FORM_ANY);
    }
}
