/* scripts/shaderstat-slurm, against a stand-in for Slurm. `make test-slurm` uses the real one. */
#include "tests/support/shader_files.h"

/* It notes its arguments, and runs the job at once, from elsewhere, but for the task in $LOSE. */
static const char SBATCH[] =
    "printf '<%s>' \"$@\" >>calls && echo >>calls\n"
    "tasks=0\n"
    "for word; do\n"
    "    case $word in\n"
    "    --refused) exit 1 ;;\n"
    "    --array=*) tasks=$(echo \"${word#*=}\" | sed 's/%.*//' | tr , ' ') ;;\n"
    "    esac\n"
    "done\n"
    "echo \"$(wc -l <calls);cluster\"\n"
    "for range in $tasks; do for task in $(seq \"${range%-*}\" \"${range#*-}\"); do\n"
    "    [ \"$task\" = \"$LOSE\" ] || (cd / && SLURM_ARRAY_TASK_ID=$task bash \"$word\") >&2\n"
    "done; done\n"
    "exit 0\n";

#define ARGUMENTS "\"$(cat word)=c\" --target wgsl --reproducible"

static Finished submit(const char *variables, const char *arguments)
{
    return run_shell("%s PATH=\"$PWD/bin:$PATH\" '%s' %s", variables,
                     repository_path("scripts/shaderstat-slurm"), arguments);
}

static void prepare(void)
{
    write_script("bin/sbatch", SBATCH);
    write_script("bin/squeue", "printf %s \"$QUEUED\"\n");
    write_file("word", "it's \"{input}\" 5%a $(touch run) `x`;\n*");
    for (unsigned seed = 0; seed < 6; seed++) {
        write_shader(sandbox_text("c/%u.spv", seed), seed);
    }
}

static void assert_refused(const char *variables, const char *arguments, const char *message)
{
    assert_error(submit(variables, arguments), message);
}

static void a_lost_shard_is_resubmitted_alone(void **state)
{
    (void)state;
    prepare();
    const Finished first = submit(
        "LOSE=2", "--shards 3 --throttle=2 -o '9%j x/all.csv' --comment 'a b' -- " ARGUMENTS);
    assert_string_equal(first.out, "2\n");
    assert_contains(first.err, "shard 2 of 3 is missing");
    assert_false(file_exists("9%j x/all.csv"));
    const char *calls = read_file("calls", NULL);
    assert_contains(calls, "<--comment><a b>");
    assert_contains(calls, "/9%%j x/all.csv.shards/shard-%a.log><--array=1-3%2>");
    assert_contains(calls, "<--dependency=afterany:1>");

    assert_refused("", "--shards 3 -o '9%j x/all.csv' -- c", "finish it with --resubmit");
    assert_refused("QUEUED=1", "--resubmit -o '9%j x/all.csv'", "jobs 1,2 have not ended");

    write_file("calls", "");
    assert_int_equal(submit("", "--resubmit -o '9%j x/all.csv' --time=9").status, 0);
    calls = read_file("calls", NULL);
    assert_contains(calls, "<--comment><a b><--time=9>");
    assert_contains(calls, "<--array=2>");
    assert_shell("\"$SHADERSTAT\" run " ARGUMENTS " | cmp - '9%%j x/all.csv'");

    /* A new run takes nothing over from the one that was merged. */
    assert_int_equal(submit("", "--shards 1 -o '9%j x/all.csv' -- c --target msl").status, 0);
    assert_contains(read_file("9%j x/all.csv", NULL), ",msl,");
}

static void mistakes_are_refused(void **state)
{
    (void)state;
    prepare();
    assert_refused("", "--shards 0 -o all.csv -- c", "--shards takes a number");
    assert_refused("", "--shards 2 -- c", "give -o FILE");
    assert_refused("", "--shards 2 -o all.csv", "run's arguments after --");
    assert_refused("", "--shards 2 -o all.csv -- c -o x.csv", "leave -o out");
    assert_refused("", "--shards 2 -o all.csv --array=1 -- c", "--array=1 is not for sbatch");
    assert_refused("", "--resubmit -o all.csv", "nothing to resubmit");
    assert_refused("SHADERSTAT=absent", "--shards 2 -o all.csv -- c", "names no program");
    assert_false(file_exists("calls"));
    assert_refused("", "--shards 2 -o all.csv --refused -- c", "sbatch refused the shards");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_lost_shard_is_resubmitted_alone),
        SANDBOX_TEST(mistakes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
