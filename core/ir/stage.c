#include "core/ir/stage.h"

const char *stage_name(Stage stage)
{
    static const char *const names[STAGE_COUNT] = {
        [STAGE_VERTEX] = "vertex",
        [STAGE_TESSELLATION_CONTROL] = "tessellation_control",
        [STAGE_TESSELLATION_EVALUATION] = "tessellation_evaluation",
        [STAGE_GEOMETRY] = "geometry",
        [STAGE_FRAGMENT] = "fragment",
        [STAGE_COMPUTE] = "compute",
        [STAGE_TASK] = "task",
        [STAGE_MESH] = "mesh",
        [STAGE_RAY_GENERATION] = "ray_generation",
        [STAGE_INTERSECTION] = "intersection",
        [STAGE_ANY_HIT] = "any_hit",
        [STAGE_CLOSEST_HIT] = "closest_hit",
        [STAGE_MISS] = "miss",
        [STAGE_CALLABLE] = "callable",
    };
    return names[stage];
}
