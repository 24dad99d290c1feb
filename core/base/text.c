#include "core/base/text.h"

#include <stdarg.h>
#include <stdio.h>

void text_grow(Text *text, size_t more)
{
    const size_t old = text->capacity;
    text->capacity = 2 * (text->size + more) + 32;
    text->bytes = arena_enlarge(text->arena, text->bytes, text->size, old, text->capacity);
}

static char *reserve(Text *text, size_t more)
{
    if (text->size + more >= text->capacity) {
        text_grow(text, more);
    }
    return text->bytes + text->size;
}

/* Most strings are names of a few letters. memcpy would branch three times on the size, and no
 * branch on that can be predicted. These moves overlap instead, and may take the NUL along. */
void text_add_string(Text *text, const char *string)
{
    const size_t size = strlen(string);
    char *end = text_extend(text, size);
    if (size < 3) {
        end[size / 2] = string[size / 2];
        end[0] = string[0];
    } else if (size < 15) {
        const size_t last = size - 3;
        const size_t step = (size + 1) / 8 * 4;
        memcpy(end, string, 4);
        memcpy(end + step, string + step, 4);
        memcpy(end + last - step, string + last - step, 4);
        memcpy(end + last, string + last, 4);
    } else {
        memcpy(end, string, size + 1);
    }
}

void text_add_unsigned(Text *text, uint64_t number)
{
    if (number < 10) {
        text_add_char(text, (char)('0' + number));
        return;
    }
    size_t size = 1;
    for (uint64_t rest = number / 10; rest; rest /= 10) {
        size++;
    }
    write_digits_before(text_extend(text, size) + size, number);
}

void text_add_signed(Text *text, int64_t number)
{
    if (number < 0) {
        text_add_char(text, '-');
    }
    text_add_unsigned(text, number < 0 ? 0 - (uint64_t)number : (uint64_t)number);
}

void text_add_spaces(Text *text, size_t count)
{
    /* A block of a fixed size takes no call and no branch, and covers most indents. */
    enum { BLOCK = 32 };
    char *start = reserve(text, count + BLOCK);
    memset(start, ' ', BLOCK);
    if (count > BLOCK) {
        memset(start, ' ', count);
    }
    text->size += count;
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *end = reserve(text, size);
    va_start(arguments, format);
    vsnprintf(end, size + 1, format, arguments);
    va_end(arguments);
    text->size += size;
}

const char *text_string(Text *text)
{
    *reserve(text, 0) = '\0';
    return text->bytes;
}

uint64_t hash_bytes(const char *bytes, size_t size)
{
    uint64_t hash = EMPTY_HASH;
    for (size_t i = 0; i < size; i++) {
        hash = hash_with_byte(hash, bytes[i]);
    }
    return hash;
}
