#version 460
// From scene light to the display: exposure, lens effects, a tone curve, grading and grain.
#include "frame.glsl"
#include "math.glsl"
#include "noise.glsl"
#include "screen_pass.glsl"

layout(set = 1, binding = 1) uniform sampler2D bloom;
layout(set = 1, binding = 2) uniform sampler3D grading;
layout(set = 1, binding = 3) uniform Look {
    mat3 white_balance;
    float exposure;
    float bloom_strength;
    float fringing;
    float vignette;
    float grain;
    int curve;
} look;

vec3 compress(vec3 colour)
{
    switch (look.curve) {
    case 0: return colour / (1.0 + luminance(colour));
    case 1: return 1.0 - exp(-colour);
    case 2: return smoothstep(-8.0, 4.0, log2(max(colour, 1e-5)));
    }
    return colour;
}

vec3 to_srgb(vec3 colour)
{
    vec3 curved = 1.055 * pow(colour, vec3(1.0 / 2.4)) - 0.055;
    return mix(curved, colour * 12.92, lessThan(colour, vec3(0.0031308)));
}

void main()
{
    vec2 outward = in_uv - 0.5;
    vec2 fringe = outward * look.fringing;
    vec3 colour =
        vec3(source_at(in_uv + fringe).r, source_at(in_uv).g, source_at(in_uv - fringe).b);
    colour = mix(colour, texture(bloom, in_uv).rgb, look.bloom_strength);
    colour *= look.exposure * saturate(1.0 - look.vignette * dot(outward, outward));
    colour = to_srgb(clamp(compress(look.white_balance * colour), 0.0, 1.0));
    vec3 cells = vec3(textureSize(grading, 0));
    colour = texture(grading, (colour * (cells - 1.0) + 0.5) / cells).rgb;
    colour += look.grain * (cell_noise(ivec2(gl_FragCoord.xy) ^ int(frame.index)) - 0.5);
    out_colour = vec4(colour, 1.0);
}
