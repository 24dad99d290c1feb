#include "tests/support/mutate.h"

#include <stdlib.h>
#include <string.h>

#include "core/spirv/binary.h"

enum { LENGTH_SHIFT = 16, MAX_MOVED_WORDS = 64 };

typedef struct {
    size_t at, length;
} Span;

uint32_t random_below(unsigned short *seed, size_t limit)
{
    return (uint32_t)((size_t)nrand48(seed) % limit);
}

void mutate_word(uint32_t *words, size_t count, unsigned short *seed)
{
    uint32_t *word = &words[HEADER_WORDS + random_below(seed, count - HEADER_WORDS)];
    switch (random_below(seed, 4)) {
    case 0: *word ^= 1U << random_below(seed, 32); break;
    case 1: *word += random_below(seed, 7) - 3; break;
    case 2: *word = random_below(seed, words[3] ? words[3] : 1); break;
    default: *word = words[random_below(seed, count)];
    }
}

/* Where earlier damage has broken the framing, a word stands for an instruction. */
static Span random_instruction(const uint32_t *words, size_t count, unsigned short *seed)
{
    const size_t inside = HEADER_WORDS + random_below(seed, count - HEADER_WORDS);
    Span span = {HEADER_WORDS, 0};
    do {
        span.at += span.length;
        span.length = words[span.at] >> LENGTH_SHIFT;
        span.length = span.length && span.length <= count - span.at ? span.length : 1;
    } while (span.at + span.length <= inside);
    return span;
}

static size_t remove_span(uint32_t *words, size_t count, Span span)
{
    memmove(words + span.at, words + span.at + span.length,
            (count - span.at - span.length) * sizeof *words);
    return count - span.length;
}

static size_t copy_span(uint32_t *words, size_t count, Span span, size_t to)
{
    uint32_t copy[MAX_MOVED_WORDS];
    memcpy(copy, words + span.at, span.length * sizeof *words);
    memmove(words + to + span.length, words + to, (count - to) * sizeof *words);
    memcpy(words + to, copy, span.length * sizeof *words);
    return count + span.length;
}

size_t mutate_instruction(uint32_t *words, size_t count, size_t room, unsigned short *seed)
{
    Span one = random_instruction(words, count, seed);
    const Span other = random_instruction(words, count, seed);
    const bool fits = one.length <= MAX_MOVED_WORDS && one.length <= room - count;
    const size_t operand = random_below(seed, one.length);
    switch (random_below(seed, 6)) {
    case 0: return remove_span(words, count, one);
    case 1: return fits ? copy_span(words, count, one, other.at) : count;
    case 2:
        if (fits) {
            count = copy_span(words, count, one, other.at);
            one.at += other.at <= one.at ? one.length : 0;
        }
        return remove_span(words, count, one);
    case 3:
        words[one.at] = (uint32_t)one.length << LENGTH_SHIFT | (uint16_t)words[other.at];
        return count;
    default:
        if (operand) {
            words[one.at + operand] = words[other.at + operand % other.length];
        }
        return count;
    }
}
