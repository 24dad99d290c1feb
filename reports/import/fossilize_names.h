/* What the names in Fossilize's statistics stand for: the app that an archive's path names, and the
 * stage and variant that a driver's name for an executable does. The caller frees the results. */
#ifndef REPORTS_IMPORT_FOSSILIZE_NAMES_H
#define REPORTS_IMPORT_FOSSILIZE_NAMES_H

#include "reports/interner.h"
#include "reports/text.h"

typedef struct {
    char *stage, *variant;
} Executable;

/* Merged stages count as the last of them. A name with no stage in it is all variant. */
Executable executable_named(const char *name);

/* A distinct name for each of these paths, which says nothing of the folder that holds
 * them all. It is the file's name up to its first dot, wherever that is enough. */
Texts app_names(const Interner *paths);
/* Of a path, up to the first dot in its file's name. */
size_t length_without_suffixes(const char *path);

#endif
