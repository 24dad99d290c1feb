#version 460
// Places instances of a rigid mesh.
#include "mesh_vertex.glsl"

layout(set = 2, binding = 0, row_major) readonly buffer Instances { mat4x3 transforms[]; };

void main()
{
    emit_vertex(mat4(transforms[gl_InstanceIndex]), in_position, in_normal);
}
