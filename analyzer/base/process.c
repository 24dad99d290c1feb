#include "analyzer/base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "analyzer/base/message.h"
#include "analyzer/base/scratch_file.h"
#include "core/base/arena.h"

enum { STREAMS = 3, GRACE_TICKS = 400, TICK_NS = 5000000 };

static const int FATAL_SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM};

static volatile sig_atomic_t running_group;
static void (*volatile tidy_up)(void);
/* A forked worker inherits the handler, but not what there is to tidy. */
static pid_t guarded;

static bool group_has_ended(pid_t group)
{
    pid_t reaped = 0;
    do {
        reaped = waitpid(-group, NULL, WNOHANG);
    } while (reaped > 0);
    return reaped < 0;
}

static bool signal_and_await(pid_t group, int number)
{
    kill(-group, number);
    for (int tick = 0; tick < GRACE_TICKS; tick++) {
        if (group_has_ended(group)) {
            return true;
        }
        nanosleep(&(struct timespec){.tv_nsec = TICK_NS}, NULL);
    }
    return false;
}

/* It asks first, because a build tool may have started groups that only it knows of. */
static void end_group(pid_t group)
{
    if (!signal_and_await(group, SIGTERM)) {
        signal_and_await(group, SIGKILL);
    }
}

static void die(int number)
{
    if (getpid() == guarded && running_group) {
        kill(running_group, SIGTERM); /* it may not have made its group yet */
        end_group(running_group);
    }
    if (getpid() == guarded && tidy_up) {
        tidy_up();
    }
    signal(number, SIG_DFL);
    raise(number);
}

/* A signal that is ignored, as under nohup, stays so. */
static void handle_fatal_signals(void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(FATAL_SIGNALS); i++) {
        struct sigaction before;
        if (sigaction(FATAL_SIGNALS[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(FATAL_SIGNALS[i], &action, NULL);
        }
    }
}

static void guard(void)
{
    if (guarded != getpid()) {
        guarded = getpid();
        prctl(PR_SET_CHILD_SUBREAPER, 1); /* so that a group's orphans can be waited for */
        handle_fatal_signals(die);
    }
}

void process_before_dying(void (*tidy)(void))
{
    tidy_up = tidy;
    guard();
}

static void change_environment(const char *const *changes)
{
    for (; changes && *changes; changes++) {
        if (strchr(*changes, '=')) {
            putenv((char *)*changes);
        } else {
            unsetenv(*changes);
        }
    }
}

pid_t process_start_helper(const char *program, const char *const *words, int input)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (input >= 0) {
        posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    sigset_t signals;
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    pid_t child = 0;
    const int error =
        posix_spawn(&child, program, &actions, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    errno = error;
    return error ? 0 : child;
}

void process_detach(void)
{
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    handle_fatal_signals(SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static _Noreturn void become(const Process *process, const int *streams)
{
    process_detach();
    for (int stream = 0; stream < STREAMS; stream++) {
        dup2(streams[stream], stream);
    }
    change_environment(process->environment);
    if (process->folder) {
        setenv("PWD", process->folder, 1);
    }
    if (process->folder && chdir(process->folder) != 0) {
        show_error("cannot enter %s: %s", process->folder, strerror(errno));
    } else {
        execvp(process->words[0], (char *const *)process->words);
        show_error("cannot run %s: %s", process->words[0], strerror(errno));
    }
    _exit(PROCESS_NOT_STARTED);
}

/* A program dies with us, but its own children do not. The watcher reads a pipe that only we hold
 * open, and so learns of our death. */
typedef struct {
    pid_t helper;
    int pipe;
} Watcher;

static Watcher start_watcher(pid_t group)
{
    static const char script[] = "read -r line; exec 2>/dev/null; "
                                 "kill -s TERM -- -$0 && sleep 1 && kill -s KILL -- -$0";
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return (Watcher){0};
    }
    char number[sizeof "-2147483648"];
    snprintf(number, sizeof number, "%d", group);
    const pid_t helper =
        process_start_helper("/bin/sh", WORDS("sh", "-c", script, number), ends[0]);
    close(ends[0]);
    if (!helper) {
        close(ends[1]);
    }
    return (Watcher){helper, ends[1]};
}

static void dismiss_watcher(Watcher watcher)
{
    if (watcher.helper) {
        kill(watcher.helper, SIGKILL);
        waitpid(watcher.helper, NULL, 0);
        close(watcher.pipe);
    }
}

/* -1, with errno, if there is no process. */
static int start_and_wait(const Process *process, const int *streams)
{
    guard();
    const sigset_t before = hold_signals();
    const pid_t child = fork();
    if (child == 0) {
        become(process, streams);
    }
    running_group = child > 0 ? child : 0;
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (child < 0) {
        return -1;
    }
    const Watcher watcher = process->is_watched ? start_watcher(child) : (Watcher){0};
    int status = 0;
    const bool waited = TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) >= 0;
    end_group(child);
    dismiss_watcher(watcher);
    running_group = 0;
    if (!waited) {
        return -1;
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : PROCESS_SIGNALLED + WTERMSIG(status);
}

/* Files rather than pipes, so that neither side can block the other. */
static int open_output(const Buffer *buffer)
{
    return buffer ? memfd_create("output", MFD_CLOEXEC) : fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
}

static bool collect(Buffer *buffer, int descriptor)
{
    if (!buffer) {
        return true;
    }
    const off_t size = lseek(descriptor, 0, SEEK_END);
    buffer->size = 0;
    const bool read = size >= 0 && buffer_read_at(buffer, descriptor, 0, (size_t)size);
    *(char *)buffer_room(buffer, 1) = '\0';
    return read;
}

int process_run(const Process *process)
{
    const int streams[STREAMS] = {memfd_create("input", MFD_CLOEXEC), open_output(process->output),
                                  open_output(process->errors)};
    const Buffer *input = process->input;
    const bool ready = streams[0] >= 0 && streams[1] >= 0 && streams[2] >= 0 &&
                       (!input || write_at(streams[0], 0, input->bytes, input->size));
    int code = ready ? start_and_wait(process, streams) : -1;
    const bool has_output = collect(process->output, streams[STDOUT_FILENO]);
    const bool has_errors = collect(process->errors, streams[STDERR_FILENO]);
    if (code < 0 || !has_output || !has_errors) {
        show_error("cannot run %s: %s", process->words[0], strerror(errno));
        code = PROCESS_NOT_STARTED;
    }
    for (int stream = 0; stream < STREAMS; stream++) {
        close(streams[stream]);
    }
    return code;
}
