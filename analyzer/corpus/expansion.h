/* Tells a decompression bomb from a corpus, as an archive is read.
 *
 * No fixed size can: a corpus may be of any size. Nor can one ratio, since copies of a shader
 * compress better than gzip compresses zeros. So what is no shader has a ratio of its own, and both
 * apply to the part that has been read, which stops a bomb near its start. */
#ifndef ANALYZER_CORPUS_EXPANSION_H
#define ANALYZER_CORPUS_EXPANSION_H

#include "analyzer/corpus/shader_file.h"

/* In bytes. All zero is an archive's start. */
typedef struct {
    uint64_t stored;   /* that have been read of its file */
    uint64_t expanded; /* that those gave, through every layer of compression */
    uint64_t shaders;  /* the part of the latter that is shaders */
    uint64_t
        files; /* and that is other files, or very large modules, of which a fixed amount is free */
} Expansion;

/* For each shader that the archive gives. */
void expansion_add_shader(Expansion *expansion, const ShaderFile *file);
/* The limit that it is past, as the end of a message, or NULL. */
const char *expansion_fault(const Expansion *expansion);

#endif
