/* Hands out identifiers: the author's own where they are legal and free, else the nearest that is.
 * No name hides another, so the order in which they are asked for does not matter. */
#ifndef CORE_PRINT_NAMES_H
#define CORE_PRINT_NAMES_H

#include "core/print/reserved.h"

typedef enum { NAME_GLOBAL, NAME_LOCAL, NAME_MEMBER, NAME_KIND_COUNT } NameKind;

/* So many bytes can be read from the start of any name that is handed out. */
#define NAME_PADDING 32

typedef struct Stem Stem;

typedef struct {
    Arena *arena;
    const ReservedNames *reserved;
    Stem **stems; /* a hash table, at most half full */
    uint32_t stem_count, capacity;
    uint32_t scopes[NAME_KIND_COUNT]; /* the current scope of each kind */
    uint32_t scope_count;
} Namer;

/* `expected` is a guess at how many different names will be asked for. */
Namer namer_new(Arena *arena, const ReservedNames *reserved, uint32_t expected);

/* Starts a function (NAME_LOCAL) or a struct (NAME_MEMBER). */
void namer_open_scope(Namer *namer, NameKind kind);

/* `wanted` may be NULL, or any bytes. If nothing of it can be used, `fallback`, which is a short
 * word, is numbered. */
const char *namer_take(Namer *namer, NameKind kind, const char *wanted, const char *fallback);

#endif
