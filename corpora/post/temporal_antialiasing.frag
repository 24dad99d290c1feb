#version 460
// Blends in the last frame's pixel, clipped to the spread of this frame's neighbours.
#include "frame.glsl"
#include "screen_pass.glsl"

layout(set = 1, binding = 1) uniform sampler2D history;
layout(set = 1, binding = 2) uniform sampler2D motion_buffer;

const mat3 TO_YCOCG = mat3(0.25, 0.5, -0.25, 0.5, 0.0, 0.5, 0.25, -0.5, -0.25);
const mat3 TO_RGB = mat3(1.0, 1.0, 1.0, 1.0, 0.0, -1.0, -1.0, 1.0, -1.0);

void main()
{
    vec3 mean = vec3(0.0);
    vec3 mean_square = vec3(0.0);
    vec2 motion = vec2(0.0);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            ivec2 pixel =
                clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), textureSize(source, 0) - 1);
            vec3 colour = TO_YCOCG * texelFetch(source, pixel, 0).rgb;
            vec2 moved = texelFetch(motion_buffer, pixel, 0).xy;
            mean += colour / 9.0;
            mean_square += colour * colour / 9.0;
            if (dot(moved, moved) > dot(motion, motion)) {
                motion = moved;
            }
        }
    }
    vec3 spread = sqrt(max(mean_square - mean * mean, 1e-6));
    vec3 offset = TO_YCOCG * texture(history, in_uv - motion).rgb - mean;
    vec3 excess = abs(offset / spread);
    vec3 past = TO_RGB * (mean + offset / max(max(excess.x, excess.y), max(excess.z, 1.0)));
    out_colour = vec4(mix(source_at(in_uv), past, on_screen(in_uv - motion) ? 0.9 : 0.0), 1.0);
}
