// All the light that reaches a surface: the sun, the lamps of its tile, and the environment.
#ifndef LIGHTING_GLSL
#define LIGHTING_GLSL

#include "brdf.glsl"
#include "lights.glsl"
#include "shadows.glsl"

layout(constant_id = 0) const int SHADOW_TAPS = 8;

layout(set = 0, binding = 4) readonly buffer Tiles { Tile tiles[]; };
layout(set = 0, binding = 5) uniform samplerCube environment;
layout(set = 0, binding = 6) uniform sampler2D environment_response;

uint current_tile()
{
    uvec2 tile = uvec2(gl_FragCoord.xy) / TILE_PIXELS;
    return tile.y * tiles_across + tile.x;
}

vec3 environment_towards(vec3 direction, float roughness)
{
    float last_level = float(textureQueryLevels(environment) - 1);
    return textureLod(environment, direction, roughness * last_level).rgb;
}

vec3 ambient_light(Surface surface, vec3 to_eye)
{
    vec2 lookup = vec2(saturate(dot(surface.normal, to_eye)), surface.roughness);
    vec2 response = textureLod(environment_response, lookup, 0.0).rg;
    vec3 mirrored = environment_towards(reflect(-to_eye, surface.normal), surface.roughness);
    vec3 diffuse = environment_towards(surface.normal, 1.0) * surface.albedo;
    return diffuse * (1.0 - surface.metallic) +
           mirrored * (reflectance_of(surface) * response.x + response.y);
}

vec3 shade(Surface surface, float occlusion)
{
    vec3 to_eye = normalize(frame.eye - surface.position);
    vec3 colour = ambient_light(surface, to_eye) * occlusion;
    colour += reflected_light(surface, to_eye, frame.sun_direction) * frame.sun_colour *
              sun_visibility(surface.position, SHADOW_TAPS);
    uint tile = current_tile();
    for (uint i = 0u; i < tiles[tile].count; i++) {
        vec3 to_light;
        vec3 light = incoming_light(lights[tiles[tile].lights[i]], surface.position, to_light);
        colour += light * reflected_light(surface, to_eye, to_light);
    }
    return colour;
}

#endif
