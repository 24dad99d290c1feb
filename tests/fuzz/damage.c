/* damage CORPUS FOLDER SEED COUNT writes damaged copies of a corpus's modules into a folder.
 * damage RUN COUNT checks that each gave rows, and that none is failed, crashed or timeout. */
#include <stdlib.h>

#include "analyzer/base/files.h"
#include "analyzer/base/message.h"
#include "analyzer/corpus/corpus.h"
#include "core/spirv/binary.h"
#include "reports/import/import.h"
#include "reports/summary.h"
#include "tests/support/mutate.h"

/* A module is chosen the less often, the further it is past this size. */
enum { SMALL_BYTES = 8192, SPARE_WORDS = 256 };

typedef VECTOR(Buffer) Modules;

static bool keep_module(void *context, const ShaderFile *file, double progress)
{
    (void)progress;
    if (!file->refusal && has_spirv_magic(file->bytes, file->size) &&
        file->size / sizeof(uint32_t) > HEADER_WORDS) {
        Buffer module = {0};
        buffer_append(&module, file->bytes, file->size);
        VECTOR_PUSH((Modules *)context, module);
    }
    return true;
}

static const Buffer *choose(const Modules *modules, unsigned short *seed)
{
    const Buffer *module = NULL;
    do {
        module = &modules->items[random_below(seed, modules->count)];
    } while (random_below(seed, module->size) >= SMALL_BYTES);
    return module;
}

static void damage(Buffer *module, unsigned short *seed)
{
    const size_t count = module->size / sizeof(uint32_t);
    buffer_room(module, SPARE_WORDS * sizeof(uint32_t));
    uint8_t *bytes = module->bytes;
    const size_t at = random_below(seed, module->size);
    switch (random_below(seed, 12)) {
    case 0: module->size = at; break;
    case 1: memset(bytes + at, 0, random_below(seed, module->size - at) % SPARE_WORDS + 1); break;
    case 2:
    case 3: bytes[at] ^= (uint8_t)(1U << random_below(seed, 8)); break;
    case 4:
    case 5:
    case 6:
    case 7: mutate_word(module->bytes, count, seed); break;
    default:
        module->size =
            mutate_instruction(module->bytes, count, count + SPARE_WORDS, seed) * sizeof(uint32_t);
    }
}

static bool write_copies(char *corpus, const char *folder, unsigned long number, size_t count)
{
    Modules modules = {0};
    bool done = corpora_read(&corpus, 1, (ShaderVisitor){keep_module, &modules}, &(size_t){0}) &&
                (modules.count || show_error("%s has no binary module", corpus));
    unsigned short seed[3] = {1, (unsigned short)number, (unsigned short)(number >> 16)};
    Buffer copy = {0};
    for (size_t i = 0; done && i < count; i++) {
        const Buffer *module = choose(&modules, seed);
        do {
            copy.size = 0;
            buffer_append(&copy, module->bytes, module->size);
            damage(&copy, seed);
        } while (copy.size == module->size && memcmp(copy.bytes, module->bytes, copy.size) == 0);
        char *path = text_printf("%s/%zu.spv", folder, i);
        done = write_whole_file(path, copy.bytes, copy.size) || show_error("cannot write %s", path);
        free(path);
    }
    buffer_free(&copy);
    for (size_t i = 0; i < modules.count; i++) {
        buffer_free(&modules.items[i]);
    }
    free(modules.items);
    return done;
}

static bool check_rows(const Table *run, size_t count)
{
    size_t rows[STATUS_COUNT] = {0};
    bool sound = true;
    for (uint32_t i = 0; i < run->rows.count; i++) {
        const TableRow *row = &run->rows.items[i];
        rows[row->status]++;
        if (row->status != STATUS_OK && row->status != STATUS_UNSUPPORTED &&
            row->status != STATUS_INVALID) {
            const RowKey key = table_key(run, i);
            sound = show_error("%s, %s: %s: %s", name_text(run->catalog, key.shader),
                               name_text(run->catalog, key.target), status_name(row->status),
                               name_text(run->catalog, row->message));
        }
    }
    for (Status status = 0; status < STATUS_COUNT; status++) {
        printf("%8zu rows %s\n", rows[status], status_name(status));
    }
    Summary summary;
    summary_make(&summary, run);
    sound &= summary.shaders == count ||
             show_error("%zu of %zu modules gave rows", summary.shaders, count);
    summary_free(&summary);
    return sound;
}

static bool check_run(const char *path, size_t count)
{
    Catalog catalog;
    Table run;
    catalog_init(&catalog);
    table_init(&run, &catalog, path);
    char *error = table_import(&run);
    const bool sound = error ? show_error("%s", error) : check_rows(&run, count);
    free(error);
    table_free(&run);
    catalog_free(&catalog);
    return sound;
}

int main(int count, char **words)
{
    const size_t copies = strtoul(words[count - 1], NULL, 10);
    const bool done =
        count == 5   ? write_copies(words[1], words[2], strtoul(words[3], NULL, 10), copies)
        : count == 3 ? check_run(words[1], copies)
                     : show_error("usage: damage CORPUS FOLDER SEED COUNT, or damage RUN COUNT");
    return done ? EXIT_DONE : EXIT_ERROR;
}
