#include <stdlib.h>
#include <string.h>

#include "analyzer/cli/commands.h"
#include "analyzer/cli/selection_options.h"
#include "analyzer/corpus/decoder.h"
#include "analyzer/runner/emit.h"
#include "core/base/arena.h"

enum { OUTPUT, SELECTION };

static const Option OPTIONS[] = {
    [OUTPUT] = {"output", 'o', "DIR", "the folder to write to"},
    SELECTION_OPTIONS(SELECTION),
};

/* Modules wait on the shelf until the last checksum has held. */
typedef struct {
    Decoder decoder;
    Shelf shelf;
    VECTOR(uint64_t) places;
    Interner names;
    size_t unreadable, skipped;
} Extraction;

static bool keep_module(void *context, const ShaderFile *file, double progress)
{
    (void)progress;
    Extraction *extraction = context;
    if (!claim_name(&extraction->names, file->name)) {
        return false;
    }
    BinaryModule module;
    Verdict verdict;
    if (!decode_module(&extraction->decoder, file, &module, &verdict)) {
        show_warning("leaving out %s: %s", file->name, verdict.message);
        extraction->unreadable++;
        return true;
    }
    const ShaderFile binary = {.name = file->name, .bytes = module.bytes, .size = module.size};
    uint64_t place = 0;
    const bool kept = shelf_put(&extraction->shelf, &binary, &place);
    VECTOR_PUSH(&extraction->places, place);
    return kept;
}

static bool is_taken(const Interner *names, const char *name)
{
    return interner_find(names, name, strlen(name)) != UINT32_MAX;
}

/* What was compressed or assembly is now a plain binary, and is named as one. */
static char *binary_name(Interner *names, const char *shader)
{
    const char *ending = ends_with(shader, ".spv.zst")  ? ".zst"
                         : ends_with(shader, ".spvasm") ? "asm"
                                                        : "";
    char *name = allocated(strndup(shader, strlen(shader) - strlen(ending)));
    char *compressed = text_printf("%s.zst", name); /* which has the first claim, in any order */
    const bool yields = ends_with(shader, ".spvasm") && is_taken(names, compressed);
    free(compressed);
    if (*ending && (yields || is_taken(names, name))) {
        free(name);
        name = text_printf("%s", shader);
        while (is_taken(names, name)) {
            append_item(&name, "", ".spv");
        }
    }
    intern(names, name, strlen(name));
    return name;
}

static bool write_modules(Extraction *extraction, const char *folder)
{
    if (extraction->places.count == 0) {
        return show_error("there is no module to extract");
    }
    Emitter emitter;
    if (!emitter_open(&emitter, folder)) {
        return false;
    }
    bool written = true;
    for (size_t i = 0; i < extraction->places.count && written; i++) {
        ShaderFile file;
        written = shelf_get(&extraction->shelf, extraction->places.items[i], &file);
        if (written) {
            char *name = binary_name(&extraction->names, file.name);
            written = emitter_write_module(&emitter, name, file.bytes, file.size);
            free(name);
        }
    }
    emitter_close(&emitter);
    return written;
}

static ExitCode extract(const Arguments *arguments)
{
    const char *folder = option_value(arguments, OUTPUT);
    if (!folder || strcmp(folder, "-") == 0) {
        show_error("extract needs a folder to write to: -o DIR");
        return EXIT_ERROR;
    }
    Selection selection = {0};
    Extraction extraction = {.decoder = decoder_new()};
    const bool done =
        read_selection(arguments, SELECTION, &selection) &&
        selection_read_corpora(&selection, arguments->operands, arguments->operand_count,
                               (ShaderVisitor){keep_module, &extraction}, &extraction.skipped) &&
        write_modules(&extraction, folder);
    if (done) {
        show_note("extracted %zu of %zu shader%s to %s: %zu not chosen, %zu unreadable; %zu file%s "
                  "skipped",
                  extraction.places.count, selection.offered, plural(selection.offered), folder,
                  selection.offered - selection.chosen, extraction.unreadable, extraction.skipped,
                  plural(extraction.skipped));
    }
    decoder_free(&extraction.decoder);
    shelf_free(&extraction.shelf);
    free(extraction.places.items);
    interner_free(&extraction.names);
    selection_free(&selection);
    return done ? EXIT_DONE : EXIT_ERROR;
}

const Command EXTRACT_COMMAND = {
    .name = "extract",
    .usage = "CORPUS... -o DIR [OPTION]...",
    .summary = "Write a corpus's shaders, or some of them, to a folder as binary modules",
    .details =
        "A CORPUS is any that `run` takes. Each module is written under its name, and never\n"
        "outside DIR. Nothing is written from a damaged archive.\n\n"
        "Example: shaderstat extract game.foz --stage fragment --sample 20 -o some/\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = extract,
};
