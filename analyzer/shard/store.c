#include "analyzer/shard/store.h"

#include <stdlib.h>

#include "analyzer/base/message.h"
#include "analyzer/base/scratch_file.h"
#include "analyzer/runner/runner.h"
#include "analyzer/runner/spool.h"
#include "core/base/arena.h"
#include "reports/table_writer.h"

/* In the file, each shader is a Header, its name, and its rows. A row is the strings that a spool
 * leaves out, and then the spool's record. */
typedef struct {
    size_t size; /* of what follows */
    uint64_t input_hash;
} Header;

#define STRINGS_OF(row)                                                                            \
    {                                                                                              \
        &(row)->collection, &(row)->input_hash, &(row)->file, &(row)->time_samples                 \
    }

bool store_open(Store *store)
{
    *store = (Store){.file = scratch_file()};
    return store->file != NULL;
}

void store_close(Store *store)
{
    if (store->file) {
        fclose(store->file);
    }
    free(store->stretches.items);
    interner_free(&store->counters);
}

static bool add_columns(Store *store, const Table *table)
{
    table_list_counters(table, &store->counters);
    store->has_samples |= table->has_samples_column;
    return store->counters.starts.count <= MAX_COUNTERS ||
           show_error("with %s, the shards have more than the limit of %d counters", table->path,
                      MAX_COUNTERS);
}

/* Encodes the shader whose first row is `index`, and returns the row after its last. */
static uint32_t encode_shader(const Table *table, uint32_t index, Buffer *bytes)
{
    const Name shader = table_key(table, index).shader;
    CounterList figures = {0};
    bytes->size = 0;
    buffer_append_string(bytes, name_text(table->catalog, shader));
    for (; index < table->rows.count && table_key(table, index).shader == shader; index++) {
        const Result result = {.row = table_row(table, index, &figures)};
        const char *const *const strings[] = STRINGS_OF(&result.row);
        for (size_t i = 0; i < COUNT_OF(strings); i++) {
            buffer_append_string(bytes, *strings[i]);
        }
        spool_encode(bytes, &result);
    }
    free(figures.items);
    return index;
}

static bool add_shaders(Store *store, const Table *table, Buffer *bytes)
{
    const char *previous = "";
    uint64_t hash = 0;
    for (uint32_t index = 0; index < table->rows.count; store->shaders++) {
        const char *name = name_text(table->catalog, table_key(table, index).shader);
        if (strcmp(previous, name) >= 0) {
            return show_error("%s was sorted or edited: run wrote %s before %s", table->path, name,
                              previous);
        }
        const Name input_hash = table->verbatim_cells.items[index].input_hash;
        index = encode_shader(table, index, bytes);
        const Header header = {bytes->size,
                               strtoull(name_text(table->catalog, input_hash), NULL, 16)};
        fwrite(&header, sizeof header, 1, store->file);
        fwrite(bytes->bytes, 1, bytes->size, store->file);
        hash = corpus_hash_with(hash, name, header.input_hash);
        previous = name;
    }
    return strcmp(hash_text(hash).digits, table->info.corpus_hash) == 0 ||
           show_error(
               "%s was edited: its shader names and input hashes do not give its corpus_hash",
               table->path);
}

bool store_add(Store *store, const Table *table)
{
    Stretch stretch = {.path = table->path, .next = (uint64_t)ftello(store->file)};
    Buffer bytes = {0};
    const bool added = add_columns(store, table) && add_shaders(store, table, &bytes) &&
                       ((fflush(store->file) == 0 && !ferror(store->file)) || scratch_failed());
    buffer_free(&bytes);
    stretch.end = (uint64_t)ftello(store->file);
    if (table->rows.count) {
        VECTOR_PUSH(&store->stretches, stretch);
    }
    store->rows += table->rows.count;
    return added;
}

/* Where one shard's reading stands. */
typedef struct {
    Stretch rest;
    Header header;
    Buffer shader; /* the name and rows of the one at hand */
} Cursor;

/* Cursors in a binary heap, the one with the least name first. */
typedef struct {
    int descriptor;
    Cursor *cursors;
    size_t count;
} Walk;

static const char *name_at(const Walk *walk, size_t place)
{
    return walk->cursors[place].shader.bytes;
}

static void swap_cursors(const Walk *walk, size_t first, size_t second)
{
    const Cursor held = walk->cursors[first];
    walk->cursors[first] = walk->cursors[second];
    walk->cursors[second] = held;
}

static void sink(const Walk *walk, size_t place)
{
    for (size_t child = 2 * place + 1; child < walk->count; place = child, child = 2 * place + 1) {
        child +=
            child + 1 < walk->count && strcmp(name_at(walk, child + 1), name_at(walk, child)) < 0;
        if (strcmp(name_at(walk, place), name_at(walk, child)) <= 0) {
            return;
        }
        swap_cursors(walk, place, child);
    }
}

/* Replaces the shader at a place of the heap with its shard's next, if there is one. */
static bool advance(Walk *walk, size_t place)
{
    Cursor *cursor = &walk->cursors[place];
    Stretch *rest = &cursor->rest;
    if (rest->next == rest->end) {
        swap_cursors(walk, place, --walk->count);
    } else {
        Header *header = &cursor->header;
        if (!buffer_read_at(&cursor->shader, walk->descriptor, rest->next, sizeof *header)) {
            return scratch_failed();
        }
        memcpy(header, cursor->shader.bytes, sizeof *header);
        rest->next += sizeof *header + header->size;
        if (!buffer_read_at(&cursor->shader, walk->descriptor, rest->next - header->size,
                            header->size)) {
            return scratch_failed();
        }
    }
    sink(walk, place);
    return true;
}

/* If the least name is in another shard too, it is at a child of the top. */
static bool check_unique(const Walk *walk)
{
    for (size_t child = 1; child <= 2 && child < walk->count; child++) {
        if (strcmp(name_at(walk, 0), name_at(walk, child)) == 0) {
            return show_error("%s and %s each have a shader named %s. If they are from different "
                              "corpora, give each a name of its own, as NAME=PATH",
                              walk->cursors[0].rest.path, walk->cursors[child].rest.path,
                              name_at(walk, 0));
        }
    }
    return true;
}

static bool visit_in_order(const Store *store, void (*visit)(void *context, const Cursor *cursor),
                           void *context)
{
    const size_t count = store->stretches.count;
    Walk walk = {fileno(store->file), allocated(calloc(count + 1, sizeof(Cursor))), count};
    bool walked = true;
    for (size_t place = count; walked && place-- > 0;) {
        walk.cursors[place].rest = store->stretches.items[place];
        walked = advance(&walk, place);
    }
    while (walked && walk.count) {
        visit(context, &walk.cursors[0]);
        walked = check_unique(&walk) && advance(&walk, 0);
    }
    for (size_t place = 0; place < count; place++) {
        buffer_free(&walk.cursors[place].shader);
    }
    free(walk.cursors);
    return walked;
}

static void hash_shader(void *context, const Cursor *cursor)
{
    uint64_t *hash = context;
    *hash = corpus_hash_with(*hash, cursor->shader.bytes, cursor->header.input_hash);
}

bool store_corpus_hash(const Store *store, uint64_t *hash)
{
    *hash = 0;
    return visit_in_order(store, hash_shader, hash);
}

typedef struct {
    RunWriter *writer;
    bool has_samples;
} Destination;

static void write_shader(void *context, const Cursor *cursor)
{
    const Destination *destination = context;
    const char *name = cursor->shader.bytes;
    for (const char *next = name + strlen(name) + 1; next < name + cursor->shader.size;) {
        Result result = {.row.shader = name};
        const char **const strings[] = STRINGS_OF(&result.row);
        for (size_t i = 0; i < COUNT_OF(strings); i++) {
            *strings[i] = next;
            next += strlen(next) + 1;
        }
        next = spool_decode(next, &result);
        if (!destination->has_samples) {
            result.row.time_samples = NULL;
        }
        run_writer_add(destination->writer, &result.row);
    }
}

bool store_write(const Store *store, RunWriter *writer)
{
    run_writer_set_counters(writer, &store->counters);
    return visit_in_order(store, write_shader, &(Destination){writer, store->has_samples});
}
