/* How other tools' files say that a shader failed, where they have no `status`. */
#ifndef REPORTS_IMPORT_OUTCOME_H
#define REPORTS_IMPORT_OUTCOME_H

#include "reports/row.h"

/* What a column tells of its row. */
typedef enum {
    TELLS_NOTHING,
    TELLS_SUCCESS, /* "ok": false */
    TELLS_FAILURE, /* "failed": true */
    TELLS_RESULT,  /* "result": "FAIL" */
    TELLS_CAUSE,   /* "error": "out of registers" */
} Telling;

/* Only whole names count: `simd32_compiled` may be false for a shader that is ok. */
Telling column_telling(const char *name);
/* STATUS_OK unless the cell says otherwise. */
Status status_told(Telling telling, const char *text);

#endif
