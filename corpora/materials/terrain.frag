#version 460
// Four ground layers, blended by height and projected from three sides on cliffs.
#include "lighting.glsl"
#include "mesh_fragment.glsl"

layout(location = 0) out vec4 out_colour;

layout(set = 1, binding = 0) uniform Ground {
    vec4 scales;
    vec4 roughness;
} ground;
layout(set = 1, binding = 1) uniform sampler2D coverage_map;
layout(set = 1, binding = 2) uniform sampler2DArray layers; // colour and height

vec4 project(int layer, vec3 sides)
{
    vec3 p = in_position * ground.scales[layer];
    return texture(layers, vec3(p.yz, layer)) * sides.x +
           texture(layers, vec3(p.xz, layer)) * sides.y +
           texture(layers, vec3(p.xy, layer)) * sides.z;
}

void main()
{
    vec3 normal = normalize(in_normal);
    vec3 sides = pow(abs(normal), vec3(4.0));
    sides /= sides.x + sides.y + sides.z;

    vec4 weights = texture(coverage_map, in_uv);
    mat4x3 colours;
    for (int layer = 0; layer < 4; layer++) {
        vec4 texel = project(layer, sides);
        colours[layer] = texel.rgb;
        weights[layer] *= texel.a + 0.01;
    }
    float highest = max(max(weights.x, weights.y), max(weights.z, weights.w));
    weights = max(weights - highest * 0.8, 0.0);
    weights /= dot(weights, vec4(1.0));

    Surface surface =
        Surface(in_position, normal, colours * weights, 0.0, dot(ground.roughness, weights));
    out_colour = vec4(shade(surface, 1.0), 1.0);
}
