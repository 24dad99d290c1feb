#include "analyzer/corpus/zip_directory.h"

#include <endian.h>
#include <string.h>

#include "analyzer/base/buffer.h"

/* Where the fields lie in the file's last record, an entry of the directory, and a member's header.
 * A name follows the last two. */
enum { END_COUNT = 10, END_SIZE = 12, END_OFFSET = 16, END_BYTES = 22, ZIP64_LOCATOR_BYTES = 20 };
enum { ENTRY_LENGTHS = 28, ENTRY_OFFSET = 42, ENTRY_BYTES = 46 };
enum { HEADER_NAME_LENGTH = 26, HEADER_BYTES = 30 };
enum { TAIL_BYTES = ZIP64_LOCATOR_BYTES + END_BYTES + UINT16_MAX };

typedef struct {
    int descriptor;
    uint64_t next;   /* entry of the directory */
    uint64_t prefix; /* bytes before the archive, which its offsets may leave out */
    Buffer entry, header;
} Walk;

static uint32_t number_at(const Buffer *record, size_t at, size_t size)
{
    uint32_t number = 0;
    memcpy(&number, (const char *)record->bytes + at, size);
    return le32toh(number);
}

static bool has_mark(const Buffer *record, size_t at, const char *mark)
{
    return memcmp((const char *)record->bytes + at, mark, strlen(mark)) == 0;
}

static bool entry_agrees(Walk *walk)
{
    Buffer *entry = &walk->entry;
    Buffer *header = &walk->header;
    if (!buffer_read_at(entry, walk->descriptor, walk->next, ENTRY_BYTES) ||
        !has_mark(entry, 0, "PK\1\2")) {
        return false;
    }
    const uint32_t length = number_at(entry, ENTRY_LENGTHS, 2);
    const uint32_t offset = number_at(entry, ENTRY_OFFSET, 4);
    const uint64_t name = walk->next + ENTRY_BYTES;
    walk->next = name + length + number_at(entry, ENTRY_LENGTHS + 2, 2) +
                 number_at(entry, ENTRY_LENGTHS + 4, 2);
    return offset == UINT32_MAX ||
           (buffer_read_at(entry, walk->descriptor, name, length) &&
            buffer_read_at(header, walk->descriptor, walk->prefix + offset,
                           HEADER_BYTES + length) &&
            number_at(header, HEADER_NAME_LENGTH, 2) == length &&
            memcmp((const char *)header->bytes + HEADER_BYTES, entry->bytes, length) == 0);
}

static bool entries_agree(Walk *walk, const Buffer *tail, uint64_t tail_at, uint64_t members)
{
    size_t end = tail->size - END_BYTES;
    while (end > 0 && !has_mark(tail, end, "PK\5\6")) {
        end--;
    }
    const uint32_t count = number_at(tail, end + END_COUNT, 2);
    const uint32_t offset = number_at(tail, end + END_OFFSET, 4);
    const bool is_zip64 =
        end >= ZIP64_LOCATOR_BYTES && has_mark(tail, end - ZIP64_LOCATOR_BYTES, "PK\6\7");
    if (is_zip64 && offset == UINT32_MAX) {
        return true;
    }
    walk->next = is_zip64 ? offset : tail_at + end - number_at(tail, end + END_SIZE, 4);
    walk->prefix = walk->next - offset;
    bool agrees = count == UINT16_MAX || count == (uint16_t)members;
    for (uint64_t i = 0; agrees && i < members; i++) {
        agrees = entry_agrees(walk);
    }
    return agrees;
}

bool zip_directory_agrees(int descriptor, uint64_t file_size, uint64_t members)
{
    Walk walk = {.descriptor = descriptor};
    Buffer tail = {0};
    const size_t size = file_size < TAIL_BYTES ? (size_t)file_size : TAIL_BYTES;
    const bool agrees = size >= END_BYTES &&
                        buffer_read_at(&tail, descriptor, file_size - size, size) &&
                        entries_agree(&walk, &tail, file_size - size, members);
    buffer_free(&tail);
    buffer_free(&walk.entry);
    buffer_free(&walk.header);
    return agrees;
}
