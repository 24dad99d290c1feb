/* What inputs, outputs and input attachments have in common. */
#include "analyzer/reflect/survey.h"

VkFormat attachment_format(const Type *scalar)
{
    const bool is_narrow = scalar->bits == 16;
    switch (scalar->kind) {
    case TYPE_INT: return is_narrow ? VK_FORMAT_R16G16B16A16_SINT : VK_FORMAT_R32G32B32A32_SINT;
    case TYPE_UINT: return is_narrow ? VK_FORMAT_R16G16B16A16_UINT : VK_FORMAT_R32G32B32A32_UINT;
    default: return VK_FORMAT_R8G8B8A8_UNORM;
    }
}

Slot *slot_at(Arena *arena, SlotList *slots, uint32_t index)
{
    uint32_t at = 0;
    while (at < slots->count && slots->items[at].index < index) {
        at++;
    }
    if (at == slots->count || slots->items[at].index != index) {
        LIST_PUSH(arena, slots, (Slot){0});
        memmove(slots->items + at + 1, slots->items + at, (slots->count - 1 - at) * sizeof(Slot));
        slots->items[at] = (Slot){.index = index};
    }
    return &slots->items[at];
}
