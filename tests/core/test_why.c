/* The table of temporaries is made from what is printed, and the metric from what is placed. Over
 * the sample shaders, the two must agree. */
#include <stdlib.h>

#include "analyzer/corpus/corpus.h"
#include "tests/support/translation.h"

typedef struct {
    Settings settings;
    size_t temporaries;
} Survey;

static const char *line_at(const char *code, size_t number)
{
    while (--number) {
        code = strchr(code, '\n') + 1;
    }
    code += strspn(code, " ");
    return sandbox_text("%.*s", (int)strcspn(code, "\n"), code);
}

static void check_row(char *row, const char *code)
{
    const size_t line = strtoul(strsep(&row, "\t"), NULL, 10);
    const char *name = strsep(&row, "\t");
    assert_true(*strsep(&row, "\t"));
    assert_lacks(strsep(&row, "\t"), "line ?");
    assert_string_equal(row, line_at(code, line));
    assert_contains(row, sandbox_text(" %s", name));
}

static void check_language(Survey *survey, const ShaderFile *file, Target target)
{
    Settings settings = survey->settings;
    const Compiled plain = compile_bytes(file->bytes, file->size, target, settings);
    if (plain.outcome != OUTCOME_OK) {
        return;
    }
    const char *code = sandbox_text("%s", plain.output.text);
    settings.lists_temporaries = true;
    char *table =
        sandbox_text("%s", compile_bytes(file->bytes, file->size, target, settings).output.text);
    if (occurrences(table, "\n") != plain.output.language.temporaries + 1) {
        fail_msg("%s has %u temporaries in target %d, and not:\n%s", file->name,
                 plain.output.language.temporaries, target, table);
    }
    for (strsep(&table, "\n"); *table; survey->temporaries++) {
        check_row(strsep(&table, "\n"), code);
    }
}

static bool check_shader(void *survey, const ShaderFile *file, double progress)
{
    (void)progress;
    for (Target target = TARGET_WGSL; target <= TARGET_HLSL; target++) {
        check_language(survey, file, target);
    }
    return true;
}

static void every_temporary_is_listed_at_its_line(void **state)
{
    (void)state;
    Survey surveys[] = {{.settings.bake = BAKE_NEEDED},
                        {.settings = {.bake = BAKE_LOADS, .spill = SPILL_PER_USE}}};
    char *samples = samples_path();
    for (size_t i = 0; i < COUNT_OF(surveys); i++) {
        size_t skipped = 0;
        assert_true(
            corpora_read(&samples, 1, (ShaderVisitor){check_shader, &surveys[i]}, &skipped));
        assert_true(surveys[i].temporaries > 1000);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {SANDBOX_TEST(every_temporary_is_listed_at_its_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
