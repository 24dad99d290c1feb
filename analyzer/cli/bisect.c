#include <stdlib.h>

#include "analyzer/bisect/bisect.h"
#include "analyzer/cli/checkout_options.h"
#include "analyzer/cli/commands.h"
#include "analyzer/cli/gate_options.h"
#include "analyzer/cli/report.h"
#include "core/base/arena.h"

enum { FAIL_ON, ALLOW, BUILD, PROGRAM, FIRST_PARENT, REPEAT, ALL };

static const Option OPTIONS[] = {
    [FAIL_ON] = FAIL_ON_OPTION,
    [ALLOW] = ALLOW_OPTION,
    [BUILD] = BUILD_OPTION,
    [PROGRAM] = PROGRAM_OPTION,
    [FIRST_PARENT] = {"first-parent", 0, NULL, "blame a merge, and not a commit of its branch"},
    [REPEAT] = ROUNDS_OPTION,
    [ALL] = ALL_OPTION,
};

static bool read_options(const Arguments *arguments, TrialOptions *options)
{
    options->build = (Build){option_value(arguments, BUILD), option_value(arguments, PROGRAM)};
    options->list_limit = read_list_limit(arguments, ALL);
    if (!read_gate(arguments, FAIL_ON, ALLOW, &options->gate) ||
        !read_run_words(arguments, option_value(arguments, REPEAT), &options->words,
                        &options->rounds)) {
        return false;
    }
    if (!options->gate.rules.count) {
        return show_error("bisect needs a rule to search by, such as --fail-on 'any:spills>0'");
    }
    options->rounds = options->rounds ? options->rounds : TIMING_DEFAULT_ROUNDS;
    return options->rounds >= TIMING_MIN_ROUNDS || !gate_judges_time(&options->gate) ||
           show_error("a time cannot be judged from fewer than %d rounds", TIMING_MIN_ROUNDS);
}

static bool print_culprit(const Arguments *arguments, const TrialOptions *options)
{
    Range range;
    const bool opened = range_open(&range, arguments->operands[0], arguments->operands[1],
                                   option_value(arguments, FIRST_PARENT) != NULL);
    const size_t culprit = opened ? find_culprit(&range, options) : NO_COMMIT;
    if (culprit != NO_COMMIT) {
        puts(interned(&range.hashes, (uint32_t)culprit));
    }
    range_close(&range);
    return culprit != NO_COMMIT;
}

static ExitCode bisect(const Arguments *arguments)
{
    TrialOptions options = {0};
    const bool found = read_options(arguments, &options) && print_culprit(arguments, &options);
    gate_free(&options.gate);
    free(options.words.items);
    return found ? EXIT_DONE : EXIT_ERROR;
}

const Command BISECT_COMMAND = {
    .name = "bisect",
    .usage = "GOOD BAD --fail-on RULE [OPTION]... -- CORPUS... [RUN-OPTION]...",
    .summary = "Find the first commit that breaks a rule",
    .details = "Prints the commit's hash. Commits are checked out in temporary folders, as for "
               "'commits',\n"
               "and those that do not build are stepped over.\n\n"
               "Example:\n"
               "  shaderstat bisect v1.4 main --build 'make shaders' \\\n"
               "      --fail-on 'any:spills>0' -- build/shaders\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .min_operands = 2,
    .max_operands = 2,
    .passes_on = true,
    .run = bisect,
};
