/* Turns a shader's file into a binary module, whichever way it was stored. This is where damaged
 * input meets SPIRV-Tools, so a run does it in a worker. */
#ifndef ANALYZER_CORPUS_DECODER_H
#define ANALYZER_CORPUS_DECODER_H

#include <zstd.h>

#include "analyzer/corpus/shader_file.h"
#include "analyzer/corpus/spirv_tools.h"

typedef struct {
    spv_context tools;
    ZSTD_DCtx *zstd;
    Buffer words;
} Decoder;

Decoder decoder_new(void);
void decoder_free(Decoder *decoder);

/* The module lies in the file or in the decoder, until its next use. */
bool decode_module(Decoder *decoder, const ShaderFile *file, BinaryModule *module,
                   Verdict *verdict);
/* The same file, but decompressed into the decoder if it is a whole compressed binary. This needs
 * no worker. */
ShaderFile uncompressed_binary(Decoder *decoder, const ShaderFile *file);
bool is_assembly_name(const char *name);

#endif
