#include "analyzer/base/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "analyzer/base/clock.h"
#include "analyzer/base/message.h"
#include "analyzer/base/process.h"
#include "reports/memory.h"

enum { SOCKET = STDIN_FILENO, MAX_WAIT_MS = 60000 };
enum { TEMPORARY_FOLDER, INPUT_FILE, OUTPUT_FILE, FIRST_WORD };

/* So that a command that prints for ever cannot fill the disk before its time is up. */
#define MAX_FILE_BYTES ((rlim_t)1 << 30)

typedef struct {
    pid_t command;
    bool has_ended;
    int messages; /* the pipe that it prints to */
    KeeperReply reply;
} Watch;

bool keeper_send(int socket, const void *bytes, size_t size)
{
    for (size_t sent = 0; sent < size;) {
        const ssize_t more =
            TEMP_FAILURE_RETRY(send(socket, (const char *)bytes + sent, size - sent, MSG_NOSIGNAL));
        if (more < 0) {
            return false;
        }
        sent += (size_t)more;
    }
    return true;
}

bool keeper_receive(int socket, void *bytes, size_t size)
{
    for (size_t received = 0; received < size;) {
        const ssize_t more =
            TEMP_FAILURE_RETRY(read(socket, (char *)bytes + received, size - received));
        if (more <= 0) {
            return false;
        }
        received += (size_t)more;
    }
    return true;
}

static void lower_limit(unsigned resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur > most) {
        limit.rlim_cur = most;
        setrlimit(resource, &limit);
    }
}

static bool redirect(int stream, const char *path, int flags)
{
    return !*path || dup2(open(path, flags | O_CLOEXEC, S_IRUSR | S_IWUSR), stream) >= 0;
}

static _Noreturn void become_command(char *const *strings, int messages)
{
    process_detach();
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_FSIZE, MAX_FILE_BYTES);
    setenv("TMPDIR", strings[TEMPORARY_FOLDER], 1);
    dup2(messages, STDOUT_FILENO);
    dup2(messages, STDERR_FILENO);
    if (redirect(STDIN_FILENO, strings[INPUT_FILE], O_RDONLY) &&
        redirect(STDOUT_FILENO, strings[OUTPUT_FILE], O_WRONLY | O_CREAT | O_TRUNC)) {
        execvp(strings[FIRST_WORD], strings + FIRST_WORD);
    }
    dprintf(STDERR_FILENO, "cannot run %s: %s", strings[FIRST_WORD], strerror(errno));
    _exit(PROCESS_NOT_STARTED);
}

/* Whether there was anything to read. */
static bool keep_messages(Watch *watch)
{
    KeeperReply *reply = &watch->reply;
    char chunk[KEPT_MESSAGE_BYTES];
    const ssize_t count = read(watch->messages, chunk, sizeof chunk);
    if (count <= 0) {
        return false;
    }
    const size_t room = KEPT_MESSAGE_BYTES - (size_t)count;
    const size_t kept = reply->message_size < room ? reply->message_size : room;
    memmove(reply->messages, reply->messages + reply->message_size - kept, kept);
    memcpy(reply->messages + kept, chunk, (size_t)count);
    reply->message_size = kept + (size_t)count;
    return true;
}

static int64_t nanoseconds(struct timeval time)
{
    return ((int64_t)time.tv_sec * 1000000 + time.tv_usec) * 1000;
}

/* Orphans become our children, so every process that the command started is counted once. Returns
 * as waitpid does. */
static pid_t reap(Watch *watch, int options)
{
    int status = 0;
    struct rusage usage;
    const pid_t child = wait4(-1, &status, options, &usage);
    KeeperReply *reply = &watch->reply;
    if (child > 0) {
        reply->time_ns += nanoseconds(usage.ru_utime) + nanoseconds(usage.ru_stime);
        reply->peak_rss_kb =
            usage.ru_maxrss > reply->peak_rss_kb ? usage.ru_maxrss : reply->peak_rss_kb;
    }
    if (child == watch->command) {
        reply->wait_status = status;
        watch->has_ended = true;
    }
    return child;
}

static void reap_ended(Watch *watch, int child_signals)
{
    struct signalfd_siginfo signal;
    bool more = read(child_signals, &signal, sizeof signal) > 0;
    while (more) {
        more = reap(watch, WNOHANG) > 0;
    }
}

static void await_command(Watch *watch, double timeout, int child_signals)
{
    enum { LAUNCHER, CHILDREN, MESSAGES, EVENT_COUNT };
    struct pollfd events[EVENT_COUNT] = {[LAUNCHER] = {SOCKET, POLLIN, 0},
                                         [CHILDREN] = {child_signals, POLLIN, 0},
                                         [MESSAGES] = {watch->messages, POLLIN, 0}};
    const double deadline = seconds_now() + timeout;
    while (!watch->has_ended && !events[LAUNCHER].revents && seconds_now() < deadline) {
        poll(events, EVENT_COUNT,
             (int)fmax(0, fmin(ceil((deadline - seconds_now()) * 1000), MAX_WAIT_MS)));
        if (events[MESSAGES].revents && !keep_messages(watch)) {
            events[MESSAGES].fd = -1;
        }
        reap_ended(watch, child_signals);
    }
    watch->reply.timed_out = !watch->has_ended;
}

/* These are the ones that left the command's group, as `timeout` does. Returns whether any was
 * killed. */
static bool kill_children(void)
{
    FILE *list = fopen("/proc/thread-self/children", "re");
    bool killed = false;
    for (char number[16]; list && fscanf(list, "%15s", number) == 1;) {
        killed = kill((pid_t)strtol(number, NULL, 10), SIGKILL) == 0 || killed;
    }
    if (list) {
        fclose(list);
    }
    return killed;
}

static void end_command(Watch *watch)
{
    if (!watch->has_ended) {
        kill(watch->command, SIGKILL); /* it may not have made its group yet */
    }
    kill(-watch->command, SIGKILL);
    for (pid_t child = 0; child >= 0;) {
        child = reap(watch, WNOHANG);
        if (child == 0) {
            child = kill_children() || !watch->has_ended ? reap(watch, 0) : -1;
        }
    }
    for (bool more = true; more;) {
        more = keep_messages(watch);
    }
}

static bool run_command(char *const *strings, double timeout, int child_signals)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    Watch watch = {.command = fork(), .messages = ends[0]};
    if (watch.command == 0) {
        become_command(strings, ends[1]);
    }
    close(ends[1]);
    if (watch.command > 0) {
        await_command(&watch, timeout, child_signals);
        end_command(&watch);
    }
    close(ends[0]);
    return watch.command > 0 && keeper_send(SOCKET, &watch.reply, sizeof watch.reply);
}

static bool serve(int child_signals)
{
    KeeperRequest request;
    if (!keeper_receive(SOCKET, &request, sizeof request)) {
        return false;
    }
    char *text = allocated(calloc(request.size + 1, 1));
    bool served = keeper_receive(SOCKET, text, request.size);
    VECTOR(char *) strings = {0};
    for (char *next = text; next < text + request.size; next += strlen(next) + 1) {
        VECTOR_PUSH(&strings, next);
    }
    served = served && strings.count > FIRST_WORD;
    VECTOR_PUSH(&strings, NULL);
    served = served && run_command(strings.items, request.timeout, child_signals);
    free(strings.items);
    free(text);
    return served;
}

void keeper_main(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    sigprocmask(SIG_BLOCK, &children, NULL);
    const int child_signals = signalfd(-1, &children, SFD_CLOEXEC | SFD_NONBLOCK);
    for (bool serving = child_signals >= 0; serving;) {
        serving = serve(child_signals);
    }
    _exit(EXIT_DONE);
}
