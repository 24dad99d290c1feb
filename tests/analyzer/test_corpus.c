#include "tests/support/shader_files.h"

#include <archive.h>
#include <archive_entry.h>
#include <endian.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

#include "analyzer/corpus/corpus.h"

enum { MAX_SHADERS = 32 };

typedef struct {
    bool read;
    size_t count, skipped;
    char *lines[MAX_SHADERS];
    char *text;  /* the lines in order: name, then hash or refusal */
    char *names; /* in the same order, each with a space after it */
} Listing;

static bool note_shader(void *context, const ShaderFile *file, double progress)
{
    (void)progress;
    Listing *listing = context;
    assert_true(listing->count < MAX_SHADERS);
    listing->lines[listing->count++] =
        file->refusal ? sandbox_text("%s\t%s\n", file->name, file->refusal->message)
                      : sandbox_text("%s\t%llx\n", file->name,
                                     (unsigned long long)XXH3_64bits(file->bytes, file->size));
    return true;
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static Listing list(const char *operand)
{
    Listing listing = {.text = sandbox_text("%s", ""), .names = sandbox_text("%s", "")};
    char *operands[] = {sandbox_text("%s", operand)};
    listing.read =
        corpora_read(operands, 1, (ShaderVisitor){note_shader, &listing}, &listing.skipped);
    qsort(listing.lines, listing.count, sizeof *listing.lines, by_text);
    for (size_t i = 0; i < listing.count; i++) {
        const char *line = listing.lines[i];
        listing.text = sandbox_text("%s%s", listing.text, line);
        listing.names = sandbox_text("%s%.*s ", listing.names, (int)strcspn(line, "\t"), line);
    }
    return listing;
}

/* For the tests that expect hundreds of errors. */
static Listing list_quietly(const char *operand)
{
    capture_errors();
    const Listing listing = list(operand);
    captured_errors();
    return listing;
}

static void assert_same_corpus(const char *archive, const char *folder)
{
    const Listing packed = list(archive);
    const Listing loose = list(folder);
    assert_true(packed.read && loose.read);
    assert_string_equal(packed.text, loose.text);
    assert_int_equal(packed.skipped, loose.skipped);
}

/* Writes each of `names`, a file under c/, with libarchive, in the format of the path's ending. */
static void write_archive(const char *path, const char *const *names, size_t count)
{
    struct archive *archive = archive_write_new();
    assert_int_equal(archive_write_set_format_filter_by_ext(archive, path), ARCHIVE_OK);
    assert_int_equal(archive_write_open_filename(archive, path), ARCHIVE_OK);
    for (size_t i = 0; i < count; i++) {
        size_t size = 0;
        const char *bytes = read_file(sandbox_text("c/%s", names[i]), &size);
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, names[i]);
        archive_entry_set_mode(entry, AE_IFREG | 0644);
        archive_entry_set_size(entry, (la_int64_t)size);
        assert_int_equal(archive_write_header(archive, entry), ARCHIVE_OK);
        assert_int_equal(archive_write_data(archive, bytes, size), size);
        archive_entry_free(entry);
    }
    assert_int_equal(archive_write_free(archive), ARCHIVE_OK);
}

static void shaders_are_known_by_name_or_by_magic(void **state)
{
    (void)state;
    write_shader("c/deep/er/a.spv", 1);
    write_shader("c/no-ending", 2);
    write_shader("c/big.bin", 3);
    swap_byte_order("c/big.bin");
    write_file("c/EMPTY.SPV", "");
    write_file("c/text.SpvAsm", "junk");
    write_file("c/z.spv.zst", "junk");
    write_file("c/README.md", "words");
    write_file("c/empty", "");
    write_bytes("c/._a.spv", "\0\5\26\7 attributes", 15);
    write_shader("c/.git/lfs/object", 4);
    assert_shell("mkfifo c/pipe && tar -C c -cf c.tar .");

    const Listing listing = list("c/");
    assert_string_equal(listing.names,
                        "EMPTY.SPV big.bin deep/er/a.spv no-ending text.SpvAsm z.spv.zst ");
    assert_int_equal(listing.skipped, 4);
    assert_same_corpus("c.tar", "c");
}

static void operands_may_be_files_and_have_names(void **state)
{
    (void)state;
    write_shader("c/a.spv", 1);
    write_shader("x=y/b", 2);
    assert_string_equal(list("c/a.spv").names, "a.spv ");
    assert_string_equal(list("game=c").names, "game/a.spv ");
    assert_string_equal(list("./one/two/=c/a.spv").names, "one/two/a.spv ");
    assert_string_equal(list("x=y").names, "b ");
    assert_string_equal(list("n=x=y/b").names, "n/b ");
}

static void every_kind_of_archive_matches_its_folder(void **state)
{
    (void)state;
    const char *const names[] = {"z.spv", "caf\xc3\xa9/\xe5\xbd\xb1.spv", "notes.txt",
                                 sandbox_text("%0150d/long.spv", 0)};
    for (unsigned i = 0; i < COUNT_OF(names); i++) {
        write_shader(sandbox_text("c/%s", names[i]), i);
    }
    write_file("c/notes.txt", "words");
    const char *const archives[] = {"c.tar", "c.tar.gz", "c.tar.bz2", "c.tar.xz", "c.zip"};
    for (size_t i = 0; i < COUNT_OF(archives); i++) {
        write_archive(archives[i], names, COUNT_OF(names));
        assert_same_corpus(archives[i], "c");
    }
    assert_shell("zstd -q --long=31 <c.tar >c.tar.zst");
    assert_same_corpus("c.tar.zst", "c");
    assert_shell("xz c.tar.bz2 && bzip2 -k c.tar.xz && gzip c.tar.xz");
    assert_same_corpus("c.tar.bz2.xz", "c");
    assert_same_corpus("c.tar.xz.bz2", "c");
    assert_same_corpus("c.tar.xz.gz", "c");
}

static void names_keep_their_bytes(void **state)
{
    (void)state;
    write_shader("c/caf\xc3\xa9.spv", 2);
    write_shader("c/caf\xe9.spv", 3);
    assert_shell("export LC_ALL=C.UTF-8; tar -C c -cf gnu.tar . && tar -C c -H pax -cf pax.tar .");
    assert_same_corpus("gnu.tar", "c");
    assert_same_corpus("pax.tar", "c");
}

static void links_stand_for_their_files(void **state)
{
    (void)state;
    write_shader("c/one/a.spv", 1);
    write_file("c/one/text", shader_text(2, ""));
    assert_shell("cd c && mkdir two && ln one/a.spv two/hard.spv && ln one/text two/t.spvasm && "
                 "ln -s ../one/a.spv two/soft && ln -s two/soft chain.spv && ln -s one alias && "
                 "ln -s alias/a.spv via.spv && ln -s gone broken.spv && ln -s self.spv self.spv && "
                 "ln -s . loop && ln -s .. up && tar -cf - . | zstd -q >../c.tar.zst");
    const Listing listing = list("c");
    assert_string_equal(listing.names, "broken.spv chain.spv one/a.spv self.spv two/hard.spv "
                                       "two/soft two/t.spvasm via.spv ");
    assert_contains(listing.text, "broken.spv\ta link to a file that is not there");
    assert_same_corpus("c.tar.zst", "c");
}

static void links_to_outside_folders_are_followed(void **state)
{
    (void)state;
    write_shader("away/a.spv", 1);
    assert_shell("mkdir c && ln -s ../away c/game && ln -s ../c away/back && ln -s . away/self");
    assert_string_equal(list("c").names, "game/a.spv ");
}

static void appended_archives_are_read_to_the_end(void **state)
{
    (void)state;
    write_shader("c/a.spv", 1);
    write_shader("c/b.spv", 2);
    assert_shell(
        "tar -C c -cf a.tar a.spv && tar -C c -cf b.tar b.spv && cat a.tar b.tar >ab.tar && "
        "zstd -qc a.tar b.tar >ab.tar.zst && gzip -c a.tar b.tar >ab.tar.gz");
    assert_same_corpus("ab.tar", "c");
    assert_same_corpus("ab.tar.zst", "c");
    assert_same_corpus("ab.tar.gz", "c");
    assert_shell("echo junk >>ab.tar.zst");
    assert_false(list("ab.tar.zst").read);
}

static const char *const CHECKSUMMED[] = {"c.tar.zst", "c.tar.gz", "c.tar.xz", "c.zip", "c64.zip"};

static void put_number(FILE *file, uint64_t number, size_t bytes)
{
    fwrite(&(uint64_t){htole64(number)}, bytes, 1, file);
}

/* Rewrites a zip file's directory as it would be past 4 GB, with every place in zip64's fields. */
static void write_as_zip64(const char *from, const char *to)
{
    size_t size = 0;
    const char *bytes = read_file(from, &size);
    const char *entry = memmem(bytes, size, "PK\1\2", 4);
    const uint64_t start = (uint64_t)(entry - bytes);
    FILE *file = fopen(to, "wb");
    assert_non_null(file);
    fwrite(bytes, start, 1, file);
    uint64_t count = 0;
    for (; entry[2] == 1; entry += 46 + entry[28] + entry[30], count++) {
        fwrite(entry, 30, 1, file);
        put_number(file, 12, 2); /* the length of the one extra field */
        fwrite(entry + 32, 10, 1, file);
        put_number(file, UINT32_MAX, 4);
        fwrite(entry + 46, (size_t)entry[28], 1, file);
        put_number(file, 0x80001, 4);
        fwrite(entry + 42, 4, 1, file);
        put_number(file, 0, 4);
    }
    const uint64_t end = (uint64_t)ftell(file);
    const uint64_t fields[][2] = {
        {0x06064b50, 4}, {44, 8},          {0x2d002d, 4},   {0, 8},          {count, 8},
        {count, 8},      {end - start, 8}, {start, 8},      {0x07064b50, 8}, {end, 8},
        {1, 4},          {0x06054b50, 8},  {UINT64_MAX, 8}, {UINT32_MAX, 6}};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        put_number(file, fields[i][0], fields[i][1]);
    }
    fclose(file);
}

static void write_checksummed_archives(void)
{
    static const char *const names[] = {"a.spv", "b.spv", "by-magic"};
    for (unsigned i = 0; i < COUNT_OF(names); i++) {
        write_shader(sandbox_text("c/%s", names[i]), i);
    }
    write_archive("c.tar", names, COUNT_OF(names));
    write_archive("c.tar.xz", names, COUNT_OF(names));
    write_archive("c.zip", names, COUNT_OF(names));
    assert_shell("zstd -q c.tar && gzip -kn c.tar");
    write_as_zip64("c.zip", "c64.zip");
    assert_same_corpus("c64.zip", "c");
}

static void no_flipped_bit_changes_a_shader(void **state)
{
    (void)state;
    write_checksummed_archives();
    const Listing whole = list("c");
    for (size_t i = 0; i < COUNT_OF(CHECKSUMMED); i++) {
        size_t size = 0;
        uint8_t *bytes = (uint8_t *)read_file(CHECKSUMMED[i], &size);
        /* Every ninth bit, but each one of a zip file's directory, which no checksum covers. */
        const uint8_t *directory = memmem(bytes, size, "PK\1\2", 4);
        for (size_t bit = 0; bit < 8 * size;
             bit += directory && bytes + bit / 8 >= directory ? 1 : 9) {
            bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
            write_bytes("damaged", bytes, size);
            bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
            const Listing listing = list_quietly("damaged");
            if (listing.read && strcmp(listing.text, whole.text) != 0) {
                fail_msg("%s, bit %zu:\n%s", CHECKSUMMED[i], bit, listing.text);
            }
        }
    }
}

static void every_cut_is_noticed(void **state)
{
    (void)state;
    write_checksummed_archives();
    for (size_t i = 0; i < COUNT_OF(CHECKSUMMED); i++) {
        size_t size = 0;
        const char *bytes = read_file(CHECKSUMMED[i], &size);
        for (size_t length = 0; length < size; length++) {
            write_bytes("cut", bytes, length);
            if (list_quietly("cut").read) {
                fail_msg("%s, cut to %zu of %zu bytes", CHECKSUMMED[i], length, size);
            }
        }
    }
    /* Each of the three members takes two blocks. */
    for (size_t length = 256; length <= 3072; length += 256) {
        write_bytes("cut", read_file("c.tar", NULL), length);
        assert_false(list_quietly("cut").read);
    }
}

static void what_is_too_large_is_refused(void **state)
{
    (void)state;
    assert_shell("mkdir c && truncate -s 65M c/large.spv && tar -C c -cf - . | zstd -q >c.tar.zst");
    assert_contains(list("c").text, "large.spv\tlarger than the limit of 64 MB");
    assert_same_corpus("c.tar.zst", "c");

    assert_shell("truncate -s 1T c/bomb && tar -C c -Scf bomb.tar .");
    assert_int_equal(list("c").skipped, 1);
    assert_false(list("bomb.tar").read);
}

int main(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(shaders_are_known_by_name_or_by_magic),
        SANDBOX_TEST(operands_may_be_files_and_have_names),
        SANDBOX_TEST(every_kind_of_archive_matches_its_folder),
        SANDBOX_TEST(names_keep_their_bytes),
        SANDBOX_TEST(links_stand_for_their_files),
        SANDBOX_TEST(links_to_outside_folders_are_followed),
        SANDBOX_TEST(appended_archives_are_read_to_the_end),
        SANDBOX_TEST(no_flipped_bit_changes_a_shader),
        SANDBOX_TEST(every_cut_is_noticed),
        SANDBOX_TEST(what_is_too_large_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
