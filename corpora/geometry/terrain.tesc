#version 460
// Splits each edge of a patch by its length on screen, and drops patches that are out of view.
#include "frame.glsl"

layout(vertices = 4) out;

layout(location = 0) in vec3 in_position[];
layout(location = 0) out vec3 out_position[];

float segments(int from, int to)
{
    vec3 middle = 0.5 * (in_position[from] + in_position[to]);
    float share = distance(in_position[from], in_position[to]) / distance(middle, frame.eye);
    return clamp(share * frame.projection[0][0] * frame.resolution.x / 24.0, 1.0, 64.0);
}

void main()
{
    out_position[gl_InvocationID] = in_position[gl_InvocationID];
    vec4 bounds =
        vec4(0.5 * (in_position[0] + in_position[2]), distance(in_position[0], in_position[2]));
    gl_TessLevelOuter[gl_InvocationID] =
        in_frustum(bounds) ? segments((gl_InvocationID + 3) % 4, gl_InvocationID) : 0.0;
    barrier();
    if (gl_InvocationID < 2) {
        gl_TessLevelInner[gl_InvocationID] =
            max(gl_TessLevelOuter[1 - gl_InvocationID], gl_TessLevelOuter[3 - gl_InvocationID]);
    }
}
