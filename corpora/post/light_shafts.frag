#version 460
// Sunlight scattered by fog between the eye and the scene.
#include "noise.glsl"
#include "screen_pass.glsl"
#include "shadows.glsl"

layout(set = 1, binding = 1) uniform sampler2D depth_buffer;
layout(push_constant) uniform Fog {
    float density;
    float forwardness;
    int steps;
} fog;

void main()
{
    vec3 stride =
        (world_position(in_uv, texture(depth_buffer, in_uv).r) - frame.eye) / float(fog.steps);
    float g = fog.forwardness;
    float cosine = dot(normalize(stride), frame.sun_direction);
    float phase = (1.0 - g * g) / (4.0 * PI * pow(1.0 + g * g - 2.0 * g * cosine, 1.5));
    vec3 point = frame.eye + stride * cell_noise(ivec2(gl_FragCoord.xy));
    float clearness = 1.0;
    float light = 0.0;
    int step_index = 0;
    do {
        float density = fog.density * value_noise(point.xz * 0.2 + frame.time * 0.1);
        float absorbed = clearness * (1.0 - exp(-density * length(stride)));
        light += absorbed * sun_visibility(point, 1);
        clearness -= absorbed;
        point += stride;
    } while (++step_index < fog.steps && clearness > 0.01);
    out_colour = vec4(source_at(in_uv) * clearness + frame.sun_colour * light * phase, 1.0);
}
