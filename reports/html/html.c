#include "reports/html/html.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "reports/render/wording.h"
#include "reports/spelling.h"

extern const char ASSET_page_css[], ASSET_dom_js[], ASSET_wording_js[], ASSET_plot_js[];

/* In bytes, before escaping. */
#define LONGEST_NAME 300
#define LONGEST_SENTENCE 1500
#define MOST_NOTES 20
/* A grid takes no more lines once it has this size, or once the page needs the rest of its room for
 * data, scripts and titles. */
#define GRID_ROOM 150000
#define MARKUP_ROOM (HTML_LIMIT - HTML_DATA_ROOM - 500000)

#define POLICY                                                                                     \
    "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "                     \
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'; require-trusted-types-for 'script'"

void html_markup(Html *html, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int size = vfprintf(html->stream, format, arguments);
    va_end(arguments);
    html->size += (size_t)MAX(size, 0);
}

static void write_text(Html *html, const char *spelled, size_t limit)
{
    char *brief = text_shortened(spelled, limit);
    for (const char *rest = brief; *rest;) {
        const size_t plain = strcspn(rest, "<&");
        html_markup(html, "%.*s", (int)plain, rest);
        rest += plain;
        if (*rest) {
            html_markup(html, "%s", *rest++ == '<' ? "&lt;" : "&amp;");
        }
    }
    free(brief);
}

void html_element(Html *html, const char *tag, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vprintf(format, arguments);
    va_end(arguments);
    char *spelled = spell_for_terminal(text);
    html_markup(html, "<%s>", tag);
    write_text(html, spelled, LONGEST_SENTENCE);
    html_markup(html, "</%.*s>\n", (int)strcspn(tag, " "), tag);
    free(spelled);
    free(text);
}

void html_left_out(Html *html, size_t count, const char *what)
{
    if (count) {
        html_element(html, "p class=cut",
                     "The page leaves out %s more %s%s; --format text --all shows all.",
                     figure_count(count).text, what, plural(count));
    }
}

void html_notes(Html *html, const Texts *notes)
{
    const size_t shown = MIN(notes->count, MOST_NOTES);
    for (size_t i = 0; i < shown; i++) {
        html_element(html, "p class=note", "%s", notes->items[i]);
    }
    html_left_out(html, notes->count - shown, "note");
}

Html html_begin(FILE *stream, const char *title, const char *style)
{
    Html html = {stream, 0};
    html_markup(&html, "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
                       "<meta http-equiv=Content-Security-Policy content=\"" POLICY "\">\n"
                       "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
                       "<link rel=icon href=\"data:,\">\n");
    html_element(&html, "title", "%s", title);
    html_markup(&html, "<style>\n%s%s</style>\n<main>\n", ASSET_page_css, style ? style : "");
    return html;
}

/* With no `<` in it, nothing can end the element that holds it, or open a comment there. */
static char *script_json(const cJSON *value)
{
    char *json = allocated(cJSON_PrintUnformatted(value));
    char *safe = NULL;
    size_t size = 0;
    FILE *stream = allocated(open_memstream(&safe, &size));
    for (char *rest = json; rest;) {
        fputs(strsep(&rest, "<"), stream);
        fputs(rest ? "\\u003c" : "", stream);
    }
    free(json);
    return allocated(fclose(stream) == 0 ? safe : NULL);
}

void html_end(Html *html, cJSON *data, const char *script)
{
    char *json = script_json(data);
    html_markup(html,
                "<noscript><p class=note>The charts need scripts.</p></noscript>\n</main>\n"
                "<script type=application/json id=data>%s</script>\n"
                "<script type=module>\n%s%s%s%s</script>\n</html>\n",
                json, ASSET_dom_js, ASSET_wording_js, ASSET_plot_js, script);
    free(json);
    cJSON_Delete(data);
}

/* Only a verdict or an outcome is marked, and never a name that reads like one. */
static const char *cell_class(const char *heading, const char *cell, char alignment)
{
    const bool is_word = strspn(cell, "abcdefghijklmnopqrstuvwxyz") == strlen(cell);
    if (is_word && (strcmp(heading, "verdict") == 0 || strcmp(heading, "outcome") == 0)) {
        return cell;
    }
    return alignment == 'r' ? "number" : "";
}

static void write_row(Html *html, const char *tag, const Texts *cells, const Texts *headings,
                      const char *layout)
{
    html_markup(html, "<tr>");
    for (size_t i = 0; layout[i]; i++) {
        if (layout[i] != ' ') {
            const char *cell = grid_cell_at(cells, i);
            const char *name = cell_class(grid_cell_at(headings, i), cell, layout[i]);
            html_markup(html, "<%s%s%s>", tag, *name ? " class=" : "", name);
            write_text(html, cell, LONGEST_NAME);
        }
    }
    html_markup(html, "\n");
}

/* Returns how many rows fit before the page reached the size `end`. */
static size_t write_table(Html *html, GridTable table, const char *layout, size_t end)
{
    size_t row = 0;
    html_markup(html, "<thead>");
    write_row(html, "th", table.headings, table.headings, layout);
    html_markup(html, "<tbody>");
    for (; row < table.count && html->size < end; row++) {
        write_row(html, "td", &table.rows[row].cells, table.headings, layout);
    }
    return row;
}

static void write_grid(Html *html, Grid grid, const char *headings, size_t unlisted)
{
    const size_t end = MIN(html->size + GRID_ROOM, MARKUP_ROOM);
    const GridTables tables = grid_tables(&grid, headings);
    /* One element holds all the tables, so that their columns line up. */
    char *layout = grid_used_layout(&grid, tables.items, tables.count);
    html_markup(html, "<div class=scroll tabindex=0><table>\n");
    for (size_t i = 0; i < tables.count; i++) {
        const GridTable table = tables.items[i];
        unlisted += table.count - (html->size < end ? write_table(html, table, layout, end) : 0);
    }
    html_markup(html, "</table></div>\n");
    html_left_out(html, unlisted, "line");
    free(layout);
    free(tables.items);
    grid_free(&grid);
}

void html_grid(Html *html, Grid grid, const char *headings)
{
    if (grid.lines.count) {
        write_grid(html, grid, headings, 0);
    }
}

void html_fold(Html *html, const char *title, Grid grid, const char *headings, size_t unlisted)
{
    if (grid.lines.count) {
        html_markup(html, "<details>");
        html_element(html, "summary", "%s", title);
        write_grid(html, grid, headings, unlisted);
        html_markup(html, "</details>\n");
    }
}

cJSON *html_string(const char *text)
{
    char *spelled = spell_for_terminal(text);
    char *brief = text_shortened(spelled, LONGEST_NAME);
    cJSON *string = allocated(cJSON_CreateString(brief));
    free(brief);
    free(spelled);
    return string;
}

cJSON *html_metric(const MetricInfo *metric)
{
    static const char *const units[] = {[UNIT_COUNT] = "count",
                                        [UNIT_BYTES] = "bytes",
                                        [UNIT_NANOSECONDS] = "nanoseconds",
                                        [UNIT_PERCENT] = "percent"};
    cJSON *object = allocated(cJSON_CreateObject());
    html_set(object, "name", html_string(metric->column));
    html_set(object, "unit", cJSON_CreateString(units[metric->unit]));
    html_set(object, "moreIsBetter", cJSON_CreateBool(metric->direction == MORE_IS_BETTER));
    return object;
}

void html_set(cJSON *object, const char *name, cJSON *value)
{
    cJSON_AddItemToObjectCS(object, name, allocated(value));
}

bool html_append(cJSON *array, cJSON *value, size_t *room)
{
    char *json = script_json(value);
    const size_t size = strlen(json) + strlen(",");
    free(json);
    if (size > *room) {
        cJSON_Delete(value);
        return false;
    }
    *room -= size;
    cJSON_AddItemToArray(array, value);
    return true;
}
