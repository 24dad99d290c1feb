#include <stdlib.h>

#include "analyzer/explain/diff.h"
#include "analyzer/explain/divergence.h"
#include "tests/support/sandbox.h"

/* "a:x b:y" is the listing of a pass a that leaves the code x, and a pass b that leaves y. */
static char *listing(const char *passes)
{
    return sandbox_text("; after %s\n",
                        replace_text(replace_text(passes, " ", "\n; after "), ":", "\n"));
}

static void the_pass_after_the_last_common_code_is_blamed(void **state)
{
    (void)state;
    static const struct {
        const char *base, *head;
        Parting parting;
        const char *blamed;
    } rows[] = {
        {"a:x b:y c:z", "a:x b:Y c:Z", PART_IN_PASS, "b"},
        /* A pass has stopped doing anything, or has started to. */
        {"a:x b:y c:z", "a:x b:x c:Z", PART_IN_PASS, "b"},
        {"a:x b:x c:z", "a:x b:Y c:Z", PART_IN_PASS, "b"},
        /* A new pass that does nothing here, or nothing that lasts. */
        {"a:x b:y c:z", "a:x new:x b:y c:Z", PART_IN_PASS, "c"},
        {"a:x b:y c:z", "a:x new:w b:y c:Z", PART_IN_PASS, "c"},
        {"a:x b:y", "a:x renamed:y", PART_NEVER, "renamed"},
        {"a:x b:y c:z", "a:x new:w b:Y c:Z", PART_ONE_SIDE, "new"},
        {"a:x gone:y c:z", "a:x c:Z", PART_ONE_SIDE, "gone"},
        {"a:x b:y", "a:x b:y last:z", PART_ONE_SIDE, "last"},
        {"a:x b:y", "a:x other:Y", PART_TWO_WAYS, "other"},
        {"a:%1,v2,%1 b:y", "a:%7,v9,%7 b:Y", PART_IN_PASS, "b"},
        {"a:%1,%2,%1 b:y", "a:%1,%2,%2 b:Y", PART_IN_PASS, "a"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Steps sides[] = {steps_parse("read\n", listing(rows[i].base)),
                               steps_parse("read\n", listing(rows[i].head))};
        const Divergence found = find_divergence(sides);
        const Step *blamed = found.steps[found.parting == PART_ONE_SIDE ? found.side : 1];
        assert_string_equal(blamed->pass, rows[i].blamed);
        assert_int_equal(found.parting, rows[i].parting);
        free(sides[0].items);
        free(sides[1].items);
    }
}

static void renumbering_keeps_types_constants_and_names(void **state)
{
    (void)state;
    char *text = renumbered("%uv.9: Light.31 = call @f.4 %uv.9, 1.5f ^8\n"
                            "  12  v40:f32 = mul u6+24:f32, 0.25:f32 b7\n");
    assert_string_equal(text, "%uv.0: Light.1 = call @f.2 %uv.0, 1.5f ^3\n"
                              "  v4:f32 = mul u6+24:f32, 0.25:f32 b5\n");
    free(text);
}

static char *diff_of(const char *base, const char *head, DiffKind kind)
{
    const Sheet sheet = {fopen("shown", "we"), ".", false};
    assert_true(show_diff(&sheet, base, head, kind));
    fclose(sheet.stream);
    return read_file("shown", NULL);
}

static void a_diff_of_listings_looks_past_the_numbers(void **state)
{
    (void)state;
    assert_string_equal(
        diff_of("%1 = a\n%2 = b %1\n", "%1 = new\n%2 = a\n%3 = b %2\n", DIFF_LISTING),
        "@@ -1,2 +1,3 @@\n+%1 = new\n %2 = a\n %3 = b %2\n");
    assert_contains(diff_of("sub %1, %2\n", "sub %2, %1\n", DIFF_LISTING),
                    "-sub %1, %2\n+sub %2, %1\n");
    assert_string_equal(diff_of("", "\033[2J\n", DIFF_EXACT), "@@ -0,0 +1 @@\n+\\x1b[2J\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_pass_after_the_last_common_code_is_blamed),
        SANDBOX_TEST(renumbering_keeps_types_constants_and_names),
        SANDBOX_TEST(a_diff_of_listings_looks_past_the_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
