/* A branch for each token would be mispredicted half the time. So the text is taken 64 bytes at a
 * time, each class of character becomes a mask with a bit for each byte, and arithmetic on the
 * masks finds where tokens start. */
#include "core/print/measure.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define BLOCK_BYTES 64

/* A comparison of these gives -1 in each lane where it holds. */
typedef signed char Lanes __attribute__((vector_size(16)));
typedef unsigned char Bytes __attribute__((vector_size(16)));

/* Bit 0 is the block's first byte. */
typedef struct {
    uint64_t blank, word, digit, point, letter_e, sign;
    uint32_t opened, closed; /* the levels of brackets */
} Classes;

typedef struct {
    TextMeasures measures;
    uint32_t depth, max_depth;
    /* Of the byte before the block, each 0 or 1. */
    uint64_t after_word, after_number, after_e;
} Scan;

static inline uint64_t mask_of(Lanes lanes)
{
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_epi8((__m128i)lanes);
#else
    uint64_t mask = 0;
    for (size_t i = 0; i < sizeof lanes; i++) {
        mask |= (uint64_t)(lanes[i] & 1) << i;
    }
    return mask;
#endif
}

/* The sum must be under 256. */
static inline uint32_t sum_of(Lanes lanes)
{
    uint64_t halves[2];
    memcpy(halves, &lanes, sizeof halves);
    return (uint32_t)(((halves[0] + halves[1]) * 0x0101010101010101U) >> 56);
}

static inline Lanes levels_of(Bytes bytes, uint8_t round, uint8_t square, uint8_t brace)
{
    return (((bytes == round) | (bytes == square)) & 1) | ((bytes == brace) & 2);
}

static inline Classes classify(const char *block)
{
    Classes classes = {0};
    Lanes opened = {0};
    Lanes closed = {0};
#pragma GCC unroll 4
    for (size_t at = 0; at < BLOCK_BYTES; at += sizeof(Bytes)) {
        Bytes bytes;
        memcpy(&bytes, block + at, sizeof bytes);
        const Lanes digit = bytes - '0' <= 9;
        const Lanes letter = (bytes | 0x20) - 'a' <= 'z' - 'a';
        classes.blank |= mask_of((bytes == ' ') | (bytes == '\n')) << at;
        classes.word |= mask_of(digit | letter | (bytes == '_')) << at;
        classes.digit |= mask_of(digit) << at;
        classes.point |= mask_of(bytes == '.') << at;
        classes.letter_e |= mask_of(bytes == 'e') << at;
        classes.sign |= mask_of((bytes == '+') | (bytes == '-')) << at;
        opened += levels_of(bytes, '(', '[', '{');
        closed += levels_of(bytes, ')', ']', '}');
    }
    classes.opened = sum_of(opened);
    classes.closed = sum_of(closed);
    return classes;
}

static void check_depth(Scan *scan, const char *block)
{
    uint32_t depth = scan->depth;
    for (size_t i = 0; i < BLOCK_BYTES; i++) {
        const char byte = block[i];
        depth += byte == '{' ? 2 : byte == '(' || byte == '[';
        depth -= byte == '}' ? 2 : byte == ')' || byte == ']';
        scan->measures.is_too_deep |= depth > scan->max_depth;
    }
}

static void scan_block(Scan *scan, const char *block)
{
    const Classes is = classify(block);
    const uint64_t after_word = is.word << 1 | scan->after_word;
    const uint64_t numeric = is.word | is.point | (is.sign & (is.letter_e << 1 | scan->after_e));
    /* Adding a number's first bit carries through the run of all that can be part of it. */
    const uint64_t firsts = (is.digit & ~after_word) | (numeric & scan->after_number);
    const uint64_t number = (((numeric + firsts) ^ numeric) & numeric) | firsts;
    const uint64_t goes_on = (is.word & after_word) | (number & (number << 1 | scan->after_number));
    scan->measures.tokens += (uint32_t)__builtin_popcountll(~(is.blank | goes_on));
    scan->after_word = is.word >> 63;
    scan->after_number = number >> 63;
    scan->after_e = is.letter_e >> 63;
    if (scan->depth + is.opened > scan->max_depth) {
        check_depth(scan, block);
    }
    scan->depth += is.opened - is.closed;
}

static void scan_code(Scan *scan, const char *code, size_t size)
{
    for (; size >= BLOCK_BYTES; code += BLOCK_BYTES, size -= BLOCK_BYTES) {
        scan_block(scan, code);
    }
    char last[BLOCK_BYTES];
    memset(last, ' ', sizeof last);
    scan_block(scan, memcpy(last, code, size));
}

static const char *find_comment(const char *at)
{
    at = strchrnul(at, '/');
    while (*at && at[1] != '/') {
        at = strchrnul(at + 1, '/');
    }
    return at;
}

TextMeasures text_measure(const char *text, uint32_t max_depth)
{
    Scan scan = {.max_depth = max_depth};
    const char *directive = strchrnul(text, '#');
    const char *comment = find_comment(text);
    while (*text) {
        directive = directive < text ? strchrnul(text, '#') : directive;
        comment = comment < text ? find_comment(text) : comment;
        const char *end = directive < comment ? directive : comment;
        scan_code(&scan, text, (size_t)(end - text));
        text = strchrnul(end, '\n');
    }
    return scan.measures;
}
