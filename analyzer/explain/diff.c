#include "analyzer/explain/diff.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "analyzer/base/message.h"
#include "analyzer/base/output_file.h"
#include "analyzer/base/process.h"
#include "reports/interner.h"
#include "reports/render/wording.h"
#include "reports/spelling.h"

enum { SHOWN_LINES = 80, PRESSURE_WIDTH = 4 };

void sheet_line(const Sheet *sheet, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *line = text_vprintf(format, arguments);
    va_end(arguments);
    char *shown = spell_for_terminal(line);
    fprintf(sheet->stream, "%s\n", shown);
    free(shown);
    free(line);
}

void sheet_heading(const Sheet *sheet, const char *title)
{
    fprintf(sheet->stream, "\n== %s ==\n", title);
}

static size_t token_length(const char *text)
{
    size_t length = 0;
    while (text[length] &&
           (isalnum((unsigned char)text[length]) || strchr("_.%@^", text[length]))) {
        length++;
    }
    return length;
}

/* What comes before the number in %7, ^7, v7, b7, r7, %name.7, @name.7 or Name.7; else 0. */
static size_t stem_length(const char *token, size_t length)
{
    size_t stem = length;
    while (stem && isdigit((unsigned char)token[stem - 1])) {
        stem--;
    }
    if (!stem || stem == length || isdigit((unsigned char)*token)) {
        return 0;
    }
    return token[stem - 1] == '.' || (stem == 1 && strchr("%^vbr", *token)) ? stem : 0;
}

/* The model starts a line with the number of live registers, which one change moves everywhere. */
static const char *skip_pressure(const char *line)
{
    const bool has_pressure = strspn(line, " 0123456789") > PRESSURE_WIDTH &&
                              isdigit((unsigned char)line[PRESSURE_WIDTH - 1]);
    return has_pressure ? line + PRESSURE_WIDTH : line;
}

/* Without `numbers` to count them in, they are left out. */
static char *rewrite_numbers(const char *listing, Interner *numbers)
{
    char *result = NULL;
    size_t size = 0;
    FILE *stream = allocated(open_memstream(&result, &size));
    for (const char *next = listing; *next;) {
        next = next == listing || next[-1] == '\n' ? skip_pressure(next) : next;
        const size_t length = token_length(next);
        const size_t stem = stem_length(next, length);
        const size_t step = length ? length : 1;
        fwrite(next, 1, stem ? stem : step, stream);
        if (stem && numbers) {
            fprintf(stream, "%u", intern(numbers, next, length));
        }
        next += step;
    }
    fclose(stream);
    return allocated(result);
}

char *renumbered(const char *listing)
{
    Interner numbers = {0};
    char *result = rewrite_numbers(listing, &numbers);
    interner_free(&numbers);
    return result;
}

/* Reads a text's lines in order. */
typedef struct {
    const char *line;
    size_t number;
} Cursor;

static const char *after_line(const char *line)
{
    const char *end = strchrnul(line, '\n');
    return *end ? end + 1 : end;
}

static void seek_line(Cursor *cursor, size_t number)
{
    for (; cursor->number < number; cursor->number++) {
        cursor->line = after_line(cursor->line);
    }
}

static void show_line(const Sheet *sheet, const char *prefix, const char *line)
{
    char *copy = allocated(strndup(line, strcspn(line, "\n")));
    for (char *tab = copy; (tab = strchr(tab, '\t'));) {
        *tab = ' ';
    }
    sheet_line(sheet, "%s%s", prefix, copy);
    free(copy);
}

/* `diff` may have seen the lines without their numbers, so they are taken from the texts. */
static void show_hunks(const Sheet *sheet, const char *hunks, Cursor base, Cursor head)
{
    size_t count = 0;
    const char *line = strstr(hunks, "\n@@");
    for (line = line ? line + 1 : ""; *line; line = after_line(line)) {
        const char mark[] = {*line, '\0'};
        const bool in_base = *line == '-' || *line == ' ';
        const bool in_head = *line == '+' || *line == ' ';
        if (*line == '@') {
            seek_line(&base, strtoul(strchr(line, '-') + 1, NULL, 10));
            seek_line(&head, strtoul(strchr(line, '+') + 1, NULL, 10));
        }
        if (count++ < SHOWN_LINES || sheet->all) {
            show_line(sheet, mark, in_head ? head.line : in_base ? base.line : line + 1);
        }
        seek_line(&base, base.number + in_base);
        seek_line(&head, head.number + in_head);
    }
    print_remainder(count, sheet->all ? count : SHOWN_LINES, sheet->stream);
}

static bool run_diff(const Sheet *sheet, const char *base, const char *head, Buffer *hunks)
{
    const Process diff = {.words = WORDS("diff", "-a", "-u", "base.txt", "head.txt"),
                          .folder = sheet->scratch,
                          .environment = WORDS("LC_ALL=C"),
                          .output = hunks};
    return output_save(sheet->scratch, "base.txt", base, strlen(base)) &&
           output_save(sheet->scratch, "head.txt", head, strlen(head)) &&
           (process_run(&diff) <= 1 || show_error("the program diff, from diffutils, failed"));
}

bool show_diff(const Sheet *sheet, const char *base, const char *head, DiffKind kind)
{
    Buffer hunks = {0};
    bool done = true;
    if (kind == DIFF_LISTING) {
        char *bare_base = rewrite_numbers(base, NULL);
        char *bare_head = rewrite_numbers(head, NULL);
        done = run_diff(sheet, bare_base, bare_head, &hunks);
        free(bare_base);
        free(bare_head);
    }
    done = done && (hunks.size || run_diff(sheet, base, head, &hunks));
    if (done) {
        show_hunks(sheet, hunks.bytes, (Cursor){base, 1}, (Cursor){head, 1});
    }
    buffer_free(&hunks);
    return done;
}
