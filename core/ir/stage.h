/* Shader stages, under the names that a run file gives them. */
#ifndef CORE_IR_STAGE_H
#define CORE_IR_STAGE_H

typedef enum {
    STAGE_VERTEX,
    STAGE_TESSELLATION_CONTROL,
    STAGE_TESSELLATION_EVALUATION,
    STAGE_GEOMETRY,
    STAGE_FRAGMENT,
    STAGE_COMPUTE,
    STAGE_TASK,
    STAGE_MESH,
    STAGE_RAY_GENERATION,
    STAGE_INTERSECTION,
    STAGE_ANY_HIT,
    STAGE_CLOSEST_HIT,
    STAGE_MISS,
    STAGE_CALLABLE,
    STAGE_COUNT
} Stage;

const char *stage_name(Stage stage);

#endif
