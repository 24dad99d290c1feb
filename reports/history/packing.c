#include "reports/history/packing.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void packer_free(Packer *packer)
{
    ZSTD_freeCCtx(packer->compressor);
    ZSTD_freeDCtx(packer->decompressor);
    free(packer->plane.items);
}

void bytes_append(Bytes *bytes, const void *more, size_t size)
{
    VECTOR_RESERVE(bytes, size);
    if (size) {
        memcpy(bytes->items + bytes->count, more, size);
        bytes->count += size;
    }
}

/* Higher levels find repeats in noise, which makes it both larger and slower to read. */
static ZSTD_CCtx *compressor_of(Packer *packer)
{
    if (!packer->compressor) {
        packer->compressor = allocated(ZSTD_createCCtx());
        ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_compressionLevel, 1);
        ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_minMatch, 7);
        ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_checksumFlag, 1);
    }
    return packer->compressor;
}

void pack_numbers(Packer *packer, const Numbers *numbers, Bytes *packed)
{
    const size_t count = numbers->count;
    const size_t room = ZSTD_compressBound(count);
    uint8_t *plane = VECTOR_RESERVE(&packer->plane, count);
    uint64_t bits = 1;
    for (size_t i = 0; i < count; i++) {
        bits |= numbers->items[i];
    }
    packed->count = 0;
    for (unsigned shift = 0; bits; shift += CHAR_BIT, bits >>= CHAR_BIT) {
        for (size_t i = 0; i < count; i++) {
            plane[i] = (uint8_t)(numbers->items[i] >> shift);
        }
        VECTOR_RESERVE(packed, room);
        const size_t size = ZSTD_compress2(compressor_of(packer), packed->items + packed->count,
                                           room, plane, count);
        allocated(ZSTD_isError(size) ? NULL : plane); /* with this much room, all that can fail */
        packed->count += size;
    }
}

/* Sixteen numbers at a time, a fixed count, so that compilers use vector instructions. */
enum { BLOCK = 16 };

static inline void join_planes(uint64_t *restrict numbers, size_t length,
                               const uint8_t *restrict planes, size_t plane_size, size_t size)
{
    for (size_t i = 0; i < length; i++) {
        numbers[i] = planes[i];
    }
    for (size_t start = plane_size, shift = CHAR_BIT; start < size;
         start += plane_size, shift += CHAR_BIT) {
        for (size_t i = 0; i < length; i++) {
            numbers[i] |= (uint64_t)planes[start + i] << shift;
        }
    }
}

bool unpack_numbers(Packer *packer, Span packed, size_t count, Numbers *numbers)
{
    if (ZSTD_getFrameContentSize(packed.bytes, packed.size) != count) {
        return false;
    }
    if (!packer->decompressor) {
        packer->decompressor = allocated(ZSTD_createDCtx());
    }
    const size_t room = count * sizeof(uint64_t);
    uint8_t *planes = VECTOR_RESERVE(&packer->plane, room);
    const size_t size =
        ZSTD_decompressDCtx(packer->decompressor, planes, room, packed.bytes, packed.size);
    if (ZSTD_isError(size) || !count || size % count) {
        return false;
    }
    numbers->count = 0;
    uint64_t *items = VECTOR_RESERVE(numbers, count);
    numbers->count = count;
    size_t done = 0;
    for (; done + BLOCK <= count; done += BLOCK) {
        join_planes(items + done, BLOCK, planes + done, count, size);
    }
    join_planes(items + done, count - done, planes + done, count, size);
    return true;
}

bool is_whole(double figure)
{
    return isnan(figure) || (figure == trunc(figure) && fabs(figure) <= 0x1p53);
}

uint64_t figure_code(double figure, bool whole)
{
    if (whole) {
        return isnan(figure) ? 0 : fold_sign((int64_t)figure) + 1;
    }
    uint64_t bits = 0;
    memcpy(&bits, &figure, sizeof bits);
    return bits;
}
