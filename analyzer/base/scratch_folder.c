#include "analyzer/base/scratch_folder.h"

#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "analyzer/base/process.h"
#include "analyzer/base/scratch_file.h"
#include "reports/text.h"

/* Some builds leave folders that cannot be written. */
static const char REMOVAL[] =
    "PATH=$PATH:/usr/bin:/bin; rm -rf \"$0\" 2>/dev/null || "
    "{ find \"$0\" -type d ! -perm -700 -exec chmod u+rwx {} \\; ; rm -rf \"$0\"; }";

static char root[PATH_MAX];
static pid_t owner;

/* Another program does it, since a signal's handler may not allocate, as walking a tree does. Its
 * own session keeps a second Ctrl-C from it. */
void scratch_folder_remove(const char *path)
{
    const char *const words[] = {"sh", "-c", REMOVAL, path, NULL};
    const sigset_t before = hold_signals();
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    pid_t child = 0;
    if (posix_spawn(&child, "/bin/sh", NULL, &attributes, (char *const *)words, environ) == 0) {
        waitpid(child, NULL, 0);
    }
    posix_spawnattr_destroy(&attributes);
    sigprocmask(SIG_SETMASK, &before, NULL);
}

static void remove_root(void)
{
    if (owner == getpid()) {
        scratch_folder_remove(root);
    }
}

static bool make_root(void)
{
    char *pattern = text_printf("%s/shaderstat-XXXXXX", scratch_place());
    const sigset_t before = hold_signals();
    const bool made = mkdtemp(pattern) && realpath(pattern, root);
    if (made) {
        owner = getpid();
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
