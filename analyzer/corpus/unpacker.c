#include "analyzer/corpus/unpacker.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analyzer/base/files.h"
#include "analyzer/base/message.h"
#include "reports/text.h"

#define MAX_UNPACKED_BYTES ((size_t)1 << 30)

enum { ENTRY_BYTES = 4096 }; /* what even an empty file or folder takes of a disk */

static bool leads_up(const char *path)
{
    char *enclosed = text_printf("/%s/", path);
    const bool found = strstr(enclosed, "/../") != NULL;
    free(enclosed);
    return found;
}

static bool cannot_unpack(const Unpacker *unpacker, const char *name)
{
    return show_error("cannot unpack %s of %s in $TMPDIR: %s", name, unpacker->archive,
                      strerror(errno));
}

static bool take_room(Unpacker *unpacker, size_t size)
{
    unpacker->size += size < ENTRY_BYTES ? ENTRY_BYTES : size;
    return unpacker->size <= MAX_UNPACKED_BYTES ||
           show_error("%s unpacks to more than the limit of 1 GB; unpack it yourself, and give "
                      "the folder",
                      unpacker->archive);
}

static bool make_parents(Unpacker *unpacker, const char *name)
{
    char *parent = text_printf("%s/%.*s", unpacker->folder, (int)(basename(name) - name), name);
    bool made = true;
    if (access(parent, F_OK) != 0) {
        for (const char *next = name; made && (next = strchr(next, '/')); next++) {
            made = take_room(unpacker, 0);
        }
        made = made && (make_folders(parent) || cannot_unpack(unpacker, name));
    }
    free(parent);
    return made;
}

/* The path for a member, whose folder exists, or NULL. The caller frees it. */
static char *make_place(Unpacker *unpacker, const char *name, size_t size)
{
    if (leads_up(name)) {
        show_error("%s holds %s, which would be unpacked outside its folder", unpacker->archive,
                   name);
        return NULL;
    }
    return take_room(unpacker, size) && make_parents(unpacker, name)
               ? text_printf("%s/%s", unpacker->folder, name)
               : NULL;
}

bool unpack_file(Unpacker *unpacker, const char *name, const void *bytes, size_t size)
{
    char *path = make_place(unpacker, name, size);
    const bool written =
        path && (write_whole_file(path, bytes, size) || cannot_unpack(unpacker, name));
    free(path);
    return written;
}

bool unpack_link(Unpacker *unpacker, const char *name, const char *target)
{
    char *path = make_place(unpacker, name, 0);
    char *inside = text_printf("%s/%s", unpacker->folder, leads_up(target) ? name : target);
    const bool linked = path && (symlink(inside, path) == 0 || cannot_unpack(unpacker, name));
    free(inside);
    free(path);
    return linked;
}
