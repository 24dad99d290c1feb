#version 460
// Blends morph targets, then up to four joints.
#include "mesh_vertex.glsl"

layout(location = 4) in uvec4 in_joints;
layout(location = 5) in vec4 in_weights;

struct Morph {
    vec3 position;
    vec3 normal;
};

layout(set = 2, binding = 0) uniform Pose {
    mat4 joints[128];
    float morph_weights[8];
    int morph_count;
    int vertex_count;
} pose;
layout(set = 2, binding = 1) readonly buffer Morphs { Morph morphs[]; };
layout(push_constant) uniform Draw { mat4 model; } draw;

void main()
{
    vec3 position = in_position;
    vec3 normal = in_normal;
    for (int i = 0; i < pose.morph_count; i++) {
        float weight = pose.morph_weights[i];
        if (weight == 0.0) {
            continue;
        }
        Morph morph = morphs[i * pose.vertex_count + gl_VertexIndex];
        position += weight * morph.position;
        normal += weight * morph.normal;
    }
    mat4 skin = in_weights.x * pose.joints[in_joints.x] + in_weights.y * pose.joints[in_joints.y] +
                in_weights.z * pose.joints[in_joints.z] + in_weights.w * pose.joints[in_joints.w];
    emit_vertex(draw.model * skin, position, normal);
}
