/* What lowering inputs and lowering outputs share. WGSL's interface is flat: a variable becomes one
 * scalar or vector for each location that it takes, and one for each built-in. */
#ifndef CORE_LOWER_WGSL_INTERFACE_H
#define CORE_LOWER_WGSL_INTERFACE_H

#include "core/lower/wgsl/lower_wgsl.h"

/* Far more than any device has. It bounds the flattening of arrays. */
#define MAX_LOCATIONS 256

typedef struct {
    SpvBuiltIn builtin;
    TypeKind kind;
    uint32_t count;
    uint32_t stages; /* a bit for each stage in which it is an input; 0 if it is only an output */
    const char *name;
} Builtin;

/* A variable of the interface, or a part of one while it is being flattened. */
typedef struct {
    const Type *type;
    const char *name;
    Decorations decorations;
} Slot;

typedef struct {
    bool is_varying;              /* they pass from the vertex to the fragment stage */
    bool taken[2][MAX_LOCATIONS]; /* by blend source */
} Locations;

/* builtins.c */
const Builtin *find_builtin(SpvBuiltIn builtin);
_Noreturn void refuse_builtin(const Module *module, SpvBuiltIn builtin);
/* The built-in's type in WGSL. Raises unless the declared type converts to it. */
const Type *builtin_type(Module *module, const Builtin *builtin, const Type *declared);

/* slots.c */
Slot slot_of_variable(const Module *module, const Node *variable);
bool slot_has_parts(const Slot *slot);
/* A part starts at the whole's location, so the caller moves that on after each part. */
Slot slot_part(Module *module, const Slot *whole, uint32_t index);
/* Leaves on the slot only the decorations that WGSL allows there. */
void slot_take_location(Module *module, Locations *locations, Slot *slot);

void make_private(Module *module, Node *variable);
/* For a node whose first operand is a pointer: the private variable at its root, or NULL. A step
 * from a variable that has been made private is given its new type. */
Node *follow_private(Module *module, Node *node);

#endif
