#include "analyzer/base/scratch_folder.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "analyzer/base/process.h"
#include "analyzer/base/scratch_file.h"
#include "reports/text.h"

/* Some builds leave folders that cannot be written. */
#define REMOVAL                                                                                    \
    "PATH=$PATH:/usr/bin:/bin; rm -rf \"$0\" 2>/dev/null || "                                      \
    "{ find \"$0\" -type d ! -perm -700 -exec chmod u+rwx {} \\; ; rm -rf \"$0\"; }"

static char root[PATH_MAX];
static pid_t owner, janitor;

static pid_t start_script(const char *script, const char *path, int input)
{
    return process_start_helper("/bin/sh", WORDS("sh", "-c", script, path), input);
}

/* Another program does it, since a signal's handler may not allocate, as walking a tree does. */
void scratch_folder_remove(const char *path)
{
    const sigset_t before = hold_signals();
    const pid_t child = start_script(REMOVAL, path, -1);
    if (child) {
        waitpid(child, NULL, 0);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
}

/* For SIGKILL, after which we can do nothing: the janitor reads a pipe that we and our workers hold
 * open, and removes the root once all of us are gone. */
static void start_janitor(void)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return;
    }
    janitor = start_script("read -r line; " REMOVAL, root, ends[0]);
    close(ends[0]);
}

static void remove_root(void)
{
    if (owner != getpid()) {
        return;
    }
    scratch_folder_remove(root);
    if (janitor && access(root, F_OK) != 0) {
        kill(janitor, SIGKILL);
        waitpid(janitor, NULL, 0);
        janitor = 0;
    }
}

static bool make_root(void)
{
    char *pattern = text_printf("%s/shaderstat-XXXXXX", scratch_place());
    const sigset_t before = hold_signals();
    const bool made = mkdtemp(pattern) && realpath(pattern, root);
    if (made) {
        owner = getpid();
        start_janitor();
        process_before_dying(remove_root);
        atexit(remove_root);
    }
    /* Builds and runs start in other folders, from which a relative path would lead astray. */
    if (made && *pattern != '/') {
        setenv("TMPDIR", root, 1);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    free(pattern);
    return made || scratch_failed();
}

char *scratch_folder_make(void)
{
    if (!owner && !make_root()) {
        return NULL;
    }
    char *path = text_printf("%s/XXXXXX", root);
    if (!mkdtemp(path)) {
        scratch_failed();
        free(path);
        return NULL;
    }
    return path;
}

bool is_in_scratch_folder(const char *path)
{
    return owner && starts_with(path, root);
}
