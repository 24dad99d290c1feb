#include "analyzer/base/buffer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "reports/memory.h"

void *buffer_room(Buffer *buffer, size_t more)
{
    const size_t needed = buffer->size + more;
    if (needed >= buffer->capacity) {
        buffer->capacity = needed + needed / 2 + 1;
        buffer->bytes = allocated(realloc(buffer->bytes, buffer->capacity));
    }
    return (char *)buffer->bytes + buffer->size;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t size)
{
    memcpy(buffer_room(buffer, size), bytes, size);
    buffer->size += size;
}

void buffer_append_string(Buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text) + 1);
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}

bool buffer_read_at(Buffer *buffer, int descriptor, uint64_t offset, size_t size)
{
    buffer->size = 0;
    char *bytes = buffer_room(buffer, size);
    while (buffer->size < size) {
        const size_t done = buffer->size;
        const ssize_t got = pread(descriptor, bytes + done, size - done, (off_t)(offset + done));
        if (got <= 0) {
            errno = got == 0 ? ENODATA : errno;
            return false;
        }
        buffer->size += (size_t)got;
    }
    return true;
}

bool write_at(int descriptor, uint64_t offset, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written =
            pwrite(descriptor, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (written < 0) {
            return false;
        }
        done += (size_t)written;
    }
    return true;
}
