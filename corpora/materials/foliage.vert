#version 460
// Bends plants in gusts of wind, and shrinks them away in the distance.
#include "mesh_vertex.glsl"
#include "noise.glsl"

layout(location = 4) in vec4 in_root; // position and heading

layout(push_constant) uniform Wind {
    vec2 direction;
    float strength;
    float fade_distance;
} wind;

void main()
{
    float gust = fractal_noise(in_root.xz * 0.1 - wind.direction * frame.time, 3);
    float flutter = sin(frame.time * 9.0 + dot(in_position, vec3(7.0, 3.0, 5.0))) * 0.03;
    vec2 lean = wind.direction * (wind.strength * gust + flutter) * in_position.y;
    float scale = 1.0 - smoothstep(0.8, 1.0, distance(frame.eye, in_root.xyz) / wind.fade_distance);
    float c = cos(in_root.w);
    float s = sin(in_root.w);
    mat4 model = mat4(vec4(c, 0.0, -s, 0.0), vec4(lean.x, 1.0, lean.y, 0.0), vec4(s, 0.0, c, 0.0),
                      vec4(in_root.xyz, 1.0));
    emit_vertex(model, in_position * scale, in_normal);
}
