#include "analyzer/base/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void append_item(char **list, const char *separator, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *item = text_vprintf(format, arguments);
    va_end(arguments);
    char *before = *list;
    *list = text_printf("%s%s%s", before ? before : "", before ? separator : "", item);
    free(before);
    free(item);
}

bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool has_extension(const char *name, const char *extension)
{
    const size_t length = strlen(name);
    const size_t tail = strlen(extension);
    return length >= tail && strcasecmp(name + length - tail, extension) == 0;
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

HashText hash_text(uint64_t hash)
{
    HashText text = {{0}};
    for (size_t i = sizeof text.digits - 1; i-- > 0; hash /= 16) {
        text.digits[i] = "0123456789abcdef"[hash % 16];
    }
    return text;
}
