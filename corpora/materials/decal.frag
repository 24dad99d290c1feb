#version 460
// Projects a picture onto whatever the depth buffer holds within a box.
#include "frame.glsl"

layout(location = 0) out vec4 out_albedo;

layout(set = 1, binding = 0) uniform sampler2D picture;
layout(set = 1, binding = 1) uniform sampler2D scene_depth;
layout(push_constant) uniform Decal {
    mat4 model;
    vec4 tint;
} decal;

void main()
{
    float depth = texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r;
    vec3 position = world_position(gl_FragCoord.xy / frame.resolution, depth);
    vec3 local = (inverse(decal.model) * vec4(position, 1.0)).xyz;
    vec3 across = dFdx(local);
    vec3 down = dFdy(local);
    if (any(greaterThan(abs(local), vec3(0.5)))) {
        discard;
    }
    out_albedo = textureGrad(picture, local.xy + 0.5, across.xy, down.xy) * decal.tint;
    out_albedo.a *= smoothstep(0.2, 0.5, abs(normalize(cross(across, down)).z));
}
