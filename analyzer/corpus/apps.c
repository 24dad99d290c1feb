#include "analyzer/corpus/apps.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "reports/import/fossilize_names.h"

#define MODULE_PATTERN "*" FOSSILIZE_EXTENSION "/????????????????.spv"

char *archived_module_name(const char *archive, uint64_t hash)
{
    return text_printf("%s%s/%s.spv", archive,
                       ends_with(archive, FOSSILIZE_EXTENSION) ? "" : FOSSILIZE_EXTENSION,
                       hash_text(hash).digits);
}

/* Zero for a shader that is from no archive. */
static size_t bare_archive_length(const char *shader)
{
    if (!strcasestr(shader, FOSSILIZE_EXTENSION "/") ||
        fnmatch(MODULE_PATTERN, shader, FNM_CASEFOLD) != 0) {
        return 0;
    }
    char *archive = allocated(strndup(shader, (size_t)(strrchr(shader, '/') - shader)));
    const size_t length = length_without_suffixes(archive);
    free(archive);
    return length;
}

void apps_note(Apps *apps, const char *shader)
{
    const size_t length = bare_archive_length(shader);
    if (length) {
        intern(&apps->paths, shader, length);
    }
}

void apps_name(Apps *apps)
{
    apps->names = app_names(&apps->paths);
}

const char *app_of(const Apps *apps, const char *shader)
{
    const size_t length = apps->names.count ? bare_archive_length(shader) : 0;
    return length ? apps->names.items[interner_find(&apps->paths, shader, length)] : NULL;
}

void apps_free(Apps *apps)
{
    interner_free(&apps->paths);
    texts_free(&apps->names);
}
