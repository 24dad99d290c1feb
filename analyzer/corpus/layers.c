#include "analyzer/corpus/layers.h"

#include <archive.h>

#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "analyzer/corpus/decompressor.h"
#include "reports/memory.h"

/* libarchive's filters return to us only for more input or with output, and a few bytes may stand
 * for megabytes of an inner layer's padding. So they get their input in small pieces. */
enum { PIECE_BYTES = 128, MAX_PADDING_BYTES = 64 << 20, MAX_FILTERS = 2 };

struct Layers {
    Decompressor *decompressor;
    struct archive *archive; /* has the whole stream as its one member */
    const char *fault;
    const char *unread; /* what libarchive has yet to get of the decompressor's block */
    ssize_t unread_size;
    bool is_unfiltered; /* false until that is known */
};

/* libarchive counts its input as a filter too. */
static int filter_count(const Layers *layers)
{
    return archive_filter_count(layers->archive) - 1;
}

/* No compressor doubles its input, so a filter that takes much more than it gives is skipping. */
static bool has_too_much_padding(const Layers *layers)
{
    const la_int64_t given = archive_filter_bytes(layers->archive, 0);
    for (int i = 1; i <= filter_count(layers); i++) {
        if (archive_filter_bytes(layers->archive, i) > MAX_PADDING_BYTES + 2 * given) {
            return true;
        }
    }
    return false;
}

static la_ssize_t supply(struct archive *archive, void *context, const void **block)
{
    (void)archive;
    Layers *layers = context;
    if (has_too_much_padding(layers)) {
        layers->fault = "its compression holds more padding than the limit of 64 MB";
    }
    if (layers->fault) {
        return -1;
    }
    *block = layers->unread;
    if (layers->unread_size <= 0) {
        layers->unread_size = decompressor_read(layers->decompressor, block, &layers->fault);
    }
    const ssize_t size =
        layers->is_unfiltered ? layers->unread_size : MIN(layers->unread_size, PIECE_BYTES);
    if (size > 0) {
        layers->unread = (const char *)*block + size;
        layers->unread_size -= size;
    }
    return size;
}

static void take_fault(Layers *layers)
{
    const char *cause = layers->fault ? layers->fault : archive_error_string(layers->archive);
    layers->fault = cause ? cause : "truncated";
}

Layers *layers_new(int descriptor)
{
    Layers *layers = allocated(calloc(1, sizeof *layers));
    layers->decompressor = decompressor_new(descriptor);
    struct archive *archive = layers->archive = allocated(archive_read_new());
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_lz4(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_format_raw(archive);
    if (archive_read_open(archive, layers, NULL, supply, NULL) != ARCHIVE_OK ||
        archive_read_next_header(archive, &(struct archive_entry *){NULL}) != ARCHIVE_OK) {
        take_fault(layers);
    } else if (filter_count(layers) > MAX_FILTERS) {
        layers->fault = "it has more layers of xz, bzip2 or lz4 than the limit of 2";
    }
    layers->is_unfiltered = !layers->fault && filter_count(layers) == 0;
    if (layers_are_absent(layers)) {
        lseek(descriptor, 0, SEEK_SET);
    }
    return layers;
}

void layers_free(Layers *layers)
{
    archive_read_free(layers->archive);
    decompressor_free(layers->decompressor);
    free(layers);
}

bool layers_are_absent(const Layers *layers)
{
    return layers->is_unfiltered && decompressor_is_plain(layers->decompressor);
}

uint64_t layers_consumed(const Layers *layers)
{
    return decompressor_is_plain(layers->decompressor)
               ? (uint64_t)archive_filter_bytes(layers->archive, -1)
               : decompressor_consumed(layers->decompressor);
}

ssize_t layers_read(Layers *layers, const void **block, const char **error)
{
    if (layers_are_absent(layers)) {
        return decompressor_read(layers->decompressor, block, error);
    }
    size_t size = 0;
    const int result =
        layers->fault ? ARCHIVE_FATAL
                      : archive_read_data_block(layers->archive, block, &size, &(la_int64_t){0});
    if (result == ARCHIVE_OK || result == ARCHIVE_EOF) {
        return (ssize_t)size;
    }
    take_fault(layers);
    *error = layers->fault;
    return -1;
}
