/* A trend for a terminal: sparklines, then the commits with steps, then the marks. */
#include <stdlib.h>
#include <sys/param.h>

#include "reports/render/render.h"
#include "reports/render/sparkline.h"
#include "reports/render/trend_wording.h"
#include "reports/spelling.h"

static void add_series(Grid *grid, const Series *series, const Sparkline *line)
{
    grid_row(grid);
    grid_cell(grid, "%s", series->metric.column);
    grid_cell(grid, "%s", line->blocks);
    grid_cell(grid, "%s", figure_chained(line->first, series).text);
    grid_cell(grid, "%s", figure_chained(line->last, series).text);
    grid_cell(grid, "%s", figure_change(line->first, line->last, series->metric.unit).text);
    grid_cell(grid, "%s",
              isnan(series->noise_percent) ? "?" : figure_count(series->step_count).text);
    char *remark = NULL;
    if (fabs(change_percent(line->last, line->last_total)) > 0) {
        append_item(&remark, "; ", "raw total %s", figure_chained(line->last_total, series).text);
    }
    if (series->noise_percent > 0) {
        append_item(&remark, "; ", "noise %.1f%%", series->noise_percent);
    }
    grid_cell(grid, "%s", remark ? remark : "");
    free(remark);
    /* Steps all along say no more than their count. */
    if (*line->steps && strspn(line->steps + 1, "^") < SPARKLINE_WIDTH - 1) {
        grid_row(grid);
        grid_cell(grid, "%s", "");
        grid_cell(grid, "%s", line->steps);
    }
}

static void print_series(const Trend *trend, FILE *stream)
{
    Sparkline *lines = sparklines_of(trend);
    Grid grid = {.layout = "llrrrrl"};
    for (size_t i = 0; i < trend->series.count; i++) {
        const Series *series = &trend->series.items[i];
        if (series->group.redundant) {
            continue;
        }
        if (!i || !same_group(series->group, series[-1].group)) {
            grid_group_heading(&grid, series->group);
            grid_cells(&grid, "|first|last|change|steps");
        }
        add_series(&grid, series, &lines[i]);
    }
    grid_finish(&grid, stream);
    free(lines);
}

typedef struct {
    size_t first, end; /* among the steps */
    double size;
} Ranked;

typedef VECTOR(Ranked) Ranks;

static int largest_first(const void *first, const void *second, void *unused)
{
    (void)unused;
    const Ranked *a = first;
    const Ranked *b = second;
    return a->size != b->size ? ORDER(b->size, a->size) : ORDER(a->first, b->first);
}

static Ranks rank_commits(const Trend *trend)
{
    Ranks commits = {0};
    const Step *steps = trend->steps.items;
    for (size_t i = 0; i < trend->steps.count; i++) {
        if (!i || steps[i].commit != steps[i - 1].commit) {
            VECTOR_PUSH(&commits, (Ranked){.first = i});
        }
        Ranked *commit = &commits.items[commits.count - 1];
        commit->end = i + 1;
        commit->size =
            fmax(commit->size, step_is_listed(trend, &steps[i]) ? step_size(&steps[i]) : 0);
    }
    VECTOR_SORT(&commits, largest_first, NULL);
    return commits;
}

static void print_causes(const Trend *trend, const Series *series, const char *title, Causes causes,
                         FILE *stream)
{
    if (!causes.count) {
        return;
    }
    fprintf(stream, "      %s:", title);
    for (size_t i = 0; i < causes.count; i++) {
        const Cause *cause = &trend->causes.items[causes.first + i];
        const Figure change = figure_change(cause->base, cause->head, series->metric.unit);
        char *name = cause_name(cause, series);
        char *spelled = spell_for_terminal(name);
        fprintf(stream, "%s %s %s", i ? "," : "", spelled, *change.text ? change.text : "even");
        free(spelled);
        free(name);
    }
    if (causes.total > causes.count) {
        fprintf(stream, " and %s more", figure_count(causes.total - causes.count).text);
    }
    putc('\n', stream);
}

static char *step_remarks(const Trend *trend, const Step *step)
{
    char *text = allocated(strdup(step->verdict));
    if (step->helped || step->hurt) {
        append_item(&text, "; ", "%s hurt, %s helped", figure_rows(step->hurt).text,
                    figure_count(step->helped).text);
    }
    if (step->changed_inputs) {
        append_item(&text, "; ", "input changed in %s", figure_rows(step->changed_inputs).text);
    }
    char *doubts = step_doubts(trend, step);
    append_item(&text, "; ", "%s", doubts ? doubts : "");
    free(doubts);
    return text;
}

static void print_step(const Trend *trend, const Step *step, FILE *stream)
{
    const Series *series = &trend->series.items[step->series];
    char *title = group_title(series->group);
    char *remarks = step_remarks(trend, step);
    append_item(&title, " ", "%s", series->metric.column);
    const Figure change = figure_change(step->base, step->head, series->metric.unit);
    print_spelled_line(
        stream, "  %s: %s -> %s%s%s (%s)", title, figure_chained(step->base, series).text,
        figure_chained(step->head, series).text, *change.text ? ", " : "", change.text, remarks);
    print_causes(trend, series, "collections", step->collections, stream);
    print_causes(trend, series, "shaders", step->shaders, stream);
    free(title);
    free(remarks);
}

static void print_commit(const Trend *trend, size_t place, FILE *stream)
{
    const TrendCommit *commit = &trend->commits.items[place];
    print_spelled_line(stream, "%.*s %.*s %s%s", HASH_DIGITS, commit->hash, DAY_LENGTH,
                       commit->date, commit->subject, commit->side ? " (on a side branch)" : "");
}

static void print_context(const Trend *trend, size_t place, FILE *stream)
{
    char *doubts = commit_doubts(&trend->commits.items[place]);
    if (doubts) {
        print_spelled_line(stream, "  %s", doubts);
    }
    free(doubts);
    for (size_t i = 0; i < trend->marks.count; i++) {
        const Mark *mark = &trend->marks.items[i];
        if (mark->commit == place && (mark->kind == MARK_SETTINGS || mark->kind == MARK_VERSION)) {
            print_spelled_line(stream, "  note: %s", mark->text);
        }
    }
}

static void print_steps_of(const Trend *trend, Ranked commit, Page page)
{
    const size_t place = trend->steps.items[commit.first].commit;
    putc('\n', page.stream);
    print_commit(trend, place, page.stream);
    print_context(trend, place, page.stream);
    Ranks steps = {0};
    for (size_t i = commit.first; i < commit.end; i++) {
        if (step_is_listed(trend, &trend->steps.items[i])) {
            VECTOR_PUSH(&steps, (Ranked){i, i + 1, step_size(&trend->steps.items[i])});
        }
    }
    VECTOR_SORT(&steps, largest_first, NULL);
    const size_t shown = MIN(steps.count, page.list_limit / 2);
    for (size_t i = 0; i < shown; i++) {
        print_step(trend, &trend->steps.items[steps.items[i].first], page.stream);
    }
    print_remainder(steps.count, shown, page.stream);
    free(steps.items);
}

/* Each kind has its own limit, so that a new machine at every commit hides no failure. */
static void print_marks(const Trend *trend, Page page)
{
    size_t later[MARK_KINDS] = {0};
    for (size_t i = 0; i < trend->marks.count; i++) {
        later[trend->marks.items[i].kind]++;
    }
    size_t shown = 0;
    size_t last = NO_BASE;
    for (size_t i = 0; i < trend->marks.count; i++) {
        const Mark *mark = &trend->marks.items[i];
        if (later[mark->kind]-- > page.list_limit) {
            continue;
        }
        fputs(shown++ ? "" : "\nOther changes, which are not steps:\n\n", page.stream);
        if (mark->commit != last) {
            print_commit(trend, mark->commit, page.stream);
        }
        last = mark->commit;
        print_spelled_line(page.stream, "  %s%s",
                           mark->kind == MARK_CORPUS ? "corpus changed, " : "", mark->text);
    }
    print_remainder(trend->marks.count, shown, page.stream);
}

void render_trend_text(const Trend *trend, Page page)
{
    const Ranks commits = rank_commits(trend);
    const size_t count = trend->commits.count;
    print_spelled_line(page.stream, "%s commit%s, %.*s to %.*s; %s with steps.",
                       figure_count(count).text, plural(count), DAY_LENGTH,
                       trend->commits.items[0].date, DAY_LENGTH,
                       trend->commits.items[count - 1].date,
                       commits.count ? figure_count(commits.count).text : "none");
    for (size_t i = 0; i < trend->notes.count; i++) {
        print_spelled_line(page.stream, "Note: %s", trend->notes.items[i]);
    }
    print_series(trend, page.stream);
    fputs(commits.count ? "\nSteps, the largest first:\n" : "", page.stream);
    size_t shown = 0;
    for (; shown < commits.count && shown / 2 < page.list_limit; shown++) {
        print_steps_of(trend, commits.items[shown], page);
    }
    if (shown < commits.count) {
        fprintf(page.stream, "\nAnd smaller steps in %s more (--all lists them).\n",
                figure_count(commits.count - shown).text);
    }
    print_marks(trend, page);
    free(commits.items);
}
