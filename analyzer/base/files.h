/* Small jobs on files and folders, by their paths. Nothing here prints a message: on failure, errno
 * says why. */
#ifndef ANALYZER_BASE_FILES_H
#define ANALYZER_BASE_FILES_H

#include "analyzer/base/buffer.h"

/* Makes a folder and those on the way to it. */
bool make_folders(const char *path);
bool folder_holds(const char *folder, const char *name);
/* Through any links. */
bool is_regular_file(const char *path);

/* The first path that `is_program` accepts among those that execvp would try, or NULL. The caller
 * frees it. */
char *find_program(const char *name, bool (*is_program)(const char *path));

bool write_whole_file(const char *path, const void *bytes, size_t size);
/* Fails with EFBIG for more than `limit` bytes. A NUL follows the contents. */
bool read_whole_file(const char *path, size_t limit, Buffer *contents);

#endif
