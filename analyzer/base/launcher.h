/* Runs a user's command for one shader after another, and says what each run cost.
 *
 * Make a launcher before the workers start. Each process that uses it then gets a folder of its
 * own. A command runs in our working directory, with that folder as $TMPDIR. All that it started is
 * ended when it exits, when its time is up, and when the calling process dies, even by SIGKILL. */
#ifndef ANALYZER_BASE_LAUNCHER_H
#define ANALYZER_BASE_LAUNCHER_H

#include "analyzer/base/buffer.h"
#include "analyzer/base/verdict.h"
#include "reports/text.h"

typedef struct {
    const Texts *words; /* the first is looked for in PATH */
    const char *input;  /* the file that is its standard input, or NULL for none */
    const char *output; /* the file for its standard output; with NULL, that joins its messages */
    double timeout;     /* in seconds */
    const char *hidden; /* a further folder to leave out of its messages, or NULL */
    const char *label;  /* starts a verdict's message, or NULL; it must outlive the launcher */
    /* If it exits, its messages are kept from the first line that says "error": in a source, later
     * errors often only follow from that one. */
    bool from_first_error;
} Launch;

typedef struct {
    int64_t time_ns;     /* CPU time of the command and all that it started */
    int64_t peak_rss_kb; /* of the largest of those processes */
    bool completed;      /* it exited, and with no code by which a shell reports an outside cause */
} Usage;

typedef struct Launcher Launcher;

/* NULL after a message. */
Launcher *launcher_new(void);
void launcher_free(Launcher *launcher);

/* Empties this process's folder, so that nothing of the last command's is taken for the next's, and
 * returns its absolute path. It comes before every run. NULL, with a verdict, on failure. */
const char *launcher_begin(Launcher *launcher, Verdict *verdict);

/* True if the command exits with 0. Otherwise the verdict is `failed`, `crashed` or `timeout`, with
 * the end of the command's messages, from which the folder's path is left out. */
bool launcher_run(Launcher *launcher, const Launch *launch, Usage *usage, Verdict *verdict);
/* Makes the verdict `failed`, for this cause and with the last command's messages. Returns false.
 */
bool launcher_refuse(const Launcher *launcher, const char *cause, Verdict *verdict);

/* Makes what a command wrote the same from run to run: text loses the folder's path, and in other
 * data, whose layout must stay, the path is overwritten. */
void launcher_hide_folder(const Launcher *launcher, Buffer *contents);
/* The same for any folder. */
void hide_folder(const char *folder, Buffer *contents);

#endif
