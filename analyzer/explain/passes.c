/* Where the two sides part: in their input, in a pass, or after the last. */
#include <stdlib.h>
#include <string.h>

#include "analyzer/explain/divergence.h"
#include "analyzer/explain/explain.h"

static bool has_two_modules(const Explanation *explanation)
{
    const Source *base = &explanation->sides[0].source;
    const Source *head = &explanation->sides[1].source;
    return base->name && head->name && strcmp(base->hash.digits, head->hash.digits) != 0;
}

/* Run files share one corpus, so only their hashes show that its module has changed. */
static bool recorded_inputs_differ(const Explanation *explanation)
{
    const SideRow base = side_row(&explanation->sides[0], explanation->key);
    const SideRow head = side_row(&explanation->sides[1], explanation->key);
    return base.table && head.table &&
           digests_match(row_data(base)->input_hash, row_data(head)->input_hash) == HASHES_DIFFER;
}

bool explain_input(const Explanation *explanation, bool *is_shown)
{
    const Sheet *sheet = &explanation->sheet;
    const bool has_two = has_two_modules(explanation);
    *is_shown = false;
    if (!has_two && !recorded_inputs_differ(explanation)) {
        return true;
    }
    sheet_heading(sheet, "Input");
    if (!has_two) {
        sheet_line(sheet,
                   "The runs had different modules. Given two revisions, explain shows how.");
        return true;
    }
    char *before = source_disassemble(&explanation->sides[0].source);
    char *after = source_disassemble(&explanation->sides[1].source);
    *is_shown = before && after;
    sheet_line(sheet, "The modules differ%s",
               *is_shown ? ":" : ", and SPIRV-Tools cannot disassemble both.");
    const bool done = !*is_shown || show_diff(sheet, before, after, DIFF_LISTING);
    free(before);
    free(after);
    return done;
}

/* A pass may run several times. */
static char *name_step(const Steps *steps, const Step *step)
{
    size_t run = 0;
    size_t runs = 0;
    for (const Step *other = steps->items; other < steps->items + steps->count; other++) {
        runs += strcmp(other->pass, step->pass) == 0;
        run = other == step ? runs : run;
    }
    return !*step->pass ? text_printf("reading")
           : runs > 1   ? text_printf("%s (run %zu of %zu)", step->pass, run, runs)
                        : text_printf("%s", step->pass);
}

static bool is_ok(const Explanation *explanation, size_t side)
{
    const Side *asked = &explanation->sides[side];
    return side_row_is_ok(side_row(asked, side_first_variant(asked, explanation->key)));
}

/* Whether a side failed while it still had the same code as the other. */
static bool has_stopped(const Explanation *explanation, const Steps *steps, Divergence found,
                        size_t side)
{
    const bool is_last = found.steps[side] == &steps[side].items[steps[side].count - 1];
    return !is_ok(explanation, side) && is_last &&
           (found.parting == PART_NEVER || (found.parting == PART_ONE_SIDE && found.side != side));
}

/* Where a difference that no pass shows comes from, or NULL if there is none. */
static const char *find_other_cause(const Explanation *explanation)
{
    const SideRow base = side_row(&explanation->sides[0], explanation->key);
    const SideRow head = side_row(&explanation->sides[1], explanation->key);
    if (base.table && head.table &&
        digests_match(row_data(base)->output_hash, row_data(head)->output_hash) == HASHES_EQUAL) {
        return NULL;
    }
    if (has_two_modules(explanation)) {
        return "a part of the input that the listings leave out, or from what follows the passes";
    }
    return explanation->key.variant ? "register allocation" : "placement or printing";
}

static bool show_parting(const Explanation *explanation, Divergence found, char *const *names,
                         bool input_is_shown)
{
    const Sheet *sheet = &explanation->sheet;
    switch (found.parting) {
    case PART_NEVER:
        sheet_line(sheet, "None: both sides have the same code after their last pass.");
        if (find_other_cause(explanation)) {
            sheet_line(sheet, "The difference comes from %s.", find_other_cause(explanation));
        }
        return true;
    case PART_AS_READ:
        sheet_line(sheet, "The sides differ before any pass, as they are read.");
        if (input_is_shown) {
            return true;
        }
        break;
    case PART_IN_PASS:
        sheet_line(sheet, "%s, which gets the same code on both sides:", names[1]);
        break;
    case PART_ONE_SIDE:
        sheet_line(sheet, "%s, which only the %s runs at that point:", names[found.side],
                   explanation->sides[found.side].role);
        break;
    case PART_TWO_WAYS:
        sheet_line(sheet, "%s in the base and %s in the head, which get the same code:", names[0],
                   names[1]);
        break;
    }
    return show_diff(sheet, found.steps[0]->code, found.steps[1]->code, DIFF_LISTING);
}

static bool show_divergence(const Explanation *explanation, const Steps *steps, bool input_is_shown)
{
    const Divergence found = find_divergence(steps);
    char *names[] = {name_step(&steps[0], found.steps[0]), name_step(&steps[1], found.steps[1])};
    bool stopped = false;
    for (size_t side = 0; side < 2; side++) {
        if (has_stopped(explanation, steps, found, side)) {
            sheet_line(&explanation->sheet,
                       "The sides agree up to %s. The %s fails in what follows.", names[side],
                       explanation->sides[side].role);
            stopped = true;
        }
    }
    const bool done = stopped || show_parting(explanation, found, names, input_is_shown);
    free(names[0]);
    free(names[1]);
    return done;
}

typedef struct {
    char *as_read, *passes;
} Listings;

static bool fetch_listings(const Explanation *explanation, const Side *side, Listings *listings)
{
    char *excuse = NULL;
    listings->passes = side_translate(side, explanation->key, "--after=all", &excuse);
    if (listings->passes) {
        listings->as_read = side_translate(side, explanation->key, "--target=ir", &excuse);
    }
    if (excuse) {
        sheet_line(&explanation->sheet, "Not known: %s.", excuse);
    }
    free(excuse);
    return listings->as_read != NULL;
}

bool explain_passes(const Explanation *explanation, bool input_is_shown)
{
    sheet_heading(&explanation->sheet, "First pass that differs");
    if (!is_builtin_target(explanation->catalog, explanation->key)) {
        sheet_line(&explanation->sheet, "Not known: the target is not one of shaderstat's own.");
        return true;
    }
    Listings base = {0};
    Listings head = {0};
    bool done = true;
    if (fetch_listings(explanation, &explanation->sides[0], &base) &&
        fetch_listings(explanation, &explanation->sides[1], &head)) {
        const Steps steps[] = {steps_parse(base.as_read, base.passes),
                               steps_parse(head.as_read, head.passes)};
        done = show_divergence(explanation, steps, input_is_shown);
        free(steps[0].items);
        free(steps[1].items);
    }
    free(base.as_read);
    free(base.passes);
    free(head.as_read);
    free(head.passes);
    return done;
}
