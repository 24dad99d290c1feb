#include "analyzer/corpus/corpus.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analyzer/base/message.h"
#include "analyzer/base/scratch_file.h"
#include "analyzer/corpus/scan.h"
#include "reports/text.h"

const char *corpus_path(const char *operand)
{
    const char *equals = strchr(operand, '=');
    return equals && access(operand, F_OK) != 0 ? equals + 1 : operand;
}

bool refuse_repeated_name(const char *name)
{
    return show_error(
        "two shaders are named %s. If they are from different corpora, give each a name "
        "of its own, as NAME=PATH",
        name);
}

bool claim_name(Interner *names, const char *name)
{
    const size_t known = names->starts.count;
    return intern(names, name, strlen(name)) == known || refuse_repeated_name(name);
}

static char *corpus_prefix(const char *operand)
{
    const char *path = corpus_path(operand);
    char *name = text_printf("%.*s", path == operand ? 0 : (int)(path - operand - 1), operand);
    tidy_path(name);
    char *prefix = text_printf("%s%s", name, *name ? "/" : "");
    free(name);
    return prefix;
}

bool scan_file(Scan *scan, const char *path, int descriptor, bool named)
{
    const char *name = basename(path);
    if (!scan_read_file(scan, named, descriptor)) {
        return cannot_read(path);
    }
    if (scan_holds_fossilize(scan, name)) {
        return scan_offer_fossilize_file(scan, path, name, descriptor);
    }
    if (named || has_spirv_magic(scan->contents.bytes, scan->contents.size)) {
        return scan_offer(scan, name);
    }
    if (scan->contents.size == 0) {
        return show_error("%s is empty", path);
    }
    return scan_archive(scan, path, descriptor);
}

static bool scan_seekable(Scan *scan, const char *path, int descriptor)
{
    return scan->inputs ? scan_inputs(scan, path, descriptor)
                        : scan_file(scan, path, descriptor, has_shader_name(path));
}

/* Zip files and archives with links are not read in one pass, so a pipe is saved first. */
static bool scan_pipe(Scan *scan, const char *path, int descriptor)
{
    FILE *copy = scratch_file();
    if (!copy) {
        return false;
    }
    const bool copied =
        copy_bytes(descriptor, fileno(copy)) && lseek(fileno(copy), 0, SEEK_SET) == 0;
    const bool scanned = copied ? scan_seekable(scan, path, fileno(copy)) : cannot_read(path);
    fclose(copy);
    return scanned;
}

static bool scan_path(Scan *scan, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        return scan->inputs ? scan_inputs(scan, path, -1) : scan_folder(scan, path);
    }
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return cannot_read(path);
    }
    const bool seeks = lseek(descriptor, 0, SEEK_CUR) >= 0;
    const bool scanned = (seeks ? scan_seekable : scan_pipe)(scan, path, descriptor);
    close(descriptor);
    return scanned;
}

static bool scan_corpus(Scan *scan, const char *operand)
{
    const char *path = corpus_path(operand);
    const size_t skipped_before = scan->skipped;
    scan->prefix = corpus_prefix(operand);
    scan->shaders = 0;
    scan->progress = 0;
    scan->file_share = 1;
    const bool scanned = scan_path(scan, path);
    free(scan->prefix);
    if (scanned && scan->shaders == 0) {
        const size_t others = scan->skipped - skipped_before;
        return show_error(
            "no shaders in %s (%zu file%s skipped). A shader is a SPIR-V binary, or "
            "is named *.spv, *.spv.zst or *.spvasm, or is a module in a .foz. Sources need --pre",
            path, others, plural(others));
    }
    return scanned;
}

bool corpora_read(char *const *operands, size_t count, ShaderVisitor visitor, size_t *skipped)
{
    return corpora_read_inputs(operands, count, NULL, visitor, skipped);
}

bool corpora_read_inputs(char *const *operands, size_t count, Inputs *inputs, ShaderVisitor visitor,
                         size_t *skipped)
{
    /* A slip in the last name should not wait for the work on the others. */
    for (size_t i = 0; i < count; i++) {
        if (access(corpus_path(operands[i]), R_OK) != 0) {
            return cannot_read(operands[i]);
        }
    }
    Scan scan = {.visitor = visitor, .corpus_count = count, .inputs = inputs};
    while (scan.corpus_index < count && scan_corpus(&scan, operands[scan.corpus_index])) {
        scan.corpus_index++;
    }
    buffer_free(&scan.contents);
    buffer_free(&scan.name);
    *skipped = scan.skipped;
    return scan.corpus_index == count;
}
