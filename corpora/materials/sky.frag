#version 460
// Single scattering in a planet's air, with a layer of cloud.
#include "frame.glsl"
#include "math.glsl"
#include "noise.glsl"

layout(location = 0) in vec2 in_uv;
layout(location = 0) out vec4 out_colour;

// In kilometres.
const float GROUND = 6360.0;
const float TOP = 6440.0;
const vec2 SCALE_HEIGHTS = vec2(8.0, 1.2);
const vec3 AIR = vec3(0.0058, 0.0135, 0.0331);
const float HAZE = 0.004;

float distance_to_space(vec3 from, vec3 direction)
{
    float along = dot(from, direction);
    return sqrt(square(along) - dot(from, from) + square(TOP)) - along;
}

vec2 density(vec3 point) { return exp(-max(length(point) - GROUND, 0.0) / SCALE_HEIGHTS); }

void main()
{
    vec3 ray = normalize(world_position(in_uv, 1.0) - frame.eye);
    vec3 origin = vec3(0.0, GROUND + frame.eye.y * 0.001, 0.0);
    float stride = distance_to_space(origin, ray) / 12.0;
    vec2 crossed = vec2(0.0);
    mat2x3 scattered = mat2x3(0.0);
    for (float t = 0.5; t < 12.0; t += 1.0) {
        vec3 point = origin + ray * stride * t;
        vec2 here = density(point) * stride;
        crossed += here;
        vec2 total = crossed;
        float sun_stride = distance_to_space(point, frame.sun_direction) / 4.0;
        for (float s = 0.5; s < 4.0; s += 1.0) {
            total += density(point + frame.sun_direction * sun_stride * s) * sun_stride;
        }
        scattered += outerProduct(exp(-AIR * total.x - HAZE * total.y), here);
    }
    float cosine = dot(ray, frame.sun_direction);
    vec3 colour = scattered[0] * AIR * 0.0597 * (1.0 + square(cosine)) +
                  scattered[1] * HAZE * 0.0286 / pow(1.64 - 1.6 * cosine, 1.5);
    if (ray.y > 0.02) {
        float cloud = smoothstep(0.5, 0.8, fractal_noise(ray.xz / ray.y + frame.time * 0.01, 5));
        colour = mix(colour, vec3(0.05), cloud * saturate(ray.y * 5.0));
    }
    out_colour = vec4(colour * frame.sun_colour, 1.0);
}
