/* A capped bump allocator. Allocation never returns NULL: past the cap it raises a failure.
 * Resetting keeps the pages, because fresh ones would cost more than compiling a small module. */
#ifndef CORE_BASE_ARENA_H
#define CORE_BASE_ARENA_H

#include <stddef.h>
#include <string.h>

#include "core/base/failure.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define ARENA_GAP 16 /* left poisoned after each allocation, so that ASan sees an overrun */
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#define ARENA_GAP 0
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct ArenaChunk ArenaChunk;

typedef struct Arena Arena;

struct Arena {
    char *next;
    size_t left;
    ArenaChunk *first, *current;
    ArenaChunk *spares; /* kept by a reset, and not counted as held */
    size_t spare_count;
    size_t held, cap;
    Failure *failure;
    Arena *lender; /* of a scratch arena's chunks; else NULL */
};

void arena_init(Arena *arena, size_t cap, Failure *failure);
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

/* For what is needed only for a while. It borrows its memory, and so is never reset or freed. */
static inline Arena arena_scratch(Arena *lender)
{
    return (Arena){.lender = lender};
}

static inline char *arena_mark(const Arena *scratch)
{
    return scratch->next;
}

/* Takes back what a scratch arena has given since a mark, or with NULL all of it. That memory is
 * then used again while it is still in the cache. */
void arena_rewind(Arena *scratch, char *mark);

/* Moves to a chunk with room for `size` bytes. Only arena_take needs it. */
void arena_grow(Arena *arena, size_t size);

static inline size_t arena_padded(size_t size)
{
    return ((size + 7) & ~(size_t)7) + ARENA_GAP;
}

/* Returns memory that is not cleared, aligned to 8 bytes. */
static inline void *arena_take(Arena *arena, size_t size)
{
    const size_t padded = arena_padded(size);
    if (padded >= arena->left) {
        arena_grow(arena, padded);
    }
    char *start = arena->next;
    arena->next += padded;
    arena->left -= padded;
    ASAN_UNPOISON_MEMORY_REGION(start, size);
    return start;
}

static inline void *arena_zeroed(Arena *arena, size_t size)
{
    char *bytes = arena_take(arena, size);
    if (!__builtin_constant_p(size) || size > 256) {
        return memset(bytes, 0, size);
    }
    /* In one piece, a struct of this size is cleared by an instruction that is slow to start. */
#pragma GCC unroll 4
    for (size_t at = 0; at < size; at += 64) {
        memset(bytes + at, 0, size - at < 64 ? size - at : 64);
    }
    return bytes;
}

#define ARENA_NEW(arena, type) ((type *)arena_zeroed(arena, sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_zeroed(arena, sizeof(type) * (count)))

/* Copies `size` bytes into a new allocation of `new_size`, whose rest is not cleared. */
void *arena_copy(Arena *arena, const void *bytes, size_t size, size_t new_size);

/* The same for the first `size` bytes of an allocation of `old_size`. The latest one grows where it
 * lies, and so leaves no copy behind. */
void *arena_enlarge(Arena *arena, void *bytes, size_t size, size_t old_size, size_t new_size);

/* Joins two strings. */
char *arena_concat(Arena *arena, const char *first, const char *second);

#endif
