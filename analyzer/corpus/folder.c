/* Reads a folder and those below it, in the order of their names. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analyzer/base/message.h"
#include "analyzer/corpus/scan.h"
#include "reports/text.h"

/* The corpus, or a folder that a link led to. */
typedef struct Tree {
    char *real_path;
    const struct Tree *outer;
} Tree;

typedef struct {
    Scan *scan;
    Texts files; /* all are listed first, so that progress has a total */
} Walk;

static bool list_folder(Walk *walk, const char *path, const Tree *tree);

static bool is_within(const char *inner, const char *outer)
{
    const size_t length = strlen(outer);
    return starts_with(inner, outer) && (length == 1 || !inner[length] || inner[length] == '/');
}

/* A link that leads into or above what is being read could only repeat shaders, or loop. */
static bool list_tree(Walk *walk, const char *path, const Tree *outer)
{
    const Tree tree = {realpath(path, NULL), outer};
    if (!tree.real_path) {
        return cannot_read(path);
    }
    while (outer && !is_within(tree.real_path, outer->real_path) &&
           !is_within(outer->real_path, tree.real_path)) {
        outer = outer->outer;
    }
    walk->scan->skipped += outer != NULL;
    const bool listed = outer || list_folder(walk, path, &tree);
    free(tree.real_path);
    return listed;
}

static bool list_entry(Walk *walk, const char *folder, const struct dirent *entry, const Tree *tree)
{
    char *path = text_printf("%s/%s", folder, entry->d_name);
    struct stat status = {.st_mode = DTTOIF((mode_t)entry->d_type)};
    if (entry->d_type == DT_UNKNOWN) {
        lstat(path, &status);
    }
    const bool linked = S_ISLNK(status.st_mode);
    /* Whatever cannot be looked at is listed, for the reading to report. */
    if (!status.st_mode || (linked && stat(path, &status) != 0) || S_ISREG(status.st_mode)) {
        VECTOR_PUSH(&walk->files, path);
        return true;
    }
    bool listed = true;
    if (!S_ISDIR(status.st_mode)) {
        walk->scan->skipped++;
    } else if (strcmp(entry->d_name, ".git") != 0) {
        listed = (linked ? list_tree : list_folder)(walk, path, tree);
    }
    free(path);
    return listed;
}

static int is_child(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static bool list_folder(Walk *walk, const char *path, const Tree *tree)
{
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, is_child, alphasort);
    bool listed = count >= 0 || cannot_read(path);
    for (int i = 0; i < count; i++) {
        listed = listed && list_entry(walk, path, entries[i], tree);
        free(entries[i]);
    }
    free(entries);
    return listed;
}

static bool read_file(Scan *scan, const char *path, const char *name)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return errno == ENOENT || errno == ELOOP ? scan_offer_broken_link(scan, name)
                                                 : scan_offer_unreadable(scan, name, errno);
    }
    const bool complete = scan_read_file(scan, scan_wants(scan, name), descriptor);
    const int error = errno;
    if (complete && scan_holds_fossilize(scan, name)) {
        const bool offered = scan_offer_fossilize_file(scan, path, name, descriptor);
        close(descriptor);
        return offered;
    }
    close(descriptor);
    return complete ? scan_offer(scan, name) : scan_offer_unreadable(scan, name, error);
}

bool scan_folder(Scan *scan, const char *path)
{
    Walk walk = {.scan = scan};
    bool scanned = list_tree(&walk, path, NULL);
    for (size_t i = 0; i < walk.files.count && scanned; i++) {
        const char *file = walk.files.items[i];
        scan->progress = (double)i / (double)walk.files.count;
        scan->file_share = 1 / (double)walk.files.count;
        scanned = read_file(scan, file, file + strlen(path) + 1);
    }
    texts_free(&walk.files);
    return scanned;
}
