#version 460
// Halves the picture, keeping only what is bright and damping lone sparks.
#include "math.glsl"
#include "screen_pass.glsl"

layout(push_constant) uniform Bloom {
    float threshold;
    float knee;
} bloom;

vec4 weighted(vec2 offset)
{
    vec3 colour = source_at(in_uv + offset * source_texel());
    return vec4(colour, 1.0) / (1.0 + luminance(colour));
}

void main()
{
    vec4 sum = 4.0 * weighted(vec2(0.0)) + weighted(vec2(-1.0, -1.0)) + weighted(vec2(1.0, -1.0)) +
               weighted(vec2(-1.0, 1.0)) + weighted(vec2(1.0, 1.0));
    vec3 colour = sum.rgb / sum.a;
    float kept =
        smoothstep(bloom.threshold - bloom.knee, bloom.threshold + bloom.knee, luminance(colour));
    out_colour = vec4(colour * kept, 1.0);
}
