#version 460
// The standard material, lit in a forward pass.
#include "lighting.glsl"
#include "material.glsl"

layout(location = 0) out vec4 out_colour;

void main()
{
    float alpha, occlusion;
    Surface surface = sample_material(in_uv, alpha, occlusion);
    out_colour = vec4(shade(surface, occlusion) + material.emission, alpha);
}
