#include "analyzer/explain/divergence.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "analyzer/explain/diff.h"

#define STEP_START "; after "

static void hash_step(Step *step)
{
    char *code = renumbered(step->code);
    step->hash = XXH3_64bits(code, strlen(code));
    free(code);
}

Steps steps_parse(const char *as_read, char *listing)
{
    Steps steps = {0};
    VECTOR_PUSH(&steps, (Step){.pass = "", .code = as_read});
    for (char *line = listing, *end = NULL; (end = strchr(line, '\n')); line = end + 1) {
        if (starts_with(line, STEP_START)) {
            *line = *end = '\0';
            VECTOR_PUSH(&steps, (Step){.pass = line + strlen(STEP_START), .code = end + 1});
        }
    }
    for (size_t i = 0; i < steps.count; i++) {
        hash_step(&steps.items[i]);
    }
    return steps;
}

/* Sets the last step of each side that has the last common code. */
static bool find_last_common(const Steps *sides, size_t *last)
{
    for (last[0] = sides[0].count; last[0]-- > 0;) {
        for (last[1] = sides[1].count; last[1]-- > 0;) {
            if (sides[0].items[last[0]].hash == sides[1].items[last[1]].hash) {
                return true;
            }
        }
    }
    return false;
}

/* The step at which a side ran this pass on the common code and changed nothing, or NULL. */
static const Step *find_idle_run(const Steps *steps, size_t last, const char *pass)
{
    for (; last > 0 && steps->items[last - 1].hash == steps->items[last].hash; last--) {
        if (strcmp(steps->items[last].pass, pass) == 0) {
            return &steps->items[last];
        }
    }
    return NULL;
}

/* How many steps a side takes, after the common code, before this pass; SIZE_MAX if for ever. */
static size_t distance_to(const Steps *steps, size_t last, const char *pass)
{
    for (size_t i = last + 1; i < steps->count; i++) {
        if (strcmp(steps->items[i].pass, pass) == 0) {
            return i - last - 1;
        }
    }
    return SIZE_MAX;
}

static bool goes_on(const Steps *sides, const size_t *last, size_t side)
{
    return last[side] + 1 < sides[side].count;
}

/* At least one side has a next step, which changes the common code. */
static Divergence blame(const Steps *sides, const size_t *last)
{
    Divergence found = {PART_ONE_SIDE, {&sides[0].items[last[0]], &sides[1].items[last[1]]}, 0};
    size_t distances[2] = {0}; /* until the other side runs this side's next pass */
    for (size_t side = 0; side < 2; side++) {
        const size_t other = 1 - side;
        if (!goes_on(sides, last, side)) {
            continue;
        }
        const Step *next = found.steps[side] + 1;
        distances[side] = distance_to(&sides[other], last[other], next->pass);
        const Step *idle = find_idle_run(&sides[other], last[other], next->pass);
        if (distances[side] == 0 || idle) {
            found.parting = PART_IN_PASS;
            found.steps[side] = next;
            found.steps[other] = distances[side] == 0 ? found.steps[other] + 1 : idle;
            return found;
        }
    }
    if (distances[0] == distances[1]) {
        return (Divergence){PART_TWO_WAYS, {found.steps[0] + 1, found.steps[1] + 1}, 0};
    }
    /* The pass that the other side gets to sooner is the one that they share. */
    found.side = distances[1] > distances[0];
    found.steps[found.side]++;
    return found;
}

Divergence find_divergence(const Steps sides[2])
{
    size_t last[2];
    if (!find_last_common(sides, last)) {
        return (Divergence){PART_AS_READ, {sides[0].items, sides[1].items}, 0};
    }
    if (!goes_on(sides, last, 0) && !goes_on(sides, last, 1)) {
        return (Divergence){PART_NEVER, {&sides[0].items[last[0]], &sides[1].items[last[1]]}, 0};
    }
    return blame(sides, last);
}
