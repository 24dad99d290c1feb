/* A growing text in an arena. */
#ifndef CORE_BASE_TEXT_H
#define CORE_BASE_TEXT_H

#include <stdint.h>

#include "core/base/arena.h"

typedef struct {
    Arena *arena;
    char *bytes;
    size_t size, capacity;
} Text;

/* Makes room for `more` bytes and a NUL. Only the functions below need it. */
void text_grow(Text *text, size_t more);

/* Lengthens the text, and gives the new bytes for the caller to fill. */
static inline char *text_extend(Text *text, size_t size)
{
    if (__builtin_expect(text->size + size >= text->capacity, 0)) {
        text_grow(text, size);
    }
    text->size += size;
    return text->bytes + text->size - size;
}

static inline void text_add_bytes(Text *text, const char *bytes, size_t size)
{
    memcpy(text_extend(text, size), bytes, size);
}

/* The same, where `padded` bytes can be read. A copy of a fixed size takes no call or branch. */
static inline void text_add_padded(Text *text, const char *bytes, size_t size, size_t padded)
{
    const size_t start = text->size;
    text_add_bytes(text, bytes, padded);
    text->size = start + size;
}

/* Only text_add needs it. */
void text_add_string(Text *text, const char *string);

static inline void text_add(Text *text, const char *string)
{
    /* A literal becomes a store or two. */
    if (__builtin_constant_p(strlen(string))) {
        text_add_bytes(text, string, strlen(string));
    } else {
        text_add_string(text, string);
    }
}

static inline void text_add_char(Text *text, char character)
{
    text_add_bytes(text, &character, 1);
}

#define MAX_DIGITS 20

/* Writes a number in decimal so that it ends before `end`, and gives its start. */
static inline char *write_digits_before(char *end, uint64_t number)
{
    do {
        *--end = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    return end;
}

void text_add_unsigned(Text *text, uint64_t number);
void text_add_signed(Text *text, int64_t number);
void text_add_spaces(Text *text, size_t count);

/* As printf, and as slow: for dumps and listings. */
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2);

/* FNV-1a. */
#define EMPTY_HASH 0xCBF29CE484222325U

static inline uint64_t hash_with_byte(uint64_t hash, char byte)
{
    return (hash ^ (uint8_t)byte) * 0x100000001B3U;
}

uint64_t hash_bytes(const char *bytes, size_t size);

static inline uint64_t text_hash(const Text *text)
{
    return hash_bytes(text->bytes, text->size);
}

/* The text so far, ended with a NUL. */
const char *text_string(Text *text);

#endif
