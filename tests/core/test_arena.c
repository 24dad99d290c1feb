#include "core/base/arena.h"
#include "tests/support/assertions.h"

enum { MEGABYTE = 1 << 20 };

static Failure failure;

static void scratch_is_used_again_from_a_mark(void **state)
{
    (void)state;
    Arena arena;
    arena_init(&arena, (size_t)8 * MEGABYTE, &failure);
    Arena scratch = arena_scratch(&arena);
    const char *kept = arena_concat(&scratch, "ke", "pt");
    char *mark = arena_mark(&scratch);
    void *first = arena_zeroed(&scratch, 100);
    arena_rewind(&scratch, mark);
    assert_ptr_equal(arena_zeroed(&scratch, 200), first);
    assert_string_equal(kept, "kept");
    arena_free(&arena);
}

/* Together these passes would take several times the cap. */
static void scratch_that_outgrows_its_chunk_keeps_the_larger_one(void **state)
{
    (void)state;
    Arena arena;
    arena_init(&arena, (size_t)16 * MEGABYTE, &failure);
    if (setjmp(failure.boundary)) {
        fail_msg("%s", failure.message);
    }
    Arena scratch = arena_scratch(&arena);
    const char *kept = arena_concat(&scratch, "ke", "pt");
    char *mark = arena_mark(&scratch);
    for (int pass = 0; pass < 20; pass++) {
        arena_zeroed(&scratch, (size_t)3 * MEGABYTE);
        arena_rewind(&scratch, mark);
    }
    assert_string_equal(kept, "kept");
    arena_free(&arena);
}

static void only_the_latest_allocation_grows_in_place(void **state)
{
    (void)state;
    Arena arena;
    arena_init(&arena, (size_t)16 * MEGABYTE, &failure);
    char *text = arena_concat(&arena, "ke", "pt");
    assert_ptr_equal(arena_enlarge(&arena, text, 5, 5, 100), text);
    memset(text + 5, 'x', 95);
    const char *next = arena_concat(&arena, "ne", "xt");
    char *moved = arena_enlarge(&arena, text, 5, 100, 200);
    assert_ptr_not_equal(moved, text);
    memset(moved + 5, 'x', 195);
    assert_string_equal(next, "next");
    /* The latest, but past the end of its chunk. */
    char *large = arena_enlarge(&arena, moved, 5, 200, (size_t)5 * MEGABYTE);
    large[5 * MEGABYTE - 1] = 'x';
    assert_string_equal(large, "kept");
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scratch_is_used_again_from_a_mark),
        cmocka_unit_test(scratch_that_outgrows_its_chunk_keeps_the_larger_one),
        cmocka_unit_test(only_the_latest_allocation_grows_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
