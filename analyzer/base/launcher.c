#include "analyzer/base/launcher.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "analyzer/base/keeper.h"
#include "analyzer/base/process.h"
#include "analyzer/base/scratch_folder.h"

enum { OPEN_FOLDERS = 16, FIRST_SHELL_CODE = 126 };

struct Launcher {
    char *root;
    pid_t user; /* the process that the rest belongs to */
    char *folder;
    pid_t keeper;
    int socket;
    const char *label; /* the last launch's, or empty */
    bool keeps_start;  /* of its messages, and not their end */
    Buffer messages;   /* of the last command */
};

Launcher *launcher_new(void)
{
    char *root = scratch_folder_make();
    if (!root) {
        return NULL;
    }
    Launcher *launcher = allocated(malloc(sizeof *launcher));
    *launcher = (Launcher){.root = root};
    return launcher;
}

/* Closing would not do, since a forked process may hold the socket too. */
static void dismiss_keeper(Launcher *launcher)
{
    if (launcher->keeper && launcher->user == getpid()) {
        shutdown(launcher->socket, SHUT_RDWR);
        TEMP_FAILURE_RETRY(waitpid(launcher->keeper, NULL, 0));
    }
    if (launcher->keeper) {
        close(launcher->socket);
    }
    launcher->keeper = 0;
}

void launcher_free(Launcher *launcher)
{
    if (launcher) {
        dismiss_keeper(launcher);
        buffer_free(&launcher->messages);
        free(launcher->folder);
        free(launcher->root);
        free(launcher);
    }
}

static bool start_keeper(Launcher *launcher)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return false;
    }
    launcher->keeper = process_start_helper(THIS_PROGRAM, WORDS(KEEPER_NAME), ends[1]);
    launcher->socket = ends[0];
    close(ends[1]);
    if (!launcher->keeper) {
        close(ends[0]);
    }
    return launcher->keeper != 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    return place->level ? remove(path) : 0;
}

const char *launcher_begin(Launcher *launcher, Verdict *verdict)
{
    if (launcher->user != getpid()) {
        dismiss_keeper(launcher);
    } else if (nftw(launcher->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0) {
        return launcher->folder;
    }
    launcher->user = getpid();
    free(launcher->folder);
    launcher->folder = text_printf("%s/XXXXXX", launcher->root);
    if (!mkdtemp(launcher->folder)) {
        refuse(verdict, STATUS_FAILED, "cannot make a temporary folder: %s", strerror(errno));
        return NULL;
    }
    return launcher->folder;
}

void hide_folder(const char *folder, Buffer *contents)
{
    const size_t length = strlen(folder);
    const char *end = buffer_room(contents, 1);
    char *kept = contents->bytes;
    char *next = kept;
    const bool is_text = !memchr(next, '\0', contents->size);
    while (next < end) {
        char *found = memmem(next, (size_t)(end - next), folder, length);
        const size_t plain = (size_t)((found ? found : end) - next);
        kept = (char *)memmove(kept, next, plain) + plain;
        next += plain;
        if (found && is_text) {
            next += length + (found + length < end && found[length] == '/');
        } else if (found) {
            kept = next = (char *)memset(found, '/', length) + length;
        }
    }
    *kept = '\0';
    contents->size = (size_t)(kept - (char *)contents->bytes);
}

void launcher_hide_folder(const Launcher *launcher, Buffer *contents)
{
    hide_folder(launcher->folder, contents);
}

/* NULL if there is none. Of messages that lost their start, the first line is only a part. */
static const char *first_error_line(const char *text, bool lost_start)
{
    text += lost_start ? strcspn(text, "\n") : 0;
    const char *line = strcasestr(text, "error");
    while (line && line > text && line[-1] != '\n') {
        line--;
    }
    return line;
}

/* Without colours, and with one space for each stretch of blanks and control characters. */
static void take_messages(Launcher *launcher, const KeeperReply *reply, const Launch *launch)
{
    Buffer *messages = &launcher->messages;
    Buffer printed = {0};
    for (size_t i = 0; i < reply->message_size; i++) {
        buffer_append(&printed, reply->messages[i] ? &reply->messages[i] : " ", 1);
    }
    launcher_hide_folder(launcher, &printed);
    if (launch->hidden) {
        hide_folder(launch->hidden, &printed);
    }
    const char *error =
        launch->from_first_error && WIFEXITED(reply->wait_status)
            ? first_error_line(printed.bytes, reply->message_size == KEPT_MESSAGE_BYTES)
            : NULL;
    launcher->keeps_start = error != NULL;
    bool wants_space = false;
    for (const char *next = error ? error : printed.bytes; *next;) {
        if (starts_with(next, "\033[")) {
            next += 2 + strspn(next + 2, "0123456789;");
            next += *next != '\0';
        } else if (*next == ' ' || iscntrl((unsigned char)*next)) {
            wants_space = messages->size > 0;
            next++;
        } else {
            buffer_append(messages, " ", wants_space);
            buffer_append(messages, next++, 1);
            wants_space = false;
        }
    }
    buffer_free(&printed);
}

/* Some programs, glslangValidator for one, complain on standard output. */
static void take_output_for_messages(const char *path, KeeperReply *reply)
{
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return;
    }
    lseek(file, -(off_t)sizeof reply->messages, SEEK_END); /* a shorter file stays at its start */
    const ssize_t size = read(file, reply->messages, sizeof reply->messages);
    if (size > 0 && !memchr(reply->messages, '\0', (size_t)size)) {
        reply->message_size = (size_t)size;
    }
    close(file);
}

static bool is_inside_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

static bool refuse_with_messages(const Launcher *launcher, Status status, const char *cause,
                                 Verdict *verdict)
{
    size_t size = launcher->messages.size;
    if (!size) {
        return refuse(verdict, status, "%s%s", launcher->label, cause);
    }
    const char *text = launcher->messages.bytes;
    const size_t used = strlen(launcher->label) + strlen(cause) + sizeof ": ...";
    const size_t room = used < sizeof verdict->message ? sizeof verdict->message - used : 0;
    const bool is_cut = size > room;
    if (is_cut && launcher->keeps_start) {
        size = room;
        while (size && is_inside_character(text[size])) {
            size--;
        }
        return refuse(verdict, status, "%s%s: %.*s...", launcher->label, cause, (int)size, text);
    }
    while (size > room || (is_cut && size && is_inside_character(*text))) {
        text++;
        size--;
    }
    return refuse(verdict, status, "%s%s: %s%.*s", launcher->label, cause, is_cut ? "..." : "",
                  (int)size, text);
}

bool launcher_refuse(const Launcher *launcher, const char *cause, Verdict *verdict)
{
    return refuse_with_messages(launcher, STATUS_FAILED, cause, verdict);
}

static bool ask_keeper(const Launcher *launcher, const Launch *launch, KeeperReply *reply)
{
    const char *const files[] = {launcher->folder, launch->input ? launch->input : "/dev/null",
                                 launch->output ? launch->output : ""};
    const size_t file_count = sizeof files / sizeof *files;
    Buffer strings = {0};
    for (size_t i = 0; i < file_count + launch->words->count; i++) {
        const char *text = i < file_count ? files[i] : launch->words->items[i - file_count];
        buffer_append_string(&strings, text);
    }
    const KeeperRequest request = {launch->timeout, strings.size};
    const bool answered = keeper_send(launcher->socket, &request, sizeof request) &&
                          keeper_send(launcher->socket, strings.bytes, strings.size) &&
                          keeper_receive(launcher->socket, reply, sizeof *reply);
    buffer_free(&strings);
    return answered;
}

static bool judge_ending(const Launcher *launcher, int wait_status, Verdict *verdict)
{
    if (wait_status == 0) {
        return true;
    }
    const bool crashed = WIFSIGNALED(wait_status);
    char *cause = crashed ? text_printf("signal %d (%s)", WTERMSIG(wait_status),
                                        strsignal(WTERMSIG(wait_status)))
                          : text_printf("exit code %d", WEXITSTATUS(wait_status));
    refuse_with_messages(launcher, crashed ? STATUS_CRASHED : STATUS_FAILED, cause, verdict);
    free(cause);
    return false;
}

bool launcher_run(Launcher *launcher, const Launch *launch, Usage *usage, Verdict *verdict)
{
    launcher->messages.size = 0;
    launcher->label = launch->label ? launch->label : "";
    if (!launcher->keeper && !start_keeper(launcher)) {
        return refuse(verdict, STATUS_FAILED, "cannot start a process: %s", strerror(errno));
    }
    KeeperReply reply;
    if (!ask_keeper(launcher, launch, &reply)) {
        dismiss_keeper(launcher);
        return refuse(verdict, STATUS_CRASHED, "the process that runs the command has ended");
    }
    /* How far it got depends on the machine, so its messages are left out. */
    if (reply.timed_out) {
        return refuse(verdict, STATUS_TIMEOUT, "%stook more than %g s", launcher->label,
                      launch->timeout);
    }
    *usage =
        (Usage){reply.time_ns, reply.peak_rss_kb,
                WIFEXITED(reply.wait_status) && WEXITSTATUS(reply.wait_status) < FIRST_SHELL_CODE};
    if (launch->output && !reply.message_size && WEXITSTATUS(reply.wait_status) != 0) {
        take_output_for_messages(launch->output, &reply);
    }
    take_messages(launcher, &reply, launch);
    return judge_ending(launcher, reply.wait_status, verdict);
}
