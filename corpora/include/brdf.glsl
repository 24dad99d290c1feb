// A metallic-roughness surface under Lambert diffuse and GGX specular reflection.
#ifndef BRDF_GLSL
#define BRDF_GLSL

#include "math.glsl"

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 albedo;
    float metallic;
    float roughness;
};

vec3 fresnel(vec3 reflectance, float cosine)
{
    return mix(reflectance, vec3(1.0), pow(1.0 - saturate(cosine), 5.0));
}

vec3 reflectance_of(Surface surface) { return mix(vec3(0.04), surface.albedo, surface.metallic); }

// The distribution of facets, times the share of them that is visible.
float specular_lobe(vec3 normal, vec3 to_eye, vec3 to_light, float roughness)
{
    float alpha = max(square(roughness), 0.002);
    float n_h = saturate(dot(normal, normalize(to_eye + to_light)));
    float n_v = abs(dot(normal, to_eye)) + 1e-4;
    float n_l = saturate(dot(normal, to_light));
    float facets = square(alpha / (square(n_h) * (square(alpha) - 1.0) + 1.0)) / PI;
    return facets * 0.5 / mix(2.0 * n_l * n_v, n_l + n_v, alpha);
}

vec3 reflected_light(Surface surface, vec3 to_eye, vec3 to_light)
{
    vec3 mirrored = fresnel(reflectance_of(surface), dot(to_eye, normalize(to_eye + to_light)));
    vec3 diffuse = (1.0 - mirrored) * (1.0 - surface.metallic) * surface.albedo / PI;
    vec3 specular = mirrored * specular_lobe(surface.normal, to_eye, to_light, surface.roughness);
    return (diffuse + specular) * saturate(dot(surface.normal, to_light));
}

#endif
