/* Picks the command that the first argument names. */
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "analyzer/base/keeper.h"
#include "analyzer/cli/commands.h"
#include "analyzer/cli/complete.h"
#include "core/base/arena.h"

static ExitCode help(const Arguments *arguments);

static const Command HELP_COMMAND = {
    .name = "help",
    .usage = "[COMMAND]",
    .summary = "Describe a command and its options",
    .max_operands = 1,
    .run = help,
};

static const Command *const COMMANDS[] = {
    &RUN_COMMAND,       &COMPARE_COMMAND, &COMMITS_COMMAND, &BISECT_COMMAND,  &CHECK_COMMAND,
    &EXPLAIN_COMMAND,   &SUMMARY_COMMAND, &RECORD_COMMAND,  &TREND_COMMAND,   &RECALL_COMMAND,
    &TRANSLATE_COMMAND, &MERGE_COMMAND,   &PACK_COMMAND,    &INSPECT_COMMAND, &EXTRACT_COMMAND,
    &DEVICES_COMMAND,   &HELP_COMMAND,
};

static void print_overview(FILE *stream)
{
    fputs("Usage: shaderstat COMMAND [ARGUMENT]...\n\n"
          "Measures what a change does to a corpus of SPIR-V shaders.\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        fprintf(stream, "  %-11s%s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    }
    fputs("\n'shaderstat help COMMAND' says more, and 'shaderstat --version' gives the version.\n",
          stream);
}

static const Command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(COMMANDS[i]->name, name) == 0) {
            return COMMANDS[i];
        }
    }
    show_error("there is no command '%s'", name);
    print_overview(stderr);
    return NULL;
}

static ExitCode help(const Arguments *arguments)
{
    if (arguments->operand_count == 0) {
        print_overview(stdout);
        return EXIT_DONE;
    }
    const Command *command = find_command(arguments->operands[0]);
    if (!command) {
        return EXIT_ERROR;
    }
    command_print_help(command);
    return EXIT_DONE;
}

static ExitCode dispatch(int count, char **words)
{
    if (count < 1) {
        print_overview(stderr);
        return EXIT_ERROR;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("shaderstat " SHADERSTAT_VERSION);
        return EXIT_DONE;
    }
    if (strcmp(words[0], "--complete") == 0) {
        print_completions(COMMANDS, COUNT_OF(COMMANDS), words + 1, (size_t)count - 1);
        return EXIT_DONE;
    }
    const bool wants_help = strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0;
    const Command *command = wants_help ? &HELP_COMMAND : find_command(words[0]);
    return command ? command_execute(command, count, words) : EXIT_ERROR;
}

/* If standard error is closed, the next file to be opened takes its number, and the messages. These
 * stand-ins are read-only, so writing a result to a closed standard output still fails. */
static void occupy_standard_descriptors(void)
{
    int descriptor = 0;
    do {
        descriptor = open("/dev/null", O_RDONLY);
    } while (descriptor >= 0 && descriptor <= STDERR_FILENO);
    close(descriptor);
}

int main(int argc, char **argv)
{
    if (argc == 1 && strcmp(argv[0], KEEPER_NAME) == 0) {
        keeper_main();
    }
    occupy_standard_descriptors();
    /* Names are UTF-8 whatever the user's locale; libarchive drops non-ASCII ones otherwise. */
    setlocale(LC_CTYPE, "C.UTF-8");
    signal(SIGCHLD, SIG_DFL); /* if our parent ignores it, no child would have an exit code */
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error like a full disk */
    const ExitCode code = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0) {
        show_error("cannot write standard output: %s", strerror(errno));
        return EXIT_ERROR;
    }
    return (int)code;
}
