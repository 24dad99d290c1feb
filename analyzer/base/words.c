#include "analyzer/base/words.h"

#include <string.h>

bool is_one_of(const char *text, const char *const *words)
{
    while (*words && strcmp(text, *words) != 0) {
        words++;
    }
    return *words != NULL;
}

bool ends_with_any(const char *text, const char *const *endings)
{
    while (*endings && !ends_with(text, *endings)) {
        endings++;
    }
    return *endings != NULL;
}

Texts split_at_commas(const char *list)
{
    Texts items = {0};
    do {
        list += strspn(list, " ");
        const size_t length = strcspn(list, ",");
        VECTOR_PUSH(&items, allocated(strndup(list, length)));
        list += length;
    } while (*list++);
    return items;
}
