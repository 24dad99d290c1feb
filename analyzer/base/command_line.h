/* A user's command, split into words once, with placeholders such as {input} filled in for each
 * use.
 *
 * Quotes and backslashes work as in sh, and nothing is expanded. A value never becomes more than a
 * part of one word, so no name from a corpus can be taken for code. */
#ifndef ANALYZER_BASE_COMMAND_LINE_H
#define ANALYZER_BASE_COMMAND_LINE_H

#include "analyzer/base/verdict.h"
#include "reports/text.h"

typedef struct {
    Texts words;
    const char *const *placeholders; /* each with its braces; the list ends with NULL */
} CommandLine;

/* Also checks that the program can be found. `option` starts the message of a failure, after which
 * the line must still be freed. The list of placeholders must outlive the line. */
bool command_line_parse(CommandLine *line, const char *text, const char *const *placeholders,
                        const char *option);
void command_line_free(CommandLine *line);

bool command_line_uses(const CommandLine *line, size_t placeholder);
/* The ".wgsl" of "{output}.wgsl", from the placeholder's last use, or "" if any use has none. The
 * caller frees it. */
char *command_line_extension(const CommandLine *line, size_t placeholder);
/* The same in any words, such as those that were filled in. */
char *extension_after(const Texts *words, const char *name);

/* Appends the words, with a value for each placeholder. It refuses to put anything but a plain name
 * or path into the script of `sh -c`. */
bool command_line_fill(const CommandLine *line, const char *const *values, Texts *words,
                       Verdict *verdict);

#endif
