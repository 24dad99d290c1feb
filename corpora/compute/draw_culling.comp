#version 460
// Writes an indirect draw, at a fitting level of detail, for each object that can be seen.
#include "frame.glsl"

layout(local_size_x = 64) in;

struct Level {
    uint first_index;
    uint index_count;
    float reach;
};

struct Object {
    vec4 bounds;
    Level levels[4];
};

struct Draw {
    uint index_count;
    uint instance_count;
    uint first_index;
    int vertex_offset;
    uint first_instance;
};

layout(set = 1, binding = 0) readonly buffer Objects { Object objects[]; };
layout(set = 1, binding = 1) buffer Draws {
    uint draw_count;
    Draw draws[];
};
layout(set = 1, binding = 2) uniform sampler2D depth_pyramid;

bool hidden(vec4 sphere)
{
    vec3 front = sphere.xyz + normalize(frame.eye - sphere.xyz) * sphere.w;
    vec3 screen = screen_position(frame.view_projection, front);
    float pixels =
        sphere.w * frame.projection[0][0] * frame.resolution.x / distance(frame.eye, front);
    return screen.z > textureLod(depth_pyramid, screen.xy, ceil(log2(pixels))).r;
}

void main()
{
    uint object = gl_GlobalInvocationID.x;
    if (object >= objects.length()) {
        return;
    }
    vec4 bounds = objects[object].bounds;
    float away = distance(frame.eye, bounds.xyz) - bounds.w;
    if (!in_frustum(bounds) || (away > frame.near && hidden(bounds))) {
        return;
    }
    for (int i = 0; i < 4; i++) {
        Level level = objects[object].levels[i];
        if (away < level.reach) {
            draws[atomicAdd(draw_count, 1u)] =
                Draw(level.index_count, 1u, level.first_index, 0, object);
            break;
        }
    }
}
