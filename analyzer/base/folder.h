/* Making folders, and looking into them. Nothing here prints a message. */
#ifndef ANALYZER_BASE_FOLDER_H
#define ANALYZER_BASE_FOLDER_H

#include <stdbool.h>

/* Makes a folder and those on the way to it. On failure, errno says why. */
bool make_folders(const char *path);
bool folder_holds(const char *folder, const char *name);

#endif
