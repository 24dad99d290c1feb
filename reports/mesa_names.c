#include "reports/mesa_names.h"

#include <string.h>

#include "core/base/arena.h"
#include "reports/text.h"

/* A stage's first entry is the one that reports use. */
static const struct {
    const char *mesa, *stage;
} STAGES[] = {
    {"VS", "vertex"},
    {"TCS", "tessellation_control"},
    {"TES", "tessellation_evaluation"},
    {"GS", "geometry"},
    {"FS", "fragment"},
    {"CS", "compute"},
    {"VERT", "vertex"},
    {"BVERT", "vertex_bin"},
    {"TESS_CTRL", "tessellation_control"},
    {"TESS_EVAL", "tessellation_evaluation"},
    {"GEOM", "geometry"},
    {"FRAG", "fragment"},
    {"PS", "fragment"},
    {"CL", "compute"},
};

const char *stage_from_mesa(const char *name)
{
    static const char prefix[] = "mesa_shader_";
    name += starts_with(name, prefix) ? strlen(prefix) : 0;
    for (size_t i = 0; i < COUNT_OF(STAGES); i++) {
        if (strcasecmp(name, STAGES[i].mesa) == 0) {
            return STAGES[i].stage;
        }
    }
    return name;
}

const char *stage_for_mesa(const char *stage)
{
    for (size_t i = 0; i < COUNT_OF(STAGES); i++) {
        if (strcmp(stage, STAGES[i].stage) == 0) {
            return STAGES[i].mesa;
        }
    }
    return stage;
}
