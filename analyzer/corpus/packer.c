#include "analyzer/corpus/packer.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "analyzer/base/message.h"
#include "reports/text.h"

/* A window of 8 MB spans many permutations of one shader, and costs a reader little memory. */
enum { LEVEL = 12, WINDOW_LOG = 23, BLOCK_BYTES = 1 << 17, FILE_MODE = 0644 };

/* 2000-01-01. tar warns of a time of zero. */
#define FILE_TIME 946684800

struct Packer {
    FILE *stream;
    struct archive *archive;
    ZSTD_CCtx *zstd;
    char block[BLOCK_BYTES];
};

static bool compress(Packer *packer, const void *bytes, size_t size, ZSTD_EndDirective directive)
{
    ZSTD_inBuffer input = {bytes, size, 0};
    size_t pending = 0;
    do {
        ZSTD_outBuffer output = {packer->block, BLOCK_BYTES, 0};
        pending = ZSTD_compressStream2(packer->zstd, &output, &input, directive);
        if (ZSTD_isError(pending)) {
            archive_set_error(packer->archive, ENOMEM, "%s", ZSTD_getErrorName(pending));
            return false;
        }
        fwrite(packer->block, 1, output.pos, packer->stream);
    } while (directive == ZSTD_e_end ? pending > 0 : input.pos < size);
    return true;
}

static la_ssize_t receive(struct archive *archive, void *packer, const void *bytes, size_t size)
{
    (void)archive;
    return compress(packer, bytes, size, ZSTD_e_continue) ? (la_ssize_t)size : -1;
}

static bool cannot_pack(const Packer *packer)
{
    return show_error("cannot make the archive: %s", archive_error_string(packer->archive));
}

Packer *packer_open(FILE *stream)
{
    Packer *packer = allocated(malloc(sizeof *packer));
    packer->stream = stream;
    packer->zstd = allocated(ZSTD_createCCtx());
    ZSTD_CCtx_setParameter(packer->zstd, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(packer->zstd, ZSTD_c_windowLog, WINDOW_LOG);
    ZSTD_CCtx_setParameter(packer->zstd, ZSTD_c_enableLongDistanceMatching, 1);
    ZSTD_CCtx_setParameter(packer->zstd, ZSTD_c_checksumFlag, 1);
    packer->archive = allocated(archive_write_new());
    /* GNU's format stores a name of any length and any bytes as it is. A failure in either of these
     * calls stays with the archive, and shows at the next. */
    archive_write_set_format_gnutar(packer->archive);
    archive_write_open(packer->archive, packer, NULL, receive, NULL);
    return packer;
}

bool packer_add(Packer *packer, const ShaderFile *file)
{
    if (starts_with(file->name, "../") || strstr(file->name, "/../")) {
        return show_error("cannot pack %s: tar refuses a name with '..' in it", file->name);
    }
    struct archive_entry *entry = allocated(archive_entry_new());
    archive_entry_copy_pathname(entry, file->name);
    archive_entry_set_mode(entry, AE_IFREG | FILE_MODE);
    archive_entry_set_mtime(entry, FILE_TIME, 0);
    archive_entry_set_size(entry, (la_int64_t)file->size);
    const bool added =
        archive_write_header(packer->archive, entry) == ARCHIVE_OK &&
        archive_write_data(packer->archive, file->bytes, file->size) == (la_ssize_t)file->size;
    archive_entry_free(entry);
    return added || cannot_pack(packer);
}

bool packer_close(Packer *packer)
{
    const bool closed = (archive_write_close(packer->archive) == ARCHIVE_OK &&
                         compress(packer, "", 0, ZSTD_e_end)) ||
                        cannot_pack(packer);
    archive_write_free(packer->archive);
    ZSTD_freeCCtx(packer->zstd);
    free(packer);
    return closed;
}
