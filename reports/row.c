#include "reports/row.h"

const char *status_name(Status status)
{
    static const char *const names[STATUS_COUNT] = {
        [STATUS_OK] = "ok",           [STATUS_UNSUPPORTED] = "unsupported",
        [STATUS_INVALID] = "invalid", [STATUS_FAILED] = "failed",
        [STATUS_CRASHED] = "crashed", [STATUS_TIMEOUT] = "timeout",
    };
    return names[status];
}
