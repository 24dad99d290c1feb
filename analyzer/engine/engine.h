/* An engine is anything that turns a shader into rows. The runner calls it in a worker process,
 * with that worker's own copy of the context, so an engine may crash or hang. */
#ifndef ANALYZER_ENGINE_ENGINE_H
#define ANALYZER_ENGINE_ENGINE_H

#include "analyzer/base/verdict.h"
#include "analyzer/engine/identity.h"
#include "core/shaderstat.h"

/* A row, and the output that it measures if that is wanted. */
typedef struct {
    Row row;
    const char *text;
    size_t text_size;
    bool transient;  /* it failed for an outside cause, such as a full disk, so no cache keeps it */
    bool from_cache; /* the runner sets this */
} Result;

typedef struct {
    const char *name;
    const char *variant; /* of its first row, and of the only one when it fails */
} EngineTarget;

typedef struct {
    const EngineTarget *targets;
    size_t target_count;
    void *context;

    /* Readies a worker, before the first module that it loads. No shader is charged for the time,
     * and a failure ends the run. May be NULL. */
    bool (*start)(void *context, Verdict *verdict);

    /* The bytes are a binary module, and stay in place until the next load. */
    bool (*load)(void *context, const void *bytes, size_t size, size_t *entry_count,
                 Verdict *verdict);
    EntryPoint (*entry)(void *context, size_t index);

    /* Completes a result that arrives as an `ok` row with its keys and no metrics. A module with
     * no entry point is measured as entry 0. Strings must last until the next call. */
    void (*measure)(void *context, size_t entry, size_t target, Result *result);
    /* After an `ok` result, completes another for each further variant, until it returns false. May
     * be NULL. */
    bool (*next_variant)(void *context, Result *result);
    /* Adds all that its results depend on, but for the module, its targets' names and this program.
     * It is called in the parent. False after a message. If NULL, the engine is never cached. */
    bool (*identify)(void *context, Identity *identity);
    /* Frees the context, in the parent. May be NULL. */
    void (*close)(void *context);

    /* `measure` fills in time_ns itself, since the work is not all done by the worker's thread. */
    bool times_itself;
    /* `load` gets a file's bytes as they are, and not the module that they decode to. */
    bool takes_any_bytes;
} Engine;

typedef struct {
    const Engine *items;
    size_t count;
} Engines;

#endif
