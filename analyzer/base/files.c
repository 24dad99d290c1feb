#include "analyzer/base/files.h"

#include <errno.h>
#include <fcntl.h>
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

bool is_regular_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

char *find_program(const char *name, bool (*is_program)(const char *path))
{
    if (strchr(name, '/')) {
        return is_program(name) ? text_printf("%s", name) : NULL;
    }
    const char *search = getenv("PATH");
    char *folders = text_printf("%s", search ? search : "/bin:/usr/bin");
    char *path = NULL;
    for (char *rest = folders; rest && !path;) {
        const char *folder = strsep(&rest, ":");
        path = text_printf("%s/%s", *folder ? folder : ".", name);
        if (!is_program(path)) {
            free(path);
            path = NULL;
        }
    }
    free(folders);
    return path;
}

bool write_whole_file(const char *path, const void *bytes, size_t size)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) {
        return false;
    }
    const bool written = write_at(file, 0, bytes, size);
    return close(file) == 0 && written;
}

bool read_whole_file(const char *path, size_t limit, Buffer *contents)
{
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC); /* it might be a pipe */
    if (file < 0) {
        return false;
    }
    struct stat status;
    bool read = fstat(file, &status) == 0;
    if (read && (S_ISDIR(status.st_mode) || (uint64_t)status.st_size > limit)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : EFBIG;
        read = false;
    }
    read = read && buffer_read_at(contents, file, 0, (size_t)status.st_size);
    *(char *)buffer_room(contents, 1) = '\0';
    close(file);
    return read;
}
