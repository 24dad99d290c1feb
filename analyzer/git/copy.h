/* Writes a revision's files into a folder, with those of its submodules.
 *
 * Each copy is a repository of its own, with the source's refs, that borrows the source's objects.
 * So a build may call git there, and cannot change the source. Whatever fails has said why. */
#ifndef ANALYZER_GIT_COPY_H
#define ANALYZER_GIT_COPY_H

#include "analyzer/git/repository.h"

/* `folder` is an absolute path, and is made if it is missing. */
bool copy_commit(const Repository *source, const char *hash, const char *folder);
/* The work tree as it is, less ignored files. `hash` is the commit that it is based on. */
bool copy_work_tree(const Repository *source, const char *hash, const char *folder);

#endif
