#include "reports/digest.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <sys/param.h>
#include <xxhash.h>

/* The low bits of a digest. The rest is a hash of the digits. */
enum {
    WORDS = 0x1f,   /* the size of the hash in 32-bit words; zero if it is not hex */
    NUMERIC = 0x20, /* it also reads as a decimal number */
    INEXACT = 0x40, /* such a number that a spreadsheet would rewrite, or may have rounded */
    PRESENT = 0x80,
    LEAD_SHIFT = 8,
    LEAD = 0x3fff00, /* from such a number's first digits, which outlast any rounding */
    FLAG_BITS = 22
};
#define LEAD_DIGITS 6

#define DECIMAL_DIGITS "0123456789"
/* A spreadsheet keeps this many digits of a number, and writes zeros for the rest. */
#define DIGITS_KEPT 15

static Digest numeric_flags(const char *digits, size_t length)
{
    const size_t whole = strspn(digits, DECIMAL_DIGITS);
    const char *exponent = digits + whole + ((digits[whole] | 0x20) == 'e');
    if (exponent[strspn(exponent, DECIMAL_DIGITS)]) {
        return 0;
    }
    Digest lead = 0;
    for (size_t i = 0; i < LEAD_DIGITS; i++) {
        lead = lead * 10 + (i < whole ? (Digest)(digits[i] - '0') : 0);
    }
    /* From 2^53, just above 9 * 10^15, a double rounds to digits other than zeros. */
    const bool inexact = whole < length || length > DIGITS_KEPT + 1 ||
                         (length > DIGITS_KEPT && (digits[DIGITS_KEPT] == '0' || *digits == '9'));
    return NUMERIC | (inexact ? INEXACT : 0) | (lead << LEAD_SHIFT & LEAD);
}

Digest digest_of(const char *hash)
{
    hash += hash[0] == '0' && (hash[1] == 'x' || hash[1] == 'X') ? 2 : 0;
    const char *digits = hash;
    while (*digits == '0') {
        digits++;
    }
    const size_t length = strlen(digits);
    /* Setting this bit lowers a letter and keeps a digit, so eight can be done at once. */
    const uint64_t lower_case = 0x2020202020202020;
    uint64_t value = 0;
    bool is_hex = *hash;
    size_t letters = 0;
    for (size_t at = 0; at < length; at++) {
        is_hex &= isxdigit((unsigned char)digits[at]) != 0;
        letters += digits[at] > '9';
    }
    if (!is_hex) {
        return PRESENT;
    }
    for (size_t at = 0; at < length; at += 2 * sizeof(uint64_t)) {
        uint64_t block[2] = {0};
        memcpy(block, digits + at, MIN(length - at, sizeof block));
        block[0] |= lower_case;
        block[1] |= lower_case;
        value = XXH3_64bits_withSeed(block, sizeof block, value);
    }
    const size_t words = MIN(((size_t)(digits - hash) + length + 7) / 8, (size_t)WORDS);
    const Digest numeric = letters > 1 ? 0 : numeric_flags(digits, length);
    /* Else those bits hold more of the hash, so that even a million digests differ. */
    const Digest lead = numeric ? numeric : value >> (64 - FLAG_BITS) & LEAD;
    return value << FLAG_BITS | PRESENT | lead | words;
}

HashMatch digests_match(Digest first, Digest second)
{
    if (first == NO_DIGEST || second == NO_DIGEST) {
        return HASHES_ABSENT;
    }
    if (!(first & WORDS) || !(second & WORDS)) {
        return HASHES_UNCLEAR;
    }
    if (first >> FLAG_BITS == second >> FLAG_BITS) {
        return HASHES_EQUAL;
    }
    if (first & second & NUMERIC) {
        const bool may_be_one = (first | second) & INEXACT && !((first ^ second) & LEAD);
        return may_be_one ? HASHES_UNCLEAR : HASHES_DIFFER;
    }
    return (first ^ second) & WORDS ? HASHES_UNCLEAR : HASHES_DIFFER;
}

bool digest_is_hex(Digest digest)
{
    return digest & WORDS;
}
