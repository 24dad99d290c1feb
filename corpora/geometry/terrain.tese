#version 460
// Lifts the points of a patch onto the height map.
#include "frame.glsl"

layout(quads, fractional_even_spacing, ccw) in;

layout(location = 0) in vec3 in_position[];
layout(location = 0) out vec3 out_position;
layout(location = 1) out vec3 out_normal;
layout(location = 3) out vec2 out_uv;

layout(set = 2, binding = 0) uniform sampler2D height_map;
layout(push_constant) uniform Land { vec3 extent; } land;

float height_at(vec2 place)
{
    return textureLod(height_map, place / land.extent.xz, 0.0).r * land.extent.y;
}

void main()
{
    vec2 place = mix(mix(in_position[0], in_position[1], gl_TessCoord.x),
                     mix(in_position[3], in_position[2], gl_TessCoord.x), gl_TessCoord.y).xz;
    float height = height_at(place);
    out_position = vec3(place.x, height, place.y);
    out_normal = normalize(vec3(height - height_at(place + vec2(1.0, 0.0)), 1.0,
                                height - height_at(place + vec2(0.0, 1.0))));
    out_uv = place / land.extent.xz;
    gl_Position = frame.view_projection * vec4(out_position, 1.0);
}
