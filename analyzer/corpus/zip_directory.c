#include "analyzer/corpus/zip_directory.h"

#include <endian.h>
#include <string.h>

#include "analyzer/base/buffer.h"

/* Where the fields lie in the file's last record, the two that zip64 puts before it, an entry of
 * the directory, and a member's header. A name follows the last two, and then the extra fields. */
enum { END_COUNT = 10, END_SIZE = 12, END_OFFSET = 16, END_BYTES = 22 };
enum { LOCATOR_OFFSET = 8, LOCATOR_BYTES = 20 };
enum { END64_COUNT = 32, END64_SIZE = 40, END64_OFFSET = 48, END64_BYTES = 56 };
enum { ENTRY_SIZES = 20, ENTRY_LENGTHS = 28, ENTRY_OFFSET = 42, ENTRY_BYTES = 46 };
enum { HEADER_NAME_LENGTH = 26, HEADER_BYTES = 30 };
enum { EXTRA_ZIP64 = 1, EXTRA_BYTES = 4 };
enum { TAIL_BYTES = LOCATOR_BYTES + END_BYTES + UINT16_MAX };

typedef struct {
    int descriptor;
    uint64_t next;   /* entry of the directory */
    uint64_t prefix; /* bytes before the archive, which its offsets may leave out */
    Buffer entry, header;
} Walk;

static uint64_t number_at(const Buffer *record, size_t at, size_t size)
{
    uint64_t number = 0;
    memcpy(&number, (const char *)record->bytes + at, size);
    return le64toh(number);
}

static bool has_mark(const Buffer *record, size_t at, const char *mark)
{
    return memcmp((const char *)record->bytes + at, mark, strlen(mark)) == 0;
}

/* An offset that does not fit its field is in zip64's extra one, after any sizes that do not. */
static uint64_t header_offset(const Buffer *entry, size_t extra)
{
    const uint64_t offset = number_at(entry, ENTRY_OFFSET, 4);
    const size_t sizes = (size_t)(number_at(entry, ENTRY_SIZES, 4) == UINT32_MAX) +
                         (size_t)(number_at(entry, ENTRY_SIZES + 4, 4) == UINT32_MAX);
    for (; offset == UINT32_MAX && extra + EXTRA_BYTES + 8 * (sizes + 1) <= entry->size;
         extra += EXTRA_BYTES + number_at(entry, extra + 2, 2)) {
        if (number_at(entry, extra, 2) == EXTRA_ZIP64) {
            return number_at(entry, extra + EXTRA_BYTES + 8 * sizes, 8);
        }
    }
    return offset;
}

static bool entry_agrees(Walk *walk)
{
    Buffer *entry = &walk->entry;
    Buffer *header = &walk->header;
    const uint64_t start = walk->next;
    if (!buffer_read_at(entry, walk->descriptor, start, ENTRY_BYTES) ||
        !has_mark(entry, 0, "PK\1\2")) {
        return false;
    }
    const size_t length = number_at(entry, ENTRY_LENGTHS, 2);
    const size_t size = ENTRY_BYTES + length + number_at(entry, ENTRY_LENGTHS + 2, 2);
    walk->next += size + number_at(entry, ENTRY_LENGTHS + 4, 2);
    return buffer_read_at(entry, walk->descriptor, start, size) &&
           buffer_read_at(header, walk->descriptor,
                          walk->prefix + header_offset(entry, ENTRY_BYTES + length),
                          HEADER_BYTES + length) &&
           number_at(header, HEADER_NAME_LENGTH, 2) == length &&
           memcmp((const char *)header->bytes + HEADER_BYTES,
                  (const char *)entry->bytes + ENTRY_BYTES, length) == 0;
}

/* The directory ends where the record that describes it starts. */
static void start_walk(Walk *walk, uint64_t record_at, uint64_t size, uint64_t offset)
{
    walk->next = record_at - size;
    walk->prefix = walk->next - offset;
}

static bool start_from_zip64(Walk *walk, uint64_t record_at, uint64_t members)
{
    Buffer *record = &walk->entry;
    if (!buffer_read_at(record, walk->descriptor, record_at, END64_BYTES) ||
        !has_mark(record, 0, "PK\6\6")) {
        return false;
    }
    start_walk(walk, record_at, number_at(record, END64_SIZE, 8),
               number_at(record, END64_OFFSET, 8));
    return number_at(record, END64_COUNT, 8) == members;
}

/* False unless there is one, and it counts that many members. */
static bool find_directory(Walk *walk, const Buffer *tail, uint64_t tail_at, uint64_t members)
{
    size_t end = tail->size - END_BYTES;
    while (end > 0 && !has_mark(tail, end, "PK\5\6")) {
        end--;
    }
    if (end >= LOCATOR_BYTES && has_mark(tail, end - LOCATOR_BYTES, "PK\6\7")) {
        /* The stated place is wrong after a prefix, and the usual one if the record is longer. */
        const size_t locator = end - LOCATOR_BYTES;
        return start_from_zip64(walk, number_at(tail, locator + LOCATOR_OFFSET, 8), members) ||
               start_from_zip64(walk, tail_at + locator - END64_BYTES, members);
    }
    start_walk(walk, tail_at + end, number_at(tail, end + END_SIZE, 4),
               number_at(tail, end + END_OFFSET, 4));
    const uint64_t count = number_at(tail, end + END_COUNT, 2);
    return count == UINT16_MAX || count == (uint16_t)members;
}

bool zip_directory_agrees(int descriptor, uint64_t file_size, uint64_t members)
{
    Walk walk = {.descriptor = descriptor};
    Buffer tail = {0};
    const size_t size = file_size < TAIL_BYTES ? (size_t)file_size : TAIL_BYTES;
    bool agrees = size >= END_BYTES && buffer_read_at(&tail, descriptor, file_size - size, size) &&
                  find_directory(&walk, &tail, file_size - size, members);
    for (uint64_t i = 0; agrees && i < members; i++) {
        agrees = entry_agrees(&walk);
    }
    buffer_free(&tail);
    buffer_free(&walk.entry);
    buffer_free(&walk.header);
    return agrees;
}
