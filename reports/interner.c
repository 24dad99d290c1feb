#include "reports/interner.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static void grow_slots(Interner *interner)
{
    const size_t count = interner->slot_count ? interner->slot_count * 2 : 64;
    const size_t size = count * sizeof(InternerSlot);
    InternerSlot *slots = memset(allocated(malloc_huge(size)), 0, size);
    for (size_t i = 0; i < interner->slot_count; i++) {
        const InternerSlot slot = interner->slots[i];
        if (!slot.id_plus_one) {
            continue;
        }
        size_t at = slot.hash & (count - 1);
        while (slots[at].id_plus_one) {
            at = (at + 1) & (count - 1);
        }
        slots[at] = slot;
    }
    free(interner->slots);
    interner->slots = slots;
    interner->slot_count = count;
}

static uint32_t append(Interner *interner, const void *bytes, size_t size)
{
    VECTOR_PUSH(&interner->starts, interner->bytes.count);
    VECTOR_RESERVE(&interner->bytes, size + 1);
    char *copy = interner->bytes.items + interner->bytes.count;
    memcpy(copy, bytes, size);
    copy[size] = '\0';
    interner->bytes.count += size + 1;
    return (uint32_t)interner->starts.count - 1;
}

static bool holds(const Interner *interner, uint32_t id, const void *bytes, size_t size)
{
    return id < interner->starts.count && interned_size(interner, id) == size &&
           memcmp(interned(interner, id), bytes, size) == 0;
}

/* The slot that holds these bytes, or else the empty one in which they belong. */
static InternerSlot *find_slot(const Interner *interner, const void *bytes, size_t size,
                               uint32_t hash)
{
    for (size_t at = hash;; at++) {
        InternerSlot *slot = &interner->slots[at & (interner->slot_count - 1)];
        const uint32_t id = slot->id_plus_one - 1;
        if (!slot->id_plus_one || (slot->hash == hash && holds(interner, id, bytes, size))) {
            return slot;
        }
    }
}

uint32_t intern(Interner *interner, const void *bytes, size_t size)
{
    if (interner->starts.count >= interner->slot_count / 4 * 3) {
        grow_slots(interner);
    }
    const uint32_t hash = (uint32_t)XXH3_64bits(bytes, size);
    InternerSlot *slot = find_slot(interner, bytes, size, hash);
    if (!slot->id_plus_one) {
        *slot = (InternerSlot){hash, append(interner, bytes, size) + 1};
    }
    return slot->id_plus_one - 1;
}

uint32_t intern_near(Interner *interner, const void *bytes, size_t size, uint32_t previous)
{
    if (holds(interner, previous, bytes, size)) {
        return previous;
    }
    return holds(interner, previous + 1, bytes, size) ? previous + 1
                                                      : intern(interner, bytes, size);
}

void interner_expect(const Interner *interner, const void *bytes, size_t size, uint32_t previous)
{
    /* While there are numbers after `previous`, the next is the likely one. */
    if (interner->slot_count && previous + 1 >= interner->starts.count) {
        const uint32_t hash = (uint32_t)XXH3_64bits(bytes, size);
        __builtin_prefetch(&interner->slots[hash & (interner->slot_count - 1)]);
    }
}

uint32_t interner_find(const Interner *interner, const void *bytes, size_t size)
{
    const uint32_t hash = (uint32_t)XXH3_64bits(bytes, size);
    return interner->slot_count ? find_slot(interner, bytes, size, hash)->id_plus_one - 1
                                : UINT32_MAX;
}

void interner_free(Interner *interner)
{
    free(interner->bytes.items);
    free(interner->starts.items);
    free(interner->slots);
}
