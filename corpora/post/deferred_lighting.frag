#version 460
// Lights the surfaces that gbuffer.frag wrote.
#include "lighting.glsl"

layout(location = 0) in vec2 in_uv;
layout(location = 0) out vec4 out_colour;

layout(set = 1, binding = 0) uniform sampler2D albedo_buffer;
layout(set = 1, binding = 1) uniform sampler2D normal_buffer;
layout(set = 1, binding = 2) uniform sampler2D depth_buffer;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(depth_buffer, pixel, 0).r;
    vec3 position = world_position(in_uv, depth);
    if (depth == 1.0) {
        out_colour = vec4(environment_towards(position - frame.eye, 0.0), 1.0);
        return;
    }
    vec4 albedo = texelFetch(albedo_buffer, pixel, 0);
    vec4 finish = texelFetch(normal_buffer, pixel, 0);
    Surface surface = Surface(position, decode_normal(finish.xy), albedo.rgb, finish.z, finish.w);
    out_colour = vec4(shade(surface, albedo.a), 1.0);
}
