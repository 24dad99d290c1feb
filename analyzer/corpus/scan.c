#include "analyzer/corpus/scan.h"

#include <string.h>

#include "analyzer/base/message.h"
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

static bool visit(Scan *scan, const char *path, const Verdict *refusal)
{
    scan->name.size = 0;
    buffer_append(&scan->name, scan->prefix, strlen(scan->prefix));
    buffer_append(&scan->name, path, strlen(path) + 1);
    const ShaderFile file = {
        .name = scan->name.bytes,
        .bytes = refusal ? "" : scan->contents.bytes,
        .size = refusal ? 0 : scan->contents.size,
        .refusal = refusal,
    };
    scan->shaders++;
    const double done = (double)scan->corpus_index + scan->progress;
    return scan->visitor.visit(scan->visitor.context, &file, done / (double)scan->corpus_count);
}

bool scan_offer(Scan *scan, const char *path)
{
    const Buffer *contents = &scan->contents;
    if (!has_spirv_magic(contents->bytes, contents->size) &&
        (!has_shader_name(path) || is_apple_double(path, contents))) {
        return skip(scan);
    }
    Verdict verdict;
    return visit(scan, path, check_size(contents->size, &verdict) ? NULL : &verdict);
}

bool scan_offer_broken_link(Scan *scan, const char *path)
{
    static const Verdict verdict = {STATUS_INVALID, "a link to a file that is not there"};
    return has_shader_name(path) ? visit(scan, path, &verdict) : skip(scan);
}

bool scan_offer_unreadable(Scan *scan, const char *path, int error)
{
    if (!has_shader_name(path)) {
        show_warning("skipping %s%s: %s", scan->prefix, path, strerror(error));
        return skip(scan);
    }
    Verdict verdict;
    refuse(&verdict, STATUS_INVALID, "cannot read the file: %s", strerror(error));
    return visit(scan, path, &verdict);
}
