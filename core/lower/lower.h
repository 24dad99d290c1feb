/* Rewrites that make a module legal for a C-like language. Each language lists those that it needs.
 * None knows which language it serves. */
#ifndef CORE_LOWER_LOWER_H
#define CORE_LOWER_LOWER_H

#include "core/ir/rewrite.h"

/* Every language's first pass. Removes dead code, and the variables and copies that the module can
 * do without: see locals/locals.h. It leaves no phis, and may leave a few dead loads. */
void lower_locals(Module *module);

/* Every language's last pass on SSA form. It ends with lower_phis, lower_fallthrough and
 * lower_exits, and so leaves what they do. */
void lower_to_statements(Module *module);
/* The same for a language whose loops have a block for `continue` to go to. */
void lower_to_statements_with_continuing(Module *module);

/* Leaves as arguments only data, and pointers to distinct whole locals. A function that is given a
 * global or its handle is copied to use that global; other calls are inlined. */
void lower_reference_arguments(Module *module);
/* The same, but single textures, samplers and the like stay arguments. */
void lower_pointer_arguments(Module *module);
/* The same, but what stays are the handles and pointers that `is_allowed`, if any, accepts. */
void lower_reference_arguments_except(Module *module, bool (*is_allowed)(const Node *argument));

/* Whether a function has a parameter that is a handle, or a pointer other than a buffer address. */
bool takes_references(const Function *function);
/* Whether any function takes or returns one. If none does, these passes have nothing to do. */
bool passes_references(const Module *module);

/* Refuses any pointer that is not a chain of steps from a variable or a parameter, or that is kept
 * or compared, as other passes need. Buffer addresses are exempt, or else refused. */
void check_pointer_chains(Module *module, bool has_addresses);

/* For a node whose last operand indexes its first. A constant out of range is an error to most
 * compilers, even where it never runs, so it passes through OP_OPAQUE. */
void hide_wild_index(const Builder *builder, Node *node);

/* Passes an operand through OP_OPAQUE where a node `is_mishandled`, which only those of `ops` can
 * be, and is computed from constants and specialised values alone. */
void hide_known_operands(Module *module, OpSet ops, NodeTest *is_mishandled);

/* Whether glslang takes such an operation on specialised values for a constant but computes it at
 * run time. The constants that it makes from those are invalid SPIR-V. */
bool is_computed_late(const Node *node);

/* For a language that can only demote: a kill demotes, and returns from the entry point. */
void lower_kills(Module *module);

/* Leaves only the scalars that have an id as specialised values. What is computed from them is
 * computed in each function that needs it. Those on which a size depends are fixed at their
 * defaults, unless they are themselves a workgroup size, or the length of a workgroup array that is
 * only indexed. */
void lower_specialised_values(Module *module);
/* The same for a language whose declarations can compute with integers: an array that is only
 * indexed keeps its specialised length, whose expression gets the signs that it needs. */
void lower_specialised_values_keeping_lengths(Module *module);
/* The same for a language in which no length can be specialised. */
void lower_specialised_values_fixing_lengths(Module *module);
/* Before one of these: makes a value, and all that it is computed from, take its default. */
void fix_at_default(Node *value);

/* Has the entry point store those initial values of globals that a declaration cannot hold. */
void lower_initializers(Module *module, bool (*is_illegal)(Node *value));

/* An insertion into a composite with more parts than this goes through a variable. */
#define MAX_REBUILT_PARTS 16

/* Removes insertions, logical copies, outer products and shuffles of two vectors, and takes the
 * shortest way from the parts of one composite to another. */
void lower_composites(Module *module);

/* Casts integers to the sign that each operation takes and gives. Shift counts, bit positions,
 * lanes and packed words become unsigned. */
void lower_signedness(Module *module);
/* That pass's Rewrite. */
Node *lower_signs_of(const Builder *builder, Node *node, void *context);
/* For a bit cast between integers of one shape: what should take its place, or NULL. */
Node *simplify_sign_cast(const Builder *builder, const Node *cast);

/* Turns phis into variables: stored by each exit, and loaded by each use. */
void lower_phis(Module *module);

/* Joins cases that fall into each other into one, with an `if` for each. Needs lower_phis. */
void lower_fallthrough(Module *module);

/* Needs lower_fallthrough. Removes blocks, and leaves three kinds of exit:
 *   - to where its region leads anyway (see exit_falls_out);
 *   - a break, to the end of the innermost loop or switch;
 *   - a continue, of the innermost loop.
 * A continuing region is left only if a loop needs it, and it can go into the head of a `for`. */
void lower_exits(Module *module);
/* The same, where a continuing region may be any straight-through code. */
void lower_exits_with_continuing(Module *module);

/* After lower_exits: whether a loop's continuing region is entered. */
static inline bool loop_has_continuing(const Node *loop)
{
    return ir_region(loop, REGION_CONTINUING)->first->op != OP_UNREACHABLE;
}

/* Whether a loop's continuing region is one assignment that needs nothing from the body, as in the
 * head of a `for`. */
bool loop_has_plain_step(const Node *loop);

/* The label that running off a region's end leads to, or NULL for a function's body. */
Label *region_successor(const Region *region);

static inline bool exit_falls_out(const Node *node)
{
    return node->op == OP_EXIT && node->target == region_successor(node->parent);
}

/* What is no pointer has SPACE_FUNCTION in its type. */
static inline bool points_outside(const Node *value)
{
    return value->type->space != SPACE_FUNCTION;
}

static inline bool points_at_port(const Node *value)
{
    return value->type->space == SPACE_INPUT || value->type->space == SPACE_OUTPUT;
}

/* Retypes a step of an access chain whose base has moved to another space. */
static inline void follow_space(Module *module, Node *node)
{
    if (ir_is_step(node) && node->type->space != node->args[0]->type->space) {
        node->type = type_pointer(module, node->args[0]->type->space, ir_pointee(node));
    }
}

typedef struct {
    bool (*must_split)(const Module *module, const Node *pointer);
    bool may_loop; /* over a long array, with a dynamic index */
} Splitting;

/* For a Rewrite: takes a load or a store apart, until no pointer is left that must be split. */
Node *lower_by_parts(const Builder *builder, Node *node, const Splitting *rules);

/* Arrays with more scalars than this are copied in a loop, not element by element. */
#define MAX_UNROLLED_LEAVES 64

static inline bool is_copied_in_loop(const Type *type)
{
    return type->kind == TYPE_ARRAY && type->leaves > MAX_UNROLLED_LEAVES;
}

/* Comes before a value is copied part by part. No loop can copy a struct, and thirty of them that
 * each hold the next twice have a billion parts. */
void check_split(const Module *module, const Type *type);

#endif
