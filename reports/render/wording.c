#include "reports/render/wording.h"

#include <stdlib.h>
#include <string.h>

#include "reports/statistics.h"
#include "reports/text.h"

/* Below this, two decimals would show a change as none. */
#define SMALLEST_SHOWN 0.005

static Figure figure(const char *format, ...) PRINTF_LIKE(1);

static Figure figure(const char *format, ...)
{
    Figure result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

static Figure with_thousands(double value, int decimals)
{
    const Figure plain = figure("%.*f", decimals, value);
    const size_t sign = plain.text[0] == '-';
    const size_t whole = strcspn(plain.text, ".");
    Figure result = {0};
    size_t end = 0;
    for (size_t i = 0; plain.text[i] && end + 2 < sizeof result.text; i++) {
        if (i > sign && i < whole && (whole - i) % 3 == 0) {
            result.text[end++] = ',';
        }
        result.text[end++] = plain.text[i];
    }
    return result;
}

Figure figure_count(size_t count)
{
    return with_thousands((double)count, 0);
}

Figure figure_rows(size_t count)
{
    return figure("%s row%s", figure_count(count).text, plural(count));
}

static Figure figure_time(double nanoseconds)
{
    if (fabs(nanoseconds) >= 1e9) {
        return figure("%s s", with_thousands(nanoseconds / 1e9, 2).text);
    }
    return fabs(nanoseconds) >= 1e6 ? figure("%.2f ms", nanoseconds / 1e6)
                                    : figure("%s ns", with_thousands(nanoseconds, 0).text);
}

Figure figure_value(double value, Unit unit)
{
    if (isnan(value)) {
        return figure("-");
    }
    if (unit == UNIT_PERCENT) {
        return figure("%.2f%%", value);
    }
    if (unit == UNIT_NANOSECONDS) {
        return figure_time(value);
    }
    if (value == trunc(value)) {
        return with_thousands(value, 0);
    }
    return fabs(value) < 1 ? figure("%.3g", value) : with_thousands(value, 2);
}

Figure figure_change(double base, double head, Unit unit)
{
    const double relative = change_percent(base, head);
    if (!(fabs(relative) > 0)) {
        return (Figure){""};
    }
    const double change = unit == UNIT_PERCENT ? head - base : relative;
    const char *suffix = unit == UNIT_PERCENT ? " pt" : "%";
    const char sign = change > 0 ? '+' : '-';
    if (isinf(change)) {
        return figure("%cinf%%", sign);
    }
    return fabs(change) < SMALLEST_SHOWN
               ? figure("%c<0.01%s", sign, suffix)
               : figure("%c%s%s", sign, with_thousands(fabs(change), 2).text, suffix);
}

char *group_title(GroupNames group)
{
    char *title = allocated(strdup(group.target));
    append_item(&title, " ", "%s", group.variant);
    append_item(&title, " in ", "%s", group.collection);
    return title;
}

Figure figure_move(double move, bool with_sign, const char *suffix)
{
    const char *sign = move < 0 ? "-" : move > 0 && with_sign ? "+" : "";
    const double size = fabs(move);
    if (isnan(move) || isinf(move)) {
        return isnan(move) ? figure("-") : figure("%sinf%s", sign, suffix);
    }
    if (size > 0 && size < SMALLEST_SHOWN) {
        return figure("%s<0.01%s", sign, suffix);
    }
    const bool whole = !*suffix && (size == trunc(size) || size >= 1000);
    return figure("%s%s%s", sign, with_thousands(size, whole ? 0 : 2).text, suffix);
}

void grid_group_heading(Grid *grid, GroupNames group)
{
    char *title = group_title(group);
    grid_heading(grid);
    grid_cell(grid, "%s", *title ? title : "metric");
    free(title);
}

bool same_group(GroupNames first, GroupNames second)
{
    return strcmp(first.collection, second.collection) == 0 &&
           strcmp(first.target, second.target) == 0 && strcmp(first.variant, second.variant) == 0;
}

void print_remainder(size_t count, size_t shown, FILE *stream)
{
    if (count > shown) {
        fprintf(stream, "  and %s more (--all lists them)\n", figure_count(count - shown).text);
    }
}
