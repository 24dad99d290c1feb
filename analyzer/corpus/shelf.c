#include "analyzer/corpus/shelf.h"

#include <string.h>

#include "analyzer/base/scratch_file.h"

/* In the file, this is followed by the bytes or the Verdict on them, and the name. */
typedef struct {
    size_t size, name_size;
    size_t refused;
} Label;

bool shelf_put(Shelf *shelf, const ShaderFile *file, uint64_t *place)
{
    if (!shelf->file && !(shelf->file = scratch_file())) {
        return false;
    }
    const bool refused = file->refusal != NULL;
    const Label label = {refused ? sizeof(Verdict) : file->size, strlen(file->name) + 1, refused};
    Buffer *buffer = &shelf->buffer;
    buffer->size = 0;
    buffer_append(buffer, &label, sizeof label);
    buffer_append(buffer, refused ? file->refusal : file->bytes, label.size);
    buffer_append(buffer, file->name, label.name_size);
    *place = shelf->size;
    shelf->size += buffer->size;
    return write_at(fileno(shelf->file), *place, buffer->bytes, buffer->size) || scratch_failed();
}

bool shelf_get(Shelf *shelf, uint64_t place, ShaderFile *file)
{
    Buffer *buffer = &shelf->buffer;
    Label label;
    if (!buffer_read_at(buffer, fileno(shelf->file), place, sizeof label)) {
        return scratch_failed();
    }
    memcpy(&label, buffer->bytes, sizeof label);
    if (!buffer_read_at(buffer, fileno(shelf->file), place + sizeof label,
                        label.size + label.name_size)) {
        return scratch_failed();
    }
    *file = (ShaderFile){.name = (const char *)buffer->bytes + label.size,
                         .bytes = buffer->bytes,
                         .size = label.refused ? 0 : label.size,
                         .refusal = label.refused ? buffer->bytes : NULL};
    return true;
}

void shelf_free(Shelf *shelf)
{
    if (shelf->file) {
        fclose(shelf->file);
    }
    buffer_free(&shelf->buffer);
}
