// The standard textured material.
#include "brdf.glsl"
#include "mesh_fragment.glsl"

layout(set = 1, binding = 0) uniform Material {
    vec4 tint;
    vec3 emission;
    float normal_strength;
    float metallic;
    float roughness;
    float alpha_cutoff;
} material;
layout(set = 1, binding = 1) uniform sampler2D albedo_map;
layout(set = 1, binding = 2) uniform sampler2D normal_map;
layout(set = 1, binding = 3) uniform sampler2D finish_map; // occlusion, roughness, metalness

Surface sample_material(vec2 uv, out float alpha, out float occlusion)
{
    vec4 albedo = texture(albedo_map, uv) * material.tint;
    vec3 finish = texture(finish_map, uv).rgb;
    vec3 bump = unpack_normal(texture(normal_map, uv).xy, material.normal_strength);
    alpha = albedo.a;
    occlusion = finish.r;
    return Surface(in_position, normalize(tangent_frame() * bump), albedo.rgb,
                   finish.b * material.metallic, finish.g * material.roughness);
}
