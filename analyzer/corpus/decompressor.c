#include "analyzer/corpus/decompressor.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>
#define ZSTD_STATIC_LINKING_ONLY /* for ZSTD_createDCtx_advanced, which the shared library has too \
                                  */
#include <zstd.h>
#include <zstd_errors.h>

#include "analyzer/corpus/shader_file.h"
#include "reports/memory.h"

enum { BLOCK_BYTES = 1 << 17, GZIP_WINDOW = MAX_WBITS + 16 };

/* Moves input to the output, and returns the cause of any failure. */
typedef const char *Step(Decompressor *decompressor, size_t *produced);

struct Decompressor {
    int descriptor;
    Step *step; /* NULL for a plain file */
    ZSTD_DCtx *zstd;
    z_stream gzip;
    bool inside_frame;
    uint64_t total_read;
    size_t input_size, input_used;
    unsigned char input[BLOCK_BYTES], output[BLOCK_BYTES];
};

static const char *step_zstd(Decompressor *decompressor, size_t *produced)
{
    ZSTD_inBuffer input = {decompressor->input, decompressor->input_size, decompressor->input_used};
    ZSTD_outBuffer output = {decompressor->output, BLOCK_BYTES, 0};
    const size_t result = ZSTD_decompressStream(decompressor->zstd, &output, &input);
    decompressor->input_used = input.pos;
    decompressor->inside_frame = result != 0;
    *produced = output.pos;
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) {
        return "there is not enough memory for its zstd window; compress it without --long";
    }
    return ZSTD_isError(result) ? ZSTD_getErrorName(result) : NULL;
}

static const char *step_gzip(Decompressor *decompressor, size_t *produced)
{
    z_stream *gzip = &decompressor->gzip;
    /* tar pads compressed output with zeros when it writes to a pipe. */
    if (!decompressor->inside_frame && decompressor->input[decompressor->input_used] == 0) {
        decompressor->input_used++;
        return NULL;
    }
    gzip->next_in = decompressor->input + decompressor->input_used;
    gzip->avail_in = (uInt)(decompressor->input_size - decompressor->input_used);
    gzip->next_out = decompressor->output;
    gzip->avail_out = BLOCK_BYTES;
    int result = inflate(gzip, Z_NO_FLUSH);
    decompressor->input_used = decompressor->input_size - gzip->avail_in;
    decompressor->inside_frame = result != Z_STREAM_END;
    *produced = BLOCK_BYTES - gzip->avail_out;
    if (result == Z_STREAM_END) {
        result = inflateReset(gzip);
    }
    if (result == Z_OK || result == Z_BUF_ERROR) {
        return NULL;
    }
    return gzip->msg ? gzip->msg : zError(result);
}

/* In small pages, faulting in a long window costs more than decompressing into it. */
static void *allocate_window(void *context, size_t size)
{
    (void)context;
    return malloc_huge(size);
}

static void free_window(void *context, void *memory)
{
    (void)context;
    free(memory);
}

Decompressor *decompressor_new(int descriptor)
{
    Decompressor *decompressor = allocated(calloc(1, sizeof *decompressor));
    decompressor->descriptor = descriptor;
    lseek(descriptor, 0, SEEK_SET);
    char magic[4];
    if (pread(descriptor, magic, sizeof magic, 0) != sizeof magic) {
        return decompressor;
    }
    if (has_zstd_magic(magic, sizeof magic)) {
        decompressor->step = step_zstd;
        decompressor->zstd = allocated(
            ZSTD_createDCtx_advanced((ZSTD_customMem){allocate_window, free_window, NULL}));
        ZSTD_DCtx_setParameter(decompressor->zstd, ZSTD_d_windowLogMax,
                               ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    } else if (memcmp(magic, "\x1f\x8b", 2) == 0) {
        decompressor->step = step_gzip;
        inflateInit2(&decompressor->gzip, GZIP_WINDOW); /* inflate reports a failure here */
    }
    return decompressor;
}

void decompressor_free(Decompressor *decompressor)
{
    ZSTD_freeDCtx(decompressor->zstd);
    inflateEnd(&decompressor->gzip);
    free(decompressor);
}

bool decompressor_is_plain(const Decompressor *decompressor)
{
    return !decompressor->step;
}

uint64_t decompressor_consumed(const Decompressor *decompressor)
{
    return decompressor->total_read - (decompressor->input_size - decompressor->input_used);
}

static ssize_t read_input(Decompressor *decompressor, const char **error)
{
    const ssize_t size = read(decompressor->descriptor, decompressor->input, BLOCK_BYTES);
    if (size < 0) {
        *error = strerror(errno);
        return size;
    }
    decompressor->total_read += (uint64_t)size;
    decompressor->input_size = (size_t)size;
    decompressor->input_used = 0;
    return size;
}

ssize_t decompressor_read(Decompressor *decompressor, const void **block, const char **error)
{
    if (!decompressor->step) {
        *block = decompressor->input;
        return read_input(decompressor, error);
    }
    size_t produced = 0;
    while (produced == 0) {
        if (decompressor->input_used == decompressor->input_size &&
            read_input(decompressor, error) < 0) {
            return -1;
        }
        const bool at_end = decompressor->input_size == 0;
        if (at_end && !decompressor->inside_frame) {
            return 0;
        }
        *error = decompressor->step(decompressor, &produced);
        if (!*error && at_end && produced == 0 && decompressor->inside_frame) {
            *error = "the compressed data is truncated";
        }
        if (*error) {
            return -1;
        }
    }
    *block = decompressor->output;
    return (ssize_t)produced;
}
