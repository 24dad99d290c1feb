/* `record`, `recall` and `compare --history`, on real git repositories. */
#include <unistd.h>

#include "reports/history/history.h"
#include "tests/support/git.h"
#include "tests/support/shader_files.h"

#define HISTORY " --history ../history.db"
#define RECORD "\"$SHADERSTAT\" record" HISTORY " "

/* The subjects of the recorded commits among a commit's first parents, and "-" for the others. */
static char *lineage(const char *hash)
{
    History history;
    assert_true(history_open(&history, "../history.db", HISTORY_READ));
    char *text = sandbox_text("%s", "");
    for (uint32_t at = history_find(&history, hash); at != NO_COMMIT;) {
        const KnownCommit *commit = &history.commits.items[at];
        text = sandbox_text("%s%s ", text, commit->run == NO_RUN ? "-" : commit->subject);
        at = commit->parents.count ? commit->parents.items[0] : NO_COMMIT;
    }
    history_close(&history);
    return text;
}

static void start_with_run(void)
{
    git_start();
    write_file("../run.csv", "shader,target,bytes\na,wgsl,1\n");
}

/* The files take the names that the commits get, so that whole reports can be compared. */
static void check_compared_alike(const char *base, const char *head, const char *format)
{
    const char *before = sandbox_text("%.7s", git_commit("Base"));
    const char *after = sandbox_text("%.7s", git_commit("Head"));
    write_file(sandbox_text("../runs/%s", before), base);
    write_file(sandbox_text("../runs/%s", after), head);
    assert_shell(RECORD "../runs/%s && " RECORD "../runs/%s --commit HEAD~", after, before);
    const char *line = sandbox_text("cd ../runs && \"$SHADERSTAT\" compare %s %s --all --format %s",
                                    before, after, format);
    const Finished files = run_shell("%s", line);
    const Finished recorded = run_shell("%s" HISTORY, line);
    assert_true(*files.out);
    assert_string_equal(recorded.out, files.out);
    assert_int_equal(recorded.status, files.status);
}

static void recorded_commits_compare_as_their_files_do(void **state)
{
    (void)state;
    git_start();
    check_compared_alike(
        "shader,target,status,message,input_hash,output_hash,bytes,Hit %,time_ns,time_samples_ns\n"
        "g/a,t,ok,,0a,0xAB,10,1.25,5,5|6|7\n"
        "g/b,t,ok,,abc,ff00,9007199254740991,,8,9||8\n"
        "h/\\xe9,t,ok,,,,-3,50,,\n"
        "h/d,t,failed,no luck,,,,,,\n",
        "shader,target,status,message,input_hash,output_hash,Hit %,bytes,time_ns,time_samples_ns\n"
        "h/d,t,ok,,,,,4,,\n"
        "g/a,t,ok,,0a,0xAB,1.75,12,50,50|60|70\n"
        "g/b,t,ok,,abd,ff01,,9007199254740991,80,90||80\n"
        "h/\\xe9,t,crashed,signal 11,,,,,,\n",
        "json --by collection --fail-on 'bytes>0'");
    check_compared_alike("a - FS SIMD8 shader: 5 inst, 2:3 spills:fills\n"
                         "a - FS SIMD16 shader: 7 inst, 0:0 spills:fills\n"
                         "Thread 0 took 1.50 seconds and compiled 1 shaders\n",
                         "a - FS SIMD8 shader: 6 inst, 2:3 spills:fills\n"
                         "Thread 0 took 2.50 seconds and compiled 1 shaders\n",
                         "shader-db");
    const char *fossilize =
        "Database,Pipeline type,Pipeline hash,Executable name,Hash,Stage duration (ns),VGPRs\n"
        "db/cave.foz,GRAPHICS,00c0ffee00c0ffee,Vertex Shader,123,70,16\n"
        "db/cave.foz,GRAPHICS,00c0ffee00c0ffee,Fragment Shader,456,90,24\n";
    check_compared_alike(fossilize, replace_text(replace_text(fossilize, "24", "32"), "123", "124"),
                         "json");
}

static void a_run_file_comes_back_byte_for_byte(void **state)
{
    (void)state;
    git_start();
    write_sized_shader("shaders/=a,b.spvasm", 2);
    write_file("shaders/broken.spvasm", "OpNonsense");
    git_commit("Add shaders");
    assert_shell("\"$SHADERSTAT\" run shaders -j1 --target wgsl,model --repeat 3 --emit ../out "
                 "-o ../run.csv");
    const Finished recorded = run_harmlessly("record ../run.csv" HISTORY);
    assert_int_equal(recorded.status, 0);
    assert_lacks(recorded.err, "warning");
    assert_string_equal(run_shaderstat("recall main" HISTORY).out, read_file("../run.csv", NULL));
    assert_contains(run_shaderstat("summary main" HISTORY).out, "main (");
    assert_error(run_shaderstat("recall main -o ../history.db" HISTORY), "is an input");
    assert_error(run_shaderstat("compare main main -o ../history.db" HISTORY), "is an input");

    const char *later = git_commit("Later");
    assert_error(run_shaderstat("compare HEAD~ HEAD" HISTORY), "is not recorded");
    assert_contains(run_shell(RECORD "../run.csv").err, "which is not HEAD");
    assert_string_equal(lineage(later), "");
    assert_contains(run_shell(RECORD "../run.csv --commit HEAD").err, "was made at commit");
    assert_string_equal(lineage(later), "Later Add shaders ");
}

static void a_part_of_a_run_is_refused(void **state)
{
    (void)state;
    start_with_run();
    git_commit("One");
    write_file("../cut.csv", "shader,bytes,run\na,1,\n");
    write_file("../shard.json", "{\"shard\":\"1/2\",\"rows\":[{\"shader\":\"a\"}]}");
    assert_error(run_shell(RECORD "../cut.csv"), "is not whole");
    assert_error(run_shell(RECORD "../shard.json"), "merge the shards");
    write_file("../marked.csv", "shader,bytes\na,1.234\n");
    assert_error(run_shell(RECORD "../marked.csv"), "is ambiguous");
    assert_error(run_shell(RECORD "../run.csv --commit nothing"), "names no commit");
    assert_error(run_shell(RECORD "../run.csv --build make"), "goes with --range");
    assert_false(file_exists("../history.db"));
}

static void recording_again_replaces_but_drops_no_target_unasked(void **state)
{
    (void)state;
    start_with_run();
    git_commit("One");
    assert_shell(RECORD "../run.csv");
    write_file("../run.csv", "shader,target,bytes\na,wgsl,22\n");
    assert_contains(run_shell(RECORD "../run.csv").err, "replaced its earlier run");
    write_file("../run.csv", "shader,target,bytes\na,msl,333\n");
    assert_error(run_shell(RECORD "../run.csv"), "lacks: wgsl");
    assert_contains(run_shaderstat("recall HEAD" HISTORY).out, "wgsl,,ok,,,,,,22,");
    assert_shell(RECORD "../run.csv --replace");
    assert_contains(run_shaderstat("recall HEAD" HISTORY).out, "msl,,ok,,,,,,333,");
}

static void commits_are_linked_in_whatever_order_they_are_recorded(void **state)
{
    (void)state;
    start_with_run();
    assert_shell("for i in 1 2 3 4 5; do git commit -q --allow-empty -m $i; done");
    const char *tip = git_commit("Tab\there");
    assert_shell(RECORD "../run.csv");
    assert_string_equal(lineage(tip), "Tab\there - ");
    assert_shell("git checkout -q -b side main~4 && git commit -q --allow-empty -m 6");
    const char *side = git_commit("Side");
    assert_shell(RECORD "../run.csv && " RECORD "../run.csv --commit main~5");
    assert_string_equal(lineage(tip), "Tab\there - - - - 1 ");
    assert_string_equal(lineage(side), "Side - - 1 ");
}

static void a_shallow_clone_gives_the_parents_and_a_full_one_fills_the_gaps(void **state)
{
    (void)state;
    start_with_run();
    git_commit("1");
    assert_shell(RECORD "../run.csv");
    const char *clone = "rm -rf ../clone && git clone -q --depth 1 \"file://$PWD\" ../clone && "
                        "cd ../clone && " RECORD "../run.csv";
    const char *second = git_commit("2");
    assert_shell("%s", clone);
    assert_string_equal(lineage(second), "2 1 ");
    git_commit("3");
    const char *fourth = git_commit("4");
    assert_shell("%s", clone);
    assert_string_equal(lineage(fourth), "4 - ");
    assert_shell(RECORD "../run.csv --commit HEAD~3");
    assert_string_equal(lineage(fourth), "4 - 2 1 ");
}

static void several_writers_make_one_history(void **state)
{
    (void)state;
    start_with_run();
    assert_shell("for i in 1 2 3 4 5 6; do git commit -q --allow-empty -m $i; done");
    const char *tip = git_commit("7");
    assert_shell("printf '%%s\\n' HEAD HEAD~2 HEAD~3 HEAD~6 | xargs -P4 -n1 " RECORD
                 "../run.csv --commit");
    assert_string_equal(lineage(tip), "7 - 5 4 - - 1 ");
    assert_string_equal(run_shell("cd .. && echo history*").out, "history.db\n");
}

static void a_range_skips_what_is_there_and_steps_over_what_does_not_build(void **state)
{
    (void)state;
    start_with_run();
    git_commit("Start");
    write_sized_shader("shaders/a.spvasm", 1);
    git_commit("Small");
    git_commit("Known");
    assert_shell(RECORD "../run.csv");
    write_file("broken", "");
    git_commit("Broken");
    assert_int_equal(unlink("broken"), 0);
    write_sized_shader("shaders/a.spvasm", 4);
    const char *tip = git_commit("Large");
    const char *options = "--build 'test ! -e broken' -- shaders -j1 --target wgsl --repeat 2";
    const Finished first = run_harmlessly("record" HISTORY " --range HEAD~4.. %s", options);
    assert_int_equal(first.status, 0);
    assert_contains(first.err, "recorded 2 commits, and had 1 already");
    assert_contains(first.err, "stepped over 1");
    assert_string_equal(lineage(tip), "Large - Known Small - ");
    assert_contains(run_shaderstat("recall HEAD" HISTORY).out, TIME_SAMPLES_COLUMN);
    assert_int_equal(run_shaderstat("compare HEAD~3 HEAD --fail-on 'bytes>0'" HISTORY).status, 1);
    assert_error(run_shell(RECORD "--range HEAD~2..HEAD~ %s", options), "could be recorded");
    assert_error(run_shell(RECORD "--range HEAD..HEAD~ %s", options), "has no commits");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(recorded_commits_compare_as_their_files_do),
        SANDBOX_TEST(a_run_file_comes_back_byte_for_byte),
        SANDBOX_TEST(a_part_of_a_run_is_refused),
        SANDBOX_TEST(recording_again_replaces_but_drops_no_target_unasked),
        SANDBOX_TEST(commits_are_linked_in_whatever_order_they_are_recorded),
        SANDBOX_TEST(a_shallow_clone_gives_the_parents_and_a_full_one_fills_the_gaps),
        SANDBOX_TEST(several_writers_make_one_history),
        SANDBOX_TEST(a_range_skips_what_is_there_and_steps_over_what_does_not_build),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
