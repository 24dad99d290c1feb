/* What the C-like languages share at the level of characters. */
#ifndef CORE_PRINT_LEXICAL_H
#define CORE_PRINT_LEXICAL_H

#include "core/base/text.h"

/* In ASCII, whatever the locale. */
static inline bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline bool is_alphanumeric(char character)
{
    /* Without a branch, which letters mixed with digits would defeat. */
    const bool is_letter = (uint8_t)((character | 0x20) - 'a') <= 'z' - 'a';
    return is_letter + is_digit(character) != 0;
}

/* Of the name or number that the text starts with. `$` starts a template's placeholder. */
static inline size_t word_length(const char *text)
{
    size_t length = 0;
    while (is_alphanumeric(text[length]) || text[length] == '_' || text[length] == '$') {
        length++;
    }
    return length;
}

/* A short decimal, with a point or an exponent, that reads back as this finite float. */
void text_add_float(Text *text, float value);
void text_add_double(Text *text, double value);

#endif
