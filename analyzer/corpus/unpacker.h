/* Writes an archive's members to a scratch folder, where a compiler can find a source's includes.
 *
 * Nothing lands outside the folder, no link leads out of it, and its size is bounded. The folder
 * lasts until this process ends. Whatever fails has said why. */
#ifndef ANALYZER_CORPUS_UNPACKER_H
#define ANALYZER_CORPUS_UNPACKER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *archive; /* for messages */
    char *folder;        /* the caller makes and frees it */
    size_t size;
} Unpacker;

/* Names and targets are tidy paths from the archive's root. */
bool unpack_file(Unpacker *unpacker, const char *name, const void *bytes, size_t size);
/* A link to something outside the archive leads nowhere. */
bool unpack_link(Unpacker *unpacker, const char *name, const char *target);

#endif
