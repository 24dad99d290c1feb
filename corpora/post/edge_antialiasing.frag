#version 460
// Finds an edge in brightness, follows it both ways, and blends across it near its ends.
#include "math.glsl"
#include "screen_pass.glsl"

float brightness(vec2 uv) { return sqrt(luminance(source_at(uv))); }

float edge_length(vec2 start, vec2 stride, float level, float contrast)
{
    float steps = 1.0;
    while (steps < 12.0 && abs(brightness(start + stride * steps) - level) < contrast * 0.25) {
        steps += 1.0;
    }
    return steps;
}

void main()
{
    float centre = brightness(in_uv);
    vec4 around = sqrt(vec4(luminance(textureOffset(source, in_uv, ivec2(-1, 0)).rgb),
                            luminance(textureOffset(source, in_uv, ivec2(1, 0)).rgb),
                            luminance(textureOffset(source, in_uv, ivec2(0, -1)).rgb),
                            luminance(textureOffset(source, in_uv, ivec2(0, 1)).rgb)));
    vec4 change = abs(around - centre);
    bool upright = change.x + change.y > change.z + change.w;
    vec2 sides = upright ? change.xy : change.zw;
    float contrast = max(sides.x, sides.y);
    vec2 uv = in_uv;
    if (contrast > 0.05) {
        vec2 axis = upright ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
        vec2 across = axis * source_texel() * sign(sides.y - sides.x);
        vec2 along = axis.yx * source_texel();
        vec2 start = in_uv + across * 0.5;
        float level = brightness(start);
        float before = edge_length(start, -along, level, contrast);
        float after = edge_length(start, along, level, contrast);
        uv += across * (0.5 - min(before, after) / (before + after));
    }
    out_colour = vec4(source_at(uv), 1.0);
}
