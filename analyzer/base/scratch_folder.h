/* Temporary folders. They lie in one folder under $TMPDIR, which is removed, with all that it
 * holds, when this process exits or any signal ends it. */
#ifndef ANALYZER_BASE_SCRATCH_FOLDER_H
#define ANALYZER_BASE_SCRATCH_FOLDER_H

#include <stdbool.h>

/* The absolute path of a new, empty folder, for the caller to free. NULL after a message. */
char *scratch_folder_make(void);
/* Gives the space back before the end. */
void scratch_folder_remove(const char *path);
/* For an absolute path without symbolic links. */
bool is_in_scratch_folder(const char *path);

#endif
