/* Holds the rows of shards in one nameless file, and gives them back in the order of a single run.
 * Memory holds one shader's rows for each shard. Whatever fails has said why. */
#ifndef ANALYZER_SHARD_STORE_H
#define ANALYZER_SHARD_STORE_H

#include "reports/table.h"

/* One shard's part of the file. */
typedef struct {
    const char *path;
    uint64_t next, end;
} Stretch;

typedef struct {
    FILE *file;
    VECTOR(Stretch) stretches;
    Interner counters;    /* the columns beyond shaderstat's own metrics, of all shards */
    bool has_samples;     /* whether any shard has a column of them */
    size_t shaders, rows; /* in all */
} Store;

/* Close it even if this fails. */
bool store_open(Store *store);
void store_close(Store *store);

/* The table must have been read `verbatim`. Refuses one whose shaders are out of order, or are not
 * those that its corpus hash was made from. Borrows its path. */
bool store_add(Store *store, const Table *table);

/* Both refuse a shader that is in two shards. */
bool store_corpus_hash(const Store *store, uint64_t *hash);
bool store_write(const Store *store, RunWriter *writer);

#endif
