/* The names and collections of the modules in Fossilize archives.
 *
 * A module is named ARCHIVE.foz/HASH.spv, and its collection is the archive's app. That follows
 * from names alone, so it survives packing and extracting. */
#ifndef ANALYZER_CORPUS_APPS_H
#define ANALYZER_CORPUS_APPS_H

#include "reports/interner.h"
#include "reports/text.h"

#define FOSSILIZE_EXTENSION ".foz"

/* The caller frees it. */
char *archived_module_name(const char *archive, uint64_t hash);

/* All zero is empty. */
typedef struct {
    Interner paths; /* less their suffixes, so that one folder's captures of an app are one app */
    Texts names;
} Apps;

/* An app's name depends on its namesakes, so note every shader of the corpus, and then name them.
 */
void apps_note(Apps *apps, const char *shader);
void apps_name(Apps *apps);
/* NULL for a shader that is from no archive. */
const char *app_of(const Apps *apps, const char *shader);
void apps_free(Apps *apps);

#endif
