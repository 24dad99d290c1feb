#include "reports/import/fossilize_names.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/arena.h"
#include "reports/columns.h"

typedef struct {
    const char *words, *stage;
} StageWords;

/* As RADV and ANV spell stages, and as Turnip shortens them. */
static const StageWords STAGE_WORDS[] = {
    {"vertex", "vertex"},
    {"vs", "vertex"},
    {"tessellation_control", "tessellation_control"},
    {"tcs", "tessellation_control"},
    {"tessellation_evaluation", "tessellation_evaluation"},
    {"tes", "tessellation_evaluation"},
    {"geometry", "geometry"},
    {"gs", "geometry"},
    {"fragment", "fragment"},
    {"fs", "fragment"},
    {"compute", "compute"},
    {"cs", "compute"},
    {"task", "task"},
    {"mesh", "mesh"},
    {"ray_generation", "ray_generation"},
    {"raygen", "ray_generation"},
    {"intersection", "intersection"},
    {"any_hit", "any_hit"},
    {"closest_hit", "closest_hit"},
    {"miss", "miss"},
    {"callable", "callable"},
    {"shader", NULL},
    {"shaders", NULL},
};

static const StageWords *stage_at(const char *words)
{
    for (size_t i = 0; i < COUNT_OF(STAGE_WORDS); i++) {
        const char *known = STAGE_WORDS[i].words;
        if (starts_with(words, known) && !strcspn(words + strlen(known), "_")) {
            return &STAGE_WORDS[i];
        }
    }
    return NULL;
}

Executable executable_named(const char *name)
{
    char *words = column_name(name);
    char *variant = allocated(malloc(strlen(words) + 2));
    char *end = variant;
    const char *stage = "";
    for (const char *at = words; *at; at += *at == '_') {
        const StageWords *known = stage_at(at);
        const size_t length = known ? strlen(known->words) : strcspn(at, "_");
        if (!known) {
            end = mempcpy(stpcpy(end, end > variant ? "_" : ""), at, length);
        } else if (known->stage) {
            stage = known->stage;
        }
        at += length;
    }
    *end = '\0';
    free(words);
    return (Executable){allocated(strdup(stage)), variant};
}

static size_t folder_length(const char *path, size_t limit)
{
    const char *slash = memrchr(path, '/', limit);
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/* Where a file's name starts in its path, and where that name's dotted suffixes do. */
typedef struct {
    size_t start, end;
} Stem;

static Stem stem_of(const char *path)
{
    const size_t start = folder_length(path, strlen(path));
    const size_t dots = strspn(path + start, ".");
    return (Stem){start, start + dots + strcspn(path + start + dots, ".")};
}

size_t length_without_suffixes(const char *path)
{
    return stem_of(path).end;
}

/* The archives whose names have one stem. */
typedef struct {
    const char *first;
    size_t common_folder; /* its length */
} Namesakes;

typedef struct {
    Interner stems, bare_paths;  /* the latter less their suffixes */
    VECTOR(Namesakes) namesakes; /* by stem */
    VECTOR(size_t) archives;     /* how many, by bare path */
} Survey;

static void survey_path(Survey *survey, const char *path)
{
    const Stem stem = stem_of(path);
    const uint32_t bare = intern(&survey->bare_paths, path, stem.end);
    if (bare == survey->archives.count) {
        VECTOR_PUSH(&survey->archives, 0);
    }
    survey->archives.items[bare]++;

    const uint32_t number = intern(&survey->stems, path + stem.start, stem.end - stem.start);
    if (number == survey->namesakes.count) {
        VECTOR_PUSH(&survey->namesakes, (Namesakes){path, stem.start});
    }
    Namesakes *namesakes = &survey->namesakes.items[number];
    size_t same = 0;
    while (same < namesakes->common_folder && path[same] == namesakes->first[same]) {
        same++;
    }
    namesakes->common_folder = folder_length(path, same);
}

static char *app_name(const Survey *survey, const char *path)
{
    const Stem stem = stem_of(path);
    const uint32_t number = interner_find(&survey->stems, path + stem.start, stem.end - stem.start);
    const size_t start = survey->namesakes.items[number].common_folder;
    const uint32_t bare = interner_find(&survey->bare_paths, path, stem.end);
    const size_t end = survey->archives.items[bare] > 1 ? strlen(path) : stem.end;
    return allocated(end > start ? strndup(path + start, end - start) : strdup("."));
}

Texts app_names(const Interner *paths)
{
    Survey survey = {0};
    for (uint32_t i = 0; i < paths->starts.count; i++) {
        survey_path(&survey, interned(paths, i));
    }
    Texts names = {0};
    for (uint32_t i = 0; i < paths->starts.count; i++) {
        VECTOR_PUSH(&names, app_name(&survey, interned(paths, i)));
    }
    interner_free(&survey.stems);
    interner_free(&survey.bare_paths);
    free(survey.namesakes.items);
    free(survey.archives.items);
    return names;
}
