/* A Markdown document that fits a GitHub comment whatever goes into it, and says what it cut. The
 * sections share the room, so a long one cannot crowd out the rest. Text and cells stay text. */
#ifndef REPORTS_RENDER_MARKDOWN_H
#define REPORTS_RENDER_MARKDOWN_H

#include "reports/render/grid.h"

/* GitHub takes 65,536 characters. The rest is left for what a CI job puts around the report. */
#define MARKDOWN_LIMIT 64000

typedef struct {
    char *text;
    bool is_entry; /* a row or paragraph, as opposed to a heading for those that follow */
} MarkdownLine;

typedef struct {
    char *label; /* NULL unless it is folded */
    VECTOR(MarkdownLine) lines;
    size_t size;     /* of the lines */
    size_t entries;  /* including any that were not kept, for they could never fit */
    size_t unlisted; /* entries that its lists only count */
} MarkdownSection;

/* All zero is an empty one. */
typedef struct {
    VECTOR(MarkdownSection) sections;
    bool shortened; /* some name or sentence was */
} Markdown;

/* Each starts a section, of which a report has a few dozen at most; an empty one is left out. A
 * label is written as it is, so it must hold nothing from a user's file. */
void markdown_section(Markdown *document);
void markdown_fold(Markdown *document, const char *label, ...) PRINTF_LIKE(2);

/* Adds a paragraph. `lead` is Markdown of the report's own, and may not be empty. */
void markdown_say(Markdown *document, const char *lead, const char *format, ...) PRINTF_LIKE(3);
void markdown_notes(Markdown *document, const Texts *notes);
/* Adds a table for each heading of the grid, and frees it. Its first lines, if they have no
 * heading, get `headings`, with bars between. Columns that are empty below their heading are left
 * out. */
void markdown_grid(Markdown *document, Grid grid, const char *headings);
/* Ends a list that shows only `shown` entries of `count`. */
void markdown_remainder(Markdown *document, size_t count, size_t shown);

/* Prints the document, and frees it. */
void markdown_finish(Markdown *document, FILE *stream);

#endif
