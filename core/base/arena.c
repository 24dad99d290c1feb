#include "core/base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#define CHUNK_BYTES ((size_t)4 << 20)
#define FIRST_BORROWED_BYTES ((size_t)1 << 20)
#define MAX_TRIPLED_BYTES ((size_t)16 << 20)
#define MAX_SPARE_CHUNKS 8
/* Once an arena holds this much, it grows by as much at a time. Aligning a chunk costs up to a huge
 * page of address space, which for the usual size would be half as much again. */
#define LARGE_BYTES ((size_t)32 << 20)
#define HUGE_PAGE ((size_t)2 << 20)

struct ArenaChunk {
    ArenaChunk *next;
    size_t size;
    char bytes[];
};

void arena_init(Arena *arena, size_t cap, Failure *failure)
{
    *arena = (Arena){.cap = cap, .failure = failure};
}

static void enter_chunk(Arena *arena, ArenaChunk *chunk)
{
    arena->current = chunk;
    arena->next = chunk->bytes;
    arena->left = chunk->size;
}

static void free_chunks(ArenaChunk *chunk)
{
    while (chunk) {
        ArenaChunk *next = chunk->next;
        free(chunk);
        chunk = next;
    }
}

static void set_aside(Arena *arena, ArenaChunk *chunks)
{
    for (ArenaChunk *chunk = chunks, *next = NULL; chunk; chunk = next) {
        next = chunk->next;
        if (chunk->size == CHUNK_BYTES && arena->spare_count < MAX_SPARE_CHUNKS) {
            ASAN_POISON_MEMORY_REGION(chunk->bytes, chunk->size);
            chunk->next = arena->spares;
            arena->spares = chunk;
            arena->spare_count++;
        } else {
            free(chunk);
        }
    }
}

/* Only the first chunk stays in use. It always has the same size, so whether a module fits under
 * the cap does not depend on the modules before it. */
void arena_reset(Arena *arena)
{
    ArenaChunk *first = arena->first;
    if (!first) {
        return;
    }
    set_aside(arena, first->next);
    first->next = NULL;
    ASAN_POISON_MEMORY_REGION(first->bytes,
                              first->size - (arena->current == first ? arena->left : 0));
    arena->held = first->size;
    enter_chunk(arena, first);
}

void arena_free(Arena *arena)
{
    free_chunks(arena->first);
    free_chunks(arena->spares);
    arena_init(arena, arena->cap, arena->failure);
}

/* In small pages, the faults would be half of the time that a large module takes. */
static ArenaChunk *new_huge_chunk(size_t size)
{
    void *memory = NULL;
    if (posix_memalign(&memory, HUGE_PAGE, sizeof(ArenaChunk) + size) == 0) {
        madvise(memory, size / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    }
    return memory;
}

static ArenaChunk *take_chunk(Arena *arena, size_t size)
{
    /* Most modules touch only a little of the first. */
    if (!arena->first) {
        return malloc(sizeof(ArenaChunk) + size);
    }
    ArenaChunk *spare = arena->spares;
    if (!spare || size != CHUNK_BYTES) {
        return new_huge_chunk(size);
    }
    arena->spares = spare->next;
    arena->spare_count--;
    return spare;
}

static void add_chunk(Arena *arena, size_t size)
{
    if (size > arena->cap - arena->held) {
        failure_raise(arena->failure, OUTCOME_UNSUPPORTED,
                      "needs more than the limit of %zu MB of memory", arena->cap >> 20);
    }
    ArenaChunk *chunk = take_chunk(arena, size);
    if (!chunk) {
        failure_raise(arena->failure, OUTCOME_FAILED, "out of memory");
    }
    chunk->next = NULL;
    chunk->size = size;
    ASAN_POISON_MEMORY_REGION(chunk->bytes, size);
    *(arena->first ? &arena->current->next : &arena->first) = chunk;
    arena->held += size;
    enter_chunk(arena, chunk);
}

/* A chunk that is outgrown is lost, whereas spare room costs no pages. It does count against the
 * cap, though, so only small chunks grow fast. */
static size_t size_after(const ArenaChunk *chunk)
{
    return chunk->size < MAX_TRIPLED_BYTES ? chunk->size * 3 : chunk->size / 4 * 5;
}

static void borrow_chunk(Arena *scratch, size_t size)
{
    size += scratch->current ? size_after(scratch->current) : FIRST_BORROWED_BYTES;
    ArenaChunk *chunk = arena_take(scratch->lender, sizeof *chunk + size);
    chunk->size = size;
    ASAN_POISON_MEMORY_REGION(chunk->bytes, size);
    enter_chunk(scratch, chunk);
}

/* Only the latest chunk is used again. It is larger than all before it. */
void arena_rewind(Arena *scratch, char *mark)
{
    ArenaChunk *chunk = scratch->current;
    if (chunk) {
        mark = (uintptr_t)mark - (uintptr_t)chunk->bytes <= chunk->size ? mark : chunk->bytes;
        const size_t size = (size_t)(scratch->next - mark);
        ASAN_POISON_MEMORY_REGION(mark, size);
        scratch->next = mark;
        scratch->left += size;
    }
}

void arena_grow(Arena *arena, size_t size)
{
    if (arena->lender) {
        borrow_chunk(arena, size);
        return;
    }
    if (!arena->first) {
        add_chunk(arena, CHUNK_BYTES);
    }
    if (size >= arena->left) {
        const bool is_large = arena->held >= LARGE_BYTES && arena->cap - arena->held >= LARGE_BYTES;
        const size_t usual = is_large ? LARGE_BYTES : CHUNK_BYTES;
        add_chunk(arena, size < usual ? usual : size);
    }
}

void *arena_copy(Arena *arena, const void *bytes, size_t size, size_t new_size)
{
    void *copy = arena_take(arena, new_size);
    return size ? memcpy(copy, bytes, size) : copy;
}

void *arena_enlarge(Arena *arena, void *bytes, size_t size, size_t old_size, size_t new_size)
{
    const size_t held = arena_padded(old_size);
    if ((uintptr_t)bytes + held != (uintptr_t)arena->next ||
        arena_padded(new_size) >= arena->left + held) {
        return arena_copy(arena, bytes, size, new_size);
    }
    arena->next = bytes;
    arena->left += held;
    return arena_take(arena, new_size);
}

char *arena_concat(Arena *arena, const char *first, const char *second)
{
    const size_t length = strlen(first);
    const size_t rest = strlen(second) + 1;
    char *joined = arena_copy(arena, first, length, length + rest);
    memcpy(joined + length, second, rest);
    return joined;
}
