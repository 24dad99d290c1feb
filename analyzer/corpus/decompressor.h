/* Reads a file through zstd or gzip, or as it is, in blocks.
 *
 * libarchive has filters for both, but the one stops short of zstd's checksum and refuses large
 * windows, and the other ignores gzip's. Here the end is reported only once every checksum held. */
#ifndef ANALYZER_CORPUS_DECOMPRESSOR_H
#define ANALYZER_CORPUS_DECOMPRESSOR_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct Decompressor Decompressor;

/* Starts at the beginning of the file, which stays the caller's. */
Decompressor *decompressor_new(int descriptor);
void decompressor_free(Decompressor *decompressor);

bool decompressor_is_plain(const Decompressor *decompressor);
/* How much of the file the blocks so far took. */
uint64_t decompressor_consumed(const Decompressor *decompressor);

/* The size of the next block, 0 at the end, or -1 with the cause in `error`. */
ssize_t decompressor_read(Decompressor *decompressor, const void **block, const char **error);

#endif
