/* The search of `bisect`, on seeded random histories of up to 64 commits. A set of commits is a
 * word with a bit for each. */
#include "tests/support/sandbox.h"

#include <stdlib.h>

#include "analyzer/bisect/search.h"

enum { MOST_COMMITS = 64, TRIALS = 3000 };
#define ONLY(commit) (UINT64_C(1) << (commit))

typedef struct {
    Graph graph;
    uint64_t ancestors[MOST_COMMITS]; /* each commit is among its own */
    uint64_t bad, skipped, asked;
    size_t patience; /* how many answers the oracle gives */
} World;

static size_t below(unsigned *seed, size_t limit)
{
    return (size_t)rand_r(seed) % limit;
}

static uint64_t some_commits(unsigned *seed, size_t count, size_t percent)
{
    uint64_t commits = 0;
    for (size_t commit = 0; commit + 1 < count; commit++) {
        commits |= below(seed, 100) < percent ? ONLY(commit) : 0;
    }
    return commits;
}

/* A commit without parents is a child of the good one, or starts a branch from before it. */
static void add_commit(World *world, uint64_t parents, bool child_of_good)
{
    const size_t number = world->graph.count;
    GraphCommit commit = {.follows_good = child_of_good};
    world->ancestors[number] = ONLY(number);
    for (size_t parent = 0; parent < number; parent++) {
        if (parents & ONLY(parent)) {
            VECTOR_PUSH(&commit.parents, parent);
            commit.follows_good |= world->graph.items[parent].follows_good;
            world->ancestors[number] |= world->ancestors[parent];
        }
    }
    VECTOR_PUSH(&world->graph, commit);
}

static World random_world(unsigned *seed)
{
    World world = {.patience = MOST_COMMITS};
    const size_t count = 1 + below(seed, MOST_COMMITS);
    uint64_t tips = 0;
    for (size_t commit = 0; commit + 1 < count; commit++) {
        uint64_t parents = 0;
        const size_t tries = commit == 0 || below(seed, 12) == 0 ? 0 : 1 + below(seed, 4) / 3;
        for (size_t i = 0; i < tries; i++) {
            parents |= ONLY(commit - 1 - below(seed, commit < 3 ? commit : 3));
        }
        add_commit(&world, parents, !parents && (commit == 0 || below(seed, 2)));
        tips = (tips & ~parents) | ONLY(commit);
    }
    add_commit(&world, tips, count == 1);
    world.skipped = some_commits(seed, count, 25 * below(seed, 3));
    return world;
}

static World line_of(size_t count)
{
    World world = {.patience = MOST_COMMITS};
    for (size_t commit = 0; commit < count; commit++) {
        add_commit(&world, commit ? ONLY(commit - 1) : 0, commit == 0);
    }
    return world;
}

static void plant_fault(World *world, size_t culprit)
{
    world->bad = 0;
    for (size_t commit = culprit; commit < world->graph.count; commit++) {
        world->bad |= world->ancestors[commit] & ONLY(culprit) ? ONLY(commit) : 0;
    }
}

static CommitState judge(void *context, size_t commit, size_t suspects)
{
    (void)suspects;
    World *world = context;
    assert_false(world->asked & ONLY(commit));
    if ((size_t)__builtin_popcountll(world->asked) == world->patience) {
        return COMMIT_UNTESTED;
    }
    world->asked |= ONLY(commit);
    if (world->skipped & ONLY(commit)) {
        return COMMIT_SKIPPED;
    }
    return world->bad & ONLY(commit) ? COMMIT_BAD : COMMIT_GOOD;
}

static uint64_t search(World *world)
{
    CommitState states[MOST_COMMITS] = {0};
    states[world->graph.count - 1] = COMMIT_BAD;
    world->asked = 0;
    const CommitNumbers found = search_graph(&world->graph, states, (Oracle){judge, world});
    uint64_t commits = 0;
    for (size_t i = 0; i < found.count; i++) {
        commits |= ONLY(found.items[i]);
    }
    free(found.items);
    return commits;
}

/* The commits that, as the culprit, would give the same answer at every commit that can be judged.
 */
static uint64_t lookalikes(World *world)
{
    const uint64_t seen = world->bad & ~world->skipped;
    World other = *world;
    uint64_t alike = 0;
    for (size_t commit = 0; commit < world->graph.count; commit++) {
        plant_fault(&other, commit);
        alike |= (other.bad & ~world->skipped) == seen ? ONLY(commit) : 0;
    }
    return alike;
}

static void a_planted_fault_is_found_or_among_the_candidates(void **state)
{
    (void)state;
    unsigned seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        World world = random_world(&seed);
        const size_t culprit = below(&seed, world.graph.count);
        plant_fault(&world, culprit);
        const uint64_t found = search(&world);
        const uint64_t alike = lookalikes(&world);
        assert_int_equal(found & alike, alike);
        assert_int_equal(__builtin_popcountll(found & ~world.skipped), 1);
        if (!world.skipped) {
            assert_int_equal(found, ONLY(culprit));
        }
        graph_free(&world.graph);
    }
}

static void faults_that_come_and_go_still_give_a_turning_point(void **state)
{
    (void)state;
    unsigned seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        World world = random_world(&seed);
        const size_t count = world.graph.count;
        world.bad = some_commits(&seed, count, 50) | ONLY(count - 1);
        const uint64_t found = search(&world);
        assert_true(found);
        const size_t culprit = (size_t)(MOST_COMMITS - 1 - __builtin_clzll(found));
        assert_int_equal(found & ~world.skipped, ONLY(culprit));
        assert_true(world.bad & ONLY(culprit));
        const CommitNumbers *parents = &world.graph.items[culprit].parents;
        for (size_t i = 0; i < parents->count; i++) {
            assert_true(world.asked & ONLY(parents->items[i]));
            assert_false(world.bad & ~world.skipped & ONLY(parents->items[i]));
        }
        graph_free(&world.graph);
    }
}

static void a_line_is_halved(void **state)
{
    (void)state;
    World world = line_of(MOST_COMMITS);
    for (size_t culprit = 0; culprit < MOST_COMMITS; culprit++) {
        plant_fault(&world, culprit);
        assert_int_equal(search(&world), ONLY(culprit));
        assert_int_equal(__builtin_popcountll(world.asked), 6);
    }
    graph_free(&world.graph);
}

static void a_broken_stretch_is_not_walked(void **state)
{
    (void)state;
    World world = line_of(MOST_COMMITS);
    world.skipped = ONLY(42) - ONLY(22);
    const size_t culprits[] = {5, 58};
    for (size_t i = 0; i < 2; i++) {
        plant_fault(&world, culprits[i]);
        assert_int_equal(search(&world), ONLY(culprits[i]));
        assert_in_range(__builtin_popcountll(world.asked), 1, 9);
    }
    graph_free(&world.graph);
}

static void a_branch_whose_merge_is_good_is_not_blamed(void **state)
{
    (void)state;
    World world = line_of(1);
    add_commit(&world, 0, false);
    add_commit(&world, ONLY(0) | ONLY(1), false);
    add_commit(&world, ONLY(2), false);
    world.bad = ONLY(1) | ONLY(3);
    assert_int_equal(search(&world), ONLY(3));
    world.patience = 1;
    assert_int_equal(search(&world), 0);
    graph_free(&world.graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_planted_fault_is_found_or_among_the_candidates),
        cmocka_unit_test(faults_that_come_and_go_still_give_a_turning_point),
        cmocka_unit_test(a_line_is_halved),
        cmocka_unit_test(a_broken_stretch_is_not_walked),
        cmocka_unit_test(a_branch_whose_merge_is_good_is_not_blamed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
