#include "analyzer/runner/journal.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analyzer/base/files.h"
#include "reports/interner.h"
#include "reports/text.h"

#define EXTENSION ".rows"

enum { READ_BYTES = 1 << 16 };

/* A record is this, and then `size` bytes. The label has its own checksum, so that a damaged size
 * is never believed. */
typedef struct {
    Identity key;
    uint64_t size, bytes_sum;
    uint64_t label_sum; /* of the above */
} Label;

typedef struct {
    size_t file;
    uint64_t offset, size; /* with the label */
} Place;

struct Journal {
    char *folder;
    Texts files;
    Interner keys; /* they number the places */
    VECTOR(Place) places;

    Buffer record;
    int reading; /* a descriptor for that one of the files */
    size_t file_read;

    Buffer unwritten;
    int writing; /* a descriptor for this process's own file, once it has one */
    char *own_file;
    uint64_t written;
};

static uint64_t sum_of(const Label *label)
{
    return XXH3_64bits(label, offsetof(Label, label_sum));
}

static bool is_whole(const Label *label, const void *bytes)
{
    return label->label_sum == sum_of(label) && label->bytes_sum == XXH3_64bits(bytes, label->size);
}

static bool read_record(FILE *file, uint64_t bytes_left, Label *label, Buffer *bytes)
{
    return fread(label, sizeof *label, 1, file) == 1 && label->label_sum == sum_of(label) &&
           label->size <= bytes_left &&
           fread(buffer_room(bytes, label->size), label->size, 1, file) == 1;
}

/* Damaged bytes cost their record, and a damaged label the rest of the file. */
static void index_file(Journal *journal, size_t index)
{
    const char *path = journal->files.items[index];
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    if (!file) {
        return;
    }
    char block[READ_BYTES];
    setvbuf(file, block, _IOFBF, sizeof block);
    const uint64_t end = (uint64_t)status.st_size;
    Label label;
    for (uint64_t at = 0; at < end && read_record(file, end - at, &label, &journal->record);) {
        const Place place = {index, at, sizeof label + label.size};
        if (is_whole(&label, journal->record.bytes) &&
            intern(&journal->keys, &label.key, sizeof label.key) == journal->places.count) {
            VECTOR_PUSH(&journal->places, place);
        }
        at += place.size;
    }
    fclose(file);
}

Journal *journal_open(const char *folder)
{
    Journal *journal = allocated(malloc(sizeof *journal));
    *journal = (Journal){.folder = text_printf("%s", folder), .reading = -1, .writing = -1};
    DIR *listing = opendir(folder);
    if (!listing) {
        return journal;
    }
    futimens(dirfd(listing), NULL); /* its date then shows when it was last of use */
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (ends_with(entry->d_name, EXTENSION)) {
            VECTOR_PUSH(&journal->files, text_printf("%s/%s", folder, entry->d_name));
            index_file(journal, journal->files.count - 1);
        }
    }
    closedir(listing);
    return journal;
}

static void close_if_open(int descriptor)
{
    if (descriptor >= 0) {
        close(descriptor);
    }
}

void journal_close(Journal *journal)
{
    close_if_open(journal->reading);
    close_if_open(journal->writing);
    free(journal->folder);
    free(journal->own_file);
    texts_free(&journal->files);
    interner_free(&journal->keys);
    free(journal->places.items);
    buffer_free(&journal->record);
    buffer_free(&journal->unwritten);
    free(journal);
}

bool journal_has(const Journal *journal, Identity key)
{
    return interner_find(&journal->keys, &key, sizeof key) != UINT32_MAX;
}

const char *journal_get(Journal *journal, Identity key, size_t *size)
{
    const uint32_t index = interner_find(&journal->keys, &key, sizeof key);
    if (index == UINT32_MAX) {
        return NULL;
    }
    const Place place = journal->places.items[index];
    if (journal->reading < 0 || journal->file_read != place.file) {
        close_if_open(journal->reading);
        journal->reading = open(journal->files.items[place.file], O_RDONLY | O_CLOEXEC);
        journal->file_read = place.file;
    }
    if (!buffer_read_at(&journal->record, journal->reading, place.offset, place.size)) {
        return NULL;
    }
    const Label *label = journal->record.bytes;
    *size = place.size - sizeof *label;
    const bool found =
        XXH128_isEqual(label->key, key) && label->size == *size && is_whole(label, label + 1);
    return found ? (const char *)(label + 1) : NULL;
}

void journal_put(Journal *journal, Identity key, const Buffer *bytes)
{
    Label label = {key, bytes->size, XXH3_64bits(bytes->bytes, bytes->size), 0};
    label.label_sum = sum_of(&label);
    buffer_append(&journal->unwritten, &label, sizeof label);
    buffer_append(&journal->unwritten, bytes->bytes, bytes->size);
}

/* Not mkstemp, whose file other users of a shared cache could not read. */
static bool begin_file(Journal *journal)
{
    uint64_t name = 0;
    if (!make_folders(journal->folder) || getrandom(&name, sizeof name, 0) < 0) {
        return false;
    }
    journal->own_file = text_printf("%s/%s" EXTENSION, journal->folder, hash_text(name).digits);
    journal->writing =
        open(journal->own_file, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    return journal->writing >= 0;
}

bool journal_flush(Journal *journal)
{
    const size_t size = journal->unwritten.size;
    journal->unwritten.size = 0;
    if (size > 0 &&
        ((journal->writing < 0 && !begin_file(journal)) ||
         !write_at(journal->writing, journal->written, journal->unwritten.bytes, size))) {
        return false;
    }
    journal->written += size;
    return true;
}

void journal_take_back(Journal *journal)
{
    if (journal->writing >= 0) {
        unlink(journal->own_file);
    }
}
