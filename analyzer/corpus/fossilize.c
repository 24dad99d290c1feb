#include "analyzer/corpus/fossilize.h"

#include <endian.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "analyzer/base/message.h"
#include "analyzer/corpus/fossilize_module.h"
#include "reports/interner.h"
#include "reports/text.h"

#define MAGIC "\201FOSSILIZEDB\0\0\0"
/* How the header of an entry with a one-digit tag starts. */
#define TAG_PADDING "00000000000000000000000"

enum {
    MAGIC_BYTES = sizeof MAGIC - 1,
    OLDEST_VERSION = 5,
    LATEST_VERSION = 6,
    TAG_MODULE = 4,
    LAST_KNOWN_TAG = 10,
    ENCODING_RAW = 1,
    ENCODING_ZLIB = 2,
    NUMBER_DIGITS = 16,
    MAX_ENTRY_MB = 128, /* the largest module fits, in either encoding */
    READ_BYTES = 1 << 16,
};

/* An entry's header, as the file has it. */
typedef struct {
    char unused_digits[8], tag[NUMBER_DIGITS], hash[NUMBER_DIGITS];
    uint32_t stored_size, encoding, crc, size;
} Header;

typedef struct {
    uint64_t tag, hash;
    size_t stored_size, size;
    uint32_t crc; /* zero if there is none */
    bool compressed;
} Entry;

typedef struct {
    const FossilizeStream *stream;
    size_t used;     /* of the buffer */
    uint64_t offset; /* in the archive, of the present entry */
    z_stream zlib;
    Buffer inflated, module;
    Interner hashes;
} Reader;

bool has_fossilize_magic(const void *bytes, size_t size)
{
    return size >= sizeof(uint32_t) &&
           memcmp(bytes, MAGIC, size < MAGIC_BYTES ? size : MAGIC_BYTES) == 0;
}

static size_t available(const Reader *reader)
{
    return reader->stream->start->size - reader->used;
}

static unsigned char *next_bytes(const Reader *reader)
{
    return (unsigned char *)reader->stream->start->bytes + reader->used;
}

static void consume(Reader *reader, size_t size)
{
    reader->used += size;
    reader->offset += size;
}

/* Makes `size` bytes available, or all that are left. */
static bool fill(Reader *reader, size_t size)
{
    const FossilizeStream *stream = reader->stream;
    Buffer *input = stream->start;
    if (available(reader) < size && reader->used) {
        memmove(input->bytes, next_bytes(reader), available(reader));
        input->size -= reader->used;
        reader->used = 0;
    }
    while (available(reader) < size) {
        const ssize_t got =
            stream->read_some(stream->source, buffer_room(input, READ_BYTES), READ_BYTES);
        if (got <= 0) {
            return got == 0;
        }
        input->size += (size_t)got;
    }
    return true;
}

static bool damaged(const Reader *reader, const char *cause)
{
    return show_error("%s is damaged in the entry at byte %" PRIu64 ": %s", reader->stream->label,
                      reader->offset, cause);
}

static bool drop_tail(Reader *reader)
{
    show_warning("%s is cut short at byte %" PRIu64 ". Its last %zu byte%s left out, and the "
                 "entries before them are read",
                 reader->stream->label, reader->offset + available(reader), available(reader),
                 available(reader) == 1 ? " is" : "s are");
    consume(reader, available(reader));
    return true;
}

static bool parse_header(const Reader *reader, Entry *entry)
{
    Header header;
    memcpy(&header, next_bytes(reader), sizeof header);
    const uint32_t encoding = le32toh(header.encoding);
    *entry = (Entry){.stored_size = le32toh(header.stored_size),
                     .size = le32toh(header.size),
                     .crc = le32toh(header.crc),
                     .compressed = encoding == ENCODING_ZLIB};
    if (!parse_hex(header.unused_digits, sizeof header.unused_digits, &(uint64_t){0}) ||
        !parse_hex(header.tag, NUMBER_DIGITS, &entry->tag) ||
        !parse_hex(header.hash, NUMBER_DIGITS, &entry->hash)) {
        return damaged(reader, "its tag or hash is not hexadecimal");
    }
    if (!entry->compressed && encoding != ENCODING_RAW) {
        return damaged(reader, "it is marked neither raw nor compressed");
    }
    if (!entry->compressed && entry->size != entry->stored_size) {
        return damaged(reader, "it is raw, but its two lengths differ");
    }
    const size_t limit = (size_t)MAX_ENTRY_MB << 20;
    return (entry->size <= limit && entry->stored_size <= limit) ||
           show_error("%s: the entry at byte %" PRIu64
                      " is damaged, or larger than the limit of %d MB",
                      reader->stream->label, reader->offset, MAX_ENTRY_MB);
}

/* Returns zlib's result. The spare byte of room shows a stream that is longer than stated. */
static int inflate_payload(Reader *reader, const Entry *entry, size_t stored_size)
{
    z_stream *zlib = &reader->zlib;
    inflateReset(zlib);
    zlib->next_in = next_bytes(reader) + sizeof(Header);
    zlib->avail_in = (uInt)stored_size;
    zlib->next_out = buffer_room(&reader->inflated, entry->size + 1);
    zlib->avail_out = (uInt)entry->size + 1;
    return inflate(zlib, Z_FINISH);
}

/* The padding alone shows nothing: it is also the varints of a list that repeats the id 48. */
static bool holds_header(const unsigned char *bytes, size_t size)
{
    for (size_t at = 0; at + sizeof(Header) <= size; at++) {
        Header header;
        memcpy(&header, bytes + at, sizeof header);
        const uint32_t encoding = le32toh(header.encoding);
        if ((encoding == ENCODING_RAW || encoding == ENCODING_ZLIB) &&
            memcmp(bytes + at, TAG_PADDING, strlen(TAG_PADDING)) == 0) {
            return true;
        }
    }
    return false;
}

/* A length that damage has made too large also runs past the end, but then the payload ends by
 * itself, or other entries follow it. */
static bool take_cut_entry(Reader *reader, const Entry *entry)
{
    const size_t size = available(reader) - sizeof(Header);
    if ((entry->compressed && inflate_payload(reader, entry, size) == Z_STREAM_END) ||
        holds_header(next_bytes(reader) + sizeof(Header), size)) {
        return damaged(reader, "its length runs past the end of the file, but its data does not");
    }
    return drop_tail(reader);
}

/* NULL after a message. */
static const char *unpack(Reader *reader, const Entry *entry)
{
    const unsigned char *stored = next_bytes(reader) + sizeof(Header);
    const z_stream *zlib = &reader->zlib;
    if (entry->crc && entry->crc != crc32_z(0, stored, entry->stored_size)) {
        damaged(reader, "its CRC-32 checksum does not match");
    } else if (!entry->compressed) {
        return (const char *)stored;
    } else if (inflate_payload(reader, entry, entry->stored_size) != Z_STREAM_END ||
               zlib->avail_in || zlib->total_out != entry->size) {
        damaged(reader, zlib->msg ? zlib->msg : "its compressed data does not fit its lengths");
    } else {
        return reader->inflated.bytes;
    }
    return NULL;
}

/* A damaged tag must not hide a module. One that Fossilize may yet define gets the benefit of the
 * doubt. */
static bool skip_entry(Reader *reader, const Entry *entry, const char *payload)
{
    if (!is_module_payload(payload, entry->size, entry->hash)) {
        return true;
    }
    if (entry->tag <= LAST_KNOWN_TAG) {
        return damaged(reader, "it holds a module, but its tag says otherwise");
    }
    show_warning("%s: skipping a module at byte %" PRIu64 ", whose tag is unknown or damaged",
                 reader->stream->label, reader->offset);
    return true;
}

static bool take_module(Reader *reader, const Entry *entry, const char *payload)
{
    Verdict verdict = {0};
    const bool decoded =
        decode_module_payload(payload, entry->size, entry->hash, &reader->module, &verdict);
    if (verdict.status == STATUS_INVALID) {
        return damaged(reader, verdict.message);
    }
    const size_t known = reader->hashes.starts.count;
    const FossilizeStream *stream = reader->stream;
    return intern(&reader->hashes, &entry->hash, sizeof entry->hash) < known ||
           stream->take(stream->context, entry->hash, &reader->module, decoded ? NULL : &verdict);
}

static bool may_expand(const Reader *reader, const Entry *entry)
{
    Expansion *expansion = reader->stream->expansion;
    expansion->expanded += entry->compressed ? entry->size : 0;
    const char *fault = expansion_fault(expansion);
    return !fault || show_error("%s is refused: %s", reader->stream->label, fault);
}

static bool take_entry(Reader *reader)
{
    if (available(reader) < sizeof(Header)) {
        return drop_tail(reader);
    }
    Entry entry;
    if (!parse_header(reader, &entry) || !fill(reader, sizeof(Header) + entry.stored_size)) {
        return false;
    }
    if (available(reader) < sizeof(Header) + entry.stored_size) {
        return take_cut_entry(reader, &entry);
    }
    const char *payload = may_expand(reader, &entry) ? unpack(reader, &entry) : NULL;
    const bool taken =
        payload && (entry.tag == TAG_MODULE ? take_module : skip_entry)(reader, &entry, payload);
    consume(reader, sizeof(Header) + entry.stored_size);
    return taken;
}

/* Fossilize leaves an empty file when a process records nothing. */
static bool take_file_header(Reader *reader)
{
    const char *label = reader->stream->label;
    const size_t size = available(reader);
    if (size == 0) {
        return true;
    }
    if (is_lfs_pointer(next_bytes(reader), size)) {
        return show_error("%s is " LFS_POINTER_ADVICE, label);
    }
    if (memcmp(next_bytes(reader), MAGIC, size < MAGIC_BYTES ? size : MAGIC_BYTES) != 0) {
        return show_error("%s is damaged at byte 0, or is no Fossilize archive: it does not start "
                          "with the magic number",
                          label);
    }
    if (size <= MAGIC_BYTES) {
        return drop_tail(reader);
    }
    const int version = next_bytes(reader)[MAGIC_BYTES];
    consume(reader, MAGIC_BYTES + 1);
    return (version >= OLDEST_VERSION && version <= LATEST_VERSION) ||
           show_error("%s is a Fossilize archive of version %d, and only %d and %d can be read",
                      label, version, OLDEST_VERSION, LATEST_VERSION);
}

bool fossilize_read(const FossilizeStream *stream)
{
    Reader reader = {.stream = stream};
    inflateInit(&reader.zlib); /* inflate reports a failure here */
    bool read =
        fill(&reader, sizeof(Header)) && take_file_header(&reader) && fill(&reader, sizeof(Header));
    while (read && available(&reader) > 0) {
        read = take_entry(&reader) && fill(&reader, sizeof(Header));
    }
    inflateEnd(&reader.zlib);
    buffer_free(&reader.inflated);
    buffer_free(&reader.module);
    interner_free(&reader.hashes);
    return read;
}
