/* Prints placed IR as C-like statements. A language supplies its Syntax: expressions, declarations
 * and a few words. Neither invents a temporary, a flag or control flow. */
#ifndef CORE_PRINT_PRINTER_H
#define CORE_PRINT_PRINTER_H

#include "core/base/text.h"
#include "core/place/place.h"
#include "core/print/names.h"

typedef struct Printer Printer;

typedef struct {
    void (*condition)(Printer *printer, const Node *value, bool negated);
    /* These three leave out the semicolon, so that they also serve in the head of a `for`. */
    void (*named_value)(Printer *printer, const Node *value);
    void (*variable)(Printer *printer, const Node *variable, const Node *initial_value);
    void (*statement)(Printer *printer, const Node *node);
    /* What comes before the brace of a switch's case. */
    void (*case_label)(Printer *printer, const Node *selector, const Region *region);
    const char *endless_loop;
    const char *continuing; /* opens the block that `continue` goes to, at the end of such a loop */
    /* Statements may nest this deep, where a block and each statement around it count one. */
    uint32_t max_depth;
} Syntax;

struct Printer {
    const Syntax *syntax;
    Module *module;
    const Placement *placement;
    const Function *function;
    Text *out;
    Namer namer;
    const char **names; /* by node id */
    uint32_t indent, depth;
};

static inline void print(const Printer *printer, const char *string)
{
    text_add(printer->out, string);
}

/* The name of a variable, parameter or named value, which it is given when first asked for. */
const char *printer_name(Printer *printer, const Node *value);

/* Prints a function's body, with its braces. */
void print_body(Printer *printer, const Function *function);

#endif
