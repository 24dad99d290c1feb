#version 460
// Glyphs from a distance field of three channels, with an outline.
layout(location = 0) in vec2 in_uv;
layout(location = 1) flat in uvec2 in_colours;
layout(location = 0) out vec4 out_colour;

layout(set = 0, binding = 0) uniform sampler2D atlas;
layout(push_constant) uniform Font {
    float range;
    float outline;
} font;

void main()
{
    vec3 field = texture(atlas, in_uv).rgb;
    float median = clamp(field.r, min(field.g, field.b), max(field.g, field.b));
    float pixels = font.range / length(fwidth(in_uv) * vec2(textureSize(atlas, 0)));
    vec2 cover = clamp((median - 0.5) * pixels + vec2(0.5, 0.5 + font.outline), 0.0, 1.0);
    out_colour = mix(unpackUnorm4x8(in_colours.y), unpackUnorm4x8(in_colours.x), cover.x);
    out_colour.a *= cover.y;
}
