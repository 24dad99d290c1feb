#include "core/base/text.h"
#include "core/ir/effects.h"
#include "core/lower/wgsl/interface.h"

#define INTERPOLATION (IS_FLAT | IS_NO_PERSPECTIVE | IS_CENTROID | IS_PER_SAMPLE)

Slot slot_of_variable(const Module *module, const Node *variable)
{
    if (ir_pointee(variable)->leaves > (uint64_t)MAX_LOCATIONS * 4) {
        UNSUPPORTED(module, "locations past the limit of %d", MAX_LOCATIONS);
    }
    return (Slot){ir_pointee(variable), variable->name, variable->variable->decorations};
}

bool slot_has_parts(const Slot *slot)
{
    return type_is_composite(slot->type) && slot->type->kind != TYPE_VECTOR &&
           !(slot->decorations.flags & HAS_BUILTIN);
}

Slot slot_part(Module *module, const Slot *whole, uint32_t index)
{
    Slot part = {type_part(whole->type, index), NULL, whole->decorations};
    const Member *member = whole->type->kind == TYPE_STRUCT ? &whole->type->members[index] : NULL;
    if (member) {
        part.decorations.flags |= member->decorations.flags;
        part.decorations.builtin = member->decorations.builtin;
        part.decorations.component = member->decorations.component;
        if (member->decorations.flags & HAS_LOCATION) {
            part.decorations.location = member->decorations.location;
        }
    }
    Text name = {.arena = module->arena};
    text_add(&name, whole->name ? whole->name : "part");
    text_add_char(&name, '_');
    text_add_unsigned(&name, index);
    part.name = member && member->name ? member->name : text_string(&name);
    return part;
}

void slot_take_location(Module *module, Locations *locations, Slot *slot)
{
    Decorations *decorations = &slot->decorations;
    const TypeKind kind = type_component_kind(slot->type);
    if (!(decorations->flags & HAS_LOCATION) || kind == TYPE_VOID || kind == TYPE_BOOL ||
        module->entry.stage == STAGE_COMPUTE) {
        UNSUPPORTED(module, "inputs or outputs that are not numbers at a location");
    }
    if (decorations->location >= MAX_LOCATIONS || decorations->index > 1) {
        UNSUPPORTED(module, "locations past the limit of %d", MAX_LOCATIONS);
    }
    bool *taken = &locations->taken[decorations->index][decorations->location];
    if (*taken || decorations->component) {
        UNSUPPORTED(module, "inputs or outputs that share a location");
    }
    if (decorations->flags & (IS_PER_VERTEX | IS_PER_PRIMITIVE)) {
        UNSUPPORTED(module, "per-vertex and per-primitive inputs");
    }
    *taken = true;
    decorations->flags |= kind == TYPE_FLOAT ? 0 : IS_FLAT;
    decorations->flags &= HAS_LOCATION | (locations->is_varying ? INTERPOLATION : 0);
}

void make_private(Module *module, Node *variable)
{
    variable->type = type_pointer(module, SPACE_PRIVATE, ir_pointee(variable));
    variable->variable->index = module->space_counts[SPACE_PRIVATE]++;
}

Node *follow_private(Module *module, Node *node)
{
    if (op_info[node->op].signature[2] != 'p' || node->args[0]->type->space != SPACE_PRIVATE) {
        return NULL;
    }
    if (ir_is_step(node) && node->type->space != SPACE_PRIVATE) {
        node->type = type_pointer(module, SPACE_PRIVATE, ir_pointee(node));
    }
    Node *root = ir_pointer_root(node->args[0]);
    return root->op == OP_VARIABLE ? root : NULL;
}
