/* Keeps text from users' files text in Markdown. GitHub finds mentions, issue numbers, commits,
 * emoji codes and links after it has undone all escapes, and leaves only code alone. So whatever is
 * not a plain word or a figure goes into a code span.
 *
 * Each takes text that is spelled for a terminal, and returns a string that the caller frees and
 * must not put at the start of a line. */
#ifndef REPORTS_RENDER_MARKDOWN_TEXT_H
#define REPORTS_RENDER_MARKDOWN_TEXT_H

/* For a table: all plain, or all code. */
char *markdown_cell(const char *text);
/* For a sentence: word by word. */
char *markdown_prose(const char *text);

#endif
