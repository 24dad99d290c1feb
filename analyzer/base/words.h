/* Short lists of words: those written in the code, which end with NULL, and users' own. */
#ifndef ANALYZER_BASE_WORDS_H
#define ANALYZER_BASE_WORDS_H

#include "reports/text.h"

/* Makes a list: WORDS("rev-list", range). */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

bool is_one_of(const char *text, const char *const *words);
/* In any letter case. */
bool ends_with_any(const char *text, const char *const *endings);

/* The items between commas, less the spaces that they start with. Empty ones count too. */
Texts split_at_commas(const char *list);

#endif
