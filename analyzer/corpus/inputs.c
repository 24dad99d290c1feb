#include "analyzer/corpus/inputs.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analyzer/base/message.h"
#include "analyzer/base/scratch_folder.h"
#include "analyzer/base/words.h"
#include "analyzer/corpus/scan.h"
#include "core/base/arena.h"

enum { TEXT_PROBE_BYTES = 512 };

/* One reading of one corpus. */
typedef struct {
    Scan *scan;
    ShaderVisitor next;
    const char *root;
    bool takes_sources, takes_modules;
    size_t taken, modules_left;
} Sieve;

bool has_source_name(const char *name)
{
    const size_t ending = ends_with(name, ".glsl") ? strlen(".glsl") : 0;
    char *stem = allocated(strndup(name, strlen(name) - ending));
    const bool found = ends_with_any(name, WORDS(".hlsl", ".slang", ".wgsl")) ||
                       ends_with_any(stem, WORDS(".vert", ".tesc", ".tese", ".geom", ".frag",
                                                 ".comp", ".task", ".mesh", ".rgen", ".rint",
                                                 ".rahit", ".rchit", ".rmiss", ".rcall"));
    free(stem);
    return found;
}

static bool has_patterns(const Inputs *inputs)
{
    return inputs->patterns.words[FILTER_NAME].count > 0;
}

static bool is_source_name(const Inputs *inputs, const char *name)
{
    return has_patterns(inputs) ? filters_keep_name(&inputs->patterns, name)
                                : !inputs->prefers_modules && has_source_name(name);
}

bool scan_wants(const Scan *scan, const char *path)
{
    if (has_shader_name(path) || scan->unpacker) {
        return true;
    }
    char *name = scan->inputs ? text_printf("%s%s", scan->prefix, path) : NULL;
    const bool wanted = name && is_source_name(scan->inputs, name);
    free(name);
    return wanted;
}

static void note_place(Inputs *inputs, const char *name, InputPlace place)
{
    const uint32_t id = intern(&inputs->names, name, strlen(name));
    if (id == inputs->places.count) {
        VECTOR_PUSH(&inputs->places, place);
    }
    inputs->places.items[id] = place;
}

static bool sift(void *context, const ShaderFile *file, double progress)
{
    Sieve *sieve = context;
    Scan *scan = sieve->scan;
    const size_t prefix_length = strlen(scan->prefix);
    const bool is_module = has_shader_name(file->name) || has_spirv_magic(file->bytes, file->size);
    if (scan->unpacker && !is_module && !file->refusal) {
        return unpack_file(scan->unpacker, file->name + prefix_length, file->bytes, file->size);
    }
    const bool is_input =
        is_module ? sieve->takes_modules && filters_keep_name(&scan->inputs->patterns, file->name)
                  : sieve->takes_sources && is_source_name(scan->inputs, file->name);
    if (!is_input) {
        sieve->modules_left += is_module;
        scan->skipped++;
        return true;
    }
    sieve->taken++;
    note_place(scan->inputs, file->name, (InputPlace){sieve->root, !is_module, prefix_length});
    return sieve->next.visit(sieve->next.context, file, progress);
}

/* A command would take a leading '-' for an option, and some take '@' or '+' so too. */
static const char *keep_root(Inputs *inputs, const char *path, size_t length)
{
    while (length > 1 && path[length - 1] == '/') {
        length--;
    }
    const bool is_plain = isalnum((unsigned char)*path) || strchr("./", *path);
    char *root =
        length ? text_printf("%s%.*s", is_plain ? "" : "./", (int)length, path) : text_printf(".");
    VECTOR_PUSH(&inputs->roots, root);
    return root;
}

/* A pattern such as '*' matches an archive's own name too, but an archive is no text. */
static bool is_lone_file(const Scan *scan, const char *path, int descriptor)
{
    char start[TEXT_PROBE_BYTES];
    const ssize_t size = pread(descriptor, start, sizeof start, 0);
    const char *name = basename(path);
    return size < 0 || has_shader_name(name) || has_spirv_magic(start, (size_t)size) ||
           has_source_name(name) || (scan_wants(scan, name) && !memchr(start, 0, (size_t)size));
}

/* Modules stream past as ever. All else may be an include, so it is written out. */
static bool sift_unpacked(Sieve *sieve, const char *path, int descriptor)
{
    Scan *scan = sieve->scan;
    Unpacker unpacker = {.archive = path, .folder = scratch_folder_make()};
    if (!unpacker.folder) {
        return false;
    }
    VECTOR_PUSH(&scan->inputs->roots, unpacker.folder);
    sieve->root = unpacker.folder;
    scan->unpacker = &unpacker;
    const bool unpacked = scan_file(scan, path, descriptor, false);
    scan->unpacker = NULL;
    return unpacked && scan_folder(scan, unpacker.folder);
}

static bool sift_corpus(Sieve *sieve, const char *path, int descriptor)
{
    Scan *scan = sieve->scan;
    if (descriptor < 0) {
        sieve->root = keep_root(scan->inputs, path, strlen(path));
        return scan_folder(scan, path);
    }
    if (lseek(descriptor, 0, SEEK_SET) != 0) {
        return cannot_read(path);
    }
    const bool is_lone = is_lone_file(scan, path, descriptor);
    if (sieve->takes_sources && !is_lone) {
        return sift_unpacked(sieve, path, descriptor);
    }
    sieve->root = keep_root(scan->inputs, path, (size_t)(basename(path) - path));
    return scan_file(scan, path, descriptor, is_lone);
}

static bool refuse_corpus(const Inputs *inputs, const char *path)
{
    if (has_patterns(inputs)) {
        return show_error("--pre-input matches no file in %s", path);
    }
    return show_error("no %s in %s; --pre-input names other files as inputs",
                      inputs->prefers_modules
                          ? "SPIR-V modules"
                          : "sources (*.vert, *.frag.glsl, *.hlsl and the like) or modules",
                      path);
}

bool scan_inputs(Scan *scan, const char *path, int descriptor)
{
    const Inputs *inputs = scan->inputs;
    const size_t skipped_before = scan->skipped;
    Sieve sieve = {.scan = scan,
                   .next = scan->visitor,
                   .takes_sources = has_patterns(inputs) || !inputs->prefers_modules,
                   .takes_modules = has_patterns(inputs) || inputs->prefers_modules};
    scan->visitor = (ShaderVisitor){sift, &sieve};
    bool read = sift_corpus(&sieve, path, descriptor);
    if (read && !sieve.takes_modules && sieve.modules_left) {
        if (sieve.taken) {
            show_note(
                "%s holds sources, so its %zu module%s skipped; --pre-input chooses otherwise",
                path, sieve.modules_left, sieve.modules_left == 1 ? " is" : "s are");
        } else {
            sieve = (Sieve){.scan = scan, .next = sieve.next, .takes_modules = true};
            scan->skipped = skipped_before;
            read = sift_corpus(&sieve, path, descriptor);
        }
    }
    scan->visitor = sieve.next;
    return read && (sieve.taken || refuse_corpus(inputs, path));
}

InputPlace input_place(const Inputs *inputs, const char *name)
{
    return inputs->places.items[interner_find(&inputs->names, name, strlen(name))];
}

void inputs_free(Inputs *inputs)
{
    filters_free(&inputs->patterns);
    texts_free(&inputs->roots);
    interner_free(&inputs->names);
    free(inputs->places.items);
}
