/* How an operation is written: as an operator, from a template, as a call of a helper function, or
 * by code. A language has a table of these, and falls back on the common one. */
#ifndef CORE_PRINT_SPELLING_H
#define CORE_PRINT_SPELLING_H

#include "core/ir/ir.h"

typedef struct Printer Printer;

/* The kinds of expression. A position takes a set of them, and brackets any other. */
typedef enum {
    FORM_PRIMARY = 1 << 0,
    FORM_UNARY = 1 << 1, /* casts too */
    FORM_PRODUCT = 1 << 2,
    FORM_SUM = 1 << 3,
    FORM_SHIFT = 1 << 4,
    FORM_RELATION = 1 << 5,
    FORM_AND = 1 << 6,
    FORM_OR = 1 << 7,
    FORM_XOR = 1 << 8,
    FORM_LOGICAL_AND = 1 << 9,
    FORM_LOGICAL_OR = 1 << 10,
    FORM_CONDITIONAL = 1 << 11,
    FORM_ANY = (1 << 12) - 1,
    UP_TO_UNARY = FORM_PRIMARY | FORM_UNARY,
    UP_TO_PRODUCT = UP_TO_UNARY | FORM_PRODUCT,
    UP_TO_SUM = UP_TO_PRODUCT | FORM_SUM,
} Form;

/* A template names each operand at most once, so that it is evaluated once. In `text`:
 *   $0 to $9  an operand as an argument        #0  as a primary expression
 *   ?0  as a side of a comparison              ^0  as a part of `? :`
 *   @0  the memory that it points at           $*  all operands, in brackets
 *   $T  the result's type                      $S  its scalar      $M  its second member
 *   $A, $B  the first and the second operand's type
 *   $U, $I, $F, $L  the first operand's shape in 32-bit unsigned, signed and float, and in bool
 *   $u, $i  the same in unsigned and signed integers of its own width
 * With `helper`, the text is the body of a function whose parameters are a, b, c and so on. Its
 * locals are single letters too, each declared at the start of a line of its own: that is how they
 * are counted. */
typedef struct {
    const char *text;
    Form form;
    bool is_infix; /* `text` is a binary operator, of one character or two */
    const char *helper;
    void (*write)(Printer *printer, const Node *node, uint32_t forms);
} Spelling;

/* clang-format off */
#define CALL(text) {text, FORM_PRIMARY, false, NULL, NULL}
#define PREFIX(text) {text, FORM_UNARY, false, NULL, NULL}
#define TEMPLATE(text, form) {text, FORM_##form, false, NULL, NULL}
#define INFIX(text, form) {text, FORM_##form, true, NULL, NULL}
#define HELPER(name, body) {body, FORM_PRIMARY, false, name, NULL}
#define WRITER(function) {"", FORM_PRIMARY, false, NULL, function}
#define WRITER_OF(function, form) {"", FORM_##form, false, NULL, function}
#define NO_SPELLING {NULL, FORM_PRIMARY, false, NULL, NULL}

/* The helpers that invert a matrix, by its size less two. Each is the adjugate over the determinant.
 * `local` declares a vector of three components, and `vector` constructs one of four. */
#define INVERSE_HELPERS(local, vector) { \
    HELPER("inverse", "return $T(a[1].y, -a[0].y, -a[1].x, a[0].x) * (1 / determinant(a));"), \
    HELPER("inverse", \
        "return transpose($T(cross(a[1], a[2]), cross(a[2], a[0]), cross(a[0], a[1]))) *\n" \
        "    (1 / determinant(a));"), \
    HELPER("inverse", \
        local " s = cross(a[0].xyz, a[1].xyz);\n" \
        local " t = cross(a[2].xyz, a[3].xyz);\n" \
        local " u = a[0].xyz * a[1].w - a[1].xyz * a[0].w;\n" \
        local " v = a[2].xyz * a[3].w - a[3].xyz * a[2].w;\n" \
        "return transpose($T(\n" \
        "    " vector "(cross(a[1].xyz, v) + t * a[1].w, -dot(a[1].xyz, t)),\n" \
        "    " vector "(cross(v, a[0].xyz) - t * a[0].w, dot(a[0].xyz, t)),\n" \
        "    " vector "(cross(a[3].xyz, u) + s * a[3].w, -dot(a[3].xyz, s)),\n" \
        "    " vector "(cross(u, a[2].xyz) - s * a[2].w, dot(a[2].xyz, s)))) *\n" \
        "    (1 / (dot(s, v) + dot(t, u)));") \
}
/* clang-format on */

static inline Spelling spelled_call(const char *text)
{
    return (Spelling)CALL(text);
}

/* What most C-like languages write alike. Its `text` is NULL for any other op. */
extern const Spelling common_spellings[OP_COUNT];

/* An op's entry in a language's table, or else the common one. */
static inline Spelling spelling_from(const Spelling *table, Op op)
{
    return table[op].text ? table[op] : common_spellings[op];
}

#endif
