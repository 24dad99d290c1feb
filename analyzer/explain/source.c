#include "analyzer/explain/source.h"

#include <ctype.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

#include "analyzer/base/message.h"
#include "analyzer/corpus/corpus.h"
#include "analyzer/corpus/decoder.h"
#include "reports/spelling.h"

#define MIN_LIKENESS 0.4

enum { MAX_STEM = 100, HASH_DIGITS_IN_NAME = 8 };

typedef struct {
    Source *source;
    const char *wanted;
    PreStep *step;                               /* or NULL */
    bool has_pair[UCHAR_MAX + 1][UCHAR_MAX + 1]; /* of neighbouring letters, in `wanted` */
} Search;

static bool *pair_at(Search *search, const char *text)
{
    return &search->has_pair[tolower((unsigned char)text[0])][tolower((unsigned char)text[1])];
}

/* Dice's coefficient, which unlike an edit distance is cheap enough for a million names. */
static double share_of_pairs(Search *search, const char *name)
{
    size_t shared = 0;
    for (const char *next = name; *next && next[1]; next++) {
        shared += *pair_at(search, next);
    }
    return 2.0 * (double)shared / (double)(strlen(name) + strlen(search->wanted));
}

static void offer_near_name(Search *search, const char *name)
{
    const double whole = share_of_pairs(search, name);
    const double last_part = share_of_pairs(search, basename(name));
    const bool holds_it = strcasestr(name, search->wanted) || ends_with(search->wanted, name);
    NearName offered = {NULL, (whole > last_part ? whole : last_part) + holds_it};
    NearName *near = search->source->near;
    if (offered.likeness < MIN_LIKENESS || offered.likeness <= near[NEAR_NAMES - 1].likeness) {
        return;
    }
    offered.name = text_printf("%s", name);
    for (size_t i = 0; i < NEAR_NAMES; i++) {
        if (offered.likeness >= near[i].likeness) {
            const NearName displaced = near[i];
            near[i] = offered;
            offered = displaced;
        }
    }
    free(offered.name);
}

/* Only the last part of the name counts, so no path in an archive leads anywhere. */
static char *name_file(const Source *source, bool is_binary)
{
    const char *last_part = basename(source->name);
    const char *extension = strcasestr(last_part, ".spv");
    const size_t length = extension ? (size_t)(extension - last_part) : strlen(last_part);
    char *stem = allocated(strndup(last_part, length < MAX_STEM ? length : MAX_STEM));
    for (char *next = stem; *next; next++) {
        if (!isalnum((unsigned char)*next) && (next == stem || !strchr(".-", *next))) {
            *next = '_';
        }
    }
    const char *ending = is_binary                         ? ".spv"
                         : ends_with(last_part, ".spvasm") ? ".spvasm"
                         : ends_with(last_part, ".zst")    ? ".spv.zst"
                                                           : ".spv";
    char *name = text_printf("%s%s%.*s%s", stem, *stem ? "-" : "", HASH_DIGITS_IN_NAME,
                             source->hash.digits, ending);
    free(stem);
    return name;
}

static void keep(Source *source, const ShaderFile *file)
{
    Decoder decoder = decoder_new();
    BinaryModule module;
    Verdict verdict;
    const bool is_binary = decode_module(&decoder, file, &module, &verdict);
    buffer_append(&source->bytes, is_binary ? module.bytes : file->bytes,
                  is_binary ? module.size : file->size);
    decoder_free(&decoder);
    source->name = text_printf("%s", file->name);
    source->hash = hash_text(XXH3_64bits(source->bytes.bytes, source->bytes.size));
    source->file_name = name_file(source, is_binary);
}

/* A name may be given as reports spell it, and after "./", which one that starts with "-" needs. */
static bool is_wanted(const char *name, const char *wanted)
{
    wanted += starts_with(wanted, "./") && !starts_with(name, "./") ? strlen("./") : 0;
    char *spelled = strstr(wanted, "\\x") ? spell_for_terminal(name) : NULL;
    const bool matches = strcmp(name, wanted) == 0 || (spelled && strcmp(spelled, wanted) == 0);
    free(spelled);
    return matches;
}

static bool take(void *context, const ShaderFile *file, double progress)
{
    (void)progress;
    Source *source = context;
    if (source->name) {
        return show_error("two shaders are named %s; give their corpora as NAME=PATH", file->name);
    }
    if (file->refusal) {
        return show_error("%s: %s", file->name, file->refusal->message);
    }
    keep(source, file);
    return true;
}

static bool visit(void *context, const ShaderFile *file, double progress)
{
    Search *search = context;
    if (!is_wanted(file->name, search->wanted)) {
        offer_near_name(search, file->name);
        return true;
    }
    return search->step ? pre_step_add(search->step, file, progress)
                        : take(search->source, file, progress);
}

static bool read_corpora(Search *search, const Corpora *corpora)
{
    const ShaderVisitor visitor = {visit, search};
    size_t skipped = 0;
    if (!corpora->pre.command) {
        return corpora_read(corpora->operands, corpora->count, visitor, &skipped);
    }
    search->step = pre_step_start(&corpora->pre);
    if (!search->step) {
        return false;
    }
    const bool read = corpora_read_inputs(corpora->operands, corpora->count,
                                          pre_step_inputs(search->step), visitor, &skipped) &&
                      pre_step_finish(search->step, (ShaderVisitor){take, search->source});
    pre_step_free(search->step);
    return read;
}

static bool search_corpora(Source *source, const char *wanted, const Corpora *corpora)
{
    Search *search = allocated(calloc(1, sizeof *search));
    search->source = source;
    search->wanted = wanted;
    for (const char *next = wanted; *next && next[1]; next++) {
        *pair_at(search, next) = true;
    }
    const bool read = read_corpora(search, corpora);
    free(search);
    return read;
}

bool source_find(Source *source, const char *wanted, const char *folder, const Corpora *corpora)
{
    *source = (Source){0};
    if (!folder) {
        return search_corpora(source, wanted, corpora);
    }
    const int here = open(".", O_PATH | O_CLOEXEC);
    if (here < 0) {
        return cannot_read(".");
    }
    const bool read =
        chdir(folder) == 0 ? search_corpora(source, wanted, corpora) : cannot_read(folder);
    const bool is_back = fchdir(here) == 0 || cannot_read(".");
    close(here);
    return read && is_back;
}

void source_copy(Source *copy, const Source *source)
{
    *copy = (Source){.hash = source->hash};
    if (source->name) {
        copy->name = text_printf("%s", source->name);
        copy->file_name = text_printf("%s", source->file_name);
        buffer_append(&copy->bytes, source->bytes.bytes, source->bytes.size);
    }
}

void source_free(Source *source)
{
    for (size_t i = 0; i < NEAR_NAMES; i++) {
        free(source->near[i].name);
    }
    free(source->name);
    free(source->file_name);
    buffer_free(&source->bytes);
    *source = (Source){0};
}

char *source_disassemble(const Source *source)
{
    spv_context tools = spvContextCreate(NEWEST_ENVIRONMENT);
    spv_text text = NULL;
    spv_diagnostic diagnostic = NULL;
    const spv_result_t result =
        spvBinaryToText(tools, source->bytes.bytes, source->bytes.size / sizeof(uint32_t),
                        SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES, &text, &diagnostic);
    char *assembly = result == SPV_SUCCESS ? allocated(strndup(text->str, text->length)) : NULL;
    spvTextDestroy(text);
    spvDiagnosticDestroy(diagnostic);
    spvContextDestroy(tools);
    return assembly;
}
