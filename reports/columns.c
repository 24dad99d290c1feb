#include "reports/columns.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "reports/row.h"
#include "reports/text.h"

char *column_name(const char *heading)
{
    char *const name = allocated(malloc(strlen(heading) * sizeof "_percent" + 1));
    char *end = name;
    bool gap = false;
    for (const unsigned char *at = (const unsigned char *)heading; *at; at++) {
        const bool is_percent = *at == '%';
        const size_t wide_space = *at < 0x80 ? 0 : space_length((const char *)at);
        if (wide_space || (*at < 0x80 && !isalnum(*at) && !is_percent)) {
            at += wide_space ? wide_space - 1 : 0;
            gap = true;
            continue;
        }
        if ((gap || is_percent) && end > name) {
            *end++ = '_';
        }
        if (is_percent) {
            end = stpcpy(end, "percent");
        } else {
            *end++ = (char)(*at < 0x80 ? tolower(*at) : *at);
        }
        gap = is_percent;
    }
    *end = '\0';
    return name;
}

Role column_role(const char *name)
{
    static const char *const names[] = {
        [ROLE_SHADER] = "shader",
        [ROLE_ENTRY] = "entry",
        [ROLE_STAGE] = "stage",
        [ROLE_TARGET] = "target",
        [ROLE_VARIANT] = "variant",
        [ROLE_COLLECTION] = "collection",
        [ROLE_MESSAGE] = "message",
        [ROLE_STATUS] = "status",
        [ROLE_RUN] = "run",
        [ROLE_INPUT_HASH] = "input_hash",
        [ROLE_OUTPUT_HASH] = "output_hash",
        [ROLE_FILE] = "file",
        [ROLE_TIME_SAMPLES] = TIME_SAMPLES_COLUMN,
    };
    for (Role role = 0; role < ROLE_IGNORED; role++) {
        if (strcmp(name, names[role]) == 0) {
            return role;
        }
    }
    if (!*name || is_hash_column(name)) {
        return ROLE_IGNORED;
    }
    return metric_named(name) == METRIC_COUNT ? ROLE_OTHER : ROLE_METRIC;
}

bool is_text_column(const char *name)
{
    return column_role(name) < ROLE_IGNORED;
}
