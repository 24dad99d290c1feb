#include "core/print/reserved.h"

#include <pthread.h>

#define SLOT_COUNT (1U << TRIE_BITS)
#define ROOT SLOT_COUNT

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

static uint32_t edge_from(uint32_t node, char character)
{
    return node << 8 | (uint8_t)character;
}

/* The edge's slot, or the free one that it would take. */
static uint32_t find_slot(const Trie *trie, uint32_t edge)
{
    uint32_t slot = (edge * 0x9E3779B1U) >> (32 - TRIE_BITS);
    while (trie->slots[slot].edge != edge && trie->slots[slot].edge) {
        slot = (slot + 1) % SLOT_COUNT;
    }
    return slot;
}

static uint32_t add_word(Trie *trie, uint32_t node, const char *word)
{
    for (; *word; word++) {
        const uint32_t edge = edge_from(node, *word);
        node = find_slot(trie, edge);
        trie->slots[node].edge = edge;
    }
    return node;
}

static void add_parts(const ReservedNames *reserved, uint32_t family, uint32_t part, uint32_t node)
{
    const WordList *parts = reserved->families[family].parts;
    if (part == MAX_FAMILY_PARTS || !parts[part].count) {
        reserved->trie->slots[node].families |= 1U << family;
        return;
    }
    for (size_t i = 0; i < parts[part].count; i++) {
        add_parts(reserved, family, part + 1, add_word(reserved->trie, node, parts[part].words[i]));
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
    uint32_t node = ROOT;
    for (const char *rest = name; *rest;) {
        node = find_slot(trie, edge_from(node, *rest++));
        if (!trie->slots[node].edge) {
            break;
        }
        for (uint32_t bits = trie->slots[node].families; bits; bits &= bits - 1) {
            const Family *family = &reserved->families[__builtin_ctz(bits)];
            if (family->reach > reach && family->accepts(name, rest)) {
                reach = family->reach;
            }
        }
    }
    return reach;
}
