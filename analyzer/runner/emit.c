#include "analyzer/runner/emit.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "analyzer/base/files.h"
#include "analyzer/base/message.h"
#include "analyzer/base/scratch_file.h"
#include "reports/columns.h"
#include "reports/spelling.h"
#include "reports/text.h"

#define FOLDER_FLAGS (O_PATH | O_DIRECTORY | O_CLOEXEC)

/* A longer name is cut, to stay below the usual limit of 255 bytes with its hash and its ending. */
enum { MAX_PART = 200, KEPT_OF_PART = 160, DOTS_IN_A_FILE = 3 };

bool emitter_open(Emitter *emitter, const char *folder)
{
    make_folders(folder);
    *emitter = (Emitter){.name = folder, .folder = -1};
    if (access(folder, W_OK) == 0) {
        emitter->folder = open(folder, FOLDER_FLAGS);
    }
    return emitter->folder >= 0 ||
           show_error("cannot write to the folder %s: %s", folder, strerror(errno));
}

void emitter_close(Emitter *emitter)
{
    close(emitter->folder);
    buffer_free(&emitter->path);
}

/* Writes as %NN the bytes in `special`, and all but plain ASCII in a name that would not print. */
static void append_escaped(Buffer *path, const char *text, const char *special)
{
    char *shown = spell_for_terminal(text);
    const bool prints = strcmp(shown, text) == 0;
    free(shown);
    for (; *text; text++) {
        const unsigned char byte = (unsigned char)*text;
        if (strchr("%/\\", byte) || strchr(special, byte) ||
            (!prints && (byte < ' ' || byte > '~'))) {
            path->size +=
                (size_t)snprintf(buffer_room(path, sizeof "%ff"), sizeof "%ff", "%%%02X", byte);
        } else {
            buffer_append(path, text, 1);
        }
    }
}

/* "%~" is no escape, so a name that was cut differs from every name that was not. */
static void shorten(Buffer *path, size_t start)
{
    const char *part = (const char *)path->bytes + start;
    const size_t length = path->size - start;
    if (length <= MAX_PART) {
        return;
    }
    const HashText hash = hash_text(XXH3_64bits(part, length));
    size_t kept = KEPT_OF_PART;
    while ((part[kept] & 0xc0) == 0x80) { /* inside a UTF-8 character */
        kept--;
    }
    path->size = start + kept;
    buffer_append(path, "%~", strlen("%~"));
    buffer_append(path, hash.digits, strlen(hash.digits));
}

/* Dots are escaped where the name could be taken for "..", or has too many. */
static void append_part(Buffer *path, const char *name, size_t too_many_dots)
{
    size_t dots = 0;
    for (const char *next = name; *next; next++) {
        dots += *next == '.';
    }
    const size_t start = path->size;
    append_escaped(path, name, dots >= too_many_dots || dots == strlen(name) ? "." : "");
    shorten(path, start);
}

/* Returns the rest of the shader's name. */
static const char *start_with_folders(Buffer *path, const char *shader, size_t too_many_dots)
{
    path->size = 0;
    for (const char *slash = NULL; (slash = strchr(shader, '/')); shader = slash + 1) {
        char *folder = allocated(strndup(shader, (size_t)(slash - shader)));
        append_part(path, folder, too_many_dots);
        buffer_append(path, "/", 1);
        free(folder);
    }
    return shader;
}

static void build_path(Buffer *path, const Row *row)
{
    /* No folder may be taken for one of the files. */
    const char *part = start_with_folders(path, row->shader, DOTS_IN_A_FILE);
    const size_t start = path->size;
    append_escaped(path, part, "");
    buffer_append(path, ".", 1);
    append_escaped(path, row->entry, ".");
    shorten(path, start);
    /* The variant that every shader has goes without saying. */
    const bool has_variant = *row->variant && strcmp(row->variant, "simd8") != 0;
    char *variant = column_name(has_variant ? row->variant : ""); /* a driver's may be any text */
    char *ending =
        text_printf(".%s%s%s.%s", row->stage, has_variant ? "." : "", variant, row->target);
    free(variant);
    buffer_append_string(path, ending);
    free(ending);
}

char *emitted_path(const Row *row)
{
    Buffer path = {0};
    build_path(&path, row);
    return path.bytes;
}

/* Makes the folders on the way, and follows no link. */
static int open_parent(int root, char *path)
{
    int folder = dup(root);
    for (char *slash = NULL; folder >= 0 && (slash = strchr(path, '/')); path = slash + 1) {
        *slash = '\0';
        mkdirat(folder, path, ACCESSPERMS);
        const int inner = openat(folder, path, FOLDER_FLAGS | O_NOFOLLOW);
        *slash = '/';
        close(folder);
        folder = inner;
    }
    return folder;
}

/* What is there is removed first, since it may be a link to a file elsewhere. */
static bool write_afresh(int folder, const char *name, const void *bytes, size_t size)
{
    unlinkat(folder, name, 0);
    const int file = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    const bool written = file >= 0 && write_at(file, 0, bytes, size);
    return file >= 0 && close(file) == 0 && written;
}

/* Neither a full disk nor Ctrl-C leaves half a file. */
static bool write_to_path(const Emitter *emitter, const void *bytes, size_t size)
{
    char *path = emitter->path.bytes;
    const sigset_t before = hold_signals();
    const int folder = open_parent(emitter->folder, path);
    const bool written = (folder >= 0 && write_afresh(folder, basename(path), bytes, size)) ||
                         show_error("cannot write %s/%s: %s", emitter->name, path, strerror(errno));
    if (folder >= 0) {
        if (!written) {
            unlinkat(folder, basename(path), 0);
        }
        close(folder);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return written;
}

bool emitter_write(Emitter *emitter, Result *result)
{
    build_path(&emitter->path, &result->row);
    result->row.file = emitter->path.bytes;
    return write_to_path(emitter, result->text, result->text_size);
}

bool emitter_write_module(Emitter *emitter, const char *shader, const void *bytes, size_t size)
{
    Buffer *path = &emitter->path;
    append_part(path, start_with_folders(path, shader, SIZE_MAX), SIZE_MAX);
    buffer_append(path, "", 1);
    return write_to_path(emitter, bytes, size);
}
