#include "analyzer/corpus/shader_file.h"

#include <endian.h>
#include <string.h>
#include <unistd.h>
#include <zstd.h>

#include "analyzer/base/words.h"
#include "analyzer/corpus/spirv_tools.h"
#include "reports/text.h"

enum { READ_BYTES = 1 << 16, MAGIC_BYTES = 4 };

ssize_t read_descriptor(void *source, void *into, size_t size)
{
    return read(*(const int *)source, into, size);
}

bool has_shader_name(const char *name)
{
    return ends_with_any(name, WORDS(".spv", ".spv.zst", ".spvasm"));
}

static uint32_t first_word(const void *bytes, size_t size)
{
    uint32_t word = 0;
    if (size >= sizeof word) {
        memcpy(&word, bytes, sizeof word);
    }
    return word;
}

bool has_spirv_magic(const void *bytes, size_t size)
{
    const uint32_t word = first_word(bytes, size);
    return le32toh(word) == SPIRV_MAGIC || be32toh(word) == SPIRV_MAGIC;
}

bool has_zstd_magic(const void *bytes, size_t size)
{
    const uint32_t word = le32toh(first_word(bytes, size));
    return word == ZSTD_MAGICNUMBER ||
           (word & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

bool is_lfs_pointer(const void *bytes, size_t size)
{
    static const char start[] = "version https://git-lfs";
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

bool read_contents(Buffer *contents, bool wanted, uint64_t stated_size, ReadFunction *read_some,
                   void *source)
{
    contents->size = 0;
    while (contents->size <= MAX_MODULE_BYTES) {
        const ssize_t got = read_some(source, buffer_room(contents, READ_BYTES), READ_BYTES);
        if (got <= 0) {
            return got == 0;
        }
        contents->size += (size_t)got;
        const bool is_needed = stated_size <= MAX_MODULE_BYTES &&
                               (wanted || has_spirv_magic(contents->bytes, contents->size));
        if (contents->size == stated_size || (!is_needed && contents->size >= MAGIC_BYTES)) {
            break;
        }
    }
    return true;
}

bool check_size(size_t size, Verdict *verdict)
{
    return size <= MAX_MODULE_BYTES ||
           refuse(verdict, STATUS_UNSUPPORTED, "larger than the limit of %zu MB",
                  MAX_MODULE_BYTES >> 20);
}
