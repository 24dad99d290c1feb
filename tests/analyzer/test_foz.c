/* Fossilize archives as a corpus. */
#include "tests/support/shader_files.h"

#include <endian.h>
#include <fcntl.h>
#include <resolv.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <xxhash.h>
#include <zlib.h>

#include "analyzer/corpus/corpus.h"

enum { RAW = 0, ZLIB = 1, NO_CRC = 2, BASE64 = 4 };
enum { MODULE = 4, PIPELINE = 6, FILE_HEADER = 16, ENTRY_HEADER = 56, STORED_SIZE_AT = 40 };

static void begin(Buffer *archive, char version)
{
    archive->size = 0;
    buffer_append(archive, "\201FOSSILIZEDB\0\0\0", FILE_HEADER - 1);
    buffer_append(archive, &version, 1);
}

static void add_entry(Buffer *archive, unsigned tag, unsigned hash, int how, const void *payload,
                      size_t size)
{
    uLongf stored_size = how & ZLIB ? compressBound(size) : size;
    unsigned char *stored = test_malloc(stored_size + 1);
    if (how & ZLIB) {
        assert_int_equal(compress(stored, &stored_size, payload, size), Z_OK);
    } else {
        memcpy(stored, payload, size);
    }
    const uint32_t crc = how & NO_CRC ? 0 : (uint32_t)crc32_z(0, stored, stored_size);
    const uint32_t fields[] = {htole32((uint32_t)stored_size), htole32(how & ZLIB ? 2 : 1),
                               htole32(crc), htole32((uint32_t)size)};
    buffer_append(archive, sandbox_text("%024x%016x", tag, hash), STORED_SIZE_AT);
    buffer_append(archive, fields, sizeof fields);
    buffer_append(archive, stored, stored_size);
    test_free(stored);
}

static void add_text(Buffer *archive, unsigned tag, unsigned hash, int how, const char *text)
{
    add_entry(archive, tag, hash, how, text, strlen(text));
}

static char *module_json(unsigned hash, const char *fields)
{
    return sandbox_text("{\"version\":6,\"shaderModules\":{\"%016x\":{%s,\"flags\":0}}}", hash,
                        fields);
}

static void add_varints(Buffer *archive, unsigned hash, int how, const char *fields,
                        const void *bytes, size_t size)
{
    const char *json = module_json(hash, fields);
    Buffer payload = {0};
    buffer_append(&payload, json, strlen(json) + 1);
    buffer_append(&payload, bytes, size);
    add_entry(archive, MODULE, hash, how, payload.bytes, payload.size);
    buffer_free(&payload);
}

static void add_code(Buffer *archive, unsigned hash, int how, const uint32_t *words, size_t size)
{
    Buffer code = {0};
    if (how & BASE64) {
        char *text = buffer_room(&code, 2 * size);
        assert_true(b64_ntop((const unsigned char *)words, size, text, 2 * size) > 0);
        add_text(archive, MODULE, hash, how,
                 module_json(hash, sandbox_text("\"code\":\"%s\",\"codeSize\":%zu", text, size)));
    } else {
        buffer_append(&code, "pad", 3);
        for (size_t i = 0; i < size / sizeof *words; i++) {
            uint32_t word = words[i];
            for (; word >= 0x80; word >>= 7) {
                buffer_append(&code, &(uint8_t){(uint8_t)(word | 0x80)}, 1);
            }
            buffer_append(&code, &(uint8_t){(uint8_t)word}, 1);
        }
        add_varints(archive, hash, how,
                    sandbox_text("\"varintOffset\":3,\"varintSize\":%zu,\"codeSize\":%zu",
                                 code.size - 3, size),
                    code.bytes, code.size);
    }
    buffer_free(&code);
}

static char *line_for(const char *name, const void *bytes, size_t size)
{
    return sandbox_text("%s %llx\n", basename(name), (unsigned long long)XXH3_64bits(bytes, size));
}

/* Returns the line that a listing should have for it. */
static char *add_module(Buffer *archive, unsigned hash, int how, unsigned seed)
{
    size_t size = 0;
    write_shader("module", seed);
    const uint32_t *words = (const uint32_t *)read_file("module", &size);
    add_code(archive, hash, how, words, size);
    return line_for(sandbox_text("%016x.spv", hash), words, size);
}

typedef struct {
    bool read;
    char *modules, *messages;
} Listing;

static bool note_module(void *context, const ShaderFile *file, double progress)
{
    (void)progress;
    Listing *listing = context;
    listing->modules = sandbox_text("%s%s", listing->modules,
                                    file->refusal ? file->refusal->message
                                                  : line_for(file->name, file->bytes, file->size));
    return true;
}

static Listing list(const Buffer *archive, size_t size)
{
    /* Making a new file for each of thousands of listings would take seconds. */
    const int file = open("a.foz", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    assert_true(write_at(file, 0, archive->bytes, size) && ftruncate(file, (off_t)size) == 0);
    close(file);
    capture_errors();
    Listing listing = {.modules = sandbox_text("%s", "")};
    listing.read = corpora_read((char *[]){sandbox_text("a.foz")}, 1,
                                (ShaderVisitor){note_module, &listing}, &(size_t){0});
    listing.messages = captured_errors();
    return listing;
}

static void assert_refused(const Buffer *archive, const char *cause)
{
    const Listing listing = list(archive, archive->size);
    assert_contains(listing.messages, cause);
    assert_false(listing.read);
}

static void every_encoding_gives_the_module(void **state)
{
    (void)state;
    Buffer archive = {0};
    for (char version = 5; version <= 6; version++) {
        begin(&archive, version);
        const char *expected = "";
        for (int how = 0; how <= (ZLIB | NO_CRC | BASE64); how++) {
            const unsigned hash = 0xa0 + (unsigned)how;
            add_text(&archive, 0xbeef, hash, how, "of a later Fossilize");
            expected = sandbox_text("%s%s", expected, add_module(&archive, hash, how, hash));
            add_text(&archive, PIPELINE, hash, how, "");
            add_module(&archive, hash, how, 0); /* the first wins */
        }
        const Listing listing = list(&archive, archive.size);
        assert_true(listing.read);
        assert_string_equal(listing.modules, expected);
        assert_string_equal(listing.messages, "");
    }
    buffer_free(&archive);
}

static void entries_may_span_reads(void **state)
{
    (void)state;
    enum { WORDS = 40000 };
    static uint32_t words[WORDS];
    for (uint32_t i = 0; i < WORDS; i++) {
        words[i] = i * 2654435761U >> i % 32;
    }
    Buffer archive = {0};
    begin(&archive, 6);
    const char *expected = "";
    const int ways[] = {RAW, ZLIB, BASE64};
    for (unsigned i = 0; i < COUNT_OF(ways); i++) {
        add_code(&archive, i, ways[i], words, sizeof words);
        expected = sandbox_text("%s%s", expected,
                                line_for(sandbox_text("%016x.spv", i), words, sizeof words));
    }
    assert_string_equal(list(&archive, archive.size).modules, expected);
    buffer_free(&archive);
}

enum { MIXED_ENTRIES = 5 };

/* Gives where each entry ends, and the listing up to there. */
static void write_mixed(Buffer *archive, size_t *ends, const char **listings)
{
    static const int ways[MIXED_ENTRIES] = {ZLIB, RAW, ZLIB, ZLIB | NO_CRC, ZLIB | BASE64};
    begin(archive, 6);
    for (unsigned i = 0; i < MIXED_ENTRIES; i++) {
        const char *line = "";
        if (i == 2) {
            add_text(archive, PIPELINE, i, ways[i], "{\"version\":6,\"graphicsPipelines\":{}}");
        } else {
            line = add_module(archive, i, ways[i], i);
        }
        ends[i] = archive->size;
        listings[i] = sandbox_text("%s%s", i ? listings[i - 1] : "", line);
    }
}

static void every_cut_gives_the_entries_before_it(void **state)
{
    (void)state;
    Buffer archive = {0};
    size_t ends[MIXED_ENTRIES];
    const char *listings[MIXED_ENTRIES];
    write_mixed(&archive, ends, listings);
    for (size_t size = 1, whole = 0; size <= archive.size; size++) {
        const bool between = size == ends[whole] || size == FILE_HEADER;
        whole += size == ends[whole];
        const Listing listing = list(&archive, size);
        assert_string_equal(listing.modules, whole ? listings[whole - 1] : "");
        assert_int_equal(listing.read, whole > 0);
        assert_int_equal(strstr(listing.messages, "warning: a.foz is cut short") != NULL, !between);
    }
    buffer_free(&archive);
}

static void zeros_in_a_cut_entry_are_no_header(void **state)
{
    (void)state;
    Buffer archive = {0};
    begin(&archive, 6);
    const char *first = add_module(&archive, 1, RAW, 1);
    add_text(&archive, PIPELINE, 2, RAW, sandbox_text("[\"%0100d\"]", 0));
    const Listing listing = list(&archive, archive.size - 1);
    assert_true(listing.read);
    assert_string_equal(listing.modules, first);
    buffer_free(&archive);
}

/* Every bit of every header is flipped, and a seeded one in each byte of a payload. */
static void no_flip_gives_a_wrong_module_or_hides_one(void **state)
{
    (void)state;
    Buffer archive = {0};
    size_t ends[MIXED_ENTRIES];
    const char *listings[MIXED_ENTRIES];
    write_mixed(&archive, ends, listings);
    unsigned char *bytes = archive.bytes;
    unsigned seed = 1;
    size_t refused = 0;
    for (size_t at = 0, entry = 0; at < archive.size; at++) {
        entry += at == ends[entry];
        const bool in_header = at < (entry ? ends[entry - 1] : FILE_HEADER) + ENTRY_HEADER;
        for (int bit = 0; bit < (in_header ? 8 : 1); bit++) {
            const unsigned char mask = (unsigned char)(1 << (in_header ? bit : rand_r(&seed) % 8));
            bytes[at] ^= mask;
            const Listing listing = list(&archive, archive.size);
            bytes[at] ^= mask;
            refused += !listing.read;
            assert_lacks(listing.messages, "cut short");
            if (listing.read && !strstr(listing.messages, "whose tag is unknown or damaged")) {
                assert_string_equal(listing.modules, listings[MIXED_ENTRIES - 1]);
            }
            char *rest = listing.modules;
            for (const char *line = strsep(&rest, "\n"); line; line = strsep(&rest, "\n")) {
                assert_contains(listings[MIXED_ENTRIES - 1], line);
            }
        }
    }
    assert_true(refused > archive.size);
    buffer_free(&archive);
}

static void bad_payloads_are_named(void **state)
{
    (void)state;
    const char *const cases[][3] = {
        {"\"varintOffset\":0,\"varintSize\":2,\"codeSize\":4", "\1\1", "varints do not decode"},
        {"\"varintOffset\":0,\"varintSize\":1,\"codeSize\":8", "\1", "varints do not decode"},
        {"\"varintOffset\":0,\"varintSize\":1,\"codeSize\":5", "\1", "varints do not decode"},
        {"\"varintOffset\":0,\"varintSize\":1,\"codeSize\":4", "\x81\1", "varints do not decode"},
        {"\"varintOffset\":0,\"varintSize\":5,\"codeSize\":4", "\xff\xff\xff\xff\x10", "varints"},
        {"\"varintOffset\":0,\"varintSize\":6,\"codeSize\":4", "\x80\x80\x80\x80\x80\1", "varints"},
        {"\"varintOffset\":1,\"varintSize\":1,\"codeSize\":4", "\1", "its code lies outside it"},
        {"\"varintOffset\":-1,\"varintSize\":1,\"codeSize\":4", "\1", "its varintOffset is"},
        {"\"varintOffset\":0,\"varintSize\":1", "\1", "its codeSize is missing"},
        {"\"code\":\"AAAA\",\"codeSize\":4", "", "base64"},
        {"\"code\":\"AAAAAAAAAAAA\",\"codeSize\":4", "", "base64"},
        {"\"code\":\"AA?AAA==\",\"codeSize\":4", "", "base64"},
        {"]", "", "is not the JSON of one"},
    };
    Buffer archive = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        begin(&archive, 6);
        add_varints(&archive, 1, RAW, cases[i][0], cases[i][1], strlen(cases[i][1]));
        assert_refused(&archive, "a.foz is damaged in the entry at byte 16: ");
        assert_refused(&archive, cases[i][2]);
    }
    buffer_free(&archive);
}

static void versions_and_limits_are_kept(void **state)
{
    (void)state;
    Buffer archive = {0};
    begin(&archive, 7);
    assert_refused(&archive, "of version 7, and only 5 and 6");
    begin(&archive, 6);
    add_text(&archive, MODULE, 1, RAW, module_json(1, "\"code\":\"\",\"codeSize\":67108868"));
    assert_string_equal(list(&archive, archive.size).modules, "larger than the limit of 64 MB");

    begin(&archive, 6);
    add_module(&archive, 1, RAW, 1);
    add_module(&archive, 2, RAW, 2);
    unsigned char *lengths = (unsigned char *)archive.bytes + FILE_HEADER + STORED_SIZE_AT;
    lengths[2] = lengths[14] = 1;
    assert_refused(&archive, "its length runs past the end of the file, but its data does not");
    lengths[3] = lengths[15] = 8;
    assert_refused(&archive, "larger than the limit of 128 MB");
    buffer_free(&archive);
}

static void write_archive(const char *path, unsigned hash)
{
    Buffer archive = {0};
    begin(&archive, 6);
    add_module(&archive, hash, ZLIB, hash);
    write_bytes(path, archive.bytes, archive.size);
    buffer_free(&archive);
}

static char *names_in(const char *arguments)
{
    assert_shaderstat("run -j1 --target wgsl -o run.csv %s", arguments);
    return run_shell("tail -n +2 run.csv | cut -d, -f1,2,7 | sed 's/000000000000000//'").out;
}

static void names_and_apps_survive_any_packaging(void **state)
{
    (void)state;
    write_archive("c/deep/down/game.f93c.1.foz", 1);
    write_archive("c/deep/down/game.f93c.2.foz", 1);
    write_archive("c/one/cache.FOZ", 2);
    write_archive("c/two/cache.foz", 3);
    write_archive("c/capture", 4);
    write_shader("c/one/plain.spv", 5);
    write_file("c/idle.foz", "");
    write_bytes("c/._idle.foz", "\0\5\26\7", 4);
    assert_shell("ln c/capture c/hard.foz && ln -s capture c/soft.foz && tar -C c -czf c.tgz . && "
                 "\"$SHADERSTAT\" pack c -j1 -o c.tar.zst && \"$SHADERSTAT\" extract c.tgz -o x");
    const char *const corpora[] = {"c", "c.tgz", "c.tar.zst", "x"};
    for (size_t i = 0; i < COUNT_OF(corpora); i++) {
        assert_string_equal(names_in(corpora[i]), "capture.foz/4.spv,capture,ok\n"
                                                  "deep/down/game.f93c.1.foz/1.spv,game,ok\n"
                                                  "deep/down/game.f93c.2.foz/1.spv,game,ok\n"
                                                  "hard.foz/4.spv,hard,ok\n"
                                                  "one/cache.FOZ/2.spv,one/cache,ok\n"
                                                  "one/plain.spv,one,ok\n"
                                                  "soft.foz/4.spv,soft,ok\n"
                                                  "two/cache.foz/3.spv,two/cache,ok\n");
    }
    assert_string_equal(names_in("c --name 'two/*'"), "two/cache.foz/3.spv,two/cache,ok\n");
    assert_string_equal(names_in("n=c/two/cache.foz"), "n/cache.foz/3.spv,cache,ok\n");
}

static void nothing_is_published_from_a_damaged_archive(void **state)
{
    (void)state;
    write_archive("c/a.foz", 1);
    write_archive("c/b.foz", 2);
    write_file("lfs/a.foz", "version https://git-lfs.example/spec/v1\n");
    write_file("text/a.foz", "not an archive");
    write_file("kept.csv", "kept");
    assert_shell("printf X | dd of=c/b.foz bs=1 seek=90 conv=notrunc && tar -C c -cf c.tar . && "
                 "mkdir link && ln -s gone link/a.foz");
    const char *const cases[][2] = {
        {"run c -j1 -o kept.csv", "c/b.foz is damaged in the entry at byte 16: its CRC-32"},
        {"extract c.tar -o out", "b.foz in c.tar is damaged in the entry at byte 16"},
        {"inspect lfs -o kept.csv", "lfs/a.foz is a Git LFS pointer"},
        {"translate c/a.foz --target wgsl", "a Fossilize archive, whose modules"},
        {"inspect text", "is no Fossilize archive"},
        {"inspect link", "a.foz is a link to a file that is not there"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_error(run_shaderstat("%s", cases[i][0]), cases[i][1]);
    }
    assert_string_equal(read_file("kept.csv", NULL), "kept");
    assert_false(file_exists("out"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_encoding_gives_the_module),
        SANDBOX_TEST(entries_may_span_reads),
        SANDBOX_TEST(every_cut_gives_the_entries_before_it),
        SANDBOX_TEST(zeros_in_a_cut_entry_are_no_header),
        SANDBOX_TEST(no_flip_gives_a_wrong_module_or_hides_one),
        SANDBOX_TEST(bad_payloads_are_named),
        SANDBOX_TEST(versions_and_limits_are_kept),
        SANDBOX_TEST(names_and_apps_survive_any_packaging),
        SANDBOX_TEST(nothing_is_published_from_a_damaged_archive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
