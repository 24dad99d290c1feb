#version 460
// Draws into one cascade, flattening casters that lie in front of its near plane.
#include "shadows.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 3) in vec2 in_uv;
layout(location = 0) out vec2 out_uv;

layout(push_constant) uniform Draw {
    mat4 model;
    int cascade;
} draw;

void main()
{
    out_uv = in_uv;
    gl_Position = cascades.to_light[draw.cascade] * (draw.model * vec4(in_position, 1.0));
    gl_Position.z = max(gl_Position.z, 0.0);
}
