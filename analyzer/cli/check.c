#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analyzer/cli/commands.h"
#include "analyzer/cli/options.h"
#include "analyzer/cli/project.h"
#include "analyzer/cli/review.h"
#include "analyzer/git/measure.h"
#include "core/base/arena.h"

enum { PROJECT = REVIEW_OPTION_COUNT, UPDATE };

static const Option OPTIONS[] = {
    REVIEW_OPTIONS,
    [PROJECT] = {"project", 0, "FILE", "read FILE instead of the nearest " PROJECT_FILE},
    [UPDATE] = {"update", 0, NULL, "rewrite the baseline from the work tree, and judge nothing"},
};

static ExitCode check_against_revision(const Project *project, const char *base)
{
    char *revisions[] = {text_printf("%s", base), text_printf(WORK_TREE_NAME)};
    const ExitCode code = COMMITS_COMMAND.run(&(Arguments){
        .options = project->options.items,
        .option_count = project->options.count,
        .operands = revisions,
        .operand_count = COUNT_OF(revisions),
        .passed = project->run_words.items,
        .passed_count = project->run_words.count,
    });
    free(revisions[0]);
    free(revisions[1]);
    return code;
}

/* The work tree is built where it is, so that the build can be an incremental one. */
typedef struct {
    Checkout checkout;
    RunWords words;
} WorkTree;

static bool work_tree_open(WorkTree *tree, const Project *project)
{
    static char name[] = "the work tree";
    static const Revision revision = {.label = name, .work_tree = true};
    *tree = (WorkTree){0};
    VECTOR_PUSH(&tree->words, "--reproducible");
    for (size_t i = 0; i < project->run_words.count; i++) {
        /* A baseline has no times, so these passes are only of use against a revision. */
        if (!starts_with(project->run_words.items[i], "--repeat=")) {
            VECTOR_PUSH(&tree->words, project->run_words.items[i]);
        }
    }
    return checkout_open_in_place(&tree->checkout, project->folder, &revision,
                                  &(Build){project->build, project->program});
}

static void work_tree_close(WorkTree *tree)
{
    checkout_close(&tree->checkout);
    free(tree->words.items);
}

static ExitCode update_baseline(const Project *project)
{
    WorkTree tree;
    const bool updated = work_tree_open(&tree, project) &&
                         checkout_run(&tree.checkout, &tree.words, project->baseline, false);
    work_tree_close(&tree);
    if (updated) {
        show_note("wrote %s", project->baseline);
    }
    return updated ? EXIT_DONE : EXIT_ERROR;
}

static bool read_baseline(Table *baseline, const Gate *gate)
{
    if (gate_judges_time(gate)) {
        return show_error("a baseline holds no times, since those of another day or machine prove "
                          "nothing; to judge time, name a revision: shaderstat check main...");
    }
    if (access(baseline->path, F_OK) != 0 && errno == ENOENT) {
        return show_error("there is no %s yet; 'shaderstat check --update' writes it",
                          baseline->path);
    }
    return report_read(baseline);
}

static bool measure_work_tree(const Project *project, Table *table)
{
    WorkTree tree;
    const bool measured = work_tree_open(&tree, project) &&
                          checkout_measure(&tree.checkout, &tree.words, table, false);
    work_tree_close(&tree);
    return measured;
}

static ExitCode review_work_tree(const Project *project, Review *review)
{
    Catalog catalog;
    Table base;
    Table head;
    catalog_init(&catalog);
    table_init(&base, &catalog, project->baseline);
    table_init(&head, &catalog, NULL);
    const ExitCode code = read_baseline(&base, &review->gate) && measure_work_tree(project, &head)
                              ? review_finish(review, &base, &head)
                              : review_abandon(review);
    /* Until a gain is in the baseline, a later change could undo it unseen. */
    if (code != EXIT_ERROR && review->found_change) {
        show_note("if the change is intended, 'shaderstat check --update' keeps it in %s",
                  project->baseline);
    }
    table_free(&base);
    table_free(&head);
    catalog_free(&catalog);
    return code;
}

static Arguments options_of(const Project *project)
{
    return (Arguments){.options = project->options.items, .option_count = project->options.count};
}

static ExitCode check_against_baseline(const Project *project)
{
    const Arguments arguments = options_of(project);
    Review review;
    return review_open(&review, &arguments) ? review_work_tree(project, &review) : EXIT_ERROR;
}

static bool has_rule(const Project *project)
{
    const Arguments options = options_of(project);
    return option_value(&options, OPTION_FAIL_ON) ||
           show_error("%s has no rule, so every change would pass; add a line such as: "
                      "fail-on = any:spills>0",
                      project->path);
}

static ExitCode check_project(const Project *project, const char *given_base, bool update)
{
    const char *base = given_base ? given_base : project->base;
    if (update && (base || !project->baseline)) {
        show_error("--update needs a baseline in %s, and no revision", project->path);
    } else if (!base && !project->baseline) {
        show_error("%s has no baseline and no base; add one, or name a revision: "
                   "shaderstat check main...",
                   project->path);
    } else if (update) {
        return update_baseline(project);
    } else if (has_rule(project)) {
        return base ? check_against_revision(project, base) : check_against_baseline(project);
    }
    return EXIT_ERROR;
}

/* -o is the user's path, and must lead to the same place from the project's folder. */
static char *absolute_output(const char *path)
{
    char *here = path && *path != '/' && strcmp(path, "-") != 0 ? getcwd(NULL, 0) : NULL;
    char *absolute = here ? text_printf("%s/%s", here, path) : NULL;
    free(here);
    return absolute;
}

/* They come after the file's, so they add to its rules and override its format. */
static void add_given_options(Project *project, const Arguments *arguments, const char *output)
{
    for (size_t i = 0; i < arguments->option_count; i++) {
        if (arguments->options[i].option < REVIEW_OPTION_COUNT) {
            VECTOR_PUSH(&project->options, arguments->options[i]);
        }
    }
    if (output) {
        VECTOR_PUSH(&project->options, (GivenOption){OPTION_OUTPUT, output});
    }
}

/* The file's own path starts from the user's folder, and the paths in it from the project's. */
static bool enter_project(const Project *project, const char *output)
{
    return output_spares(output, project->path) &&
           (chdir(project->folder) == 0 || cannot_read(project->folder)) &&
           output_spares(output, project->baseline) &&
           output_spares_corpora(output, project->run_words.items, project->run_words.count);
}

static ExitCode check(const Arguments *arguments)
{
    const char *given_output = option_value(arguments, OPTION_OUTPUT);
    char *output = absolute_output(given_output);
    Project project;
    ExitCode code = EXIT_ERROR;
    if (project_read(&project, option_value(arguments, PROJECT)) &&
        enter_project(&project, output ? output : given_output)) {
        add_given_options(&project, arguments, output);
        code = check_project(&project, arguments->operand_count ? arguments->operands[0] : NULL,
                             option_value(arguments, UPDATE) != NULL);
    }
    project_free(&project);
    free(output);
    return code;
}

const Command CHECK_COMMAND = {
    .name = "check",
    .usage = "[BASE] [OPTION]...",
    .summary = "Say whether the work tree may merge, by the rules in " PROJECT_FILE,
    .details = "It compares the work tree with the revision BASE or, without one, with the file's\n"
               "'base' or 'baseline'. Paths in the file start from its folder. Its other keys are\n"
               "'corpus' and the long options of 'run' and 'commits'.\n\n"
               "Example of " PROJECT_FILE ":\n"
               "  build = make shaders\n"
               "  corpus = build/shaders\n"
               "  baseline = shaderstat.csv\n"
               "  fail-on = model.instructions>0.5%\n"
               "  fail-on = any:spills>0\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .max_operands = 1,
    .run = check,
};
