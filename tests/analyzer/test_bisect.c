/* `bisect`, on real git repositories of shaders. */
#include "tests/support/git.h"
#include "tests/support/shader_files.h"

#include <unistd.h>

#define RUN " -- shaders --target wgsl -j1"
#define ANY_GROWTH " --fail-on 'any:bytes>0'"

/* Stands in for shaderstat, and logs how many shaders each run measured. */
#define LOGGED "\"$SHADERSTAT\" \"$@\" && tail -n +2 \"$3\" | wc -l >> \"$LOG\"\n"

static char *commit_sized(const char *shader, unsigned steps)
{
    write_sized_shader(sandbox_text("shaders/%s.spvasm", shader), steps);
    return git_commit(sandbox_text("Give %s %u steps", shader, steps));
}

static char *start(void)
{
    git_start();
    write_sized_shader("shaders/a.spvasm", 2);
    write_sized_shader("shaders/b.spvasm", 2);
    return commit_sized("big", 60);
}

static void pass_time(unsigned commits)
{
    for (unsigned i = 0; i < commits; i++) {
        git_commit("Change nothing");
    }
}

static char *write_program(const char *text)
{
    write_script("../program", text);
    return replace_text(run_shell("realpath ../program").out, "\n", "");
}

static void assert_culprit(Finished finished, const char *hash)
{
    assert_contains(finished.err, sandbox_text("the first bad commit is %s", hash));
    assert_string_equal(finished.out, sandbox_text("%s\n", hash));
    assert_int_equal(finished.status, 0);
}

static void a_regression_is_found_from_a_dirty_work_tree(void **state)
{
    (void)state;
    const char *good = start();
    pass_time(2);
    const char *culprit = commit_sized("a", 3);
    pass_time(2);
    write_sized_shader("shaders/a.spvasm", 2);
    write_sized_shader("shaders/untracked.spvasm", 9);
    const Finished finished =
        run_harmlessly("bisect %s HEAD --build 'echo noise'" ANY_GROWTH RUN, good);
    assert_culprit(finished, culprit);
    assert_contains(finished.err, "Give a 3 steps");
    assert_contains(finished.err, "a.spvasm");
}

static void what_cannot_be_searched_is_refused(void **state)
{
    (void)state;
    start();
    assert_shell("git tag good && git checkout -qb side && git commit -q --allow-empty -m Side && "
                 "git checkout -q main");
    commit_sized("a", 1);
    const char *const cases[][2] = {
        {"good main" ANY_GROWTH, "does not break the gate"},
        {"good main --build false" ANY_GROWTH, "build of"},
        {"good main --fail-on 'cycles>0'", "matches nothing"},
        {"good main", "needs a rule"},
        {"good main --fail-on 'time_ns>5%' --repeat 2", "fewer than"},
        {"good good" ANY_GROWTH, "same commit"},
        {"main good" ANY_GROWTH, "GOOD comes first"},
        {"side main" ANY_GROWTH, "not an ancestor"},
        {"good WORKTREE" ANY_GROWTH, "searches commits"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_error(run_harmlessly("bisect %s" RUN, cases[i][0]), cases[i][1]);
    }
}

static void failed_builds_are_stepped_over_or_named(void **state)
{
    (void)state;
    const char *good = start();
    const char *culprit = commit_sized("a", 3);
    write_file("broken", "");
    const char *broken = commit_sized("b", 3);
    unlink("broken");
    const char *mended = git_commit("Mend the build");
    pass_time(1);
    const char *options = "--build '! test -e broken'" ANY_GROWTH RUN;
    const Finished finished = run_harmlessly("bisect %s HEAD %s", good, options);
    assert_contains(finished.err, sandbox_text("%.12s: skipped", broken));
    assert_culprit(finished, culprit);

    const Finished hidden = run_harmlessly("bisect %s HEAD %s", culprit, options);
    assert_error(hidden, "any of these 2");
    assert_contains(strstr(hidden.err, "any of these"), broken);
    assert_contains(strstr(hidden.err, "any of these"), mended);
}

/* The first growth is a large share of the one shader, and a small one of the corpus. */
static void steps_run_the_affected_shaders_and_judge_the_whole_total(void **state)
{
    (void)state;
    const char *good = start();
    commit_sized("a", 4);
    pass_time(1);
    const char *culprit = commit_sized("a", 20);
    pass_time(1);
    const Finished finished = run_shell_harmlessly(
        "LOG=$PWD/../log \"$SHADERSTAT\" bisect %s HEAD --program %s --fail-on 'bytes>10%%'" RUN,
        good, write_program(LOGGED));
    assert_culprit(finished, culprit);
    assert_string_equal(read_file("../log", NULL), "3\n3\n1\n1\n3\n3\n");
}

static void a_program_without_only_runs_everything(void **state)
{
    (void)state;
    const char *good = start();
    const char *culprit = commit_sized("a", 3);
    pass_time(1);
    const char *old =
        write_program("case $* in *--only*) exit 2;; esac\nexec \"$SHADERSTAT\" \"$@\"\n");
    assert_culprit(run_harmlessly("bisect %s HEAD --program %s" ANY_GROWTH RUN, good, old),
                   culprit);
}

static void other_shaders_that_move_in_between_are_noticed(void **state)
{
    (void)state;
    const char *good = start();
    const char *culprit = commit_sized("b", 3);
    commit_sized("a", 3);
    commit_sized("b", 2);
    const Finished finished = run_harmlessly("bisect %s HEAD" ANY_GROWTH RUN, good);
    assert_contains(finished.err, "starts again on the whole corpus");
    assert_culprit(finished, culprit);
}

static void shaders_that_vanish_or_arrive_failing_are_affected(void **state)
{
    (void)state;
    const char *good = start();
    pass_time(1);
    unlink("shaders/b.spvasm");
    const char *removal = git_commit("Remove a shader");
    write_file("shaders/new.spv", "damaged");
    const char *arrival = git_commit("Add a damaged shader");
    pass_time(1);
    assert_culprit(run_harmlessly("bisect %s HEAD" ANY_GROWTH RUN, good), removal);
    assert_culprit(run_harmlessly("bisect %s HEAD --allow missing" ANY_GROWTH RUN, good), arrival);
}

static void a_passing_failure_is_not_blamed(void **state)
{
    (void)state;
    const char *good = start();
    pass_time(1);
    write_file("shaders/a.spvasm", "a slip");
    const char *slip = git_commit("Break a shader");
    commit_sized("a", 2);
    const char *culprit = commit_sized("a", 3);
    const Finished finished = run_harmlessly("bisect %s HEAD" ANY_GROWTH RUN, good);
    assert_contains(finished.err, sandbox_text("%.12s: skipped, as an affected shader", slip));
    assert_culprit(finished, culprit);
}

/* The branch lacks an improvement that GOOD has, so against GOOD all its commits would be bad. */
static void a_branch_is_entered_and_judged_against_its_fork(void **state)
{
    (void)state;
    start();
    assert_shell("git checkout -qb side");
    pass_time(1);
    const char *culprit = commit_sized("a", 3);
    pass_time(1);
    assert_shell("git checkout -q main");
    const char *good = commit_sized("b", 1);
    assert_shell("git merge -q --no-commit side");
    const char *merge = git_commit("Merge the branch");
    assert_culprit(run_harmlessly("bisect %s HEAD" ANY_GROWTH RUN, good), culprit);
    assert_culprit(run_harmlessly("bisect %s HEAD --first-parent" ANY_GROWTH RUN, good), merge);

    assert_shell("git clone -q --depth 2 \"file://$PWD\" ../shallow");
    assert_error(run_shell("cd ../shallow && \"$SHADERSTAT\" bisect %s HEAD" ANY_GROWTH RUN, good),
                 "this clone is shallow");
}

static void a_merge_is_blamed_for_what_only_both_sides_exceed(void **state)
{
    (void)state;
    const char *good = start();
    assert_shell("git checkout -qb side");
    commit_sized("a", 8);
    assert_shell("git checkout -q main");
    commit_sized("b", 8);
    assert_shell("git merge -q --no-commit side");
    const char *merge = git_commit("Merge the branch");
    assert_culprit(run_harmlessly("bisect %s HEAD --fail-on 'bytes>12%%'" RUN, good), merge);
}

static void a_shallow_clone_serves_if_it_has_the_range(void **state)
{
    (void)state;
    const char *oldest = start();
    const char *good = git_commit("Change nothing");
    const char *culprit = commit_sized("a", 3);
    pass_time(1);
    assert_shell("git clone -q --depth 3 \"file://$PWD\" ../shallow");
    assert_int_equal(chdir("../shallow"), 0);
    assert_culprit(run_shaderstat("bisect %s HEAD" ANY_GROWTH RUN, good), culprit);
    assert_error(run_shaderstat("bisect %s HEAD" ANY_GROWTH RUN, oldest), "clone is shallow");
}

/* Reports the next of its checkout's times, and then the last for ever, so that no test depends on
 * a clock. */
#define STOPWATCH                                                                                  \
    "read -r time later < times\n"                                                                 \
    "echo \"${later:-$time}\" > times\n"                                                           \
    "printf 'shader,time_ns\\na,%s\\n' \"$time\" > \"$3\"\n"

static char *commit_times(const char *times)
{
    write_file("times", times);
    return git_commit("Take another time");
}

static void a_time_is_found_only_if_it_can_be_confirmed(void **state)
{
    (void)state;
    git_start();
    const char *good = commit_times("1000");
    const char *noisy = commit_times("2000 2000 2000 1000");

    const char *options = sandbox_text(
        "--program %s --repeat 3 --fail-on 'time_ns>20%%' -- shaders", write_program(STOPWATCH));
    assert_error(run_harmlessly("bisect %s %s %s", good, noisy, options), "does not bear");

    /* The commit after the true one is bad each time, but no slower than its parent. */
    assert_shell("git reset -q --hard %s", good);
    commit_times("1000 1000 1000 1000 1000 1000 2000");
    commit_times("2000");
    const Finished missed = run_harmlessly("bisect %s HEAD %s", good, options);
    assert_contains(missed.err, "timing against its parent");
    assert_error(missed, "does not bear");

    assert_shell("git reset -q --hard %s", good);
    commit_times("1010");
    const char *culprit = commit_times("2000");
    assert_culprit(run_harmlessly("bisect %s HEAD %s", good, options), culprit);
}

static void a_failure_that_no_rule_sees_hides_nothing(void **state)
{
    (void)state;
    const char *good = start();
    write_file("shaders/new.spvasm", "not yet a shader");
    git_commit("Start a shader");
    const char *culprit = commit_sized("a", 3);
    commit_sized("new", 2);
    assert_culprit(run_harmlessly("bisect %s HEAD" ANY_GROWTH RUN, good), culprit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_regression_is_found_from_a_dirty_work_tree),
        SANDBOX_TEST(what_cannot_be_searched_is_refused),
        SANDBOX_TEST(failed_builds_are_stepped_over_or_named),
        SANDBOX_TEST(steps_run_the_affected_shaders_and_judge_the_whole_total),
        SANDBOX_TEST(a_program_without_only_runs_everything),
        SANDBOX_TEST(other_shaders_that_move_in_between_are_noticed),
        SANDBOX_TEST(shaders_that_vanish_or_arrive_failing_are_affected),
        SANDBOX_TEST(a_passing_failure_is_not_blamed),
        SANDBOX_TEST(a_branch_is_entered_and_judged_against_its_fork),
        SANDBOX_TEST(a_merge_is_blamed_for_what_only_both_sides_exceed),
        SANDBOX_TEST(a_shallow_clone_serves_if_it_has_the_range),
        SANDBOX_TEST(a_time_is_found_only_if_it_can_be_confirmed),
        SANDBOX_TEST(a_failure_that_no_rule_sees_hides_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
