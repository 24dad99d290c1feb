#include "reports/memory.h"

#include <stdio.h>
#include <stdlib.h>

void *allocated(void *memory)
{
    if (!memory) {
        fputs("shaderstat: out of memory\n", stderr);
        exit(2);
    }
    return memory;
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

void *vector_grow(void *items, size_t needed, size_t *capacity, size_t item_size)
{
    *capacity = needed + needed / 2 + 8;
    return allocated(reallocarray(items, *capacity, item_size));
}

void append_text(char **text, const char *separator, const char *more)
{
    char *longer = text_printf("%s%s%s", *text, **text && *more ? separator : "", more);
    free(*text);
    *text = longer;
}

void texts_free(Texts *texts)
{
    for (size_t i = 0; i < texts->count; i++) {
        free(texts->items[i]);
    }
    free(texts->items);
}
