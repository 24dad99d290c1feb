/* Checks that files are the shards of one run, each of them once, and makes that run's provenance.
 * Whatever fails has said why, and named the files. */
#ifndef ANALYZER_SHARD_SET_H
#define ANALYZER_SHARD_SET_H

#include "reports/table.h"

typedef struct {
    const char *path; /* NULL until a file has this shard */
    char *machine;
} Member;

/* All zero has no file yet. */
typedef struct {
    bool any_build; /* set by the caller: tools and drivers need not be the same files */
    const char *first_path;
    RunInfo info; /* the first file's, with the latest date */
    Member *members;
    size_t count; /* of shards in the run */
    char *machines;
} ShardSet;

/* Borrows the table's path. */
bool shard_set_add(ShardSet *set, const Table *table);
/* Gives all of the whole run's provenance but its corpus hash. It lasts as long as the set. */
bool shard_set_finish(ShardSet *set, RunInfo *whole);
void shard_set_free(ShardSet *set);

#endif
