#version 460
// A ray that hits nothing sees the sky.
#extension GL_EXT_ray_tracing : require
#include "path.glsl"

layout(location = 0) rayPayloadInEXT Bounce bounce;

layout(set = 1, binding = 4) uniform samplerCube sky;

void main()
{
    bounce = Bounce(textureLod(sky, gl_WorldRayDirectionEXT, 0.0).rgb, vec3(0.0), vec3(0.0), -1.0);
}
