#include <stdlib.h>

#include "reports/import/builder_state.h"
#include "reports/spelling.h"

static void refuse(Builder *builder, char *cause)
{
    if (!builder->refused) {
        free(builder->error);
        builder->error = text_printf("%s: %s", builder->table->path, cause);
        builder->refused = true;
    }
    free(cause);
}

static void check_version(Builder *builder, const cJSON *value)
{
    const char *text = cJSON_GetStringValue(value);
    const double version = text ? strtod(text, NULL) : cJSON_GetNumberValue(value);
    if (version > RUN_FILE_VERSION) {
        refuse(builder, text_printf("its format version is %g, and this shaderstat reads up to %d: "
                                    "use a newer shaderstat",
                                    version, RUN_FILE_VERSION));
    } else if (version != RUN_FILE_VERSION) {
        builder_fail(builder, "format_version is not a whole number from 1 up");
    }
}

void builder_provenance(Builder *builder, const char *name, const cJSON *value)
{
    const char *text = cJSON_GetStringValue(value);
    if (strcmp(name, "format_version") == 0) {
        check_version(builder, value);
    } else if (strcmp(name, "row_count") == 0) {
        builder->stated_rows = cJSON_GetNumberValue(value);
    } else if (text && strcmp(name, "format") == 0 && strcmp(text, RUN_FILE_FORMAT) != 0) {
        refuse(builder, text_printf("not a run file: its format is '%.60s'", text));
    }
    for (size_t i = 0; text && i < RUN_INFO_FIELD_COUNT; i++) {
        if (strcmp(name, run_info_name(i)) == 0) {
            const char **field = run_info_field(&builder->table->info, i);
            char *copy = allocated(strdup(text));
            unspell(copy);
            free((void *)*field);
            *field = copy;
        }
    }
}
