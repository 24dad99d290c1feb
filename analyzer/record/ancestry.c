#include "analyzer/record/ancestry.h"

#include <stdlib.h>

#include "reports/history/add.h"

typedef struct {
    History *history;
    const Repository *repository;
    const char *hash;  /* of the commit that is being recorded */
    Interner followed; /* those that are recorded, or descend from one that is */
} Walk;

/* Where a shallow clone ends, only the commit's own text still names its parents. */
static char *read_hidden_parents(const Repository *repository, const char *hash)
{
    char *text = git_read(repository, WORDS("cat-file", "commit", hash));
    char *parents = text ? allocated(strdup("")) : NULL;
    char *rest = text;
    for (const char *line = NULL; (line = strsep(&rest, "\n")) && *line;) {
        if (starts_with(line, "parent ")) {
            append_item(&parents, " ", "%s", strchr(line, ' ') + 1);
        }
    }
    free(text);
    return parents;
}

static bool add_commit(const Walk *walk, CommitFacts commit)
{
    const bool may_hide = walk->repository->shallow && !*commit.parents;
    char *hidden = may_hide ? read_hidden_parents(walk->repository, commit.hash) : NULL;
    commit.parents = may_hide ? hidden : commit.parents;
    const bool added = commit.parents && history_add_commit(walk->history, &commit);
    free(hidden);
    return added;
}

static bool has_followed_parent(const Walk *walk, const char *parents)
{
    while (*parents) {
        const size_t length = strcspn(parents, " ");
        if (interner_find(&walk->followed, parents, length) != UINT32_MAX) {
            return true;
        }
        parents += length + (parents[length] == ' ');
    }
    return false;
}

/* A line is the hash, both dates, the parents and the subject, with tabs between. */
static bool visit(Walk *walk, char *line)
{
    CommitFacts commit = {.hash = strsep(&line, "\t")};
    if (!line) {
        return true; /* the heading that git gives each commit */
    }
    commit.author_date = strtoll(strsep(&line, "\t"), NULL, 10);
    commit.commit_date = line ? strtoll(strsep(&line, "\t"), NULL, 10) : 0;
    commit.parents = line ? strsep(&line, "\t") : "";
    const bool is_new = strcmp(commit.hash, walk->hash) == 0;
    commit.subject = is_new ? line : NULL;
    const bool follows = is_new || history_run_of(walk->history, commit.hash) ||
                         has_followed_parent(walk, commit.parents);
    if (follows) {
        intern(&walk->followed, commit.hash, strlen(commit.hash));
    }
    /* The little that a shallow clone has may be all that will ever link two recorded commits. */
    return (!follows && !walk->repository->shallow) || add_commit(walk, commit);
}

static void add_line(Buffer *lines, const char *text)
{
    buffer_append(lines, text, strlen(text));
    buffer_append(lines, "\n", 1);
}

bool add_ancestry(History *history, const Repository *repository, const char *hash)
{
    Buffer tips = {0};
    add_line(&tips, hash);
    for (size_t i = 0; i < history->commits.count; i++) {
        add_line(&tips, history->commits.items[i].hash);
    }
    Buffer list = {0};
    bool added =
        git_run(repository,
                WORDS("rev-list", "--topo-order", "--reverse", "--encoding=UTF-8",
                      "--format=%H%x09%at%x09%ct%x09%P%x09%s", "--ignore-missing", "--stdin", "--"),
                &tips, &list);
    Walk walk = {.history = history, .repository = repository, .hash = hash};
    for (char *rest = list.bytes; added && rest;) {
        added = visit(&walk, strsep(&rest, "\n"));
    }
    interner_free(&walk.followed);
    buffer_free(&tips);
    buffer_free(&list);
    return added;
}
