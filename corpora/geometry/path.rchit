#version 460
// Looks up the surface that a ray hit, through buffer addresses and an array of textures.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_ray_tracing : require
#include "path.glsl"

struct Vertex {
    vec3 normal;
    vec2 uv;
};

layout(buffer_reference) readonly buffer Vertices { Vertex at[]; };
layout(buffer_reference) readonly buffer Indices { uint at[]; };

struct Model {
    Vertices vertices;
    Indices indices;
    vec3 emission;
    uint albedo_map;
};

layout(location = 0) rayPayloadInEXT Bounce bounce;
hitAttributeEXT vec2 barycentrics;

layout(set = 1, binding = 2) readonly buffer Models { Model models[]; };
layout(set = 1, binding = 3) uniform sampler2D textures[];

void main()
{
    Model model = models[gl_InstanceCustomIndexEXT];
    vec3 weights = vec3(1.0 - barycentrics.x - barycentrics.y, barycentrics);
    vec3 normal = vec3(0.0);
    vec2 uv = vec2(0.0);
    for (int i = 0; i < 3; i++) {
        Vertex corner = model.vertices.at[model.indices.at[3 * gl_PrimitiveID + i]];
        normal += corner.normal * weights[i];
        uv += corner.uv * weights[i];
    }
    normal = normalize((normal * gl_WorldToObjectEXT).xyz);
    vec3 albedo = textureLod(textures[nonuniformEXT(model.albedo_map)], uv, 0.0).rgb;
    bounce = Bounce(model.emission, albedo, faceforward(normal, gl_WorldRayDirectionEXT, normal),
                    gl_HitTEXT);
}
