#include <stdlib.h>

#include "reports/render/gate.h"
#include "reports/render/gate_tables.h"
#include "reports/render/wording.h"
#include "reports/spelling.h"

/* Frees the text. */
static void print_line(const char *before, char *text, FILE *stream)
{
    char *spelled = spell_for_terminal(text);
    fprintf(stream, "%s%s\n", before, spelled);
    free(spelled);
    free(text);
}

void render_gate_text(Page page)
{
    const Judgement *judgement = page.judgement;
    if (!judgement) {
        return;
    }
    print_line("", judgement_headline(judgement), page.stream);
    Grid findings = findings_grid(judgement);
    grid_finish(&findings, page.stream);
    const GateLists lists = judgement_lists(judgement, page.list_limit);
    for (size_t i = 0; i < lists.count; i++) {
        print_line("\n", lists.items[i].title, page.stream);
        grid_finish(&lists.items[i].grid, page.stream);
        print_remainder(lists.items[i].count, page.list_limit, page.stream);
    }
    free(lists.items);
    putc('\n', page.stream);
}
