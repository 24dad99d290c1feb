#include "tests/interpreter/hlsl.h"

#define LAST_LOCATION 31

/* glslang 12 takes the newer system values for plain inputs and outputs, at the locations that
 * docs/reference/languages.md gives them. It also ignores vk::index, and puts the second source at
 * location 1. */
static bool stands_for(const Decorations *plain, const Decorations *original)
{
    if (!(original->flags & HAS_BUILTIN)) {
        return original->index == 1 && plain->location == 1;
    }
    switch (original->builtin) {
    case SpvBuiltInViewIndex: return plain->location == LAST_LOCATION;
    case SpvBuiltInPrimitiveId:
    case SpvBuiltInBaseVertex:
    case SpvBuiltInBaseInstance:
    case SpvBuiltInShadingRateKHR:
    case SpvBuiltInPrimitiveShadingRateKHR:
    case SpvBuiltInBaryCoordKHR:
    case SpvBuiltInBaryCoordNoPerspKHR:
        return plain->location == LAST_LOCATION - 1 - original->builtin % 4;
    default: return false;
    }
}

static void restore_decorations(const Module *original, const Node *variable)
{
    Decorations *plain = &variable->variable->decorations;
    for (uint32_t i = 0; i < original->entry.interface.count; i++) {
        const Node *own = original->entry.interface.items[i];
        if ((plain->flags & HAS_LOCATION) && own->type->space == variable->type->space &&
            stands_for(plain, &own->variable->decorations)) {
            *plain = own->variable->decorations;
            return;
        }
    }
}

/* Only a control stage can state how the tessellator spaces its points. */
static void drop_spacing(Entry *entry)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < entry->modes.count; i++) {
        const ExecutionMode mode = entry->modes.items[i];
        if (mode.mode < SpvExecutionModeSpacingEqual || mode.mode > SpvExecutionModePointMode) {
            entry->modes.items[count++] = mode;
        }
    }
    entry->modes.count = count;
}

void align_hlsl_interface(Module *original, Module *round_trip)
{
    for (uint32_t i = 0; i < round_trip->globals.count; i++) {
        restore_decorations(original, round_trip->globals.items[i]);
    }
    if (original->entry.stage == STAGE_TESSELLATION_EVALUATION) {
        drop_spacing(&original->entry);
    }
}
