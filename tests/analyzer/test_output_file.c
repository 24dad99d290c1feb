#include "tests/support/sandbox.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analyzer/base/output_file.h"

static bool publish(const char *path, const char *text)
{
    OutputFile output;
    if (!output_open(&output, path)) {
        return false;
    }
    fputs(text, output.stream);
    return output_commit(&output);
}

static void nothing_shows_until_the_commit(void **state)
{
    (void)state;
    write_file("result", "old");
    OutputFile output;
    assert_true(output_open(&output, "result"));
    fputs("new", output.stream);
    fflush(output.stream);
    assert_string_equal(run_shell("ls -A").out, "result\n");
    output_discard(&output);
    assert_string_equal(read_file("result", NULL), "old");
}

static void a_replaced_file_keeps_its_permissions(void **state)
{
    (void)state;
    write_file("result", "old");
    chmod("result", 0640);
    assert_true(publish("result", "new"));
    assert_string_equal(run_shell("ls -A; stat -c %%a result; cat result").out, "result\n640\nnew");
}

static void links_are_written_through(void **state)
{
    (void)state;
    assert_shell("mkdir a b; ln -s ../b/result a/link; ln -s loop loop");
    assert_true(publish("a/link", "first"));
    assert_true(publish("a/link", "second"));
    assert_string_equal(run_shell("test -L a/link && cat b/result").out, "second");
    assert_false(publish("loop", "text"));
}

static void pipes_and_devices_are_not_replaced(void **state)
{
    (void)state;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_true(publish("pipe", "text"));
    char received[8] = "";
    assert_int_equal(read(reader, received, sizeof received), 4);
    assert_string_equal(received, "text");
    close(reader);
    assert_true(publish("/dev/null", "text"));
    assert_false(publish("/dev/full", "text"));
}

static void a_redirection_keeps_its_position(void **state)
{
    (void)state;
    write_file("log", "before ");
    const int log = open("log", O_WRONLY | O_APPEND);
    assert_true(publish(sandbox_text("/dev/fd/%d", log), "after"));
    close(log);
    assert_string_equal(read_file("log", NULL), "before after");
}

static void a_bad_destination_is_refused_at_once(void **state)
{
    (void)state;
    OutputFile output;
    assert_false(output_open(&output, "missing/result"));
    assert_false(output_open(&output, "."));
    assert_false(output_open(&output, ""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(nothing_shows_until_the_commit),
        SANDBOX_TEST(a_replaced_file_keeps_its_permissions),
        SANDBOX_TEST(links_are_written_through),
        SANDBOX_TEST(pipes_and_devices_are_not_replaced),
        SANDBOX_TEST(a_redirection_keeps_its_position),
        SANDBOX_TEST(a_bad_destination_is_refused_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
