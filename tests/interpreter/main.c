/* The interpreter's command. It reads jobs from standard input, one on each line, with tabs between
 * the fields. An entry is an index, or STAGE:NAME.
 *
 *   pairs LANGUAGE  ORIGINAL.spv, entry, ROUND_TRIP.spv: a module against what glslang made of its
 *                   translation
 *   passes TARGET   MODULE.spv, entry: the IR after each pass against the IR as read
 *   lanes           MODULE.spv, entry: the model's allocated code against the IR it was made from
 *
 * Each job gets a line: `same`, `different`, `not compared` or `unsupported`, then a tab and the
 * detail. The exit status is 1 if any is `different`, and 2 for a malformed job or an unreadable
 * file. The mode `run` instead runs one workgroup on given buffers. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "analyzer/engine/choices.h"
#include "tests/interpreter/lanes/check.h"

enum { EXIT_DIFFERENT = 1, EXIT_TROUBLE = 2 };

#define RUN_STEP_LIMIT 1000000000

static const char *const verdict_names[] = {[VERDICT_SAME] = "same",
                                            [VERDICT_DIFFERENT] = "different",
                                            [VERDICT_NOT_COMPARED] = "not compared",
                                            [VERDICT_UNSUPPORTED] = "unsupported"};

typedef enum { MODE_PAIRS, MODE_PASSES, MODE_LANES } Mode;

static Verdict do_job(Workspace *workspace, char *line, Mode mode, Target target)
{
    const bool is_pair = mode == MODE_PAIRS;
    line[strcspn(line, "\r\n")] = '\0';
    const char *path = strsep(&line, "\t");
    const char *entry = strsep(&line, "\t");
    if (!entry || (line != NULL) != is_pair) {
        errx(EXIT_TROUBLE, "%s: a job has %d fields, separated by tabs", path, is_pair ? 3 : 2);
    }
    const Source original = source_load(path, entry);
    const Source other = is_pair ? source_load(line, "0") : (Source){0};
    const Verdict verdict = is_pair ? compare_modules(workspace, original, other, target)
                            : mode == MODE_LANES ? compare_allocated(workspace, original, NULL)
                                                 : compare_target(workspace, original, target);
    free((void *)original.bytes);
    free((void *)other.bytes);
    return verdict;
}

static int do_jobs(Workspace *workspace, Mode mode, Target target)
{
    int status = EXIT_SUCCESS;
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        const Verdict verdict = do_job(workspace, line, mode, target);
        if (printf("%s\t%s\n", verdict_names[verdict.kind], verdict.detail) < 0 || fflush(stdout)) {
            err(EXIT_TROUBLE, "standard output");
        }
        status = verdict.kind == VERDICT_DIFFERENT ? EXIT_DIFFERENT : status;
    }
    free(line);
    return status;
}

static uint32_t *read_words(Arena *arena, uint32_t count)
{
    uint32_t *words = ARENA_ARRAY(arena, uint32_t, count);
    if (fread(words, sizeof *words, count, stdin) != count) {
        errx(EXIT_TROUBLE, "a job is cut short");
    }
    return words;
}

static void write_word(uint32_t word)
{
    if (fwrite(&word, sizeof word, 1, stdout) != 1) {
        err(EXIT_TROUBLE, "standard output");
    }
}

static void run_on_buffers(Workspace *workspace, uint32_t module_words)
{
    Arena *arena = &workspace->job;
    const Source source = {read_words(arena, module_words), module_words * sizeof(uint32_t), "0"};
    const uint32_t buffers = *read_words(arena, 1);
    Host host = host_new(arena, 0);
    host.subgroup_size = SWIFTSHADER_SUBGROUP_SIZE;
    for (uint32_t i = 0; i < buffers; i++) {
        const uint32_t count = read_words(arena, 2)[1];
        host_fill_buffer(&host, resource_at(PLACE_BUFFER, 0, i), read_words(arena, count), count);
    }
    const Runnable *program = program_new(arena, source_read(arena, source), (ProgramOptions){0});
    const Run *run = run_program(program, &host, (RunOptions){.step_limit = RUN_STEP_LIMIT}, arena,
                                 &workspace->scratch);
    if (run->end != RUN_FINISHED) {
        errx(EXIT_TROUBLE, "%s", run->reason);
    }
    for (uint32_t i = 0; i < buffers; i++) {
        Place place = {resource_at(PLACE_BUFFER, 0, i), 0};
        const uint64_t size = host_buffer_size(&host, place.what);
        write_word((uint32_t)size);
        for (; place.where < size; place.where += sizeof(uint32_t)) {
            write_word((uint32_t)results_load(&run->results, place, SCALAR_U32));
        }
    }
    if (fflush(stdout) != 0) {
        err(EXIT_TROUBLE, "standard output");
    }
}

/* Speaks the protocol of tests/execution/run_spirv.c. */
static int run_jobs(Workspace *workspace)
{
    if (setjmp(workspace->failure.boundary)) {
        errx(EXIT_TROUBLE, "%s", workspace->failure.message);
    }
    for (uint32_t count = 0; fread(&count, sizeof count, 1, stdin) == 1;) {
        arena_reset(&workspace->job);
        run_on_buffers(workspace, count);
    }
    return EXIT_SUCCESS;
}

static int run_mode(Workspace *workspace, int count, char **arguments)
{
    if (count == 2 && strcmp(arguments[1], "run") == 0) {
        return run_jobs(workspace);
    }
    if (count == 2 && strcmp(arguments[1], "lanes") == 0) {
        return do_jobs(workspace, MODE_LANES, TARGET_MODEL);
    }
    for (Target target = 0; count == 3 && target <= TARGET_MODEL; target++) {
        const bool are_pairs = strcmp(arguments[1], "pairs") == 0;
        const bool is_offered = are_pairs ? target == TARGET_GLSL || target == TARGET_HLSL
                                          : strcmp(arguments[1], "passes") == 0;
        if (is_offered && strcmp(arguments[2], target_info(target)->name) == 0) {
            return do_jobs(workspace, are_pairs ? MODE_PAIRS : MODE_PASSES, target);
        }
    }
    warnx("usage: interpret pairs glsl|hlsl, interpret passes wgsl|glsl|msl|hlsl|model, "
          "interpret lanes, or interpret run");
    return EXIT_TROUBLE;
}

int main(int count, char **arguments)
{
    Workspace workspace;
    workspace_init(&workspace);
    const int status = run_mode(&workspace, count, arguments);
    workspace_free(&workspace);
    return status;
}
