/* Hands out identifiers: the author's own where they are legal and free, else the nearest that is.
 * No name hides another, so the order in which they are asked for does not matter. */
#ifndef CORE_PRINT_NAMES_H
#define CORE_PRINT_NAMES_H

#include "core/base/map.h"

typedef enum { NAME_GLOBAL, NAME_LOCAL, NAME_MEMBER } NameKind;

typedef struct {
    Arena *arena;
    /* Keywords and, but for members, all that the language declares itself. */
    bool (*is_reserved)(const char *name, NameKind kind);
    Map taken;          /* by hash and scope */
    uint32_t scopes[3]; /* the current scope of each kind */
    uint32_t scope_count;
} Namer;

/* Starts a function (NAME_LOCAL) or a struct (NAME_MEMBER). */
void namer_open_scope(Namer *namer, NameKind kind);

/* `wanted` may be NULL, or any bytes. If nothing of it can be used, `fallback` is numbered. */
const char *namer_take(Namer *namer, NameKind kind, const char *wanted, const char *fallback);

/* Whether a word is in a sorted list. */
bool word_is_listed(const char *word, const char *const *words, size_t count);

#endif
