#include "analyzer/corpus/links.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analyzer/corpus/scan.h"
#include "reports/text.h"

enum { MAX_CHAIN = 40 }; /* as in Linux */

/* Each leading ".." of a symbolic link takes one folder off the link's own path. */
static char *path_from_root(const char *name, const char *target)
{
    size_t length = (size_t)(basename(name) - name);
    for (; length > 0 && starts_with(target, "../"); target += strlen("../")) {
        const char *slash = memrchr(name, '/', length - 1);
        length = slash ? (size_t)(slash + 1 - name) : 0;
    }
    return text_printf("%.*s%s", (int)length, name, target);
}

void links_add(Links *links, const char *name, const char *target, bool symbolic)
{
    char *tidy = text_printf("%s", target);
    tidy_path(tidy);
    const Link link = {
        .name = text_printf("%s", name),
        .target = path_from_root(symbolic && *target != '/' ? name : "", tidy),
    };
    free(tidy);
    VECTOR_PUSH(links, link);
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const Link *)left)->name, ((const Link *)right)->name);
}

static int by_target(const void *left, const void *right)
{
    return strcmp(((const Link *)left)->target, ((const Link *)right)->target);
}

/* Replaces the first part of the target that is itself a link, to a folder or a file. */
static bool follow_once(const Links *links, Link *link)
{
    for (char *end = link->target; *end;) {
        end = strchrnul(end + 1, '/');
        const char separator = *end;
        *end = '\0';
        const Link *next = bsearch(&(Link){.name = link->target}, links->items, links->count,
                                   sizeof(Link), by_name);
        *end = separator;
        if (next && next != link && strlen(next->target) < FILENAME_MAX) {
            char *target = text_printf("%s%s", next->target, end);
            free(link->target);
            link->target = target;
            return true;
        }
    }
    return false;
}

void links_resolve(Links *links)
{
    qsort(links->items, links->count, sizeof(Link), by_name);
    for (size_t i = 0; i < links->count; i++) {
        for (int steps = 0; steps < MAX_CHAIN && follow_once(links, &links->items[i]);) {
            steps++;
        }
    }
    qsort(links->items, links->count, sizeof(Link), by_target);
}

size_t links_to(const Links *links, const char *target, Link **first)
{
    size_t low = 0;
    for (size_t high = links->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(links->items[middle].target, target) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    size_t end = low;
    while (end < links->count && strcmp(links->items[end].target, target) == 0) {
        end++;
    }
    *first = links->items + low;
    return end - low;
}

void links_free(Links *links)
{
    for (size_t i = 0; i < links->count; i++) {
        free(links->items[i].name);
        free(links->items[i].target);
    }
    free(links->items);
}
