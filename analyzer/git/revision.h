/* What the user's name for a revision stands for. Whatever fails has said why, and leaves nothing
 * to free. */
#ifndef ANALYZER_GIT_REVISION_H
#define ANALYZER_GIT_REVISION_H

#include "analyzer/git/repository.h"

/* The name for the work tree with its uncommitted changes. */
#define WORK_TREE_NAME "WORKTREE"

/* The end of a message, for when the commits that are needed may not have been fetched. */
#define DEEPEN "this clone is shallow: deepen it with 'git fetch --deepen=N' or '--unshallow'"

typedef struct {
    char *hash;  /* the commit's, in full. For the work tree, that of the commit it is based on */
    char *label; /* for reports and messages: "main (1a2b3c4)" */
    bool work_tree;
} Revision;

/* The full hash, for the caller to free. NULL, without a message, if `name` is no commit's. */
char *find_commit(const Repository *repository, const char *name);

/* `name` is whatever git takes for one commit, or WORK_TREE_NAME. */
bool revision_resolve(Revision *revision, const Repository *repository, const char *name);

/* The two sides of a comparison. With `merge_base`, or a `base_name` such as "main..." or
 * "main...topic", the base is where the two forked. `head_name` may be NULL if `base_name` is a
 * range. Says so if the head leaves out uncommitted changes, or both sides are the same. */
bool revision_resolve_pair(Revision *base, Revision *head, const Repository *repository,
                           const char *base_name, const char *head_name, bool merge_base);

/* All zero may be freed too. */
void revision_free(Revision *revision);

#endif
