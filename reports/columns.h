/* The name that a heading gets, and what a column of that name is for. Files, rules, filters and
 * counters all go by these, so that one spelling means one column everywhere. */
#ifndef REPORTS_COLUMNS_H
#define REPORTS_COLUMNS_H

#include <stdbool.h>

typedef enum {
    ROLE_SHADER,
    ROLE_ENTRY,
    ROLE_STAGE,
    ROLE_TARGET,
    ROLE_VARIANT,
    ROLE_COLLECTION,
    ROLE_MESSAGE,
    NAME_ROLES, /* those above are interned */
    ROLE_STATUS = NAME_ROLES,
    ROLE_RUN,
    ROLE_INPUT_HASH,
    ROLE_OUTPUT_HASH,
    ROLE_TIME_SAMPLES,
    ROLE_FILE,
    ROLE_IGNORED,
    ROLE_METRIC, /* one of shaderstat's own */
    ROLE_OTHER,  /* a metric, if its cells turn out to be numbers */
} Role;

/* A heading in lower_snake_case, which the caller frees. */
char *column_name(const char *heading);
Role column_role(const char *name);
/* Whether a run file has a column of that name for something other than a figure. */
bool is_text_column(const char *name);

#endif
