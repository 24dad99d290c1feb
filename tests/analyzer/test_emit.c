#include "tests/support/sandbox.h"

#include <signal.h>
#include <sys/resource.h>

#include "analyzer/runner/emit.h"

/* The row's `file`, or NULL if it was refused. */
static char *emit_text(const char *shader, const char *entry, const char *text)
{
    Emitter emitter;
    assert_true(emitter_open(&emitter, "out/put"));
    Result result = {
        .row =
            {.shader = shader, .entry = entry, .stage = "vertex", .target = "wgsl", .variant = ""},
        .text = text,
        .text_size = strlen(text),
    };
    char *file = emitter_write(&emitter, &result) ? sandbox_text("%s", result.row.file) : NULL;
    emitter_close(&emitter);
    return file;
}

static void plain_names_stay_readable(void **state)
{
    (void)state;
    assert_string_equal(emit_text("v1.2/caf\xc3\xa9.spv", "main", "text"),
                        "v1.2/caf\xc3\xa9.spv.main.vertex.wgsl");
    assert_string_equal(read_file("out/put/v1.2/caf\xc3\xa9.spv.main.vertex.wgsl", NULL), "text");
}

static void a_full_disk_leaves_no_half_of_a_file(void **state)
{
    (void)state;
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){2, usual.rlim_max});
    const char *file = emit_text("a", "main", "text");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_null(file);
    assert_string_equal(run_shell("find out -type f").out, "");
}

static void odd_names_neither_collide_nor_escape(void **state)
{
    (void)state;
    const char *const rows[][2] = {
        {"../../up", "main"},
        {"%2E%2E/%2E%2E/up", "main"},
        {"a", "../../../b"},
        {"a.b", "c"},
        {"a", "b.c"},
        {"a", "b%2Ec"},
        {"a", ""},
        {"a", "\n\xff"},
        {"a.b.c.vertex.wgsl/inside", "main"},
        {"a", sandbox_text("%0400d1", 0)},
        {"a", sandbox_text("%0400d2", 0)},
        {sandbox_text("%0400d/a", 0), "main"},
    };
    const char *files[COUNT_OF(rows)];
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        files[i] = emit_text(rows[i][0], rows[i][1], sandbox_text("%zu", i));
        assert_non_null(files[i]);
    }
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_string_equal(read_file(sandbox_text("out/put/%s", files[i]), NULL),
                            sandbox_text("%zu", i));
    }
    assert_string_equal(run_shell("find . -type f ! -path './out/put/*'").out, "");
}

static void links_in_the_folder_are_not_followed(void **state)
{
    (void)state;
    write_file("away/precious", "kept");
    assert_shell("mkdir -p out/put && cd out/put && ln -s ../../away folder && "
                 "ln -s ../../away/precious a.main.vertex.wgsl");
    assert_null(emit_text("folder/a", "main", "text"));
    assert_non_null(emit_text("a", "main", "text"));
    assert_string_equal(run_shell("ls away; cat away/precious").out, "precious\nkept");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(plain_names_stay_readable),
        SANDBOX_TEST(a_full_disk_leaves_no_half_of_a_file),
        SANDBOX_TEST(odd_names_neither_collide_nor_escape),
        SANDBOX_TEST(links_in_the_folder_are_not_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
