/* Reads a file through all its layers of compression: the decompressor's, then xz, bzip2 or lz4.
 *
 * The reader of tar could apply those filters itself, but would then pass over any amount of
 * padding without returning. Here every block is handed over, and so can be counted. */
#ifndef ANALYZER_CORPUS_LAYERS_H
#define ANALYZER_CORPUS_LAYERS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct Layers Layers;

/* Starts at the beginning of the file, which stays the caller's. A fault shows at the first read.
 */
Layers *layers_new(int descriptor);
void layers_free(Layers *layers);

/* Whether there are none. The caller may then seek in the file. */
bool layers_are_absent(const Layers *layers);
/* How much of a compressed file the blocks so far took. */
uint64_t layers_consumed(const Layers *layers);

/* The size of the next block, 0 at the end, or -1 with the cause in `error`. */
ssize_t layers_read(Layers *layers, const void **block, const char **error);

#endif
