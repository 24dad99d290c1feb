/* Works out the sides from the command line: two revisions, run files, settings or programs. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "analyzer/base/scratch_folder.h"
#include "analyzer/cli/checkout_options.h"
#include "analyzer/cli/commands.h"
#include "analyzer/cli/options.h"
#include "analyzer/cli/pre_options.h"
#include "analyzer/cli/report.h"
#include "analyzer/cli/run_options.h"
#include "analyzer/engine/choices.h"
#include "analyzer/explain/explain.h"
#include "core/base/arena.h"

/* The head's option follows the base's. */
enum {
    TARGET,
    VARIANT,
    ENTRY,
    STAGE,
    EXTRACT,
    ALL,
    BUILD,
    PROGRAM,
    MERGE_BASE,
    BASE_SET,
    HEAD_SET,
    BASE_EMIT,
    HEAD_EMIT,
    BASE_PROGRAM
};

static const Option OPTIONS[] = {
    [TARGET] = {"target", 0, "TARGET", "the row to explain (default: the one that fared worst)"},
    [VARIANT] = {"variant", 0, "VARIANT", "its variant, such as simd16"},
    [ENTRY] = {"entry", 0, "NAME", "its entry point"},
    [STAGE] = {"stage", 0, "STAGE", "its stage"},
    [EXTRACT] = {"extract", 0, "DIR", "write the module there, and give the command for it"},
    [ALL] = {"all", 0, NULL, "show whole diffs and lists, not just their first lines"},
    [BUILD] = BUILD_OPTION,
    [PROGRAM] = PROGRAM_OPTION,
    [MERGE_BASE] = MERGE_BASE_OPTION,
    [BASE_SET] = {"base-set", 0, "KEY=VALUE", "change a setting of the base; may be repeated"},
    [HEAD_SET] = {"head-set", 0, "KEY=VALUE", "the same for the head"},
    [BASE_EMIT] = {"base-emit", 0, "DIR", "the --emit folder of the base's run file"},
    [HEAD_EMIT] = {"head-emit", 0, "DIR", "the same for the head"},
    [BASE_PROGRAM] = {"base-program", 0, "PATH", "the base's shaderstat, if it is no revision"},
};

typedef enum { FROM_SETTINGS, FROM_FILES, FROM_REVISIONS } Origin;

typedef struct {
    const Arguments *arguments;
    Arguments run; /* what follows "--" */
    Origin origin;
    Side sides[2];
    size_t side_count;
    Revision revisions[2];
    Checkout checkouts[2];
} Request;

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

static bool find_origin(Request *request)
{
    const Arguments *arguments = request->arguments;
    const char *first = arguments->operand_count > 1 ? arguments->operands[1] : NULL;
    const char *last = arguments->operands[arguments->operand_count - 1];
    if (first && is_file(first) != is_file(last)) {
        const char *file = is_file(first) ? first : last;
        return show_error("%s is a file, and %s is not. Give two run files, or two revisions; "
                          "%s~0 is always a revision",
                          file, file == first ? last : first, file);
    }
    request->origin = !first ? FROM_SETTINGS : is_file(first) ? FROM_FILES : FROM_REVISIONS;
    const bool has_base = option_value(arguments, BASE_SET) || option_value(arguments, HEAD_SET) ||
                          option_value(arguments, BASE_PROGRAM);
    request->side_count = request->origin == FROM_FILES ? arguments->operand_count - 1
                          : first || has_base           ? 2
                                                        : 1;
    request->sides[0].role = request->side_count == 2 ? "base" : "shader";
    return true;
}

/* What an option needs, if the request is not of that kind. */
static const char *unmet_need(size_t option, Origin origin)
{
    switch (option) {
    case BUILD:
    case PROGRAM:
    case MERGE_BASE: return origin == FROM_REVISIONS ? NULL : "needs revisions";
    case BASE_EMIT:
    case HEAD_EMIT: return origin == FROM_FILES ? NULL : "needs run files";
    case BASE_SET:
    case HEAD_SET: return origin == FROM_FILES ? "cannot change a run file's settings" : NULL;
    case BASE_PROGRAM:
        return origin == FROM_REVISIONS ? "is not for revisions; --program is" : NULL;
    default: return NULL;
    }
}

static bool check_options(const Request *request)
{
    for (size_t i = 0; i < request->arguments->option_count; i++) {
        const size_t option = request->arguments->options[i].option;
        const char *need = unmet_need(option, request->origin);
        if (need) {
            return show_error("--%s %s", OPTIONS[option].name, need);
        }
    }
    return true;
}

static bool read_run_arguments(Request *request)
{
    const Arguments *arguments = request->arguments;
    if (!arguments->passed_count) {
        return show_error("name the corpus after '--', as in: -- shaders/");
    }
    /* The "--" stands where a command's name would. */
    return command_parse(&RUN_COMMAND, (int)arguments->passed_count + 1, arguments->passed - 1,
                         &request->run);
}

/* The arguments of `commits` can be pasted, though some mean nothing for one shader. And a side is
 * run on the module that --pre has made. */
static bool applies_to_side(size_t option)
{
    switch (option) {
    case RUN_OUTPUT:
    case RUN_EMIT:
    case RUN_REPEAT:
    case RUN_JOBS:
    case RUN_SHARD:
    case RUN_CACHE:
    case RUN_CACHE_KEY:
    case RUN_PRE:
    case RUN_PRE_INPUT: return false;
    default: return !is_selection_option(option);
    }
}

static void take_run_options(const Arguments *run, Side *side)
{
    for (size_t i = 0; i < run->option_count; i++) {
        const GivenOption given = run->options[i];
        const Option *option = &RUN_COMMAND.options[given.option];
        if (given.option == RUN_SET) {
            VECTOR_PUSH(&side->settings, text_printf("%s", given.value));
        } else if (given.option == RUN_MSL_BIND) {
            VECTOR_PUSH(&side->settings, text_printf("%s=%s", option->name, given.value));
        } else if (applies_to_side(given.option)) {
            VECTOR_PUSH(&side->run_options, text_printf("--%s%s%s", option->name,
                                                        option->value ? "=" : "", given.value));
        }
    }
}

/* Defaults go without saying, unless the program is another, whose defaults may be too. */
static void take_recorded_settings(Side *side)
{
    char *defaults = describe_settings(&(Settings){0});
    char *unsaid = text_printf(" %s ", side->program ? "" : defaults);
    char *recorded = text_printf("%s", side->recorded.info.settings);
    texts_free(&side->settings);
    side->settings = (Texts){0};
    for (char *rest = recorded; rest;) {
        const char *setting = strsep(&rest, " ");
        char *word = text_printf(" %s ", setting);
        if (*setting && !strstr(unsaid, word)) {
            VECTOR_PUSH(&side->settings, text_printf("%s", setting));
        }
        free(word);
    }
    free(recorded);
    free(unsaid);
    free(defaults);
}

static bool prepare_side(Request *request, size_t index)
{
    const Arguments *arguments = request->arguments;
    Side *side = &request->sides[index];
    side->label = side->program = index == 0 ? option_value(arguments, BASE_PROGRAM) : NULL;
    side->kept = option_value(arguments, BASE_EMIT + index);
    take_run_options(&request->run, side);
    for (size_t i = 0; i < arguments->option_count; i++) {
        if (arguments->options[i].option == BASE_SET + index) {
            VECTOR_PUSH(&side->settings, text_printf("%s", arguments->options[i].value));
        }
    }
    if (request->origin != FROM_FILES) {
        return true;
    }
    side->label = side->recorded.path = arguments->operands[1 + index];
    if (!report_read(&side->recorded)) {
        return false;
    }
    if (side->recorded.info.settings && *side->recorded.info.settings) {
        take_recorded_settings(side);
    }
    return true;
}

static bool check_out(Request *request)
{
    const Arguments *arguments = request->arguments;
    Repository repository;
    if (!repository_open(&repository, NULL)) {
        return show_error("%s is no run file, so it was taken for a revision",
                          arguments->operands[1]);
    }
    Revision *revisions = request->revisions;
    Checkout *checkouts = request->checkouts;
    const Build build = {option_value(arguments, BUILD), option_value(arguments, PROGRAM)};
    const bool ready =
        revision_resolve_pair(&revisions[0], &revisions[1], &repository, arguments->operands[1],
                              arguments->operand_count > 2 ? arguments->operands[2] : NULL,
                              option_value(arguments, MERGE_BASE) != NULL) &&
        checkout_open_pair(&checkouts[0], &checkouts[1], &repository, &revisions[0], &revisions[1],
                           &build);
    repository_close(&repository);
    for (size_t i = 0; i < 2; i++) {
        request->sides[i].label = revisions[i].label;
        request->sides[i].program = checkouts[i].program;
        request->sides[i].folder = checkouts[i].folder;
    }
    return ready;
}

static bool refuse_name(const char *wanted, const Source *source)
{
    char *near = NULL;
    for (size_t i = 0; i < NEAR_NAMES && source->near[i].name; i++) {
        append_item(&near, ", ", "%s", source->near[i].name);
    }
    show_error("the corpus has no shader named %s%s%s", wanted, near ? ". The nearest: " : "",
               near ? near : "");
    free(near);
    return false;
}

static bool find_source(const Request *request, Side *side)
{
    const Arguments *run = &request->run;
    Corpora corpora = {.operands = run->operands, .count = run->operand_count};
    RunnerOptions options = {0};
    bool found = read_runner_options(run, RUN_JOBS, RUN_TIMEOUT, &options);
    options.jobs = 1;
    found = found &&
            (side->recorded.path ? read_recorded_step(run, &side->recorded, &options, &corpora.pre)
                                 : read_pre_options(run, RUN_PRE, &options, &corpora.pre)) &&
            source_find(&side->source, request->arguments->operands[0], side->folder, &corpora);
    free(corpora.pre.patterns.items);
    return found;
}

static bool have_same_step(const Side *first, const Side *second)
{
    return !first->recorded.path ||
           strcmp(first->recorded.info.pre, second->recorded.info.pre) == 0;
}

/* Sides without checkouts share one reading of the corpus, which may be large, or a pipe. */
static bool find_sources(Request *request)
{
    const char *wanted = request->arguments->operands[0];
    Side *first = &request->sides[0];
    Side *last = &request->sides[request->side_count - 1];
    for (Side *side = first; side <= last; side++) {
        if (side != first && !side->folder && have_same_step(first, side)) {
            source_copy(&side->source, &first->source);
        } else if (!find_source(request, side)) {
            return side->folder && show_error("that was in the checkout of %s, where relative "
                                              "paths lead",
                                              side->label);
        }
    }
    return first->source.name || last->source.name ||
           refuse_name(wanted, &(last->folder ? last : first)->source);
}

static bool gather(Request *request)
{
    bool ready = find_origin(request) && check_options(request) && read_run_arguments(request);
    for (size_t i = 0; ready && i < request->side_count; i++) {
        ready = prepare_side(request, i);
    }
    ready =
        ready && (request->origin != FROM_REVISIONS || check_out(request)) && find_sources(request);
    for (size_t i = 0; ready && i < request->side_count; i++) {
        ready = side_run(&request->sides[i]);
    }
    return ready;
}

static bool show_request(const Request *request, const Catalog *catalog)
{
    const Arguments *arguments = request->arguments;
    char *scratch = scratch_folder_make();
    Explanation explanation = {.sheet = {stdout, scratch, option_value(arguments, ALL) != NULL},
                               .catalog = catalog,
                               .sides = request->sides,
                               .side_count = request->side_count};
    const RowChoice choice = {option_value(arguments, ENTRY), option_value(arguments, STAGE),
                              option_value(arguments, TARGET), option_value(arguments, VARIANT)};
    const bool shown =
        scratch && explain_shader(&explanation, choice, option_value(arguments, EXTRACT));
    free(scratch);
    return shown;
}

static ExitCode explain(const Arguments *arguments)
{
    Catalog catalog;
    catalog_init(&catalog);
    Request request = {.arguments = arguments};
    side_init(&request.sides[0], "base", &catalog);
    side_init(&request.sides[1], "head", &catalog);
    const bool done = gather(&request) && show_request(&request, &catalog);
    for (size_t i = 0; i < 2; i++) {
        side_free(&request.sides[i]);
        checkout_close(&request.checkouts[i]);
        revision_free(&request.revisions[i]);
    }
    free(request.run.options);
    catalog_free(&catalog);
    return done ? EXIT_DONE : EXIT_ERROR;
}

const Command EXPLAIN_COMMAND = {
    .name = "explain",
    .usage = "SHADER [BASE HEAD] [OPTION]... -- CORPUS... [RUN-OPTION]...",
    .summary = "Show why one shader changed: its diff, the pass at fault, its temporaries",
    .details =
        "BASE and HEAD are two run files, as for compare, or two revisions, as for commits.\n"
        "Without them, --base-set, --head-set or --base-program makes two sides; else\n"
        "there is one.\n\n"
        "Examples:\n"
        "  shaderstat explain post/blur.frag.spv base.csv head.csv -- shaders/\n"
        "  shaderstat explain post/blur.frag.spv main HEAD --build make -- shaders/\n"
        "  shaderstat explain post/blur.frag.spv --head-set cse=off -- shaders/\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .min_operands = 1,
    .max_operands = 3,
    .passes_on = true,
    .run = explain,
};
