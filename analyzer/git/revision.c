#include "analyzer/git/revision.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "analyzer/base/message.h"
#include "analyzer/base/scratch_folder.h"
#include "reports/text.h"

static char *find_object(const Repository *repository, const char *name)
{
    return git_try(repository, WORDS("rev-parse", "--verify", "--quiet", "--end-of-options", name));
}

/* In two steps, because a name such as ":/subject" would take the suffix for more text. */
char *find_commit(const Repository *repository, const char *name)
{
    char *object = find_object(repository, name);
    char *peeled = object && isxdigit(*object) ? text_printf("%s^{commit}", object) : NULL;
    char *commit = peeled ? find_object(repository, peeled) : NULL;
    free(object);
    free(peeled);
    return commit;
}

static bool explain_unknown(const Repository *repository, const char *name)
{
    char *remote = text_printf("origin/%s", name);
    char *commit = find_commit(repository, remote);
    if (commit) {
        show_error("'%s' names no commit here, but '%s' does", name, remote);
    } else if (strcmp(name, ".") == 0 || strcasecmp(name, WORK_TREE_NAME) == 0) {
        show_error("'%s' names no commit; the work tree is called " WORK_TREE_NAME, name);
    } else {
        show_error("'%s' names no commit%s", name, repository->shallow ? ", and " DEEPEN : "");
    }
    free(remote);
    free(commit);
    return false;
}

/* Takes `hash`. */
static bool describe(Revision *revision, const Repository *repository, const char *name, char *hash)
{
    char *brief = git_read(repository, WORDS("rev-parse", "--short", hash));
    if (!brief) {
        free(hash);
        return false;
    }
    revision->hash = hash;
    revision->label = starts_with(hash, name) ? text_printf("%s", brief)
                      : revision->work_tree   ? text_printf("%s (on %s)", name, brief)
                                              : text_printf("%s (%s)", name, brief);
    free(brief);
    return true;
}

bool revision_resolve(Revision *revision, const Repository *repository, const char *name)
{
    *revision = (Revision){.work_tree = strcmp(name, WORK_TREE_NAME) == 0};
    if (revision->work_tree && !repository->top) {
        return show_error("there is no work tree here for " WORK_TREE_NAME " to name");
    }
    const char *commit_name = revision->work_tree ? "HEAD" : name;
    char *hash = find_commit(repository, commit_name);
    return hash ? describe(revision, repository, name, hash)
                : explain_unknown(repository, commit_name);
}

static bool resolve_merge_base(Revision *base, const Repository *repository, const char *name,
                               const char *other_name)
{
    Revision one = {0};
    Revision other = {0};
    bool resolved = revision_resolve(&one, repository, name) &&
                    revision_resolve(&other, repository, other_name);
    if (resolved) {
        char *hash = git_try(repository, WORDS("merge-base", one.hash, other.hash));
        char *label = text_printf("merge base with %s", name);
        resolved = hash ? describe(base, repository, label, hash)
                        : show_error("%s and %s have no merge base%s", one.label, other.label,
                                     repository->shallow ? ", but " DEEPEN : "");
        free(label);
    }
    revision_free(&one);
    revision_free(&other);
    return resolved;
}

/* Git LFS stores each file that git looks into, so it is given another place for them. */
static char *read_status(const Repository *repository)
{
    char *scratch = scratch_folder_make();
    if (!scratch) {
        return NULL;
    }
    char *storage = text_printf("lfs.storage=%s", scratch);
    char *status = git_try(
        repository, WORDS("-c", storage, "status", "--porcelain", "--untracked-files=normal"));
    free(storage);
    free(scratch);
    return status;
}

static bool has_uncommitted_changes(const Repository *repository, const Revision *revision)
{
    char *current = repository->top ? find_commit(repository, "HEAD") : NULL;
    char *changes =
        current && strcmp(current, revision->hash) == 0 ? read_status(repository) : NULL;
    const bool changed = changes && *changes;
    free(current);
    free(changes);
    return changed;
}

static void note_surprises(const Repository *repository, const Revision *base, const Revision *head)
{
    if (base->work_tree || head->work_tree) {
        return;
    }
    if (has_uncommitted_changes(repository, head)) {
        show_warning("the uncommitted changes on %s are not measured; name " WORK_TREE_NAME
                     " to include them",
                     head->label);
    }
    if (strcmp(base->hash, head->hash) == 0) {
        show_warning("both sides are the same commit, %s", head->label);
    }
}

static const char *or_else(const char *name, const char *otherwise)
{
    return name && *name ? name : otherwise;
}

bool revision_resolve_pair(Revision *base, Revision *head, const Repository *repository,
                           const char *base_name, const char *head_name, bool merge_base)
{
    *base = *head = (Revision){0};
    const char *dots = strstr(base_name, head_name ? "..." : "..");
    if (!head_name && !dots) {
        return show_error("name a second revision, such as HEAD or " WORK_TREE_NAME
                          ", to compare with '%s'",
                          base_name);
    }
    const bool forks = dots && dots[2] == '.';
    const char *right = dots ? dots + (forks ? 3 : 2) : NULL;
    char *left = allocated(strndup(base_name, dots ? (size_t)(dots - base_name) : SIZE_MAX));
    const char *first = dots ? or_else(left, "HEAD") : left;
    const char *second = head_name ? head_name : or_else(right, "HEAD");
    const bool resolved =
        revision_resolve(head, repository, second) &&
        (forks || merge_base ? resolve_merge_base(base, repository, first, or_else(right, second))
                             : revision_resolve(base, repository, first));
    free(left);
    if (resolved) {
        note_surprises(repository, base, head);
    } else {
        revision_free(head);
    }
    return resolved;
}

void revision_free(Revision *revision)
{
    free(revision->hash);
    free(revision->label);
    *revision = (Revision){0};
}
