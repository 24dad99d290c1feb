/* `commits`, on real git repositories. Every run also shows that the repository stays untouched. */
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "reports/timing.h"
#include "tests/support/git.h"
#include "tests/support/shader_files.h"

#define RULE "--fail-on 'wgsl.bytes>0' "
#define CORPUS "-- shaders --target wgsl -j1"
/* A stand-in for another commit's shaderstat, which logs how it was called. */
#define OWN_BUILD "--build 'mkdir build && cp own build/shaderstat' "

static char *base_hash, *head_hash;

/* Two commits on main, of which the second makes one shader larger. */
static void start_with_regression(void)
{
    git_start();
    write_sized_shader("shaders/grows.spvasm", 1);
    write_sized_shader("shaders/stays.spvasm", 2);
    base_hash = git_commit("Add shaders");
    write_sized_shader("shaders/grows.spvasm", 5);
    head_hash = git_commit("Grow one");
}

static char *outside(const char *name)
{
    return replace_text(run_shell("cd .. && echo \"$PWD/%s\"", name).out, "\n", "");
}

static void a_regression_fails_and_its_reverse_passes(void **state)
{
    (void)state;
    start_with_regression();
    const Finished worse = run_harmlessly("commits HEAD~ main --keep ../runs " RULE CORPUS);
    assert_exit(worse, 1);
    assert_contains(worse.out, "grows.spvasm");
    assert_contains(worse.out, sandbox_text("HEAD~ (%.7s)", base_hash));
    assert_contains(worse.out, sandbox_text("main (%.7s)", head_hash));
    assert_lacks(worse.out, "temporary/");
    assert_lacks(worse.err, "warning");
    assert_contains(read_file("../runs/base.csv", NULL), base_hash);
    assert_contains(read_file("../runs/head.csv", NULL), head_hash);

    assert_exit(run_harmlessly("commits 'main..:/Add sh' -o ../report.json " RULE CORPUS), 0);
    assert_contains(read_file("../report.json", NULL), base_hash);
}

static void the_build_and_the_paths_start_from_the_users_subfolder(void **state)
{
    (void)state;
    start_with_regression();
    assert_shell("git tag -a -m First v1 HEAD~");
    assert_int_equal(chdir("shaders"), 0);
    const Finished finished = run_harmlessly(
        "commits v1 HEAD --build 'git describe; mkdir made; cp g* made; chmod a-w made' "
        "-o ../../report.txt " RULE "-- game=made --target wgsl");
    assert_exit(finished, 1);
    assert_string_equal(finished.out, "");
    assert_contains(finished.err, sandbox_text("v1-1-g%.7s\n", head_hash));
    assert_contains(read_file("../../report.txt", NULL), "game/grows.spvasm");
}

static void a_failed_build_names_the_revision_and_keeps_the_report(void **state)
{
    (void)state;
    start_with_regression();
    write_file("../report.txt", "earlier");
    assert_error(run_harmlessly("commits HEAD~ HEAD -o ../report.txt --build 'grep -q a4 "
                                "shaders/g* || exit 7' " CORPUS),
                 sandbox_text("the build of HEAD~ (%.7s) failed with exit code 7", base_hash));
    assert_string_equal(read_file("../report.txt", NULL), "earlier");
}

static void the_work_tree_is_copied_with_all_but_its_ignored_files(void **state)
{
    (void)state;
    start_with_regression();
    write_file(".gitignore", "ignored*\n");
    write_sized_shader("shaders/deleted.spvasm", 1);
    write_sized_shader("shaders/folder/moved.spvasm", 1);
    git_commit("Add more");
    write_sized_shader("shaders/staged.spvasm", 1);
    assert_shell("git add shaders && rm shaders/deleted.spvasm && mv shaders/folder store && "
                 "ln -s ../store shaders/folder");
    write_sized_shader("shaders/stays.spvasm", 9);
    write_sized_shader("shaders/un tracked\xc3\xa9.spvasm", 1);
    write_sized_shader("shaders/ignored.spvasm", 1);
    write_script("make", "git ls-files shaders; echo >> shaders/grows.spvasm\n");

    const Finished finished = run_harmlessly(
        "commits HEAD WORKTREE --build '[ ! -e make ] || ./make' --keep ../runs " RULE CORPUS);
    assert_exit(finished, 1);
    assert_contains(finished.out, "WORKTREE (on ");
    assert_contains(finished.out, "stays.spvasm");
    assert_contains(finished.err, "shaders/staged.spvasm\n");
    const char *head = read_file("../runs/head.csv", NULL);
    assert_contains(head, "staged.spvasm");
    assert_contains(head, "un tracked\xc3\xa9.spvasm");
    assert_contains(head, "folder/moved.spvasm");
    assert_lacks(head, "deleted");
    assert_lacks(head, "ignored");

    const Finished committed = run_harmlessly("commits HEAD~ HEAD " RULE CORPUS);
    assert_exit(committed, 0);
    assert_contains(committed.err, "uncommitted changes on HEAD");
}

static void a_sparse_work_tree_has_lost_no_files(void **state)
{
    (void)state;
    start_with_regression();
    assert_shell("git sparse-checkout set docs && [ ! -e shaders ]");
    const Finished finished = run_harmlessly("commits HEAD~ WORKTREE " RULE CORPUS);
    assert_exit(finished, 1);
    assert_contains(finished.out, "grows.spvasm");
}

static void the_merge_base_leaves_out_what_main_did_since(void **state)
{
    (void)state;
    start_with_regression();
    assert_shell("git checkout -q -b topic");
    git_commit("Change nothing");
    assert_shell("git checkout -q main");
    write_sized_shader("shaders/grows.spvasm", 1);
    git_commit("Improve main");

    assert_exit(run_harmlessly("commits main topic " RULE CORPUS), 1);
    static const char *const spellings[] = {"main... topic", "main...topic",
                                            "--merge-base main topic"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const Finished finished = run_harmlessly("commits %s " RULE CORPUS, spellings[i]);
        assert_exit(finished, 0);
        assert_contains(finished.out, sandbox_text("merge base with main (%.7s)", head_hash));
    }
}

static void a_shallow_clone_serves_if_it_has_both_commits(void **state)
{
    (void)state;
    start_with_regression();
    assert_shell("git branch side HEAD~ && git commit -q --allow-empty -m Third && "

                 "git clone -q --depth 1 --no-single-branch \"file://$PWD\" flat");
    assert_int_equal(chdir("flat"), 0);
    assert_exit(run_harmlessly("commits origin/side HEAD --build 'git log' " RULE CORPUS), 1);
    static const char *const lacking[] = {"HEAD~ HEAD", "origin/side... HEAD"};
    for (size_t i = 0; i < COUNT_OF(lacking); i++) {
        assert_error(run_harmlessly("commits %s " CORPUS, lacking[i]), "git fetch --deepen");
    }
    assert_contains(run_harmlessly("commits side HEAD " CORPUS).err, "but 'origin/side' does");
    assert_shell("git fetch -q --deepen=2");
    assert_exit(run_harmlessly("commits origin/side... HEAD " RULE CORPUS), 1);
}

static void a_partial_clone_fetches_nothing(void **state)
{
    (void)state;
    start_with_regression();
    assert_shell("git config uploadpack.allowFilter true && unset GIT_NO_LAZY_FETCH && "
                 "git clone -q --filter=blob:none \"file://$PWD\" partial");
    assert_int_equal(chdir("partial"), 0);
    assert_error(run_harmlessly("commits HEAD~ HEAD " CORPUS), "this is a partial clone");
}

static void submodules_are_checked_out_at_each_revisions_commit(void **state)
{
    (void)state;
    start_with_regression();
    assert_shell("git init -q outer && cd outer && git submodule -q add \"${PWD%%/*}\" inner && "
                 "git -C inner checkout -q HEAD~ && git commit -qam Add && "
                 "git -C inner checkout -q main");
    assert_int_equal(chdir("outer"), 0);
    assert_exit(run_harmlessly("commits HEAD WORKTREE " RULE "-- inner --target wgsl"), 1);
    assert_shell("git commit -qam Update && git rm -q inner && git commit -qm Remove");
    assert_exit(run_harmlessly("commits HEAD~2 HEAD~ " RULE "-- inner --target wgsl"), 1);
    assert_shell("rm -rf .git/modules");
    assert_error(run_harmlessly("commits HEAD~2 HEAD~ -- inner"), "submodule inner is left empty");
}

static void filters_are_applied_and_their_failure_shows(void **state)
{
    (void)state;
    git_start();
    assert_shell("git config filter.flip.clean tac && git config filter.flip.smudge tac && "
                 "git config filter.flip.required true");
    write_file(".gitattributes", "*.spvasm filter=flip\n");
    write_sized_shader("shaders/flipped.spvasm", 1);
    git_commit("Add");
    write_sized_shader("shaders/flipped.spvasm", 3);
    assert_exit(run_harmlessly("commits HEAD WORKTREE " RULE CORPUS), 1);
    assert_shell("git config filter.flip.smudge false");
    assert_error(run_harmlessly("commits HEAD WORKTREE " RULE CORPUS), "filter flip failed");
}

static void it_runs_from_a_hook_of_a_linked_work_tree_and_runs_no_hook(void **state)
{
    (void)state;
    start_with_regression();
    write_script("../hooks/post-index-change", "echo a hook ran >&2\n");
    assert_shell("git worktree add -q linked && "
                 "git config --global core.hooksPath \"${PWD%%/*}/hooks\"");
    write_sized_shader("linked/shaders/stays.spvasm", 9);
    const Finished finished = run_shell_harmlessly(
        "export GIT_DIR=$PWD/.git/worktrees/linked && export GIT_INDEX_FILE=$GIT_DIR/index && "
        "cd linked/shaders && \"$SHADERSTAT\" commits HEAD WORKTREE "
        "--build 'mkdir out && cp *.spvasm out && git rm -qf *.spvasm' " RULE
        "-- out --target wgsl");
    assert_exit(finished, 1);
    assert_contains(finished.out, "stays.spvasm");
    assert_lacks(finished.err, "a hook ran");
}

static void a_sha256_repository_works_even_when_bare(void **state)
{
    (void)state;
    git_start();
    assert_shell("rm -rf .git && git init -q --object-format=sha256");
    write_sized_shader("shaders/one.spvasm", 1);
    git_commit("Add");
    write_sized_shader("shaders/one.spvasm", 2);
    git_commit("Grow");
    assert_shell("git clone -q --bare . bare");
    assert_int_equal(chdir("bare"), 0);
    assert_exit(run_harmlessly("commits HEAD~ HEAD " RULE CORPUS), 1);
    assert_contains(run_harmlessly("commits HEAD WORKTREE " CORPUS).err, "no work tree");
}

static void commit_own_program(const char *name, const char *flags)
{
    write_script("own", sandbox_text("echo %s \"$@\" | cut -d' ' -f1,2,5- >> '%s'\n"
                                     "exec \"$SHADERSTAT\" \"$@\" %s\n",
                                     name, outside("calls"), flags));
    git_commit(name);
}

static void each_commits_own_program_does_its_runs_in_turns(void **state)
{
    (void)state;
    start_with_regression();
    commit_own_program("old", "");
    commit_own_program("new", "--set bake=all");
    const Finished finished =
        run_harmlessly("commits HEAD~ HEAD " OWN_BUILD "-- shaders --repeat 2 --target=wgsl");
    assert_exit(finished, 0);
    assert_contains(finished.out, "bake=needed -> bake=all");
    assert_contains(finished.err, "measured by its own build/shaderstat");
    assert_string_equal(read_file("../calls", NULL), "old run shaders --target=wgsl\n"
                                                     "new run shaders --target=wgsl\n"
                                                     "new run shaders --target=wgsl\n"
                                                     "old run shaders --target=wgsl\n");
    assert_contains(run_harmlessly("commits HEAD~ HEAD --program own " CORPUS).out, "bake=all");

    assert_error(
        run_harmlessly(
            "commits HEAD~2 HEAD --build 'mkdir build; cp own build/shaderstat; true' " CORPUS),
        "has build/shaderstat and HEAD~2");
}

static void a_time_rule_gets_the_rounds_that_it_needs(void **state)
{
    (void)state;
    start_with_regression();
    /* One real run, and copies of its file after that. */
    write_script("own", sandbox_text("echo >> '%s'\n[ -e once ] || \"$SHADERSTAT\" \"$@\" "
                                     "-o once\ncp once \"$3\"\n",
                                     outside("calls")));
    git_commit("Add a program");
    size_t calls = 0;
    run_harmlessly("commits HEAD HEAD --program own --fail-on 'time_ns>5%%' " CORPUS);
    read_file("../calls", &calls);
    assert_int_equal(calls, 2 * TIMING_DEFAULT_ROUNDS);
}

/* The build signals shaderstat itself, so nothing depends on timing. */
static void a_signal_leaves_no_folder_and_no_process(void **state)
{
    (void)state;
    start_with_regression();
    static const int signals[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        signal(signals[i], SIG_DFL); /* a background job starts with some ignored */
        const Finished finished = run_harmlessly("commits HEAD~ WORKTREE --build 'sleep 100 & echo "
                                                 "$! > %s; kill -%d $PPID; wait' " CORPUS,
                                                 outside("sleeper"), signals[i]);
        assert_exit(finished, 128 + signals[i]);
        assert_string_equal(finished.out, "");
        assert_int_equal(kill((pid_t)strtol(read_file("../sleeper", NULL), NULL, 10), 0), -1);
    }
}

static void paths_that_miss_the_checkout_are_explained(void **state)
{
    (void)state;
    start_with_regression();
    write_sized_shader("../elsewhere/one.spvasm", 1);
    assert_error(run_harmlessly("commits HEAD~ HEAD -- ../elsewhere"),
                 "../elsewhere is here, but not in the checkout of HEAD~");
    write_file("sources/.gitignore", "*.spvasm\n");
    write_sized_shader("sources/compiled.spvasm", 1);
    assert_contains(run_harmlessly("commits WORKTREE HEAD -- sources").err,
                    "sources holds files that git ignores");
    const Finished absolute =
        run_harmlessly("commits HEAD~ HEAD -- \"$PWD/shaders\" --target wgsl");
    assert_exit(absolute, 0);
    assert_contains(absolute.err, "every revision reads it from your work tree");
}

static void slips_are_refused_before_any_build(void **state)
{
    (void)state;
    start_with_regression();
    static const char *const slips[][2] = {
        {"HEAD~ HEAD", "name the corpus after '--'"},
        {"HEAD~ -- shaders", "name a second revision"},
        {"HEAD . -- shaders", "the work tree is called WORKTREE"},
        {"HEAD:shaders HEAD -- shaders", "'HEAD:shaders' names no commit"},
        {"HEAD..--all -- shaders", "'--all' names no commit"},
        {"HEAD~ HEAD -- shaders -o run.csv", "-o cannot follow '--'"},
        {"HEAD~ HEAD -- shaders --repeat=0", "--repeat takes a number"},
        {"HEAD~ HEAD --keep shaders/grows.spvasm/runs -- shaders", "cannot write to the folder"},
    };
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        const Finished finished = run_harmlessly("commits --build true %s", slips[i][0]);
        assert_error(finished, slips[i][1]);
        assert_lacks(finished.err, "building");
    }
}

static void one_corpus_on_both_sides_is_pointed_out(void **state)
{
    (void)state;
    start_with_regression();
    assert_shell("echo built > .gitignore && cp -r shaders built");
    const char *note = "both sides ran the same shaders";
    assert_contains(run_harmlessly("commits HEAD~ HEAD -- \"$PWD/built\" --target wgsl").err, note);
    assert_lacks(run_harmlessly("commits HEAD~ HEAD " CORPUS).err, note);
}

static void the_temporary_folder_may_be_relative(void **state)
{
    (void)state;
    start_with_regression();
    assert_shell("mkdir ../spare");
    assert_exit(run_shell_harmlessly("TMPDIR=../spare \"$SHADERSTAT\" commits HEAD~ HEAD "
                                     "--build mktemp " RULE CORPUS),
                1);
    assert_shell("rmdir ../spare");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_regression_fails_and_its_reverse_passes),
        SANDBOX_TEST(the_build_and_the_paths_start_from_the_users_subfolder),
        SANDBOX_TEST(a_failed_build_names_the_revision_and_keeps_the_report),
        SANDBOX_TEST(the_work_tree_is_copied_with_all_but_its_ignored_files),
        SANDBOX_TEST(a_sparse_work_tree_has_lost_no_files),
        SANDBOX_TEST(the_merge_base_leaves_out_what_main_did_since),
        SANDBOX_TEST(a_shallow_clone_serves_if_it_has_both_commits),
        SANDBOX_TEST(a_partial_clone_fetches_nothing),
        SANDBOX_TEST(submodules_are_checked_out_at_each_revisions_commit),
        SANDBOX_TEST(filters_are_applied_and_their_failure_shows),
        SANDBOX_TEST(it_runs_from_a_hook_of_a_linked_work_tree_and_runs_no_hook),
        SANDBOX_TEST(a_sha256_repository_works_even_when_bare),
        SANDBOX_TEST(each_commits_own_program_does_its_runs_in_turns),
        SANDBOX_TEST(a_time_rule_gets_the_rounds_that_it_needs),
        SANDBOX_TEST(a_signal_leaves_no_folder_and_no_process),
        SANDBOX_TEST(paths_that_miss_the_checkout_are_explained),
        SANDBOX_TEST(slips_are_refused_before_any_build),
        SANDBOX_TEST(one_corpus_on_both_sides_is_pointed_out),
        SANDBOX_TEST(the_temporary_folder_may_be_relative),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
