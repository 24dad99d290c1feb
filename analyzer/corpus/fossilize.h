/* Streams the shader modules of a Fossilize archive (.foz), one entry in memory at a time.
 *
 * Every entry's checksums are checked, whatever it holds. They cover only its payload, so the rest
 * is checked against that: the lengths against the zlib stream, and the tag and hash against the
 * JSON. Damage is an error, and a last entry that is cut short is a warning. */
#ifndef ANALYZER_CORPUS_FOSSILIZE_H
#define ANALYZER_CORPUS_FOSSILIZE_H

#include "analyzer/corpus/expansion.h"

typedef struct {
    const char *label;    /* names the archive in messages */
    Buffer *start;        /* what has been read of it already; the reading goes on in this buffer */
    Expansion *expansion; /* gets what entries inflate to; the rest of it is the caller's to keep */
    ReadFunction *read_some; /* says why, if it fails */
    void *source;

    /* Gets the first module of each hash. Returning false, after a message, stops the reading. */
    bool (*take)(void *context, uint64_t hash, const Buffer *module, const Verdict *refusal);
    void *context;
} FossilizeStream;

bool has_fossilize_magic(const void *bytes, size_t size);
/* On failure it says why. */
bool fossilize_read(const FossilizeStream *stream);

#endif
