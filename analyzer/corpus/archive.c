/* Streams a tar or zip archive. Every byte is read, wanted or not, so that each checksum is. */
#include <archive.h>
#include <archive_entry.h>

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analyzer/base/message.h"
#include "analyzer/corpus/fossilize.h"
#include "analyzer/corpus/layers.h"
#include "analyzer/corpus/links.h"
#include "analyzer/corpus/scan.h"
#include "analyzer/corpus/zip_directory.h"
#include "core/shaderstat.h"
#include "reports/text.h"

#define MAX_MEMBER_BYTES ((la_int64_t)1 << 30)

enum { TAR_BLOCK = 512 };

typedef struct {
    Scan *scan;
    const char *path;
    int descriptor;
    off_t file_size;
    Links links;
    bool serves_links; /* in a second pass */
    Buffer name;       /* of the present member */

    struct archive *archive;
    Layers *layers;
    const char *fault;      /* from below libarchive, whose own account would be vaguer */
    const char *excess;     /* or the limit that the archive is past */
    la_int64_t gap_counted; /* how far, while the next member is sought; else -1 */
} Reader;

typedef bool MemberFunction(Reader *reader, struct archive_entry *entry, const char *name);

static uint64_t bytes_consumed(const Reader *reader)
{
    return layers_are_absent(reader->layers) ? (uint64_t)archive_filter_bytes(reader->archive, 0)
                                             : layers_consumed(reader->layers);
}

/* Takes note of further decompressed bytes. False once there are too many. */
static bool count_bytes(Reader *reader, la_int64_t size)
{
    Scan *scan = reader->scan;
    const uint64_t consumed = bytes_consumed(reader);
    scan->progress = (double)consumed / (double)reader->file_size;
    if (!reader->serves_links && !reader->excess) {
        scan->expansion.stored = consumed;
        scan->expansion.expanded += (uint64_t)size;
        reader->excess = expansion_fault(&scan->expansion);
    }
    return !reader->excess;
}

/* A compressed tar file's headers and padding, which libarchive passes without returning. */
static bool count_gap(Reader *reader)
{
    if (reader->gap_counted < 0 || layers_are_absent(reader->layers)) {
        return true;
    }
    const la_int64_t before = reader->gap_counted;
    reader->gap_counted = archive_filter_bytes(reader->archive, 0);
    return count_bytes(reader, reader->gap_counted - before);
}

static la_ssize_t supply(struct archive *archive, void *context, const void **block)
{
    (void)archive;
    Reader *reader = context;
    if (reader->fault || !count_gap(reader)) {
        return -1;
    }
    return layers_read(reader->layers, block, &reader->fault);
}

static la_int64_t seek(struct archive *archive, void *context, la_int64_t offset, int whence)
{
    (void)archive;
    const Reader *reader = context;
    const off_t position = lseek(reader->descriptor, offset, whence);
    return position < 0 ? ARCHIVE_FATAL : position;
}

static bool refuse_archive(const Reader *reader)
{
    if (reader->excess) {
        return show_error("%s is refused: %s; unpack it yourself, and give the folder",
                          reader->path, reader->excess);
    }
    const char *cause = reader->fault ? reader->fault : archive_error_string(reader->archive);
    if (!reader->fault && archive_format(reader->archive) == 0) {
        return show_error("%s is not a SPIR-V module, nor a whole tar or zip archive (%s)",
                          reader->path, cause ? cause : "damaged");
    }
    return show_error("cannot read the archive %s, which may be damaged: %s", reader->path,
                      cause ? cause : "truncated");
}

static bool open_archive(Reader *reader)
{
    struct archive *archive = reader->archive;
    archive_read_support_format_tar(archive);
    /* This also makes libarchive go on past the end mark, to the checksums behind it. */
    archive_read_set_format_option(archive, "tar", "read_concatenated_archives", "1");
    if (layers_are_absent(reader->layers)) {
        /* The streaming reader would not miss the directory of a zip file that was cut. */
        archive_read_support_format_zip_seekable(archive);
        archive_read_set_seek_callback(archive, seek);
    }
    reader->gap_counted = -1;
    return archive_read_open(archive, reader, NULL, supply, NULL) == ARCHIVE_OK ||
           refuse_archive(reader);
}

static ssize_t read_member(void *source, void *into, size_t size)
{
    Reader *reader = source;
    const ssize_t got = archive_read_data(reader->archive, into, size);
    return got < 0 || count_bytes(reader, got) ? got : -1;
}

/* Reads the rest, because skipping would leave a zip member's checksum unchecked. */
static bool finish_member(Reader *reader, la_int64_t stated_size)
{
    const void *block = NULL;
    size_t size = 0;
    la_int64_t offset = 0;
    int result = ARCHIVE_OK;
    while ((result = archive_read_data_block(reader->archive, &block, &size, &offset)) ==
           ARCHIVE_OK) {
        if (offset > stated_size) {
            reader->fault = "a member is larger than its header says";
        }
        if (reader->fault || !count_bytes(reader, (la_int64_t)size)) {
            break;
        }
    }
    return result == ARCHIVE_EOF || refuse_archive(reader);
}

static bool load_member(Reader *reader, struct archive_entry *entry, bool wanted)
{
    const uint64_t size = (uint64_t)archive_entry_size(entry);
    return scan_read(reader->scan, wanted, size, read_member, reader) || refuse_archive(reader);
}

static ssize_t read_member_or_say_why(void *source, void *into, size_t size)
{
    const ssize_t got = read_member(source, into, size);
    if (got < 0) {
        refuse_archive(source);
    }
    return got;
}

static bool offer_fossilize(Reader *reader, const char *const *names, size_t count)
{
    char *label = text_printf("%s in %s", names[0], reader->path);
    const bool offered =
        scan_offer_fossilize(reader->scan, label, names, count, read_member_or_say_why, reader);
    free(label);
    return offered;
}

static bool offer_member(Reader *reader, struct archive_entry *entry, const char *name)
{
    if (is_git_internal(name)) {
        return true;
    }
    const char *hard = archive_entry_hardlink(entry);
    const char *symbolic = archive_entry_symlink(entry);
    if (hard || symbolic) {
        links_add(&reader->links, name, hard ? hard : symbolic, !hard);
        return true;
    }
    if (archive_entry_filetype(entry) != AE_IFREG) {
        reader->scan->skipped += archive_entry_filetype(entry) != AE_IFDIR;
        return true;
    }
    return load_member(reader, entry, scan_wants(reader->scan, name)) &&
           (scan_holds_fossilize(reader->scan, name) ? offer_fossilize(reader, &name, 1)
                                                     : scan_offer(reader->scan, name));
}

static bool offer_links(Reader *reader, struct archive_entry *entry, const char *name)
{
    if (archive_entry_hardlink(entry) || archive_entry_filetype(entry) != AE_IFREG) {
        return true;
    }
    Link *links = NULL;
    const size_t count = links_to(&reader->links, name, &links);
    bool offered = count == 0 || load_member(reader, entry, true);
    VECTOR(const char *) archives = {0}; /* one reading must serve them all */
    for (size_t i = 0; i < count && offered; i++) {
        if (!links[i].served && scan_holds_fossilize(reader->scan, links[i].name)) {
            VECTOR_PUSH(&archives, links[i].name);
        } else {
            offered = links[i].served || scan_offer(reader->scan, links[i].name);
        }
        links[i].served = true;
    }
    offered =
        offered && (!archives.count || offer_fossilize(reader, archives.items, archives.count));
    free(archives.items);
    return offered;
}

static bool is_zip(const Reader *reader)
{
    return (archive_format(reader->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
}

/* No checksum of a zip file covers a member's type. */
static bool has_damaged_type(struct archive_entry *entry)
{
    const char *target = archive_entry_symlink(entry);
    if (target) {
        return has_spirv_magic(target, strlen(target)) || has_zstd_magic(target, strlen(target)) ||
               has_fossilize_magic(target, strlen(target)) || strchr(target, '\n');
    }
    return archive_entry_filetype(entry) != AE_IFREG && archive_entry_size(entry) > 0;
}

/* Whether it would be past a limit even if all the rest of the file went into it. One that could
 * be a shader is not judged before it is known to be none. */
static bool is_too_large(Reader *reader, la_int64_t size)
{
    if (size > MAX_MEMBER_BYTES) {
        reader->excess = "it holds a member larger than the limit of 1 GB";
    } else if (size > (la_int64_t)MAX_MODULE_BYTES && !reader->serves_links) {
        Expansion after = reader->scan->expansion;
        after.stored = (uint64_t)reader->file_size;
        after.expanded += (uint64_t)size;
        reader->excess = expansion_fault(&after);
    }
    return reader->excess != NULL;
}

static bool take_member(Reader *reader, struct archive_entry *entry, MemberFunction *take)
{
    const char *stored_name = archive_entry_pathname(entry);
    if (!stored_name) {
        return refuse_archive(reader);
    }
    if (!has_shader_name(stored_name)) {
        reader->scan->expansion.files += (uint64_t)archive_entry_size(entry);
    }
    if (is_too_large(reader, archive_entry_size(entry))) {
        return refuse_archive(reader);
    }
    if (is_zip(reader) && has_damaged_type(entry)) {
        reader->fault = "a member that holds a file is marked as something else";
        return refuse_archive(reader);
    }
    reader->name.size = 0;
    buffer_append_string(&reader->name, stored_name);
    char *name = reader->name.bytes;
    tidy_path(name);
    const la_int64_t size =
        archive_entry_size_is_set(entry) ? archive_entry_size(entry) : MAX_MEMBER_BYTES;
    return take(reader, entry, name) && finish_member(reader, size);
}

/* A tar file cut between two members looks whole to libarchive, but lacks its blocks of zeros. */
static bool check_end(Reader *reader, la_int64_t last_member_end)
{
    const bool is_tar =
        (archive_format(reader->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
    if (is_tar && !reader->fault &&
        archive_filter_bytes(reader->archive, 0) - last_member_end < TAR_BLOCK) {
        reader->fault = "it is truncated, with no end mark";
    }
    if (is_zip(reader) && !zip_directory_agrees(reader->descriptor, (uint64_t)reader->file_size,
                                                (uint64_t)archive_file_count(reader->archive))) {
        reader->fault = "its directory does not match its members";
    }
    return !reader->fault || refuse_archive(reader);
}

static bool take_members(Reader *reader, MemberFunction *take)
{
    for (;;) {
        const la_int64_t position = archive_filter_bytes(reader->archive, 0);
        struct archive_entry *entry = NULL;
        reader->gap_counted = position;
        const int result = archive_read_next_header(reader->archive, &entry);
        if (!count_gap(reader)) {
            return refuse_archive(reader);
        }
        reader->gap_counted = -1;
        if (result == ARCHIVE_EOF) {
            return check_end(reader, position);
        }
        /* The warning is for a name that is not UTF-8, which serves as it is. */
        if (result != ARCHIVE_OK && result != ARCHIVE_WARN) {
            return refuse_archive(reader);
        }
        if (!take_member(reader, entry, take)) {
            return false;
        }
    }
}

static bool read_pass(Reader *reader, MemberFunction *take)
{
    reader->layers = layers_new(reader->descriptor);
    reader->archive = allocated(archive_read_new());
    const bool complete = open_archive(reader) && take_members(reader, take);
    archive_read_free(reader->archive);
    layers_free(reader->layers);
    return complete;
}

static bool serve_links(Reader *reader)
{
    links_resolve(&reader->links);
    /* The first pass has shown the archive to be within the limits. */
    reader->serves_links = true;
    reader->scan->expansion.expanded = 0;
    bool served = read_pass(reader, offer_links);
    for (size_t i = 0; i < reader->links.count && served; i++) {
        const Link *link = &reader->links.items[i];
        Unpacker *unpacker =
            reader->scan->unpacker; /* includes may lie behind a link to a folder */
        served = link->served || (unpacker ? unpack_link(unpacker, link->name, link->target)
                                           : scan_offer_broken_link(reader->scan, link->name));
    }
    return served;
}

bool scan_archive(Scan *scan, const char *path, int descriptor)
{
    Reader reader = {
        .scan = scan,
        .path = path,
        .descriptor = descriptor,
        .file_size = lseek(descriptor, 0, SEEK_END),
    };
    scan->expansion = (Expansion){0};
    const bool scanned =
        read_pass(&reader, offer_member) && (reader.links.count == 0 || serve_links(&reader));
    links_free(&reader.links);
    buffer_free(&reader.name);
    return scanned;
}
