#include "reports/render/markdown_text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "reports/text.h"

/* This many hex digits may be taken for a commit. */
#define SHORTEST_COMMIT 7

typedef struct {
    const char *start, *end;
} Span;

static size_t span_length(Span span)
{
    return (size_t)(span.end - span.start);
}

static bool consists_of(Span span, const char *characters)
{
    return strspn(span.start, characters) >= span_length(span);
}

static bool span_is(Span span, const char *text)
{
    return span_length(span) == strlen(text) && starts_with(span.start, text);
}

/* A word less the brackets and stops around it. */
static Span core_of(Span word)
{
    word.start += word.start < word.end && *word.start == '(';
    while (word.end > word.start && strchr("),.:;", word.end[-1])) {
        word.end--;
    }
    return word;
}

static bool is_figure(Span core)
{
    core.start += core.start < core.end && strchr("+-", *core.start);
    core.start += core.start < core.end && strchr("<>", *core.start);
    return consists_of(core, "0123456789,.%") || span_is(core, "inf%");
}

static bool is_ascii_word(Span core)
{
    for (const char *at = core.start; at < core.end; at++) {
        const bool inside = at > core.start && at + 1 < core.end;
        /* Between letters and digits these mean nothing, but GH-12 names an issue. */
        const bool joins = inside && isalnum((unsigned char)at[-1]) &&
                           ((*at == '_' && isalnum((unsigned char)at[1])) ||
                            (strchr("-'", *at) && isalpha((unsigned char)at[1])));
        if (!joins && (*at & 0x80 || !isalnum((unsigned char)*at))) {
            return false;
        }
    }
    return true;
}

static bool may_name_commit(Span core)
{
    size_t run = 0;
    for (const char *at = core.start; at < core.end && run < SHORTEST_COMMIT; at++) {
        run = isxdigit((unsigned char)*at) ? run + 1 : 0;
    }
    return run == SHORTEST_COMMIT;
}

static bool is_plain(Span word)
{
    const Span core = core_of(word);
    const bool starts_link = strncasecmp(core.start, "www.", strlen("www.")) == 0;
    return !starts_link && !may_name_commit(core) && (is_figure(core) || is_ascii_word(core));
}

static Span word_at(const char *text)
{
    return (Span){text, text + strcspn(text, " ")};
}

static bool has_backtick_run(Span span, size_t length)
{
    size_t run = 0;
    for (const char *at = span.start; at <= span.end; at++) {
        if (at < span.end && *at == '`') {
            run++;
        } else if (run == length) {
            return true;
        } else {
            run = 0;
        }
    }
    return false;
}

static void put_fence(size_t length, FILE *stream)
{
    while (length--) {
        putc('`', stream);
    }
}

static void put_code(Span span, bool in_table, FILE *stream)
{
    /* The shortest that serves, since parsers give up on very long ones. */
    size_t fence = 1;
    while (has_backtick_run(span, fence)) {
        fence++;
    }
    const char *padding = strchr("` ", *span.start) || strchr("` ", span.end[-1]) ? " " : "";
    put_fence(fence, stream);
    fputs(padding, stream);
    for (const char *at = span.start; at < span.end; at++) {
        if (in_table && *at == '|') {
            fputs("\\|", stream);
        } else if (in_table && *at == '\\' && at[1] == '|') {
            /* Parsers disagree on whether a bar after two backslashes ends the cell. */
            fputs("\\x5c", stream);
        } else {
            putc(*at, stream);
        }
    }
    fputs(padding, stream);
    put_fence(fence, stream);
}

static void put_cell(const char *text, FILE *stream)
{
    for (const char *at = text; *at; at += *at == ' ') {
        const Span word = word_at(at);
        if (!span_length(word) || !is_plain(word)) {
            put_code((Span){text, text + strlen(text)}, true, stream);
            return;
        }
        at = word.end;
    }
    fputs(text, stream);
}

static void put_prose(const char *text, FILE *stream)
{
    while (*text) {
        const Span word = word_at(text);
        const bool has_stop = span_length(word) > 1 && strchr(",;:", word.end[-1]);
        const Span code = {word.start, is_plain(word) ? word.start : word.end - has_stop};
        if (span_length(code)) {
            put_code(code, false, stream);
        }
        text = word.end + (*word.end == ' ');
        fwrite(code.end, 1, (size_t)(text - code.end), stream);
    }
}

static char *written_by(void (*put)(const char *text, FILE *stream), const char *text)
{
    char *result = NULL;
    size_t size = 0;
    FILE *stream = allocated(open_memstream(&result, &size));
    put(text, stream);
    fclose(stream);
    return allocated(result);
}

char *markdown_cell(const char *text)
{
    return written_by(put_cell, text);
}

char *markdown_prose(const char *text)
{
    return written_by(put_prose, text);
}
