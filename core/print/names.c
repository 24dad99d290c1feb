#include "core/print/names.h"

#include "core/print/lexical.h"

#define MAX_NAME_LENGTH 60
/* With underscores and a number. */
#define NAME_BYTES 80
#define GLOBAL_SCOPE 1
#define FIRST_CAPACITY 64

/* What is known of a name, or of what comes before the number of several. A scope is never opened
 * twice, so only the latest of each kind matters. */
struct Stem {
    uint64_t hash;
    uint32_t taken_in[NAME_KIND_COUNT];
    uint32_t numbered_in[NAME_KIND_COUNT], last_number[NAME_KIND_COUNT];
    Reach reserved;
    char text[];
};

/* A name in the making, which is hashed as it grows. */
typedef struct {
    char *text;
    size_t size;
    uint64_t hash;
} Draft;

Namer namer_new(Arena *arena, const ReservedNames *reserved, uint32_t expected)
{
    uint32_t capacity = FIRST_CAPACITY;
    while (capacity / 2 < expected) {
        capacity *= 2;
    }
    reserved_prepare(reserved);
    return (Namer){.arena = arena,
                   .reserved = reserved,
                   .stems = ARENA_ARRAY(arena, Stem *, capacity),
                   .capacity = capacity,
                   .scopes = {GLOBAL_SCOPE, GLOBAL_SCOPE, GLOBAL_SCOPE},
                   .scope_count = GLOBAL_SCOPE};
}

void namer_open_scope(Namer *namer, NameKind kind)
{
    namer->scopes[kind] = ++namer->scope_count;
}

static inline Draft with_char(Draft draft, char character)
{
    draft.text[draft.size] = character;
    return (Draft){draft.text, draft.size + 1, hash_with_byte(draft.hash, character)};
}

static inline Draft with_string(Draft draft, const char *string)
{
    while (*string) {
        draft = with_char(draft, *string++);
    }
    return draft;
}

static inline Draft with_number(Draft draft, uint32_t number)
{
    char digits[MAX_DIGITS + 1];
    digits[MAX_DIGITS] = '\0';
    return with_string(draft, write_digits_before(&digits[MAX_DIGITS], number));
}

/* Makes each run of other characters one underscore, since two are reserved in most languages, and
 * stops where glslang appends a function's signature. */
static inline Draft with_legal(Draft draft, const char *wanted)
{
    bool has_gap = is_digit(*wanted);
    while (*wanted && *wanted != '(' && draft.size < MAX_NAME_LENGTH) {
        if (!is_alphanumeric(*wanted)) {
            has_gap = true;
            wanted++;
            continue;
        }
        draft = has_gap ? with_char(draft, '_') : draft;
        do {
            draft = with_char(draft, *wanted++);
        } while (is_alphanumeric(*wanted) && draft.size < MAX_NAME_LENGTH);
    }
    return draft.size && wanted[-1] == '_' ? with_char(draft, '_') : draft;
}

static inline Stem **slot_of(const Namer *namer, uint64_t hash)
{
    for (uint32_t i = (uint32_t)((hash * 0x9E3779B97F4A7C15U) >> 32);; i++) {
        Stem **slot = &namer->stems[i & (namer->capacity - 1)];
        if (!*slot || (*slot)->hash == hash) {
            return slot;
        }
    }
}

static void grow(Namer *namer)
{
    Stem *const *old = namer->stems;
    const uint32_t count = namer->capacity;
    namer->capacity *= 4;
    namer->stems = ARENA_ARRAY(namer->arena, Stem *, namer->capacity);
    for (uint32_t i = 0; i < count; i++) {
        if (old[i]) {
            *slot_of(namer, old[i]->hash) = old[i];
        }
    }
}

static Stem *add_stem(Namer *namer, Stem **slot, const char *text, size_t size, uint64_t hash)
{
    Stem *stem =
        arena_take(namer->arena, sizeof *stem + (size < NAME_PADDING ? NAME_PADDING : size + 1));
    *stem = (Stem){.hash = hash};
    memcpy(stem->text, text, size);
    stem->text[size] = '\0';
    stem->reserved = reserved_reach(namer->reserved, stem->text);
    *slot = stem;
    if (++namer->stem_count * 2 > namer->capacity) {
        grow(namer);
    }
    return stem;
}

/* Of two names with one hash, the second would only be spelled as the first, or be numbered. */
static inline Stem *stem_of(Namer *namer, Draft draft)
{
    Stem **slot = slot_of(namer, draft.hash);
    return *slot ? *slot : add_stem(namer, slot, draft.text, draft.size, draft.hash);
}

static bool is_reserved(const Stem *name, NameKind kind)
{
    return name->reserved >= (kind == NAME_MEMBER ? FOR_ALL : FOR_ALL_BUT_MEMBERS);
}

static inline bool try_name(const Namer *namer, NameKind kind, Stem *name)
{
    const bool is_taken = kind == NAME_MEMBER
                              ? name->taken_in[kind] == namer->scopes[kind]
                              : name->taken_in[NAME_GLOBAL] ||
                                    name->taken_in[NAME_LOCAL] == namer->scopes[NAME_LOCAL];
    if (is_taken || is_reserved(name, kind)) {
        return false;
    }
    name->taken_in[kind] = namer->scopes[kind];
    return true;
}

static inline const char *take_numbered(Namer *namer, NameKind kind, Draft draft)
{
    Stem *stem = stem_of(namer, draft);
    uint32_t number = stem->numbered_in[kind] == namer->scopes[kind] ? stem->last_number[kind] : 0;
    Stem *name = NULL;
    do {
        name = stem_of(namer, with_number(draft, ++number));
    } while (!try_name(namer, kind, name));
    stem->numbered_in[kind] = namer->scopes[kind];
    stem->last_number[kind] = number;
    return name->text;
}

const char *namer_take(Namer *namer, NameKind kind, const char *wanted, const char *fallback)
{
    char text[1 + NAME_BYTES];
    Draft draft = with_legal((Draft){text + 1, 0, EMPTY_HASH}, wanted ? wanted : "");
    /* Before the first function, a local is in sight of all. */
    kind = kind == NAME_LOCAL && namer->scopes[kind] == GLOBAL_SCOPE ? NAME_GLOBAL : kind;
    if (draft.size) {
        Stem *name = stem_of(namer, draft);
        if (try_name(namer, kind, name)) {
            return name->text;
        }
        draft = draft.text[draft.size - 1] == '_' ? draft : with_char(draft, '_');
    } else {
        draft = with_string(draft, fallback);
    }
    /* A language may reserve every name with some prefix. */
    if (wanted && is_reserved(stem_of(namer, with_char(draft, '0')), kind)) {
        text[0] = 'x';
        draft = (Draft){text, draft.size + 1, hash_bytes(text, draft.size + 1)};
    }
    return take_numbered(namer, kind, draft);
}
