#version 460
// Refraction, absorption with depth, reflection and foam at the shore.
#include "lighting.glsl"
#include "mesh_fragment.glsl"
#include "noise.glsl"

layout(location = 0) out vec4 out_colour;

layout(set = 1, binding = 0) uniform Water {
    vec3 absorption;
    float distortion;
    vec3 deep_colour;
    float foam_depth;
    mat2 ripple_turn;
} water;
layout(set = 1, binding = 1) uniform sampler2D ripple_map;
layout(set = 1, binding = 2) uniform sampler2D scene_colour;
layout(set = 1, binding = 3) uniform sampler2D scene_depth;

float depth_below(vec2 uv)
{
    return linear_depth(textureLod(scene_depth, uv, 0.0).r) - linear_depth(gl_FragCoord.z);
}

void main()
{
    vec2 ripples = texture(ripple_map, in_uv + frame.time * 0.02).xy +
                   texture(ripple_map, water.ripple_turn * in_uv - frame.time * 0.03).xy;
    vec3 normal = normalize(tangent_frame() * unpack_normal(ripples * 0.5, 0.6));
    vec3 to_eye = normalize(frame.eye - in_position);

    vec2 uv = gl_FragCoord.xy / frame.resolution;
    vec2 bent = uv + normal.xz * water.distortion;
    if (on_screen(bent) && depth_below(bent) > 0.0) {
        uv = bent;
    }
    float depth = depth_below(uv);
    vec3 below =
        mix(water.deep_colour, texture(scene_colour, uv).rgb, exp(-water.absorption * depth));
    vec3 above = environment_towards(reflect(-to_eye, normal), 0.05) +
                 frame.sun_colour * specular_lobe(normal, to_eye, frame.sun_direction, 0.1);
    vec3 colour = mix(below, above, fresnel(vec3(0.02), dot(normal, to_eye)));
    float foam =
        step(depth / water.foam_depth, fractal_noise(in_position.xz * 3.0 + frame.time, 3));
    out_colour = vec4(mix(colour, frame.sun_colour, foam * 0.7), 1.0);
}
