/* The keeper is this program started anew, to run commands for a launcher (launcher.h).
 *
 * It exists for two reasons. A child's peak memory starts at its parent's, and the keeper's is
 * small. And a worker may be killed at any moment: the keeper then sees its socket close, and ends
 * the command. It has a session of its own, so no signal from the terminal reaches it. */
#ifndef ANALYZER_BASE_KEEPER_H
#define ANALYZER_BASE_KEEPER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* As argv[0], this makes the program a keeper, with its socket as standard input. */
#define KEEPER_NAME "shaderstat-keeper"

enum { KEPT_MESSAGE_BYTES = 8192 };

/* Followed by `size` bytes of strings: the folder for temporary files, the file for standard input,
 * that for standard output or nothing, and the command's words. */
typedef struct {
    double timeout;
    size_t size;
} KeeperRequest;

typedef struct {
    int wait_status;
    bool timed_out;
    int64_t time_ns, peak_rss_kb;
    size_t message_size;
    char messages[KEPT_MESSAGE_BYTES]; /* the end of what it printed */
} KeeperReply;

/* Both ends move whole messages with these. */
bool keeper_send(int socket, const void *bytes, size_t size);
bool keeper_receive(int socket, void *bytes, size_t size);

/* Serves until the socket closes. */
_Noreturn void keeper_main(void);

#endif
