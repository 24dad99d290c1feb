/* How a name, which may be any bytes, is spelled in a file and on a terminal. A file's spelling is
 * valid UTF-8 and can be undone, so distinct names stay distinct. docs/formats.md has the rules. */
#ifndef REPORTS_SPELLING_H
#define REPORTS_SPELLING_H

#include <stdbool.h>
#include <stdio.h>

#include "core/base/failure.h"

/* Writes bytes that are not UTF-8 as \xNN. The caller frees the result. */
char *spell_for_file(const char *name);
/* Undoes spell_for_file, in place. */
void unspell(char *text);

/* The same, and control characters too. The caller frees the result. */
char *spell_for_terminal(const char *name);
/* Prints a line that may hold names, spelled in that way, and ends it. */
void print_spelled_line(FILE *stream, const char *format, ...) PRINTF_LIKE(2);
/* How many columns the result of spell_for_terminal takes. */
size_t terminal_width(const char *text);

/* Whether a CSV cell needs an apostrophe before it, lest a spreadsheet take it for a formula.
 * That holds for a guarded cell too, so removing one apostrophe always gives the name back. */
bool needs_formula_guard(const char *text);

#endif
