/* Keeps each engine's results for each module from one run to the next.
 *
 * They are keyed on the module's contents, the engine's identity and this program. Nothing that
 * another try could change is kept: no time, no peak memory, and none of a module's rows if one of
 * them crashed, timed out or is transient. Trouble with the cache's files costs only time. */
#ifndef ANALYZER_RUNNER_CACHE_H
#define ANALYZER_RUNNER_CACHE_H

#include "analyzer/base/buffer.h"
#include "analyzer/engine/engine.h"
#include "analyzer/runner/channel.h"
#include "reports/text.h"

typedef struct Cache Cache;

/* Takes over `paths`, further files and folders that all results depend on. The folder's name and
 * the engines must outlive the cache. NULL after a message. */
Cache *cache_open(const char *folder, Engines engines, bool validate, Texts paths);
void cache_close(Cache *cache);

/* Rows as a spool holds them, which last until the next call, and their receipt as if that spool
 * started with them. NULL if there are none. */
const char *cache_find(Cache *cache, size_t engine, Identity module, Receipt *receipt);

void cache_store(Cache *cache, size_t engine, Identity module, const Receipt *receipt,
                 const Buffer *rows);
/* After this, what was stored survives a kill. The first failure warns, and ends all storing. */
void cache_flush(Cache *cache);

#endif
