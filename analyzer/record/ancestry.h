/* Gives a history what it needs to know of git's commits, so that their order can be told without
 * the repository: the commit that is recorded, and all that lie between recorded ones. */
#ifndef ANALYZER_RECORD_ANCESTRY_H
#define ANALYZER_RECORD_ANCESTRY_H

#include "analyzer/git/repository.h"
#include "reports/history/history.h"

/* Links that earlier, shallower clones could not see are added too. If it is git that fails, that
 * has been said, and the history has no `error`. */
bool add_ancestry(History *history, const Repository *repository, const char *hash);

#endif
