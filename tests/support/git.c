#include "tests/support/git.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "analyzer/git/repository.h"
#include "reports/text.h"

static char home[PATH_MAX];

void git_start(void)
{
    assert_non_null(getcwd(home, sizeof home));
    for (const char *const *name = WITHOUT_REPOSITORY; *name; name++) {
        unsetenv(*name);
    }
    write_file("gitconfig", "[user]\nname = Test\nemail = test@example.com\n"
                            "[protocol \"file\"]\nallow = always\n[gc]\nauto = 0\n"
                            "[maintenance]\nauto = false\n[core]\nfsync = none\n");
    setenv("GIT_CONFIG_GLOBAL", sandbox_text("%s/gitconfig", home), 1);
    setenv("GIT_CONFIG_NOSYSTEM", "1", 1);
    assert_shell("mkdir temporary && git init -q --template= -b main project");
    assert_int_equal(chdir("project"), 0);
}

char *git_commit(const char *subject)
{
    write_file(sandbox_text("%s/subject", home), subject);
    const Finished finished = assert_shell(
        "git add -A && git commit -q --allow-empty -F '%s/subject' && git rev-parse HEAD", home);
    return replace_text(finished.out, "\n", "");
}

static char *describe_files(void)
{
    return run_shell("cd '%s' && find project -printf '%%p %%m %%s %%C@\\n' && ls -A temporary",
                     home)
        .out;
}

Finished run_shell_harmlessly(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *line = text_vprintf(format, arguments);
    va_end(arguments);
    const char *before = describe_files();
    const Finished finished = run_shell("export TMPDIR='%s/temporary'; %s", home, line);
    free(line);
    assert_string_equal(describe_files(), before);
    return finished;
}
