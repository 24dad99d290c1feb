/* Names for a message, such as those that a misspelt one could have been: each once, with commas
 * between, and "..." for any past the limit. */
#ifndef REPORTS_NAME_LIST_H
#define REPORTS_NAME_LIST_H

#include "reports/interner.h"

/* Only `most` need be set. */
typedef struct {
    size_t most;
    Interner seen;
    char *text; /* NULL while there are none */
} NameList;

/* An empty name is passed over. */
void name_list_add(NameList *list, const char *name);
/* Whether further names would change nothing. */
bool name_list_is_full(const NameList *list);
void name_list_free(NameList *list);

#endif
