#include "core/print/reserved.h"

#include <pthread.h>

#define SLOT_COUNT (1U << TRIE_BITS)
/* In an edge: its node has families. It saves a miss of the cache. */
#define ENDS_PARTS (1U << 31)
#define ROOT ((Cursor){SLOT_COUNT, 0})

bool then_nothing(const char *name, const char *rest)
{
    (void)name;
    return !*rest;
}

bool then_anything(const char *name, const char *rest)
{
    (void)name, (void)rest;
    return true;
}

/* A node, and the hash of the characters that lead to it. */
typedef struct {
    uint32_t node, hash;
} Cursor;

static uint32_t edge_from(Cursor from, char character)
{
    return from.node << 8 | (uint8_t)character;
}

/* Gives the edge's slot, or the free one that it would take. The search starts at a hash of the
 * characters and not of the edge, so that no step's load has to wait for the last one's. */
static Cursor follow(const Trie *trie, Cursor from, char character)
{
    const uint32_t edge = edge_from(from, character);
    const uint32_t hash = (from.hash + (uint8_t)character) * 0x9E3779B1U;
    uint32_t slot = hash >> (32 - TRIE_BITS);
    while ((trie->edges[slot] & ~ENDS_PARTS) != edge && trie->edges[slot]) {
        slot = (slot + 1) % SLOT_COUNT;
    }
    return (Cursor){slot, hash};
}

static Cursor add_word(Trie *trie, Cursor at, const char *word)
{
    for (; *word; word++) {
        const uint32_t edge = edge_from(at, *word);
        at = follow(trie, at, *word);
        trie->edges[at.node] |= edge;
    }
    return at;
}

static void add_parts(const ReservedNames *reserved, uint32_t family, uint32_t part, Cursor at)
{
    const WordList *parts = reserved->families[family].parts;
    if (part == MAX_FAMILY_PARTS || !parts[part].count) {
        reserved->trie->edges[at.node] |= ENDS_PARTS;
        reserved->trie->families[at.node] |= (uint16_t)(1U << family);
        return;
    }
    for (size_t i = 0; i < parts[part].count; i++) {
        add_parts(reserved, family, part + 1, add_word(reserved->trie, at, parts[part].words[i]));
    }
}

void reserved_prepare(const ReservedNames *reserved)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (reserved->trie->is_built) {
        return;
    }
    pthread_mutex_lock(&lock);
    for (uint32_t i = 0; !reserved->trie->is_built && i < reserved->count; i++) {
        add_parts(reserved, i, 0, ROOT);
    }
    reserved->trie->is_built = true;
    pthread_mutex_unlock(&lock);
}

Reach reserved_reach(const ReservedNames *reserved, const char *name)
{
    Reach reach = FOR_NONE;
    const Trie *trie = reserved->trie;
    Cursor at = ROOT;
    for (const char *rest = name; *rest;) {
        at = follow(trie, at, *rest++);
        if (!trie->edges[at.node]) {
            break;
        }
        uint32_t bits = trie->edges[at.node] & ENDS_PARTS ? trie->families[at.node] : 0;
        for (; bits; bits &= bits - 1) {
            const Family *family = &reserved->families[__builtin_ctz(bits)];
            if (family->reach > reach && family->accepts(name, rest)) {
                reach = family->reach;
            }
        }
    }
    return reach;
}
