/* The hard and symbolic links of an archive. A link holds no data, and the file that it stands for
 * may have streamed past, so links are collected in one pass and served in a second. */
#ifndef ANALYZER_CORPUS_LINKS_H
#define ANALYZER_CORPUS_LINKS_H

#include <stdbool.h>

#include "reports/memory.h"

typedef struct {
    char *name;
    char *target; /* a path from the archive's root */
    bool served;
} Link;

typedef VECTOR(Link) Links;

void links_add(Links *links, const char *name, const char *target, bool symbolic);
/* Follows links to links. Call it once, between the last links_add and the first links_to. */
void links_resolve(Links *links);
/* The links that stand for a file, which lie in a row. Returns how many there are. */
size_t links_to(const Links *links, const char *target, Link **first);
void links_free(Links *links);

#endif
