#include "analyzer/corpus/scan.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analyzer/base/message.h"
#include "analyzer/corpus/apps.h"
#include "analyzer/corpus/fossilize.h"
#include "reports/text.h"

void tidy_path(char *path)
{
    char *end = path;
    for (const char *part = path; *(part += strspn(part, "/"));) {
        const size_t length = strcspn(part, "/");
        if (length > 1 || *part != '.') {
            if (end != path) {
                *end++ = '/';
            }
            memmove(end, part, length);
            end += length;
        }
        part += length;
    }
    *end = '\0';
}

bool is_git_internal(const char *path)
{
    return starts_with(path, ".git/") || strstr(path, "/.git/");
}

/* macOS puts the attributes of a.spv into ._a.spv when it makes an archive. */
static bool is_apple_double(const char *path, const Buffer *contents)
{
    static const char magic[] = {0, 5, 22, 7};
    return starts_with(basename(path), "._") && contents->size >= sizeof magic &&
           memcmp(contents->bytes, magic, sizeof magic) == 0;
}

static bool skip(Scan *scan)
{
    scan->skipped++;
    return true;
}

static bool visit(Scan *scan, const char *path, const Buffer *contents, const Verdict *refusal)
{
    scan->name.size = 0;
    buffer_append(&scan->name, scan->prefix, strlen(scan->prefix));
    buffer_append_string(&scan->name, path);
    const ShaderFile file = {
        .name = scan->name.bytes,
        .bytes = refusal ? "" : contents->bytes,
        .size = refusal ? 0 : contents->size,
        .refusal = refusal,
    };
    scan->shaders++;
    expansion_add_shader(&scan->expansion, &file);
    const double done = (double)scan->corpus_index + scan->progress;
    return scan->visitor.visit(scan->visitor.context, &file, done / (double)scan->corpus_count);
}

bool scan_read(Scan *scan, bool wanted, uint64_t stated_size, ReadFunction *read_some, void *source)
{
    scan->stated_size = stated_size;
    return read_contents(&scan->contents, wanted, stated_size, read_some, source);
}

bool scan_read_file(Scan *scan, bool wanted, int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 &&
           scan_read(scan, wanted, (uint64_t)status.st_size, read_descriptor, &descriptor);
}

bool scan_offer(Scan *scan, const char *path)
{
    const Buffer *contents = &scan->contents;
    if (!has_spirv_magic(contents->bytes, contents->size) &&
        (!scan_wants(scan, path) || is_apple_double(path, contents))) {
        return skip(scan);
    }
    Verdict verdict;
    const bool fits =
        check_size(scan->stated_size, &verdict) && check_size(contents->size, &verdict);
    return visit(scan, path, contents, fits ? NULL : &verdict);
}

bool scan_offer_broken_link(Scan *scan, const char *path)
{
    static const Verdict verdict = {STATUS_INVALID, "a link to a file that is not there"};
    if (ends_with(path, FOSSILIZE_EXTENSION)) {
        return show_error("%s%s is %s", scan->prefix, path, verdict.message);
    }
    return scan_wants(scan, path) ? visit(scan, path, NULL, &verdict) : skip(scan);
}

bool scan_offer_unreadable(Scan *scan, const char *path, int error)
{
    if (ends_with(path, FOSSILIZE_EXTENSION)) {
        return show_error("cannot read %s%s: %s", scan->prefix, path, strerror(error));
    }
    if (!scan_wants(scan, path)) {
        show_warning("skipping %s%s: %s", scan->prefix, path, strerror(error));
        return skip(scan);
    }
    Verdict verdict;
    refuse(&verdict, STATUS_INVALID, "cannot read the file: %s", strerror(error));
    return visit(scan, path, NULL, &verdict);
}

bool scan_holds_fossilize(const Scan *scan, const char *path)
{
    const Buffer *start = &scan->contents;
    return has_fossilize_magic(start->bytes, start->size) ||
           (ends_with(path, FOSSILIZE_EXTENSION) && !is_apple_double(path, start) &&
            !has_spirv_magic(start->bytes, start->size));
}

typedef struct {
    Scan *scan;
    const char *const *paths;
    size_t count;
} FossilizePaths;

static bool offer_module(void *context, uint64_t hash, const Buffer *module, const Verdict *refusal)
{
    const FossilizePaths *archive = context;
    bool offered = true;
    for (size_t i = 0; i < archive->count && offered; i++) {
        char *name = archived_module_name(archive->paths[i], hash);
        offered = visit(archive->scan, name, module, refusal);
        free(name);
    }
    return offered;
}

bool scan_offer_fossilize(Scan *scan, const char *label, const char *const *paths, size_t count,
                          ReadFunction *read_some, void *source)
{
    FossilizePaths archive = {scan, paths, count};
    const size_t before = scan->shaders;
    const bool read = fossilize_read(&(FossilizeStream){label, &scan->contents, &scan->expansion,
                                                        read_some, source, offer_module, &archive});
    scan->skipped += scan->shaders == before ? count : 0;
    return read;
}

typedef struct {
    Scan *scan;
    const char *path;
    int descriptor;
} OpenFile;

static ssize_t read_open_file(void *source, void *into, size_t size)
{
    const OpenFile *file = source;
    Scan *scan = file->scan;
    const ssize_t got = read(file->descriptor, into, size);
    if (got < 0) {
        cannot_read(file->path);
    } else if (scan->stated_size > 0) {
        scan->expansion.stored += (uint64_t)got;
        scan->progress += scan->file_share * (double)got / (double)scan->stated_size;
    }
    return got;
}

bool scan_offer_fossilize_file(Scan *scan, const char *label, const char *path, int descriptor)
{
    scan->expansion = (Expansion){.stored = scan->contents.size};
    OpenFile file = {scan, label, descriptor};
    return scan_offer_fossilize(scan, label, &path, 1, read_open_file, &file);
}
