/* `record` and `trend` on a real repository, with planted steps, noisy times and a corpus change.
 */
#include <cjson/cJSON.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/git.h"
#include "tests/support/noise.h"

enum { GROWS = 4, ADDS_SHADERS = 8, SLOWS = 12, CANCELS = 15, BREAKS = 17, COMMITS = 20 };

static const char *const SHADERS[] = {"lit/a.spv", "lit/b.spv", "post/c.spv", "new/d.spv"};

static const char *planted_row(int commit, int shader, const char *target, double noise)
{
    const bool is_wgsl = strcmp(target, "wgsl") == 0;
    if (commit >= BREAKS && shader == 0 && !is_wgsl) {
        return sandbox_text("%s,%s,crashed,,\n", SHADERS[shader], target);
    }
    int bytes = 1000 * (shader + 1);
    bytes += commit >= GROWS && shader == 2 && is_wgsl ? 600 : 0;
    bytes += commit >= CANCELS && shader < 2 && is_wgsl ? 7 - 14 * shader : 0;
    const double slowdown = commit >= SLOWS && shader == 1 && !is_wgsl ? 2 : 1;
    return sandbox_text("%s,%s,ok,%d,%.0f\n", SHADERS[shader], target, bytes,
                        1e6 * slowdown * exp(noise + 0.01 * noise_normal()));
}

static void write_run(int commit)
{
    const char *text = "shader,target,status,bytes,time_ns\n";
    const double noise = 0.03 * noise_normal() + (commit == 2 ? 0.5 : 0);
    for (int shader = 0; shader < (commit < ADDS_SHADERS ? 3 : 4); shader++) {
        text = sandbox_text("%s%s", text, planted_row(commit, shader, "wgsl", noise));
        text = sandbox_text("%s%s", text, planted_row(commit, shader, "msl", noise));
    }
    write_file(sandbox_text("../run-%d.csv", commit), text);
}

static const char *text_of(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

static const char *first_cause(const cJSON *step, const char *list, const char *key)
{
    return text_of(cJSON_GetArrayItem(cJSON_GetObjectItemCaseSensitive(step, list), 0), key);
}

static void check_json(const char *json, char *const *hashes)
{
    cJSON *trend = cJSON_Parse(json);
    const char *found = "";
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, cJSON_GetObjectItemCaseSensitive(trend, "steps"))
    {
        found = sandbox_text("%s%s %s %s %s %s %s\n", found, text_of(item, "commit"),
                             text_of(item, "target"), text_of(item, "metric"),
                             text_of(item, "step"), first_cause(item, "collections", "collection"),
                             first_cause(item, "shaders", "shader"));
    }
    cJSON_ArrayForEach(item, cJSON_GetObjectItemCaseSensitive(trend, "marks"))
    {
        found = sandbox_text("%s%s %s\n", found, text_of(item, "commit"), text_of(item, "text"));
    }
    cJSON_Delete(trend);
    assert_string_equal(found, sandbox_text("%s wgsl bytes hurt post post/c.spv\n"
                                            "%s msl time_ns hurt lit lit/b.spv\n"
                                            "%s wgsl bytes even lit lit/a.spv\n"
                                            "%s 1 shader added: new/d.spv\n"
                                            "%s 1 row newly failing: lit/a.spv (msl)\n",
                                            hashes[GROWS], hashes[SLOWS], hashes[CANCELS],
                                            hashes[ADDS_SHADERS], hashes[BREAKS]));
}

static void check_text(const char *text, char *const *hashes)
{
    assert_contains(text, "20 commits, ");
    assert_contains(text, "; 3 with steps.");
    assert_contains(text, "▁▁▁▁████████████████");
    assert_contains(text, "wgsl bytes: 6,000 -> 6,600, +10.00% (hurt; 1 row hurt, 0 helped)\n"
                          "      collections: post +20.00%\n      shaders: post/c.spv +20.00%\n");
    assert_contains(text, "raw total 10,600");
    assert_contains(text, "=1+1 \\x1b[31m4");
    const char *marks = strstr(text, "Other changes");
    for (int i = 0; i < COMMITS; i++) {
        const char *named = strstr(text, sandbox_text("%.12s", hashes[i]));
        assert_int_equal(named && named < marks, i == GROWS || i == SLOWS || i == CANCELS);
    }
}

static void check_csv(const char *csv, char *const *hashes)
{
    const char *at = csv;
    for (int i = 0; i < COMMITS; i++) {
        const char *next = strstr(csv, sandbox_text("\n%s,", hashes[i]));
        assert_true(next && next > at);
        at = next;
    }
    assert_contains(csv, ",'=1+1 ");
    assert_contains(csv, ",main,0,corpus,,wgsl,,bytes,4,6600,10600,,");
    assert_contains(csv, ",wgsl,,bytes,3,6600,6600,hurt,6000,6600,10,0,1,0,0,post,post/c.spv\n");
}

static void check_refusals(void)
{
    static const char *const cases[][2] = {
        {"--metric size", "the metrics are: time_ns, bytes"},
        {"--collection sky", "the collections are: "},
        {"--name x.spv", "--name 'x.spv' matches no row"},
        {"--collection lit --name post/c.spv", "matches all the filters"},
        {"--last 0", "--last takes a number"},
        {"--format markdown", "one of text, csv, json"},
        {"-o history.db", "history.db"},
    };
    write_file("kept.txt", "earlier");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_error(run_shaderstat("trend --history history.db -o kept.txt %s", cases[i][0]),
                     cases[i][1]);
    }
    assert_string_equal(read_file("kept.txt", NULL), "earlier");
}

static void names_exactly_the_planted_commits(void **state)
{
    (void)state;
    char *hashes[COMMITS];
    git_start();
    noise_seed(7);
    for (int i = 0; i < COMMITS; i++) {
        /* Dates run backwards, so that only ancestry gives the order. */
        setenv("GIT_COMMITTER_DATE", sandbox_text("2020-01-%02dT12:00:00Z", 28 - i), 1);
        hashes[i] = git_commit(sandbox_text("=1+1 \033[31m%d", i));
        write_run(i);
    }
    for (int turn = 0; turn < COMMITS; turn++) {
        const int i = (turn * 7 + 3) % COMMITS;
        assert_shaderstat("record ../run-%d.csv --history ../history.db --commit %s", i, hashes[i]);
    }
    const char *text = run_shaderstat("trend --history ../history.db").out;
    check_text(text, hashes);
    assert_contains(run_shaderstat("trend --history ../history.db --from HEAD~9 --to HEAD~5").out,
                    "too few commits to judge time_ns");

    assert_int_equal(chdir(".."), 0);
    assert_shell("rm -rf project");
    assert_string_equal(run_shaderstat("trend --history history.db").out, text);
    check_json(run_shaderstat("trend --history history.db --format json").out, hashes);
    check_csv(run_shaderstat("trend --history history.db --format csv").out, hashes);
    assert_contains(run_shaderstat("trend --history history.db --name post/c.spv").out,
                    "wgsl bytes: 3,000 -> 3,600");
    assert_contains(run_shaderstat("trend --history history.db --by collection").out,
                    "msl in lit time_ns: ");
    check_refusals();
}

int main(void)
{
    const struct CMUnitTest tests[] = {SANDBOX_TEST(names_exactly_the_planted_commits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
