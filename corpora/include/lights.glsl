// The scene's lamps, and the screen tiles into which they are sorted.
#ifndef LIGHTS_GLSL
#define LIGHTS_GLSL

#include "math.glsl"

const uint LIGHT_POINT = 0u;
const uint LIGHT_SPOT = 1u;
const uint LIGHT_DIRECTIONAL = 2u;
const uint TILE_PIXELS = 16u;
const uint LIGHTS_PER_TILE = 63u;

struct Light {
    vec3 position;
    float range;
    vec3 colour;
    uint kind;
    vec3 direction;
    float cone_cosine;
};

struct Tile {
    uint count;
    uint lights[LIGHTS_PER_TILE];
};

layout(set = 0, binding = 1) readonly buffer Lights {
    uint light_count;
    uint tiles_across;
    Light lights[];
};

vec3 incoming_light(Light light, vec3 position, out vec3 to_light)
{
    vec3 offset = light.position - position;
    float strength = 1.0;
    to_light = normalize(offset);
    switch (light.kind) {
    case LIGHT_SPOT:
        strength = smoothstep(light.cone_cosine, 1.0, dot(-to_light, light.direction));
        // Falls through: a spot fades with distance too.
    case LIGHT_POINT:
        strength *= square(saturate(1.0 - square(dot(offset, offset) / square(light.range))));
        strength /= dot(offset, offset) + 0.01;
        break;
    default:
        to_light = -light.direction;
        break;
    }
    return light.colour * strength;
}

#endif
