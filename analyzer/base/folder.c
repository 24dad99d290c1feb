#include "analyzer/base/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "reports/text.h"

bool make_folders(const char *path)
{
    char *part = text_printf("%s/", path);
    bool made = true;
    for (char *slash = part; made && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        made = mkdir(part, ACCESSPERMS) == 0 || errno == EEXIST;
        *slash = '/';
    }
    free(part);
    return made;
}

bool folder_holds(const char *folder, const char *name)
{
    char *path = text_printf("%s/%s", folder, name);
    const bool there = access(path, F_OK) == 0;
    free(path);
    return there;
}
