#include "analyzer/git/copy.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analyzer/base/files.h"
#include "analyzer/base/message.h"
#include "analyzer/base/scratch_file.h"
#include "analyzer/base/scratch_folder.h"
#include "reports/text.h"

#define SUBMODULE_MODE "160000 "
/* The source's own settings that decide what a checked-out file holds. */
#define CHECKOUT_SETTINGS "^(filter\\..*|core\\.(autocrlf|eol|symlinks|attributesfile))$"

static bool cannot_copy(const char *path)
{
    return show_error("cannot copy %s: %s", path, strerror(errno));
}

static bool copy_file(const char *from, const char *to, mode_t mode)
{
    const int input = open(from, O_RDONLY | O_CLOEXEC);
    const int output = input < 0 ? -1 : open(to, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode);
    const bool copied = (output >= 0 && copy_bytes(input, output)) || cannot_copy(from);
    if (input >= 0) {
        close(input);
    }
    if (output >= 0) {
        close(output);
    }
    return copied;
}

static bool copy_link(const char *from, const char *to)
{
    char target[PATH_MAX + 1] = "";
    return (readlink(from, target, PATH_MAX) > 0 && symlink(target, to) == 0) || cannot_copy(from);
}

static char *parent_of(const char *path)
{
    char *copy = text_printf("%s", path);
    char *parent = text_printf("%s", dirname(copy));
    free(copy);
    return parent;
}

static bool make_parent(const char *path)
{
    char *parent = parent_of(path);
    const bool made = access(parent, F_OK) == 0 || make_folders(parent) || scratch_failed();
    free(parent);
    return made;
}

static bool write_git_file(const Repository *copy, const char *name, const char *lines)
{
    char *path = text_printf("%s/.git/%s", copy->folder, name);
    FILE *file = make_parent(path) ? fopen(path, "we") : NULL;
    const bool printed = file && fprintf(file, "%s%s", lines, *lines ? "\n" : "") >= 0;
    const bool written = (file && fclose(file) == 0 && printed) || scratch_failed();
    free(path);
    return written;
}

static bool copy_git_file(const Repository *source, const Repository *copy, const char *name)
{
    char *from = text_printf("%s/%s", source->common, name);
    char *to = text_printf("%s/.git/%s", copy->folder, name);
    const bool copied =
        access(from, F_OK) != 0 || (make_parent(to) && copy_file(from, to, DEFFILEMODE));
    free(from);
    free(to);
    return copied;
}

static bool borrow_objects(const Repository *source, const Repository *copy)
{
    char *folders = text_printf("%s/objects", source->common);
    /* A pre-receive hook has the pushed commits here. */
    const char *incoming = source->folder ? NULL : getenv("GIT_OBJECT_DIRECTORY");
    char *absolute = incoming ? realpath(incoming, NULL) : NULL;
    if (absolute) {
        append_item(&folders, "\n", "%s", absolute);
    }
    const bool written = write_git_file(copy, "objects/info/alternates", folders);
    free(absolute);
    free(folders);
    return written;
}

static bool copy_refs(const Repository *source, const Repository *copy)
{
    char *refs = git_read(source, WORDS("for-each-ref", "--format=%(objectname) %(refname)",
                                        "refs/heads", "refs/remotes", "refs/replace", "refs/tags"));
    const bool copied = refs && write_git_file(copy, "packed-refs", refs);
    free(refs);
    return copied;
}

static bool configure(const Repository *copy, const char *key, const char *value)
{
    return git_run(copy, WORDS("config", "--", key, value), NULL, NULL);
}

static bool copy_settings(const Repository *source, const Repository *copy)
{
    char *any = git_try(source, WORDS("config", "--get-regexp", CHECKOUT_SETTINGS));
    Buffer list = {0};
    bool copied = !any || git_run(source, WORDS("config", "-z", "--get-regexp", CHECKOUT_SETTINGS),
                                  NULL, &list);
    for (const char *entry = NULL; copied && (entry = next_entry(&list, entry));) {
        const char *end = strchrnul(entry, '\n');
        char *key = text_printf("%.*s", (int)(end - entry), entry);
        copied = configure(copy, key, *end ? end + 1 : "true");
        free(key);
    }
    /* Git LFS finds the source's files through the borrowed objects. This keeps it from the server
     * that a committed .lfsconfig may name. */
    copied = copied && (!any || configure(copy, "lfs.url", "file:///dev/null"));
    free(any);
    buffer_free(&list);
    return copied;
}

/* Not `git clone`, which gives up borrowing from a shallow source and copies its whole history. The
 * files written here are those of git's classic layout, whatever the user's default. */
static bool make_repository(const Repository *source, const Repository *copy, const char *hash)
{
    enum { SHA1_DIGITS = 40 };
    const char *config = strlen(hash) == SHA1_DIGITS
                             ? "[core]\nhooksPath = /dev/null\nrepositoryFormatVersion = 0"
                             : "[core]\nhooksPath = /dev/null\nrepositoryFormatVersion = 1\n"
                               "[extensions]\nobjectFormat = sha256";
    char *refs = text_printf("%s/.git/refs", copy->folder);
    const bool made =
        (make_folders(refs) || scratch_failed()) && write_git_file(copy, "config", config) &&
        write_git_file(copy, "HEAD", hash) && borrow_objects(source, copy) &&
        copy_git_file(source, copy, "shallow") && copy_git_file(source, copy, "info/attributes") &&
        copy_refs(source, copy) && copy_settings(source, copy);
    free(refs);
    return made;
}

/* Where git keeps a submodule that has since been moved or removed, or NULL. */
static char *kept_submodule(const Repository *source, const Repository *copy, const char *path)
{
    char *key =
        git_try(copy, WORDS("config", "--file", ".gitmodules", "--name-only", "--fixed-value",
                            "--get-regexp", "^submodule\\..*\\.path$", path));
    if (!key) {
        return NULL;
    }
    const char *name = key + strlen("submodule.");
    char *folder =
        text_printf("%s/modules/%.*s", source->common, (int)(strlen(name) - strlen(".path")), name);
    free(key);
    if (folder_holds(folder, "HEAD")) {
        return folder;
    }
    free(folder);
    return NULL;
}

static char *find_submodule(const Repository *source, const Repository *copy, const char *path)
{
    char *folder = source->top ? text_printf("%s/%s", source->top, path) : NULL;
    if (folder && folder_holds(folder, ".git")) {
        return folder;
    }
    free(folder);
    return kept_submodule(source, copy, path);
}

static bool copy_submodule(const Repository *source, const Repository *copy, const char *path,
                           const char *hash)
{
    char *from = find_submodule(source, copy, path);
    if (!from) {
        show_warning("submodule %s is left empty, since it is not initialised; "
                     "'git submodule update --init' fetches it",
                     path);
        return true;
    }
    Repository module;
    bool copied =
        (folder_holds(from, ".git") ? repository_open : repository_open_store)(&module, from);
    if (copied) {
        char *present = git_try(&module, WORDS("cat-file", "-e", hash));
        char *to = text_printf("%s/%s", copy->folder, path);
        copied = present ? copy_commit(&module, hash, to)
                         : show_error("submodule %s lacks commit %s: fetch it there", path, hash);
        free(present);
        free(to);
        repository_close(&module);
    }
    free(from);
    return copied;
}

/* Those that the copy's index names, and that are not there yet. An entry is "MODE HASH N\tPATH".
 */
static bool copy_submodules(const Repository *source, const Repository *copy)
{
    Buffer index = {0};
    bool copied = git_run(copy, WORDS("ls-files", "--stage", "-z"), NULL, &index);
    for (const char *entry = NULL; copied && (entry = next_entry(&index, entry));) {
        if (starts_with(entry, SUBMODULE_MODE)) {
            const char *digits = entry + strlen(SUBMODULE_MODE);
            char *hash = text_printf("%.*s", (int)strcspn(digits, " "), digits);
            const char *path = strchr(entry, '\t') + 1;
            char *folder = text_printf("%s/%s", copy->folder, path);
            copied = access(folder, F_OK) != 0 || folder_holds(folder, ".git") ||
                     copy_submodule(source, copy, path, hash);
            free(folder);
            free(hash);
        }
    }
    buffer_free(&index);
    return copied;
}

static bool explain_missing_files(const Repository *source)
{
    char *partial = git_try(source, WORDS("config", "--get-regexp", "^remote\\..*\\.promisor$"));
    if (partial) {
        show_note("this is a partial clone, and nothing is fetched: check the revision out once "
                  "to get its files");
    }
    if (folder_holds(source->common, "lfs")) {
        show_note("files in Git LFS are not downloaded: 'git lfs fetch REMOTE REVISION' gets them");
    }
    free(partial);
    return false;
}

bool copy_commit(const Repository *source, const char *hash, const char *folder)
{
    const Repository copy = {.folder = (char *)folder};
    return make_repository(source, &copy, hash) &&
           (git_run(&copy, WORDS("read-tree", "--reset", "-u", "--no-recurse-submodules", hash),
                    NULL, NULL) ||
            explain_missing_files(source)) &&
           copy_submodules(source, &copy);
}

static bool copy_nested_work_tree(const char *from, const char *to)
{
    Repository nested;
    if (!repository_open(&nested, from)) {
        return false;
    }
    char *hash = git_try(&nested, WORDS("rev-parse", "--verify", "HEAD"));
    const bool copied = hash ? copy_work_tree(&nested, hash, to)
                             : show_error("%s is a repository without a commit: commit there, or "
                                          "have git ignore it",
                                          from);
    free(hash);
    repository_close(&nested);
    return copied;
}

static bool copy_entry(const char *from, const char *to, mode_t mode)
{
    if (S_ISDIR(mode)) {
        return folder_holds(from, ".git") ? copy_nested_work_tree(from, to)
                                          : make_folders(to) || scratch_failed();
    }
    return make_parent(to) && (S_ISLNK(mode)   ? copy_link(from, to)
                               : S_ISREG(mode) ? copy_file(from, to, mode & ACCESSPERMS)
                                               : true);
}

/* Git still lists the files of a folder that has become a link. */
static bool is_behind_link(const char *path)
{
    char *parent = parent_of(path);
    char *real = realpath(parent, NULL);
    const bool behind = real && strcmp(real, parent) != 0;
    free(real);
    free(parent);
    return behind;
}

/* An entry is a letter, a space and a path. S marks a file that a sparse checkout leaves out, which
 * is not a deleted one: it is added to `absent`. */
static bool copy_listed(const Repository *source, const char *folder, const char *entry,
                        Buffer *absent)
{
    const char *path = entry + 2;
    char *from = text_printf("%s/%s", source->top, path);
    char *to = text_printf("%s/%s", folder, path);
    struct stat status;
    bool copied = true;
    if (lstat(from, &status) == 0) {
        const bool repeated = lstat(to, &(struct stat){0}) == 0; /* as a file in conflict is */
        copied = repeated || is_in_scratch_folder(from) || is_behind_link(from) ||
                 copy_entry(from, to, status.st_mode);
    } else if (errno != ENOENT && errno != ENOTDIR) {
        copied = cannot_copy(from);
    } else if (*entry == 'S') {
        buffer_append_string(absent, path);
    }
    free(from);
    free(to);
    return copied;
}

/* By hand, because `git add` in the copy would renew the dates of the source's objects. */
bool copy_work_tree(const Repository *source, const char *hash, const char *folder)
{
    const Repository copy = {.folder = (char *)folder};
    Buffer index = {0};
    Buffer files = {0};
    Buffer absent = {0};
    bool copied =
        make_repository(source, &copy, hash) &&
        git_run(source, WORDS("ls-files", "-z", "--full-name", "--stage", ":/"), NULL, &index) &&
        git_run(&copy, WORDS("update-index", "-z", "--index-info"), &index, NULL) &&
        git_run(source,
                WORDS("ls-files", "-z", "--full-name", "-t", "--cached", "--others",
                      "--exclude-standard", ":/"),
                NULL, &files);
    for (const char *entry = NULL; copied && (entry = next_entry(&files, entry));) {
        copied = copy_listed(source, folder, entry, &absent);
    }
    copied =
        copied &&
        (!absent.size || git_run(&copy, WORDS("checkout-index", "-z", "--stdin"), &absent, NULL) ||
         explain_missing_files(source)) &&
        copy_submodules(source, &copy);
    buffer_free(&index);
    buffer_free(&files);
    buffer_free(&absent);
    return copied;
}
