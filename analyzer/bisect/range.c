#include "analyzer/bisect/range.h"

#include <stdlib.h>
#include <string.h>

#include "analyzer/base/message.h"
#include "reports/text.h"

static char *merge_base(const Range *range, const char *hash)
{
    return git_try(&range->repository, WORDS("merge-base", range->good.hash, hash));
}

static bool check_ends(const Range *range)
{
    const char *good = range->good.label;
    const char *bad = range->bad.label;
    if (range->good.work_tree || range->bad.work_tree) {
        return show_error("bisect searches commits, and " WORK_TREE_NAME " is none");
    }
    if (strcmp(range->good.hash, range->bad.hash) == 0) {
        return show_error("GOOD and BAD are the same commit, %s", good);
    }
    char *shared = merge_base(range, range->bad.hash);
    const bool ordered = shared && strcmp(shared, range->good.hash) == 0;
    if (!shared) {
        show_error("%s and %s share no history%s", good, bad,
                   range->repository.shallow ? " here, but " DEEPEN : "");
    } else if (strcmp(shared, range->bad.hash) == 0) {
        show_error("%s is not an ancestor of %s, but the reverse: GOOD comes first", good, bad);
    } else if (!ordered) {
        show_error("%s is not an ancestor of %s; try where they forked, %s, as GOOD", good, bad,
                   shared);
    }
    free(shared);
    return ordered;
}

/* A line is a commit's hash, and then those of its parents. */
static void add_commit(Range *range, char *line)
{
    const char *hash = strsep(&line, " ");
    GraphCommit commit = {0};
    while (line) {
        const char *parent = strsep(&line, " ");
        const uint32_t number = interner_find(&range->hashes, parent, strlen(parent));
        if (number != UINT32_MAX) {
            VECTOR_PUSH(&commit.parents, number);
            commit.follows_good |= range->graph.items[number].follows_good;
        }
        commit.follows_good |= strcmp(parent, range->good.hash) == 0;
    }
    intern(&range->hashes, hash, strlen(hash));
    VECTOR_PUSH(&range->graph, commit);
}

static bool read_graph(Range *range, bool first_parent)
{
    char *list =
        git_read(&range->repository, WORDS("rev-list", "--topo-order", "--reverse", "--parents",
                                           first_parent ? "--first-parent" : "--full-history",
                                           range->bad.hash, "--not", range->good.hash, "--"));
    if (!list) {
        return false;
    }
    for (char *rest = list; rest;) {
        add_commit(range, strsep(&rest, "\n"));
    }
    free(list);
    return !first_parent || range->graph.items[0].follows_good ||
           show_error("the first parents of %s do not lead to %s; leave out --first-parent",
                      range->bad.label, range->good.label);
}

bool range_open(Range *range, const char *good, const char *bad, bool first_parent)
{
    *range = (Range){0};
    Repository repository;
    if (!repository_open(&repository, NULL)) {
        return false;
    }
    range->repository = repository;
    return revision_resolve(&range->good, &repository, good) &&
           revision_resolve(&range->bad, &repository, bad) && check_ends(range) &&
           read_graph(range, first_parent);
}

void range_close(Range *range)
{
    interner_free(&range->hashes);
    graph_free(&range->graph);
    revision_free(&range->good);
    revision_free(&range->bad);
    repository_close(&range->repository);
}

char *range_subject(const Range *range, size_t commit)
{
    char *subject = git_try(&range->repository,
                            WORDS("log", "-1", "--no-show-signature", "--encoding=UTF-8",
                                  "--format=%s", interned(&range->hashes, (uint32_t)commit), "--"));
    return subject ? subject : allocated(strdup(""));
}

char *range_fork(const Range *range, size_t commit)
{
    return range->graph.items[commit].follows_good
               ? allocated(strdup(range->good.hash))
               : merge_base(range, interned(&range->hashes, (uint32_t)commit));
}
