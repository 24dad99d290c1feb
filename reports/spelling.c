#include "reports/spelling.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "reports/text.h"

#define ESCAPE_LENGTH (sizeof "\\xff" - 1)
#define LAST_CODE_POINT 0x10ffff

typedef struct {
    size_t length;
    bool valid;
    int width; /* negative if it does not print */
} Character;

/* These reorder the rest of the line, and with it the figures beside a name. */
static bool is_direction_control(wchar_t code)
{
    return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

static Character first_character(const char *text)
{
    const unsigned char byte = (unsigned char)*text;
    if (byte < 0x80) {
        return (Character){1, true, byte >= ' ' && byte <= '~' ? 1 : -1};
    }
    /* Files must not depend on the user's locale. */
    static locale_t utf8;
    if (!utf8) {
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    }
    const locale_t previous = uselocale(utf8);
    wchar_t code = 0;
    const size_t available = strnlen(text, 4);
    const size_t length = mbrtowc(&code, text, available, &(mbstate_t){0});
    const int width = is_direction_control(code) ? -1 : wcwidth(code);
    uselocale(previous);
    if (length > available || code > LAST_CODE_POINT) {
        return (Character){1, false, -1};
    }
    return (Character){length, true, width};
}

/* Only \x5c and \x80 to \xff are escapes in a file, so most backslashes stay as they are. */
static bool is_escape(const char *text)
{
    if (text[0] != '\\' || text[1] != 'x' || strspn(text + 2, "0123456789abcdef") < 2) {
        return false;
    }
    return text[2] >= '8' || (text[2] == '5' && text[3] == 'c');
}

static char *spell(const char *name, bool escape_controls)
{
    char *const spelled = allocated(malloc(strlen(name) * ESCAPE_LENGTH + 1));
    char *end = spelled;
    while (*name) {
        const Character next = first_character(name);
        const bool escape = !next.valid || is_escape(name) || (escape_controls && next.width < 0);
        for (size_t i = 0; i < next.length; i++, name++) {
            if (escape) {
                end += snprintf(end, ESCAPE_LENGTH + 1, "\\x%02x", (unsigned char)*name);
            } else {
                *end++ = *name;
            }
        }
    }
    *end = '\0';
    return spelled;
}

char *spell_for_file(const char *name)
{
    return spell(name, false);
}

char *spell_for_terminal(const char *name)
{
    return spell(name, true);
}

void print_spelled_line(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vprintf(format, arguments);
    va_end(arguments);
    char *spelled = spell_for_terminal(text);
    fprintf(stream, "%s\n", spelled);
    free(spelled);
    free(text);
}

void unspell(char *text)
{
    char *end = strchr(text, '\\');
    if (!end) {
        return;
    }
    for (const char *next = end; *next; end++) {
        if (is_escape(next)) {
            *end = (char)strtol((char[]){next[2], next[3], '\0'}, NULL, 16);
            next += ESCAPE_LENGTH;
        } else {
            *end = *next++;
        }
    }
    *end = '\0';
}

size_t terminal_width(const char *text)
{
    size_t width = 0;
    while (*text) {
        const Character next = first_character(text);
        width += next.width > 0 ? (size_t)next.width : 0;
        text += next.length;
    }
    return width;
}

bool needs_formula_guard(const char *text)
{
    const char first = text[strspn(text, "' ")];
    return first && strchr("=+-@\t\r\n", first);
}
