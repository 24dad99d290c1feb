/* Whole files, named by a folder and a path within it. */
#ifndef ANALYZER_EXPLAIN_FILES_H
#define ANALYZER_EXPLAIN_FILES_H

#include "analyzer/base/buffer.h"

/* Says why it fails. */
bool save_file(const char *folder, const char *name, const void *bytes, size_t size);
/* Ends the contents with a NUL that their size leaves out. On failure, errno says why. */
bool load_file(const char *folder, const char *name, Buffer *contents);

#endif
