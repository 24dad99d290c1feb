/* Control flow, with `for`, `while` and `else if` recovered. */
#include "core/lower/lower.h"
#include "core/print/printer.h"

#define INDENT_WIDTH 4
/* In levels. Without a limit, the text would grow with the square of the depth. */
#define MAX_INDENT 32

static void start_line(const Printer *printer)
{
    const size_t levels = printer->indent < MAX_INDENT ? printer->indent : MAX_INDENT;
    text_add_spaces(printer->out, levels * INDENT_WIDTH);
}

/* Whether a node that is run as a statement has nothing to print. */
static bool is_silent(const Printer *printer, const Node *node)
{
    if (node->op == OP_RETURN) {
        return node->count == 0 && node->parent == printer->function->body;
    }
    if (node->op == OP_UNREACHABLE) {
        return !place_is_reachable(printer->placement, node) ||
               printer->function->result->kind == TYPE_VOID;
    }
    return exit_falls_out(node);
}

/* The first node from here on that has a line of its own, or NULL. */
static const Node *next_statement(const Printer *printer, const Node *node)
{
    while (node &&
           (place_fate(printer->placement, node) < FATE_NAMED || is_silent(printer, node))) {
        ir_prefetch_after(node);
        node = node->next;
    }
    return node;
}

/* A region's one statement, if it has no other and declares nothing before it. */
static const Node *only_statement(const Printer *printer, const Region *region)
{
    const Node *first = next_statement(printer, region->first);
    return first && !next_statement(printer, first->next) &&
                   !place_next_declared(printer->placement, first)
               ? first
               : NULL;
}

static void print_statements(Printer *printer, const Node *first);

static void deepen(Printer *printer)
{
    if (++printer->depth > printer->syntax->max_depth) {
        UNSUPPORTED(printer->module, "control flow nested deeper than the language allows");
    }
}

static void open_block(Printer *printer)
{
    print(printer, " {\n");
    printer->indent++;
    deepen(printer);
}

static void close_block(Printer *printer)
{
    printer->depth--;
    printer->indent--;
    start_line(printer);
    print(printer, "}");
}

static void print_block(Printer *printer, const Node *first)
{
    open_block(printer);
    print_statements(printer, first);
    close_block(printer);
}

static void print_if(Printer *printer, const Node *node)
{
    const bool negated = !next_statement(printer, ir_region(node, REGION_THEN)->first);
    const Region *other = ir_region(node, negated ? REGION_THEN : REGION_ELSE);
    printer_mark_statement(printer, node);
    print(printer, "if (");
    print_condition(printer, node->args[0], negated);
    print(printer, ")");
    print_block(printer, ir_region(node, negated ? REGION_ELSE : REGION_THEN)->first);
    const Node *only = only_statement(printer, other);
    if (only && only->op == OP_IF) {
        print(printer, " else ");
        deepen(printer);
        print_if(printer, only);
        printer->depth--;
    } else if (next_statement(printer, other->first)) {
        print(printer, " else");
        print_block(printer, other->first);
    }
}

static void print_case(Printer *printer, const Node *selector, const Region *region)
{
    start_line(printer);
    printer->syntax->case_label(printer, selector, region);
    open_block(printer);
    print_statements(printer, region->first);
    if (printer->syntax->cases_need_break && is_silent(printer, region->last)) {
        start_line(printer);
        print(printer, "break;\n");
    }
    close_block(printer);
    print(printer, "\n");
}

static void print_switch(Printer *printer, const Node *node)
{
    printer_mark_statement(printer, node);
    print(printer, "switch (");
    print_condition(printer, node->args[0], false);
    print(printer, ")");
    open_block(printer);
    for (uint32_t i = 0; i < node->construct->count; i++) {
        print_case(printer, node->args[0], ir_region(node, i));
    }
    close_block(printer);
}

/* The parts of a loop that can go into its head. */
typedef struct {
    const Node *test; /* an `if` that starts the body, and does nothing but break */
    bool breaks_if_true;
    const Node *step; /* the first statement of the continuing region */
} LoopHead;

static LoopHead find_head(const Printer *printer, const Node *loop)
{
    LoopHead head = {0};
    if (loop_has_continuing(loop) && !printer->syntax->continuing) {
        head.step = next_statement(printer, ir_region(loop, REGION_CONTINUING)->first);
    } else if (loop_has_continuing(loop)) {
        const Node *step = only_statement(printer, ir_region(loop, REGION_CONTINUING));
        if (!step || step->op != OP_STORE || place_declares(printer->placement, step)) {
            return head;
        }
        head.step = step;
    }
    const Node *test = next_statement(printer, ir_region(loop, REGION_BODY)->first);
    if (!test || test->op != OP_IF || place_next_declared(printer->placement, test)) {
        return head;
    }
    for (uint32_t arm = 0; arm < 2; arm++) {
        const Node *only = only_statement(printer, ir_region(test, arm));
        if (only && only->op == OP_EXIT && only->target == &loop->construct->end &&
            !next_statement(printer, ir_region(test, 1 - arm)->first)) {
            head.test = test;
            head.breaks_if_true = arm == REGION_THEN;
        }
    }
    return head;
}

static void print_simple(Printer *printer, const Node *node)
{
    printer_mark_statement(printer, node);
    if (place_fate(printer->placement, node) == FATE_NAMED) {
        printer_mark_declaration(printer, node);
        printer->syntax->named_value(printer, node);
    } else if (place_declares(printer->placement, node)) {
        printer_mark_declaration(printer, node->args[0]);
        printer->syntax->variable(printer, node->args[0], node->args[1]);
    } else if (node->op == OP_EXIT) {
        print(printer, node->target->region ? "continue" : "break");
    } else {
        printer->syntax->statement(printer, node);
    }
}

/* Nothing can be declared there, so what a step declares has been, before the loop. */
static void print_steps(Printer *printer, const Node *step)
{
    for (const char *comma = ""; step; step = next_statement(printer, step->next), comma = ", ") {
        print(printer, comma);
        printer_mark_statement(printer, step);
        if (place_fate(printer->placement, step) == FATE_NAMED) {
            print(printer, printer_name(printer, step));
            print(printer, " = ");
            print_operation(printer, step, step->op, FORM_ANY);
        } else {
            printer->syntax->statement(printer, step);
        }
    }
}

static void print_loop(Printer *printer, const Node *loop, const Node *start)
{
    const LoopHead head = find_head(printer, loop);
    printer_mark_statement(printer, loop);
    print(printer, head.step ? "for (" : head.test ? "while (" : printer->syntax->endless_loop);
    if (start) {
        print_simple(printer, start);
    }
    print(printer, head.step ? "; " : "");
    if (head.test) {
        printer_mark_statement(printer, head.test);
        print_condition(printer, head.test->args[0], head.breaks_if_true);
    }
    if (head.step) {
        print(printer, "; ");
        print_steps(printer, head.step);
    }
    print(printer, head.step || head.test ? ")" : "");
    open_block(printer);
    print_statements(printer, head.test ? head.test->next : ir_region(loop, REGION_BODY)->first);
    if (loop_has_continuing(loop) && !head.step && printer->syntax->continuing) {
        start_line(printer);
        print(printer, printer->syntax->continuing);
        print_block(printer, ir_region(loop, REGION_CONTINUING)->first);
        print(printer, "\n");
    }
    close_block(printer);
}

/* Whether a declaration is of the counter of the `for` that follows it. */
static bool starts_loop(const Printer *printer, const Node *node, const Node *next)
{
    if (!next || next->op != OP_LOOP || !place_declares(printer->placement, node)) {
        return false;
    }
    const Node *step = find_head(printer, next).step;
    while (step && (step->op != OP_STORE || step->args[0] != node->args[0])) {
        step = next_statement(printer, step->next);
    }
    return step && place_ends_within(printer->placement, node->args[0], next);
}

static void print_declaration(Printer *printer, const Node *variable)
{
    start_line(printer);
    printer_mark_declaration(printer, variable);
    printer->syntax->variable(printer, variable, NULL);
    print(printer, ";\n");
}

static void print_declarations(Printer *printer, const Node *statement)
{
    for (const Node *variable = place_next_declared(printer->placement, statement); variable;
         variable = place_next_declared(printer->placement, variable)) {
        print_declaration(printer, variable);
    }
    const Node *step = statement->op == OP_LOOP ? find_head(printer, statement).step : NULL;
    for (; step; step = next_statement(printer, step->next)) {
        print_declarations(printer, step);
        if (place_fate(printer->placement, step) == FATE_NAMED) {
            print_declaration(printer, step);
        } else if (place_declares(printer->placement, step)) {
            print_declaration(printer, step->args[0]);
        }
    }
}

static void print_construct(Printer *printer, const Node *node, const Node *start)
{
    deepen(printer);
    if (node->op == OP_LOOP) {
        print_loop(printer, node, start);
    } else if (node->op == OP_IF) {
        print_if(printer, node);
    } else {
        print_switch(printer, node);
    }
    printer->depth--;
}

static void print_statements(Printer *printer, const Node *first)
{
    const Node *start = NULL;
    for (const Node *node = next_statement(printer, first), *next = NULL; node; node = next) {
        next = next_statement(printer, node->next);
        print_declarations(printer, node);
        if (starts_loop(printer, node, next)) {
            start = node;
            continue;
        }
        start_line(printer);
        if (ir_is(node, OP_NESTS)) {
            print_construct(printer, node, start);
        } else {
            print_simple(printer, node);
            print_char(printer, ';');
        }
        print_char(printer, '\n');
        start = NULL;
    }
}

void printer_begin_function(Printer *printer, const Function *function)
{
    printer->function = function;
    printer->out = &printer->sections[SECTION_FUNCTIONS];
    print(printer, printer->out->size ? "\n" : "");
    namer_open_scope(&printer->namer, NAME_LOCAL);
}

void print_parameters(Printer *printer, ParameterPrinter *parameter)
{
    const NodeList *parameters = &printer->function->parameters;
    /* An entry point's have attributes, which make them long. */
    const bool has_lines =
        printer->function == printer->module->entry.function && parameters->count > 1;
    print(printer, has_lines ? "(\n    " : "(");
    for (uint32_t i = 0; i < parameters->count; i++) {
        print(printer, i == 0 ? "" : has_lines ? ",\n    " : ", ");
        parameter(printer, parameters->items[i]);
    }
    print(printer, has_lines ? "\n)" : ")");
}

void print_body_after(Printer *printer, const char *lines)
{
    open_block(printer);
    print(printer, lines);
    print_statements(printer, printer->function->body->first);
    close_block(printer);
    print(printer, "\n");
}

void print_body(Printer *printer)
{
    print_body_after(printer, "");
}
