#include "tests/support/assertions.h"

#include <stdio.h>

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if ((strstr(text, part) != NULL) != wanted) {
        fprintf(stderr, "\"%s\" is %s:\n%s\n", part, wanted ? "missing from" : "in", text);
        _fail(file, line);
    }
}

void check_in_order(const char *text, const char *const *parts, const char *file, int line)
{
    for (const char *rest = text; *parts; parts++) {
        const char *at = strstr(rest, *parts);
        if (!at) {
            print_error("\"%s\" is missing or out of order in:\n%s\n", *parts, text);
            _fail(file, line);
            return;
        }
        rest = at + strlen(*parts);
    }
}

size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}
