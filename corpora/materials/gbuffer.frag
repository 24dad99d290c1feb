#version 460
// The standard material, written out for deferred lighting.
#include "frame.glsl"
#include "material.glsl"

layout(location = 0) out vec4 out_albedo;
layout(location = 1) out vec4 out_normal_and_finish;
layout(location = 2) out vec2 out_motion;

void main()
{
    float alpha, occlusion;
    Surface surface = sample_material(in_uv, alpha, occlusion);
    if (alpha < material.alpha_cutoff) {
        discard;
    }
    out_albedo = vec4(surface.albedo, occlusion);
    out_normal_and_finish =
        vec4(encode_normal(surface.normal), surface.metallic, surface.roughness);
    out_motion = gl_FragCoord.xy / frame.resolution -
                 screen_position(frame.previous_view_projection, in_position).xy;
}
