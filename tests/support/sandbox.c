#include "tests/support/sandbox.h"

#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "reports/text.h"

enum { OPEN_FOLDERS = 16, SIGNAL_BASE = 128 };

static char repository[PATH_MAX];
/* Holds the test's folder, and beside it what programs print. */
static char *root;
static void **owned;
static size_t owned_count;
static int real_errors;

static void *own(void *pointer)
{
    owned = allocated(reallocarray(owned, owned_count + 1, sizeof *owned));
    owned[owned_count++] = allocated(pointer);
    return pointer;
}

char *sandbox_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = own(text_vprintf(format, arguments));
    va_end(arguments);
    return text;
}

char *replace_text(const char *text, const char *old, const char *new)
{
    const char *found = strstr(text, old);
    assert_non_null(found);
    char *result = sandbox_text("%s", "");
    for (; found; text = found + strlen(old), found = strstr(text, old)) {
        result = sandbox_text("%s%.*s%s", result, (int)(found - text), text, new);
    }
    return sandbox_text("%s%s", result, text);
}

int sandbox_enter(void **state)
{
    (void)state;
    const char *temporary = getenv("TMPDIR");
    root = sandbox_text("%s/shaderstat-test-XXXXXX", temporary ? temporary : P_tmpdir);
    const bool entered = getcwd(repository, sizeof repository) && mkdtemp(root) &&
                         chdir(root) == 0 && mkdir("test", S_IRWXU) == 0 && chdir("test") == 0;
    return entered ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int sandbox_leave(void **state)
{
    (void)state;
    const bool left =
        chdir(repository) == 0 && nftw(root, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0;
    while (owned_count > 0) {
        free(owned[--owned_count]);
    }
    return left ? 0 : -1;
}

char *repository_path(const char *path)
{
    return sandbox_text("%s/%s", repository, path);
}

char *samples_path(void)
{
    return sandbox_text("%s/../corpus", dirname(sandbox_text("%s", getenv("SHADERSTAT"))));
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        mkdir(sandbox_text("%.*s", (int)(slash - path), path), S_IRWXU);
    }
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_file(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

void write_script(const char *path, const char *lines)
{
    write_file(path, sandbox_text("#!/bin/sh\n%s\n", lines));
    assert_int_equal(chmod(path, S_IRWXU), 0);
}

char *read_file(const char *path, size_t *size)
{
    struct stat status = {0};
    if (stat(path, &status) != 0) {
        fail_msg("there is no file %s", path);
    }
    char *bytes = own(calloc((size_t)status.st_size + 1, 1));
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fread(bytes, 1, (size_t)status.st_size, file), status.st_size);
    fclose(file);
    if (size) {
        *size = (size_t)status.st_size;
    }
    return bytes;
}

bool file_exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

Finished run_shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = own(text_vprintf(format, arguments));
    va_end(arguments);

    const char *out = sandbox_text("%s/out", root);
    const char *err = sandbox_text("%s/err", root);
    const int status = system(sandbox_text("exec </dev/null >'%s' 2>'%s'; %s", out, err, line));
    const Finished finished = {
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : SIGNAL_BASE + WTERMSIG(status),
        .out = read_file(out, NULL),
        .err = read_file(err, NULL),
    };
    assert_lacks(finished.err, "Sanitizer");
    assert_lacks(finished.err, "runtime error:");
    return finished;
}

Finished check_exit(Finished finished, int code, const char *file, int line)
{
    if (finished.status != code) {
        fprintf(stderr, "exit code %d, not %d:\n%s%s\n", finished.status, code, finished.out,
                finished.err);
        _fail(file, line);
    }
    return finished;
}

void check_error(Finished finished, const char *cause, const char *file, int line)
{
    check_contains(finished.err, cause, true, file, line);
    check_exit(finished, 2, file, line);
    _assert_string_equal(finished.out, "", file, line);
}

void capture_errors(void)
{
    real_errors = dup(STDERR_FILENO);
    const int log = memfd_create("errors", 0);
    assert_int_equal(dup2(log, STDERR_FILENO), STDERR_FILENO);
    close(log);
}

char *captured_errors(void)
{
    char *text = read_file("/proc/self/fd/2", NULL);
    dup2(real_errors, STDERR_FILENO);
    close(real_errors);
    return text;
}
