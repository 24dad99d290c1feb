/* Does `shaderstat run` in checkouts, and reads the results. Whatever fails has said why, and named
 * the revision. */
#ifndef ANALYZER_GIT_MEASURE_H
#define ANALYZER_GIT_MEASURE_H

#include "analyzer/git/checkout.h"
#include "reports/table.h"

/* The words of `run`, without -o, which is the only flag that is added: a checkout's own shaderstat
 * may be an old one. */
typedef VECTOR(const char *) RunWords;

/* Warns of words that name tracked files by an absolute path, which no checkout would change. */
void warn_of_absolute_paths(const Repository *repository, const RunWords *words);

/* Writes a run file at an absolute path. If `quiet`, the run's messages show only when it fails. */
bool checkout_run(const Checkout *checkout, const RunWords *words, const char *path, bool quiet);
/* Fills a fresh table, whose `path` becomes the revision's label. */
bool checkout_measure(const Checkout *checkout, const RunWords *words, Table *table, bool quiet);
/* The run file that checkout_measure read last, for the caller to free. */
char *checkout_run_file(const Checkout *checkout);
/* Fills two fresh tables that share a catalog. The sides take turns, for `rounds` runs each. */
bool checkout_measure_pair(const Checkout *base, const Checkout *head, const RunWords *words,
                           size_t rounds, Table *base_table, Table *head_table);

#endif
