#include "analyzer/runner/cache.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analyzer/base/files.h"
#include "analyzer/base/message.h"
#include "analyzer/runner/journal.h"
#include "analyzer/runner/spool.h"
#include "reports/text.h"

typedef struct {
    const Engine *engine;
    Identity identity;
    Journal *journal; /* NULL for an engine that has no identity */
    bool stored;
} Section;

/* A record is a Receipt and then rows. Only the program that wrote it has its identity, so the
 * layout needs no version. */
struct Cache {
    const char *folder;
    Identity program; /* with the options that concern every engine */
    Texts paths;
    VECTOR(Section) sections; /* by engine */
    bool unwritable;
    Buffer record;
    CounterList counters;
};

static bool identify(const Cache *cache, const Engine *engine, Identity *identity)
{
    *identity = cache->program;
    for (size_t i = 0; i < engine->target_count; i++) {
        identity_add_text(identity, engine->targets[i].name);
    }
    for (size_t i = 0; i < cache->paths.count; i++) {
        if (!identity_add_path(identity, cache->paths.items[i])) {
            return false;
        }
    }
    return engine->identify(engine->context, identity);
}

static bool open_section(Cache *cache, const Engine *engine)
{
    Section section = {.engine = engine};
    if (engine->identify) {
        if (!identify(cache, engine, &section.identity)) {
            return false;
        }
        char *path = text_printf("%s/shaderstat-cache/%s%s", cache->folder,
                                 hash_text(section.identity.high64).digits,
                                 hash_text(section.identity.low64).digits);
        section.journal = journal_open(path);
        free(path);
    }
    VECTOR_PUSH(&cache->sections, section);
    return true;
}

/* The dot makes a file of that name an error too. */
static bool make_cache_folder(const char *folder)
{
    char *inside = text_printf("%s/.", folder);
    const bool made = make_folders(inside) ||
                      show_error("cannot make the cache folder %s: %s", folder, strerror(errno));
    free(inside);
    return made;
}

Cache *cache_open(const char *folder, Engines engines, bool validate, Texts paths)
{
    Cache *cache = allocated(malloc(sizeof *cache));
    *cache = (Cache){.folder = folder, .paths = paths};
    identity_add(&cache->program, &validate, sizeof validate);
    bool opened = make_cache_folder(folder) && identity_add_process(&cache->program);
    for (size_t i = 0; opened && i < engines.count; i++) {
        opened = open_section(cache, &engines.items[i]);
    }
    if (!opened) {
        cache_close(cache);
        return NULL;
    }
    return cache;
}

/* If a compiler was rebuilt during the run, some rows bear the identity of one that did not make
 * them. */
static void close_section(const Cache *cache, const Section *section)
{
    Identity now;
    if (section->stored &&
        (!identify(cache, section->engine, &now) || !XXH128_isEqual(now, section->identity))) {
        show_warning("a file that the target %s depends on changed during the run, so its new "
                     "results are not cached",
                     section->engine->targets[0].name);
        journal_take_back(section->journal);
    }
    if (section->journal) {
        journal_close(section->journal);
    }
}

void cache_close(Cache *cache)
{
    for (size_t i = 0; i < cache->sections.count; i++) {
        close_section(cache, &cache->sections.items[i]);
    }
    free(cache->sections.items);
    texts_free(&cache->paths);
    buffer_free(&cache->record);
    free(cache->counters.items);
    free(cache);
}

const char *cache_find(Cache *cache, size_t engine, Identity module, Receipt *receipt)
{
    Journal *journal = cache->sections.items[engine].journal;
    size_t size = 0;
    const char *record = journal ? journal_get(journal, module, &size) : NULL;
    if (!record || size < sizeof *receipt) {
        return NULL;
    }
    memcpy(receipt, record, sizeof *receipt);
    receipt->spool_start = 0;
    receipt->spool_end = size - sizeof *receipt;
    return record + sizeof *receipt;
}

/* Such a counter keeps its name, so that a run has the same columns with and without a cache. */
static void empty_noisy_figures(Row *row, CounterList *list)
{
    row->measured[METRIC_TIME_NS] = false;
    list->count = 0;
    Counter counter;
    for (Counters rest = row->counters; counters_next(&rest, &counter);) {
        counters_add(list, counter.name,
                     is_noisy_column(counter.name) ? (double)NAN : counter.value);
    }
    row->counters = counters_of(list);
}

void cache_store(Cache *cache, size_t engine, Identity module, const Receipt *receipt,
                 const Buffer *rows)
{
    Journal *journal = cache->sections.items[engine].journal;
    if (!journal || cache->unwritable || receipt->transient || journal_has(journal, module)) {
        return;
    }
    cache->record.size = 0;
    buffer_append(&cache->record, receipt, sizeof *receipt);
    const char *next = rows->bytes;
    for (const char *end = next + rows->size; next < end;) {
        Result result = {0};
        next = spool_decode(next, &result);
        empty_noisy_figures(&result.row, &cache->counters);
        spool_encode(&cache->record, &result);
    }
    journal_put(journal, module, &cache->record);
    cache->sections.items[engine].stored = true;
}

void cache_flush(Cache *cache)
{
    for (size_t i = 0; i < cache->sections.count && !cache->unwritable; i++) {
        Journal *journal = cache->sections.items[i].journal;
        if (journal && !journal_flush(journal)) {
            cache->unwritable = true;
            show_warning("cannot write to the cache in %s: %s. The run goes on, but keeps no more "
                         "results there",
                         cache->folder, strerror(errno));
        }
    }
}
