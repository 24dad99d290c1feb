/* Splits a corpus into N shards. A file's bytes alone decide its shard, so the order and packaging
 * of the corpus do not matter, no machine need ask another, and identical files stay together. */
#ifndef ANALYZER_CORPUS_SHARD_H
#define ANALYZER_CORPUS_SHARD_H

#include "analyzer/corpus/shader_file.h"

#define MAX_SHARDS 1000000

/* All zero is no shard, which takes every file. */
typedef struct {
    size_t number, count; /* from 1 */
    uint64_t whole_hash;  /* of the names and bytes of all files that were offered, in any order */
} Shard;

/* Reads "I/N". False, without a message, for anything else. */
bool shard_parse(const char *text, Shard *shard);
bool shard_takes(Shard *shard, const ShaderFile *file);

#endif
