/* Writes a checksummed .tar.zst whose bytes depend only on the names and contents given to it, on
 * their order and on the version of zstd. Whatever returns false has said why. */
#ifndef ANALYZER_CORPUS_PACKER_H
#define ANALYZER_CORPUS_PACKER_H

#include <stdio.h>

#include "analyzer/corpus/shader_file.h"

typedef struct Packer Packer;

/* The caller checks the stream for errors. */
Packer *packer_open(FILE *stream);
bool packer_add(Packer *packer, const ShaderFile *file);
/* Ends the archive, and frees the packer. */
bool packer_close(Packer *packer);

#endif
