// The sun's cascaded shadow maps.
#ifndef SHADOWS_GLSL
#define SHADOWS_GLSL

#include "frame.glsl"
#include "math.glsl"

const int CASCADES = 4;

layout(set = 0, binding = 2) uniform Cascades {
    mat4 to_light[CASCADES];
    float ends[CASCADES];
    float softness;
    float bias;
} cascades;
layout(set = 0, binding = 3) uniform sampler2DArrayShadow shadow_maps;

float sun_visibility(vec3 position, int taps)
{
    float depth = -(frame.view * vec4(position, 1.0)).z;
    int cascade = 0;
    while (cascade < CASCADES && depth > cascades.ends[cascade]) {
        cascade++;
    }
    if (cascade == CASCADES) {
        return 1.0;
    }
    vec3 centre = screen_position(cascades.to_light[cascade], position);
    vec2 radius = cascades.softness / vec2(textureSize(shadow_maps, 0).xy);
    float lit = 0.0;
    for (int i = 0; i < taps; i++) {
        vec2 uv = centre.xy + radius * spiral_point(i, taps, 0.0);
        lit += texture(shadow_maps, vec4(uv, cascade, centre.z - cascades.bias));
    }
    return lit / float(taps);
}

#endif
