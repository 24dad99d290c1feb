#version 460
// One direction of a blur that does not cross jumps in depth.
#include "frame.glsl"
#include "screen_pass.glsl"

layout(set = 1, binding = 1) uniform sampler2D depth_buffer;
layout(push_constant) uniform Blur {
    vec2 direction;
    float sharpness;
} blur;

const float WEIGHTS[5] = float[](70.0, 56.0, 28.0, 8.0, 1.0);

void main()
{
    float centre = linear_depth(texture(depth_buffer, in_uv).r);
    vec4 sum = vec4(0.0);
    for (int i = -4; i <= 4; i++) {
        vec2 uv = in_uv + blur.direction * source_texel() * float(i);
        float jump = (linear_depth(texture(depth_buffer, uv).r) - centre) / centre;
        sum += vec4(source_at(uv), 1.0) * WEIGHTS[abs(i)] * exp2(-blur.sharpness * jump * jump);
    }
    out_colour = sum / sum.a;
}
