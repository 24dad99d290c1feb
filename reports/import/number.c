#include "reports/import/number.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "reports/text.h"

#define DIGITS "0123456789"
#define LONGEST_NUMBER 64

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* Nearly every cell of a run file is a count or has two decimals, and strtod is slow. */
static bool parse_plain(const char *text, Number *number)
{
    int64_t whole = 0;
    size_t length = 0;
    for (; length < 13 && is_digit(text[length]); length++) {
        whole = whole * 10 + (text[length] - '0');
    }
    const char *rest = text + length;
    if (length && !*rest) {
        number->value = (double)whole;
        return true;
    }
    if (!length || *rest != '.' || !is_digit(rest[1]) || !is_digit(rest[2]) || rest[3]) {
        return false;
    }
    const int hundredths = (rest[1] - '0') * 10 + (rest[2] - '0');
    number->value = (double)(whole * 100 + hundredths) / 100;
    number->decimal_mark = MARK_POINT;
    return true;
}

static Mark mark_of(char character)
{
    return character == '.' ? MARK_POINT : character == ',' ? MARK_COMMA : MARK_NONE;
}

/* How many groups of a mark and three digits follow a first group that could lead them. */
static size_t count_thousands(const char *digits, size_t first_group)
{
    const char mark = digits[first_group];
    if (first_group < 1 || first_group > 3 || digits[0] == '0' || !mark_of(mark)) {
        return 0;
    }
    size_t groups = 0;
    for (const char *at = digits + first_group; *at == mark && strspn(at + 1, DIGITS) == 3;
         at += 4) {
        groups++;
    }
    return groups;
}

/* Respells the text for strtod, and notes what its marks show. */
static void respell(const char *text, char *plain, Number *number)
{
    if (*text == '-' || *text == '+') {
        *plain++ = *text++;
    }
    const size_t first_group = strspn(text, DIGITS);
    size_t groups = count_thousands(text, first_group);
    const Mark first_mark = mark_of(text[first_group]);
    if (groups == 1 && !text[first_group + 4]) {
        number->doubtful = first_mark;
        groups = 0;
    } else if (groups == 1 && !mark_of(text[first_group + 4])) {
        groups = 0;
    }
    plain = mempcpy(plain, text, first_group);
    text += first_group;
    for (size_t i = 0; i < groups; i++, text += 4) {
        plain = mempcpy(plain, text + 1, 3);
    }
    if (groups) {
        number->decimal_mark = first_mark == MARK_POINT ? MARK_COMMA : MARK_POINT;
    } else if (!number->doubtful) {
        number->decimal_mark = first_mark;
    }
    memcpy(plain, text, strlen(text) + 1);
    if (mark_of(*text)) {
        /* After thousands, the same mark cannot start decimals: a comma makes strtod stop. */
        *plain = groups && mark_of(*text) == first_mark ? ',' : '.';
    }
}

/* Copies what may be a number, less any spaces between thousands. Returns the rest of the text. */
static const char *copy_bare(const char *text, char *bare)
{
    for (size_t length = 0; length < LONGEST_NUMBER && *text && strchr(DIGITS "+-.,eE", *text);
         length++) {
        bare[length] = *text++;
        const size_t space = space_length(text);
        if (space && strspn(text + space, DIGITS) == 3) {
            text += space;
        }
    }
    return text + space_length(text);
}

/* Apart, so that a plain number pays nothing for these buffers. */
__attribute__((noinline)) static bool parse_spelled(const char *text, Number *number)
{
    char bare[LONGEST_NUMBER + 1] = {0};
    const char *rest = copy_bare(text + strspn(text, " "), bare);
    number->percent = *rest == '%';
    if (!*bare || rest[number->percent]) {
        return false;
    }
    char plain[LONGEST_NUMBER + 1];
    respell(bare, plain, number);
    char *end = NULL;
    number->value = strtod(plain, &end);
    return !*end;
}

bool parse_number(const char *text, Number *number)
{
    *number = (Number){0};
    return parse_plain(text, number) || parse_spelled(text, number);
}
