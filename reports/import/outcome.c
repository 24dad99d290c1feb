#include "reports/import/outcome.h"

#include <ctype.h>
#include <string.h>

/* The list has a bar after each word. */
static bool is_listed(const char *text, const char *list)
{
    const size_t length = strlen(text);
    while (*list && (strcspn(list, "|") != length || strncasecmp(list, text, length) != 0)) {
        list = strchr(list, '|') + 1;
    }
    return *list != '\0';
}

Telling column_telling(const char *name)
{
    static const char *const names[] = {
        [TELLS_SUCCESS] = "ok|is_ok|success|successful|succeeded|passed|compiled|",
        [TELLS_FAILURE] = "failed|failure|crashed|timeout|timed_out|",
        [TELLS_RESULT] = "result|outcome|verdict|",
        [TELLS_CAUSE] = "error|error_message|",
    };
    for (Telling telling = TELLS_SUCCESS; telling <= TELLS_CAUSE; telling++) {
        if (is_listed(name, names[telling])) {
            return telling;
        }
    }
    return TELLS_NOTHING;
}

static Status status_of_word(const char *text)
{
    for (Status status = 0; status < STATUS_COUNT; status++) {
        if (strcasecmp(text, status_name(status)) == 0) {
            return status;
        }
    }
    return is_listed(text, "fail|failure|crash|error|") ? STATUS_FAILED : STATUS_OK;
}

/* A number under `error` or `failed` is a figure, on which there may be a rule. */
Status status_told(Telling telling, const char *text)
{
    bool failed = false;
    switch (telling) {
    case TELLS_SUCCESS: failed = is_listed(text, "false|no|0|"); break;
    case TELLS_FAILURE: failed = is_listed(text, "true|yes|"); break;
    case TELLS_CAUSE:
        failed = (isalpha((unsigned char)*text) || strchr(text, ':')) &&
                 !is_listed(text, "false|no|none|null|nil|nan|na|n/a|ok|success|no error|");
        break;
    default: break;
    }
    return failed ? STATUS_FAILED : status_of_word(text);
}
