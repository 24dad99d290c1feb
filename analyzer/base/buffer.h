/* Bytes on the heap that grow as needed. All zero is empty. Growing moves the bytes. */
#ifndef ANALYZER_BASE_BUFFER_H
#define ANALYZER_BASE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    void *bytes;
    size_t size, capacity;
} Buffer;

/* Makes room for `more` bytes after the present ones, and returns it. */
void *buffer_room(Buffer *buffer, size_t more);
void buffer_append(Buffer *buffer, const void *bytes, size_t size);
/* With its NUL. */
void buffer_append_string(Buffer *buffer, const char *text);
void buffer_free(Buffer *buffer);

/* Replace the contents with a part of a file, or the reverse. On failure, errno says why. */
bool buffer_read_at(Buffer *buffer, int descriptor, uint64_t offset, size_t size);
bool write_at(int descriptor, uint64_t offset, const void *bytes, size_t size);

#endif
