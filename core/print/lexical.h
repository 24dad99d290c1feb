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
    /* A bit for each of ASCII's codes. */
    static const uint64_t bits[4] = {0x03FF000000000000, 0x07FFFFFE07FFFFFE};
    return bits[(uint8_t)character / 64] >> (uint8_t)character % 64 & 1;
}

/* A short decimal, with a point or an exponent, that reads back as this finite float. */
void text_add_float(Text *text, float value);
void text_add_double(Text *text, double value);

#endif
