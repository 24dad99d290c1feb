/* Runs another program, without a shell, and waits for it.
 *
 * The program gets a session and process group of its own, so it cannot stop to ask at the
 * terminal. Whatever is left of that group is ended when the program exits, and when a signal such
 * as Ctrl-C's ends this process. */
#ifndef ANALYZER_BASE_PROCESS_H
#define ANALYZER_BASE_PROCESS_H

#include <sys/types.h>

#include "analyzer/base/buffer.h"
#include "analyzer/base/words.h"

/* Still this program if a build replaces its file meanwhile. */
#define THIS_PROGRAM "/proc/self/exe"

/* Lists end with NULL. Only `words` is required. */
typedef struct {
    const char *const *words;       /* the first is looked for in PATH */
    const char *folder;             /* its working directory */
    const char *const *environment; /* changes to ours: NAME=VALUE sets, and NAME unsets */
    const Buffer *input;            /* else it reads nothing */
    /* Filled with what it printed, and a NUL that `size` leaves out. Without a buffer, that stream
     * goes to our standard error. */
    Buffer *output, *errors;
    bool is_watched; /* what it starts is ended even after our SIGKILL, which takes a helper */
} Process;

enum { PROCESS_NOT_STARTED = 127, PROCESS_SIGNALLED = 128 };

/* The exit code as sh gives it: PROCESS_SIGNALLED plus the signal's number, or PROCESS_NOT_STARTED
 * with the cause among its errors. */
int process_run(const Process *process);

/* Starts a helper that no signal from the terminal reaches, and that may outlive this process. It
 * reads the descriptor `input`; with -1 for none, a signal's handler may call this. The caller
 * waits for it. Zero, with errno, on failure. */
pid_t process_start_helper(const char *program, const char *const *words, int input);
/* For a forked child that is about to become another program: it gets a session of its own, blocks
 * no signal, and dies with its parent. */
void process_detach(void);

/* Names the one function to call, once no program is running, before a signal ends this process.
 * It runs in the signal's handler. */
void process_before_dying(void (*tidy)(void));

#endif
