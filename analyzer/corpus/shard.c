#include "analyzer/corpus/shard.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static const char *parse_number(const char *text, size_t *number)
{
    char *end = NULL;
    *number = strtoul(text, &end, 10);
    return isdigit((unsigned char)*text) ? end : text;
}

bool shard_parse(const char *text, Shard *shard)
{
    *shard = (Shard){0};
    const char *slash = parse_number(text, &shard->number);
    return *slash == '/' && !*parse_number(slash + 1, &shard->count) && shard->number >= 1 &&
           shard->number <= shard->count && shard->count <= MAX_SHARDS;
}

bool shard_takes(Shard *shard, const ShaderFile *file)
{
    if (!shard->count) {
        return true;
    }
    const size_t name_length = strlen(file->name);
    const uint64_t hash =
        file->refusal ? XXH3_64bits(file->name, name_length) : XXH3_64bits(file->bytes, file->size);
    shard->whole_hash += XXH3_64bits_withSeed(file->name, name_length, hash);
    return hash % shard->count + 1 == shard->number;
}
