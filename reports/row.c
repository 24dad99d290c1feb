#include "reports/row.h"

#include <string.h>

#include "reports/memory.h"

const char *status_name(Status status)
{
    static const char *const names[STATUS_COUNT] = {
        [STATUS_OK] = "ok",           [STATUS_UNSUPPORTED] = "unsupported",
        [STATUS_INVALID] = "invalid", [STATUS_FAILED] = "failed",
        [STATUS_CRASHED] = "crashed", [STATUS_TIMEOUT] = "timeout",
    };
    return names[status];
}

char *collection_of(const char *shader)
{
    const size_t length = strcspn(shader, "/");
    return allocated(length && shader[length] ? strndup(shader, length) : strdup("."));
}
