#version 460
// Blurs a cube map as a surface of one roughness would mirror it.
#include "math.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0) uniform samplerCube sharp;
layout(set = 0, binding = 1, rgba16f) uniform writeonly image2DArray blurred;
layout(push_constant) uniform Level {
    float roughness;
    uint samples;
} level;

vec3 direction_of(uint face, vec2 p)
{
    vec3 directions[6] = vec3[](vec3(1.0, -p.y, -p.x), vec3(-1.0, -p.y, p.x), vec3(p.x, 1.0, p.y),
                                vec3(p.x, -1.0, -p.y), vec3(p.x, -p.y, 1.0), vec3(-p, -1.0));
    return normalize(directions[face]);
}

void main()
{
    uvec3 texel = gl_GlobalInvocationID;
    vec3 normal =
        direction_of(texel.z, (vec2(texel.xy) + 0.5) / vec2(imageSize(blurred).xy) * 2.0 - 1.0);
    mat3 basis = basis_around(normal);
    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < level.samples; i++) {
        float around = 2.0 * PI * float(i) / float(level.samples);
        float share = ldexp(float(bitfieldReverse(i) >> 8), -24);
        float tilt = atan(square(level.roughness) * sqrt(share), sqrt(1.0 - share));
        vec3 ray =
            reflect(-normal, basis * vec3(vec2(cos(around), sin(around)) * sin(tilt), cos(tilt)));
        sum += vec4(textureLod(sharp, ray, level.roughness * 4.0).rgb, 1.0) *
               saturate(dot(normal, ray));
    }
    imageStore(blurred, ivec3(texel), sum / sum.a);
}
