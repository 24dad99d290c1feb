/* Files of results in a test, given as text. */
#ifndef TESTS_SUPPORT_TABLES_H
#define TESTS_SUPPORT_TABLES_H

#include "tests/support/sandbox.h"

/* What a file reads as, in one line that a test can spell out: each row as "KEY metric=value ...;"
 * and then " warning: ..." for each warning, or else "error: ...". */
char *import_path(const char *path);
/* Writes the text to a file called f first. */
char *import_text(const char *text);

/* Writes the files base and head, and runs `compare` on them. */
Finished compare_texts(const char *base, const char *head, const char *options);

#endif
