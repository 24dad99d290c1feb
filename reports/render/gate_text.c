#include <stdlib.h>

#include "reports/render/gate.h"
#include "reports/render/gate_tables.h"
#include "reports/render/wording.h"
#include "reports/spelling.h"

void render_gate_text(Page page)
{
    const Judgement *judgement = page.judgement;
    if (!judgement) {
        return;
    }
    char *headline = judgement_headline(judgement);
    print_spelled_line(page.stream, "%s", headline);
    free(headline);
    Grid findings = findings_grid(judgement);
    grid_finish(&findings, page.stream);
    const GateLists lists = judgement_lists(judgement, page.list_limit);
    for (size_t i = 0; i < lists.count; i++) {
        putc('\n', page.stream);
        print_spelled_line(page.stream, "%s", lists.items[i].title);
        free(lists.items[i].title);
        grid_finish(&lists.items[i].grid, page.stream);
        print_remainder(lists.items[i].count, page.list_limit, page.stream);
    }
    free(lists.items);
    putc('\n', page.stream);
}
