#include "reports/labels.h"

#include <ctype.h>
#include <stdlib.h>

#include "reports/text.h"

static uint32_t find_first(Labels *labels, Interner *names, uint32_t name)
{
    char *copy = text_printf("%s", interned(names, name));
    char *text = trimmed(copy);
    const uint32_t spelling = intern_text(names, text);
    for (char *at = text; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    const uint32_t folded = intern_text(&labels->folded, text);
    free(copy);
    if (folded == labels->first_of_folded.count) {
        VECTOR_PUSH(&labels->first_of_folded, spelling);
    }
    return labels->first_of_folded.items[folded];
}

uint32_t labels_first_spelling(Labels *labels, Interner *names, uint32_t name)
{
    while (labels->first_of_name.count <= name) {
        VECTOR_PUSH(&labels->first_of_name, 0);
    }
    if (!labels->first_of_name.items[name]) {
        labels->first_of_name.items[name] = find_first(labels, names, name);
    }
    return labels->first_of_name.items[name];
}

void labels_free(Labels *labels)
{
    interner_free(&labels->folded);
    free(labels->first_of_folded.items);
    free(labels->first_of_name.items);
}
