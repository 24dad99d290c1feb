#include "reports/render/markdown.h"
#include "reports/render/render.h"
#include "reports/render/summary_tables.h"
#include "reports/render/wording.h"

void render_summary_markdown(const Summary *summary, Page page)
{
    const Table *run = summary->run;
    Markdown document = {0};
    markdown_section(&document);
    markdown_say(&document, "###", "%s in %s", figure_rows(run->rows.count).text, run->path);
    markdown_notes(&document, &run->warnings);
    if (summary->duplicates) {
        markdown_say(&document, "Duplicates:", DUPLICATES_FORMAT,
                     figure_count(summary->duplicates).text, figure_count(summary->shaders).text);
    }
    if (*run->info.settings) {
        markdown_say(&document, "Settings:", "%s", run->info.settings);
    }
    markdown_section(&document);
    markdown_grid(&document, summary_statuses(summary), "");
    markdown_section(&document);
    markdown_grid(&document, summary_totals(summary), "");

    markdown_fold(&document, MESSAGES_TITLE);
    markdown_grid(&document, summary_messages(summary, page.list_limit),
                  "rows|target|status|message");
    markdown_remainder(&document, summary->messages.count, page.list_limit);
    markdown_fold(&document, "SSA registers by collection");
    markdown_grid(&document, summary_ssa(summary), "");
    markdown_finish(&document, page.stream);
}
