#include "tests/fuzz/fuzz.h"

#include <sanitizer/common_interface_defs.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

const char *as_file(const void *bytes, size_t size)
{
    static char path[32];
    static int file = -1;
    if (file < 0) {
        file = memfd_create("input", 0);
        snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    }
    promise(pwrite(file, bytes, size, 0) == (ssize_t)size && ftruncate(file, (off_t)size) == 0,
            "the input cannot be written");
    return path;
}

/* Standard error is closed, since the parsers say what is wrong with each input. */
void promise(bool holds, const char *cause)
{
    if (!holds) {
        __sanitizer_report_error_summary(cause);
        abort();
    }
}
