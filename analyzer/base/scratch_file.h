/* Temporary files that have no name, so that no error or kill can leave one behind. */
#ifndef ANALYZER_BASE_SCRATCH_FILE_H
#define ANALYZER_BASE_SCRATCH_FILE_H

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>

#define TEMPORARY_NAME ".shaderstat-XXXXXX"

/* Signals must wait while a temporary file has a name, so that Ctrl-C cannot strand it. Returns the
 * mask to restore. */
sigset_t hold_signals(void);

/* Takes a path that ends in TEMPORARY_NAME, and frees it. NULL, with errno, on failure. */
FILE *nameless_file(char *pattern);

/* $TMPDIR, or the system's default. */
const char *scratch_place(void);

/* A file in $TMPDIR that vanishes when it is closed, or NULL after a message. */
FILE *scratch_file(void);
/* Says, from errno, what went wrong with such a file. Always returns false. */
bool scratch_failed(void);

/* Copies all that is left of one descriptor to another. On failure, errno says why. */
bool copy_bytes(int from, int to);

#endif
