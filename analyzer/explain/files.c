#include "analyzer/explain/files.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analyzer/base/output_file.h"
#include "reports/text.h"

bool save_file(const char *folder, const char *name, const void *bytes, size_t size)
{
    char *path = text_printf("%s/%s", folder, name);
    OutputFile output;
    bool saved = output_open(&output, path);
    if (saved) {
        fwrite(size ? bytes : "", 1, size, output.stream);
        saved = output_commit(&output);
    }
    free(path);
    return saved;
}

bool load_file(const char *folder, const char *name, Buffer *contents)
{
    char *path = text_printf("%s/%s", folder, name);
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    free(path);
    if (descriptor < 0) {
        return false;
    }
    struct stat status;
    const bool loaded = fstat(descriptor, &status) == 0 &&
                        buffer_read_at(contents, descriptor, 0, (size_t)status.st_size);
    close(descriptor);
    *(char *)buffer_room(contents, 1) = '\0';
    return loaded;
}
