#include "reports/name_list.h"

#include <stdlib.h>

#include "reports/text.h"

void name_list_add(NameList *list, const char *name)
{
    const size_t known = list->seen.starts.count;
    if (*name && !name_list_is_full(list) && intern_text(&list->seen, name) == known) {
        append_item(&list->text, ", ", "%s", known < list->most ? name : "...");
    }
}

bool name_list_is_full(const NameList *list)
{
    return list->seen.starts.count > list->most;
}

void name_list_free(NameList *list)
{
    interner_free(&list->seen);
    free(list->text);
}
