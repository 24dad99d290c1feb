#include "reports/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/arena.h"

void texts_free(Texts *texts)
{
    for (size_t i = 0; i < texts->count; i++) {
        free(texts->items[i]);
    }
    free(texts->items);
}

char *text_vprintf(const char *format, va_list arguments)
{
    char *text = NULL;
    return allocated(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *text_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vprintf(format, arguments);
    va_end(arguments);
    return text;
}

void append_item(char **list, const char *separator, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *item = text_vprintf(format, arguments);
    va_end(arguments);
    const char *before = *list ? *list : "";
    char *longer = text_printf("%s%s%s", before, *before && *item ? separator : "", item);
    free(*list);
    *list = longer;
    free(item);
}

static size_t character_start(const char *text, size_t at)
{
    while ((text[at] & 0xc0) == 0x80) {
        at--;
    }
    return at;
}

char *text_shortened(const char *text, size_t limit)
{
    const size_t length = strlen(text);
    if (length <= limit) {
        return allocated(strdup(text));
    }
    return text_printf("%.*s…%s", (int)character_start(text, limit / 2), text,
                       text + character_start(text, length - limit / 2));
}

size_t space_length(const char *text)
{
    static const char *const spaces[] = {" ", "\u00a0", "\u202f"};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        if (starts_with(text, spaces[i])) {
            return strlen(spaces[i]);
        }
    }
    return 0;
}

char *trimmed(char *text)
{
    char *start = NULL;
    char *end = text;
    for (char *at = text; *at;) {
        const size_t space = isspace((unsigned char)*at) ? 1 : space_length(at);
        if (!space) {
            start = start ? start : at;
            end = at + 1;
        }
        at += space ? space : 1;
    }
    *end = '\0';
    return start ? start : text;
}

static int text_order(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

void sort_texts(const char **texts, size_t count)
{
    if (count) {
        qsort((void *)texts, count, sizeof *texts, text_order);
    }
}

bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *suffix)
{
    const size_t length = strlen(text);
    const size_t tail = strlen(suffix);
    return length >= tail && strcasecmp(text + length - tail, suffix) == 0;
}

size_t byte_order_mark_length(const char *text)
{
    static const char mark[] = "\xef\xbb\xbf";
    return starts_with(text, mark) ? strlen(mark) : 0;
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

HashText hash_text(uint64_t hash)
{
    HashText text;
    snprintf(text.digits, sizeof text.digits, "%016" PRIx64, hash);
    return text;
}
