#include "analyzer/base/scratch_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analyzer/base/message.h"
#include "reports/text.h"

enum { COPY_BYTES = 1 << 16 };

sigset_t hold_signals(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    return before;
}

FILE *nameless_file(char *pattern)
{
    const sigset_t before = hold_signals();
    const int descriptor = mkostemp(pattern, O_CLOEXEC);
    if (descriptor >= 0) {
        unlink(pattern);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    free(pattern);
    return descriptor < 0 ? NULL : allocated(fdopen(descriptor, "w+"));
}

const char *scratch_place(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : P_tmpdir;
}

bool scratch_failed(void)
{
    return show_error("cannot use a temporary file in %s (TMPDIR picks the folder): %s",
                      scratch_place(), strerror(errno));
}

FILE *scratch_file(void)
{
    FILE *file = nameless_file(text_printf("%s/" TEMPORARY_NAME, scratch_place()));
    if (!file) {
        scratch_failed();
    }
    return file;
}

bool copy_bytes(int from, int to)
{
    char block[COPY_BYTES];
    ssize_t size = 0;
    while ((size = read(from, block, sizeof block)) > 0) {
        for (ssize_t done = 0; done < size;) {
            const ssize_t written = write(to, block + done, (size_t)(size - done));
            if (written < 0) {
                return false;
            }
            done += written;
        }
    }
    return size == 0;
}
