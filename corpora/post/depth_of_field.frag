#version 460
// Gathers the neighbours whose circle of confusion covers this pixel.
#include "frame.glsl"
#include "math.glsl"
#include "screen_pass.glsl"

layout(set = 1, binding = 1) uniform sampler2D depth_buffer;
layout(push_constant) uniform Lens {
    float focus;
    float aperture;
    float widest;
} lens;

const int TAPS = 48;

// In pixels; negative in front of the focus.
float confusion(vec2 uv)
{
    float depth = linear_depth(textureLod(depth_buffer, uv, 0.0).r);
    return clamp(lens.aperture * (1.0 - lens.focus / depth), -1.0, 1.0) * lens.widest;
}

void main()
{
    float own = confusion(in_uv);
    vec4 sum = vec4(source_at(in_uv), 1.0);
    for (int i = 0; i < TAPS; i++) {
        vec2 offset = spiral_point(i, TAPS, 0.0) * lens.widest;
        vec2 uv = in_uv + offset * source_texel();
        float other = confusion(uv);
        float radius = other > own ? min(abs(other), abs(own)) : abs(other);
        sum += vec4(source_at(uv), 1.0) * saturate(radius - length(offset) + 1.0);
    }
    out_colour = sum / sum.a;
}
