/* The names that a language keeps for itself. It describes them as families, from which the first
 * module to be printed builds a trie that serves all threads. Most names leave it at once. */
#ifndef CORE_PRINT_RESERVED_H
#define CORE_PRINT_RESERVED_H

#include <stdatomic.h>
#include <stdint.h>

#include "core/base/arena.h"

typedef struct {
    const char *const *words;
    size_t count;
} WordList;

/* clang-format off */
#define WORD_LIST(array) {array, COUNT_OF(array)}
#define ONE_OF(...) WORD_LIST(((const char *const[]){__VA_ARGS__}))
/* clang-format on */

/* For which kinds of name a word is reserved. */
typedef enum { FOR_NONE, FOR_ALL_BUT_MEMBERS, FOR_ALL } Reach;

#define MAX_FAMILY_PARTS 3

/* The names that are one word of each part, and then a rest that the function accepts. */
typedef struct {
    Reach reach;
    bool (*accepts)(const char *name, const char *rest);
    WordList parts[MAX_FAMILY_PARTS];
} Family;

bool then_nothing(const char *name, const char *rest);
bool then_anything(const char *name, const char *rest);

/* Over twice the distinct prefixes of any language's words. */
#define TRIE_BITS 13

/* A hash table of edges. A node's number is the slot of the edge that leads to it. */
typedef struct {
    atomic_bool is_built;
    uint32_t edges[1 << TRIE_BITS];    /* the parent and the character; 0 in a free slot */
    uint16_t families[1 << TRIE_BITS]; /* a bit for each whose parts end here */
} Trie;

typedef struct {
    const Family *families; /* up to 16 */
    uint32_t count;
    Trie *trie; /* static, and all zero at first */
} ReservedNames;

/* Each thread calls this before it asks. */
void reserved_prepare(const ReservedNames *reserved);

Reach reserved_reach(const ReservedNames *reserved, const char *name);

#endif
