/* Which rows a comparison covers, and which metrics it shows. A row must match one word of each
 * kind of filter that is given. All zero is no filter at all. */
#ifndef REPORTS_FILTER_H
#define REPORTS_FILTER_H

#include "reports/name_list.h"
#include "reports/table.h"

/* How many of the names that there are a message gives. */
#define MOST_CHOICES 30

typedef enum {
    FILTER_TARGET, /* TARGET, or TARGET/VARIANT */
    FILTER_STAGE,
    FILTER_NAME, /* a shader's name, or a glob in which a star also matches slashes */
    ROW_FILTER_KINDS,
    FILTER_METRIC = ROW_FILTER_KINDS,
    FILTER_KINDS
} FilterKind;

typedef struct {
    Texts words[FILTER_KINDS];
} Filters;

/* Adds copies of the words of a list with commas between. `\,` is a comma within a name. */
void filters_add(Filters *filters, FilterKind kind, const char *list);
void filters_free(Filters *filters);

/* A row that is not ok, and so has no stage or target to go by, is kept: it may be one of those
 * asked for. */
bool filters_keep_row(const Filters *filters, const Table *table, uint32_t row);
/* By the name filter alone, for a shader that has no rows yet. */
bool filters_keep_name(const Filters *filters, const char *shader);
bool filters_show_metric(const Filters *filters, const char *metric);

/* If a word of a row filter matches no row of either table, a message that says what there is, for
 * the caller to free. Else NULL. */
char *filters_unmatched(const Filters *filters, const Table *base, const Table *head);
/* Such a message, for a word of any option. It frees the choices. */
char *filter_complaint(const char *option, const char *word, NameList *choices);

/* The row filters as options, such as "--target wgsl,msl --stage vertex". The caller frees it. */
char *filters_describe(const Filters *filters);

#endif
