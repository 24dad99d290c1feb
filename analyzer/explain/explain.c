#include "analyzer/explain/explain.h"

#include <stdlib.h>
#include <string.h>

#include "analyzer/engine/choices.h"

static bool is_model(const Explanation *explanation)
{
    return strcmp(name_text(explanation->catalog, explanation->key.target),
                  target_info(TARGET_MODEL)->name) == 0;
}

static char *output_of(const Explanation *explanation, const Side *side)
{
    const Sheet *sheet = &explanation->sheet;
    if (!side_row_is_ok(side_row(side, explanation->key))) {
        sheet_line(sheet, "The %s has none.", side->role);
        return NULL;
    }
    char *output = side_output(side, explanation->key);
    if (!output && side_departure(side, explanation->key)) {
        sheet_line(sheet, "The %s's is not at hand. If its run had --emit DIR, give --%s-emit DIR.",
                   side->role, side->role);
    } else if (!output) {
        sheet_line(sheet, "The %s's is not text.", side->role);
    }
    return output;
}

static bool explain_output(const Explanation *explanation)
{
    sheet_heading(&explanation->sheet, "Output");
    char *base = output_of(explanation, &explanation->sides[0]);
    char *head = output_of(explanation, &explanation->sides[1]);
    bool done = true;
    if (base && head && strcmp(base, head) == 0) {
        sheet_line(&explanation->sheet, "It is the same on both sides.");
    } else if (base && head) {
        done = show_diff(&explanation->sheet, base, head,
                         is_model(explanation) ? DIFF_LISTING : DIFF_EXACT);
    }
    free(base);
    free(head);
    return done;
}

bool explain_shader(Explanation *explanation, RowChoice choice, const char *extract)
{
    if (!explain_metrics(explanation, choice)) {
        return false;
    }
    bool input_is_shown = false;
    if (explanation->side_count == 2 &&
        !(explain_input(explanation, &input_is_shown) && explain_output(explanation) &&
          explain_passes(explanation, input_is_shown))) {
        return false;
    }
    if (is_builtin_target(explanation->catalog, explanation->key) && !is_model(explanation)) {
        explain_temporaries(explanation);
    }
    return explain_reproducer(explanation, extract);
}
