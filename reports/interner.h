/* Gives each distinct run of bytes a number, counting from zero, and stores it once. Names and keys
 * are then compared, and looked up in arrays, by number. All zero is an empty interner. */
#ifndef REPORTS_INTERNER_H
#define REPORTS_INTERNER_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "reports/memory.h"

typedef struct {
    uint32_t hash;
    uint32_t id_plus_one; /* zero in a free slot */
} InternerSlot;

typedef struct {
    VECTOR(char) bytes;
    VECTOR(size_t) starts;
    InternerSlot *slots;
    size_t slot_count;
} Interner;

uint32_t intern(Interner *interner, const void *bytes, size_t size);
/* The same, but quicker if the bytes are those of `previous` or of the number after it. A file that
 * has the rows of an earlier one, in the same order, then needs no look-ups that miss the cache. */
uint32_t intern_near(Interner *interner, const void *bytes, size_t size, uint32_t previous);
/* Says that intern_near will soon be called so, which in a large one saves a wait for memory. */
void interner_expect(const Interner *interner, const void *bytes, size_t size, uint32_t previous);
/* UINT32_MAX if they have not been added. */
uint32_t interner_find(const Interner *interner, const void *bytes, size_t size);
void interner_free(Interner *interner);

static inline uint32_t intern_text(Interner *interner, const char *text)
{
    return intern(interner, text, strlen(text));
}

static inline uint32_t interner_find_text(const Interner *interner, const char *text)
{
    return interner_find(interner, text, strlen(text));
}

/* The bytes, followed by a NUL. They are not aligned, and move when another is added. */
static inline const char *interned(const Interner *interner, uint32_t id)
{
    return interner->bytes.items + interner->starts.items[id];
}

static inline size_t interned_size(const Interner *interner, uint32_t id)
{
    const bool last = id + 1 == interner->starts.count;
    const size_t end = last ? interner->bytes.count : interner->starts.items[id + 1];
    return end - interner->starts.items[id] - 1;
}

#endif
