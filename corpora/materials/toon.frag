#version 460
// Flat bands of light, with a hard highlight and a rim.
#include "mesh_fragment.glsl"
#include "shadows.glsl"

layout(location = 0) out vec4 out_colour;

layout(set = 1, binding = 0) uniform Style {
    vec3 shade_colour;
    float bands;
    vec3 rim_colour;
    float gloss;
} style;
layout(set = 1, binding = 1) uniform sampler2D albedo_map;

float hard_edge(float threshold, float x) { return saturate((x - threshold) / fwidth(x) + 0.5); }

void main()
{
    vec3 normal = normalize(in_normal);
    vec3 to_eye = normalize(frame.eye - in_position);
    float light = saturate(dot(normal, frame.sun_direction)) * sun_visibility(in_position, 1);
    float band =
        (floor(light * style.bands) + hard_edge(0.5, fract(light * style.bands))) / style.bands;
    float highlight =
        pow(saturate(dot(normal, normalize(to_eye + frame.sun_direction))), style.gloss);
    vec3 colour = texture(albedo_map, in_uv).rgb * mix(style.shade_colour, frame.sun_colour, band);
    colour += frame.sun_colour * hard_edge(0.5, highlight * light);
    colour += style.rim_colour * hard_edge(0.7, 1.0 - dot(normal, to_eye));
    out_colour = vec4(colour, 1.0);
}
