/* The bytes in which a history keeps a list that has a number for each row of a run.
 *
 * The lowest bytes of all the numbers come first, then the next, for as many bytes as the largest
 * needs. Each such plane is a zstd frame with a checksum. So noise costs little more than its own
 * bits, what is regular costs nearly nothing, and reading takes a few cycles a number. */
#ifndef REPORTS_HISTORY_PACKING_H
#define REPORTS_HISTORY_PACKING_H

#include <stdbool.h>
#include <stdint.h>
#include <zstd.h>

#include "reports/memory.h"

typedef VECTOR(uint8_t) Bytes;
typedef VECTOR(uint64_t) Numbers;

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Span;

/* Working memory. All zero is a fresh one. */
typedef struct {
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
    Bytes plane;
} Packer;

void packer_free(Packer *packer);
void bytes_append(Bytes *bytes, const void *more, size_t size);

/* Both replace what their last argument held. False if the bytes are not `count` numbers. */
void pack_numbers(Packer *packer, const Numbers *numbers, Bytes *packed);
bool unpack_numbers(Packer *packer, Span packed, size_t count, Numbers *numbers);

/* Numbers of either sign that are near zero become small ones: 0, -1, 1, -2 are 0, 1, 2, 3. */
static inline uint64_t fold_sign(int64_t value)
{
    return (uint64_t)value << 1 ^ (value < 0 ? UINT64_MAX : 0);
}

static inline int64_t unfold_sign(uint64_t code)
{
    return (int64_t)(code >> 1) ^ -(int64_t)(code & 1);
}

/* A figure as a number, exactly. Those that are whole, or NAN, have a shorter form. */
bool is_whole(double figure);
uint64_t figure_code(double figure, bool whole);

static inline double figure_of(uint64_t code, bool whole)
{
    const union {
        uint64_t bits;
        double value;
    } fraction = {code};
    return !whole ? fraction.value : code ? (double)unfold_sign(code - 1) : __builtin_nan("");
}

#endif
