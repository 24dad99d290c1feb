#include "analyzer/base/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analyzer/base/message.h"
#include "analyzer/base/scratch_file.h"
#include "reports/text.h"

enum { MAX_LINKS = 40 };

static char *sibling_path(const char *path, const char *name)
{
    return text_printf("%.*s%s", (int)(basename(path) - path), path, name);
}

/* The open descriptor that a link such as /dev/fd/1 stands for, or -1. */
static int descriptor_behind(const char *link)
{
    char *end = NULL;
    const int number = (int)strtol(basename(link), &end, 10);
    struct stat named;
    struct stat opened;
    const bool same = !*end && stat(link, &named) == 0 && fstat(number, &opened) == 0 &&
                      named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
    return same ? number : -1;
}

/* Links are followed by hand because the last may dangle, or stand for a redirection whose
 * position must be kept. */
static bool find_destination(OutputFile *output, const char *path)
{
    output->file = text_printf("%s", path);
    char target[PATH_MAX];
    ssize_t length = 0;
    for (int links = 0; (length = readlink(output->file, target, sizeof target - 1)) > 0; links++) {
        const int inherited = descriptor_behind(output->file);
        if (inherited >= 0) {
            output->descriptor = dup(inherited);
            return output->descriptor >= 0;
        }
        if (links == MAX_LINKS) {
            errno = ELOOP;
            return false;
        }
        target[length] = '\0';
        char *next = sibling_path(target[0] == '/' ? "" : output->file, target);
        free(output->file);
        output->file = next;
    }
    struct stat status;
    if (stat(output->file, &status) != 0) {
        return errno == ENOENT && *path;
    }
    if (S_ISREG(status.st_mode)) {
        return access(output->file, W_OK) == 0;
    }
    output->descriptor = open(output->file, O_WRONLY | O_CLOEXEC);
    return output->descriptor >= 0;
}

static bool cannot_write(const OutputFile *output)
{
    return show_error("cannot write %s: %s", output->name, strerror(errno));
}

static bool open_stream(OutputFile *output)
{
    if (output->descriptor >= 0) {
        free(output->file);
        output->file = NULL;
        output->stream = scratch_file();
        return output->stream != NULL;
    }
    /* Beside the destination, so that a folder that cannot be written shows before the work. */
    output->stream = nameless_file(sibling_path(output->file, TEMPORARY_NAME));
    return output->stream || cannot_write(output);
}

bool output_open(OutputFile *output, const char *path)
{
    bool found = false;
    if (!path || strcmp(path, "-") == 0) {
        *output = (OutputFile){.name = "standard output", .descriptor = dup(STDOUT_FILENO)};
        found = output->descriptor >= 0;
    } else {
        *output = (OutputFile){.name = path, .descriptor = -1};
        found = find_destination(output, path);
    }
    const bool opened = found ? open_stream(output) : cannot_write(output);
    if (!opened) {
        output_discard(output);
    }
    return opened;
}

static bool copy_out(FILE *from, int to)
{
    return lseek(fileno(from), 0, SEEK_SET) == 0 && copy_bytes(fileno(from), to);
}

static mode_t permissions_for(const char *file)
{
    struct stat status;
    if (stat(file, &status) == 0) {
        return status.st_mode & ACCESSPERMS;
    }
    const mode_t mask = umask(0);
    umask(mask);
    return DEFFILEMODE & ~mask;
}

static bool replace_file(OutputFile *output)
{
    char *copy = sibling_path(output->file, TEMPORARY_NAME);
    const sigset_t before = hold_signals();
    output->descriptor = mkstemp(copy);
    bool replaced = output->descriptor >= 0;
    if (replaced) {
        fchmod(output->descriptor, permissions_for(output->file)); /* FAT has none to set */
        replaced = copy_out(output->stream, output->descriptor) && fsync(output->descriptor) == 0 &&
                   rename(copy, output->file) == 0;
    }
    if (!replaced) {
        cannot_write(output);
        unlink(copy);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    free(copy);
    return replaced;
}

/* The errno of an earlier failure is long gone, so one more byte must meet the same fault. */
static bool flush_whole(FILE *stream)
{
    if (ferror(stream)) {
        errno = EIO;
        putc('\n', stream);
    }
    return fflush(stream) == 0 && !ferror(stream);
}

bool output_commit(OutputFile *output)
{
    bool published = false;
    if (!flush_whole(output->stream)) {
        cannot_write(output);
    } else if (output->file) {
        published = replace_file(output);
    } else {
        published = copy_out(output->stream, output->descriptor) || cannot_write(output);
    }
    output_discard(output);
    return published;
}

void output_discard(OutputFile *output)
{
    if (output->stream) {
        fclose(output->stream);
    }
    if (output->descriptor >= 0) {
        close(output->descriptor);
    }
    free(output->file);
    *output = (OutputFile){.descriptor = -1};
}

bool output_finish(OutputFile *output, bool complete)
{
    if (complete) {
        return output_commit(output);
    }
    output_discard(output);
    return false;
}

bool output_save(const char *folder, const char *name, const void *bytes, size_t size)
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
