#include "reports/render/markdown.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "reports/render/markdown_text.h"
#include "reports/render/wording.h"
#include "reports/spelling.h"

/* All sizes are in bytes, which are never fewer than characters however those are counted. */
#define LONGEST_CELL 240
#define LONGEST_SENTENCE 1200
/* For a section's tags and its word on what was cut, and for the document's. */
#define FRAME_SIZE 200
/* What is on show gets this many times the room of what is folded. */
#define OPEN_WEIGHT 4

void markdown_section(Markdown *document)
{
    VECTOR_PUSH(&document->sections, (MarkdownSection){0});
}

static MarkdownSection *last_section(const Markdown *document)
{
    return &document->sections.items[document->sections.count - 1];
}

void markdown_fold(Markdown *document, const char *label, ...)
{
    markdown_section(document);
    va_list arguments;
    va_start(arguments, label);
    last_section(document)->label = text_vprintf(label, arguments);
    va_end(arguments);
}

static void add_line(Markdown *document, char *text, bool is_entry)
{
    MarkdownSection *section = last_section(document);
    section->entries += is_entry;
    if (section->size > MARKDOWN_LIMIT) {
        free(text);
        return;
    }
    section->size += strlen(text);
    VECTOR_PUSH(&section->lines, (MarkdownLine){text, is_entry});
}

static char *shortened(Markdown *document, const char *text, size_t limit)
{
    document->shortened |= strlen(text) > limit;
    return text_shortened(text, limit);
}

void markdown_say(Markdown *document, const char *lead, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *raw = text_vprintf(format, arguments);
    va_end(arguments);
    char *spelled = spell_for_terminal(raw);
    char *brief = shortened(document, spelled, LONGEST_SENTENCE);
    char *prose = markdown_prose(brief);
    const bool is_first = document->sections.count == 1 && !last_section(document)->entries;
    add_line(document,
             text_printf("%s%s%s%s\n", is_first ? "" : "\n", lead, *prose ? " " : "", prose), true);
    free(prose);
    free(brief);
    free(spelled);
    free(raw);
}

void markdown_notes(Markdown *document, const Texts *notes)
{
    for (size_t i = 0; i < notes->count; i++) {
        markdown_say(document, "**Note:**", "%s", notes->items[i]);
    }
}

void markdown_remainder(Markdown *document, size_t count, size_t shown)
{
    if (count > shown) {
        add_line(
            document,
            text_printf("\nand %s more (`--all` lists them)\n", figure_count(count - shown).text),
            false);
        last_section(document)->unlisted += count - shown;
    }
}

/* `layout` has a space for each column to leave out. */
static char *table_row(Markdown *document, const Texts *cells, const char *layout)
{
    char *row = allocated(strdup("|"));
    for (size_t i = 0; layout[i]; i++) {
        if (layout[i] != ' ') {
            char *brief = shortened(document, grid_cell_at(cells, i), LONGEST_CELL);
            char *cell = markdown_cell(brief);
            append_item(&row, "", " %s |", cell);
            free(cell);
            free(brief);
        }
    }
    append_item(&row, "", "\n");
    return row;
}

static void add_table(Markdown *document, GridTable table, const char *layout)
{
    char *rule = allocated(strdup("|"));
    for (size_t column = 0; layout[column]; column++) {
        if (layout[column] != ' ') {
            append_item(&rule, "", "%s", layout[column] == 'r' ? "--:|" : ":--|");
        }
    }
    char *heading = table_row(document, table.headings, layout);
    add_line(document, text_printf("\n%s%s\n", heading, rule), false);
    for (size_t row = 0; row < table.count; row++) {
        add_line(document, table_row(document, &table.rows[row].cells, layout), true);
    }
    free(heading);
    free(rule);
}

void markdown_grid(Markdown *document, Grid grid, const char *headings)
{
    const GridTables tables = grid_tables(&grid, headings);
    for (size_t i = 0; i < tables.count; i++) {
        char *layout = grid_used_layout(&grid, &tables.items[i], 1);
        add_table(document, tables.items[i], layout);
        free(layout);
    }
    free(tables.items);
    grid_free(&grid);
}

static size_t room_of(const MarkdownSection *section, size_t share)
{
    return MIN(section->size, section->label ? share : share * OPEN_WEIGHT);
}

static bool fits(const Markdown *document, size_t share)
{
    size_t size = FRAME_SIZE;
    for (size_t i = 0; i < document->sections.count; i++) {
        const MarkdownSection *section = &document->sections.items[i];
        size +=
            FRAME_SIZE + (section->label ? strlen(section->label) : 0) + room_of(section, share);
    }
    return size <= MARKDOWN_LIMIT;
}

/* The most that a section may take, so that small ones stay whole and large ones are cut alike. */
static size_t largest_share(const Markdown *document)
{
    size_t share = 0;
    for (size_t step = (size_t)1 << 16; step; step /= 2) {
        share += fits(document, share + step) ? step : 0;
    }
    return share;
}

/* How many lines fit. A cut never leaves a heading last. */
static size_t lines_within(const MarkdownSection *section, size_t room)
{
    if (section->size <= room) {
        return section->lines.count;
    }
    size_t count = 0;
    size_t size = 0;
    for (size_t i = 0; (size += strlen(section->lines.items[i].text)) <= room; i++) {
        count = section->lines.items[i].is_entry ? i + 1 : count;
    }
    return count;
}

static void print_section(const MarkdownSection *section, size_t room, FILE *stream)
{
    if (section->label) {
        fprintf(stream, "\n<details><summary>%s</summary>\n", section->label);
    }
    const size_t count = lines_within(section, room);
    size_t left = section->entries + section->unlisted;
    for (size_t i = 0; i < count; i++) {
        fputs(section->lines.items[i].text, stream);
        left -= section->lines.items[i].is_entry;
    }
    if (count < section->lines.count) {
        fprintf(stream,
                "\n*Cut to fit a comment: %s more line%s. `--format text --all` shows all.*\n",
                figure_count(left).text, plural(left));
    }
    if (section->label) {
        fputs("\n</details>\n", stream);
    }
}

static void free_section(MarkdownSection *section)
{
    for (size_t i = 0; i < section->lines.count; i++) {
        free(section->lines.items[i].text);
    }
    free(section->lines.items);
    free(section->label);
}

void markdown_finish(Markdown *document, FILE *stream)
{
    const size_t share = largest_share(document);
    for (size_t i = 0; i < document->sections.count; i++) {
        MarkdownSection *section = &document->sections.items[i];
        if (section->entries) {
            print_section(section, room_of(section, share), stream);
        }
        free_section(section);
    }
    if (document->shortened) {
        fputs("\n*Long names are cut at `…` to fit a comment. `--format text` shows them whole.*\n",
              stream);
    }
    free(document->sections.items);
}
