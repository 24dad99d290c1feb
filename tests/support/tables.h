/* What a file of results reads as, in one line that a test can spell out: each row as
 * "KEY metric=value ...;" and then " warning: ..." for each warning, or else "error: ...". */
#ifndef TESTS_SUPPORT_TABLES_H
#define TESTS_SUPPORT_TABLES_H

#include "tests/support/sandbox.h"

char *import_path(const char *path);
/* Writes the text to a file called f first. */
char *import_text(const char *text);

#endif
