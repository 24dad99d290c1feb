#version 460
// Marches mirrored rays through the depth buffer, and refines each hit by halving.
#include "frame.glsl"
#include "math.glsl"
#include "screen_pass.glsl"

layout(set = 1, binding = 1) uniform sampler2D depth_buffer;
layout(set = 1, binding = 2) uniform sampler2D normal_buffer;
layout(push_constant) uniform March {
    int steps;
    float stride;
    float thickness;
} march;

float depth_behind_scene(vec3 point, out vec2 uv)
{
    vec3 screen = screen_position(frame.view_projection, point);
    uv = screen.xy;
    return linear_depth(screen.z) - linear_depth(textureLod(depth_buffer, uv, 0.0).r);
}

bool trace(vec3 point, vec3 stride, out vec2 uv)
{
    for (int i = 0; i < march.steps; i++) {
        point += stride;
        float behind = depth_behind_scene(point, uv);
        if (!on_screen(uv)) {
            break;
        }
        if (behind > 0.0 && behind < march.thickness) {
            for (int halving = 0; halving < 5; halving++) {
                stride *= 0.5;
                point -= stride * sign(behind);
                behind = depth_behind_scene(point, uv);
            }
            return true;
        }
        stride *= 1.05;
    }
    return false;
}

void main()
{
    vec4 finish = texture(normal_buffer, in_uv);
    vec3 position = world_position(in_uv, texture(depth_buffer, in_uv).r);
    vec3 ray = reflect(normalize(position - frame.eye), decode_normal(finish.xy));
    vec2 hit;
    out_colour = vec4(0.0);
    if (finish.w < 0.6 && trace(position, ray * march.stride, hit)) {
        vec2 margin = min(hit, 1.0 - hit);
        out_colour.rgb = textureLod(source, hit, finish.w * 8.0).rgb;
        out_colour.a = saturate(min(margin.x, margin.y) * 10.0) * (1.0 - finish.w / 0.6);
    }
}
