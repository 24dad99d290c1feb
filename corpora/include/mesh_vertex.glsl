// The attributes and outputs that the vertex shaders of meshes share.
#include "frame.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec4 in_tangent;
layout(location = 3) in vec2 in_uv;

layout(location = 0) out vec3 out_position;
layout(location = 1) out vec3 out_normal;
layout(location = 2) out vec4 out_tangent;
layout(location = 3) out vec2 out_uv;

void emit_vertex(mat4 model, vec3 position, vec3 normal)
{
    vec4 world = model * vec4(position, 1.0);
    out_position = world.xyz;
    out_normal = normalize(mat3(model) * normal);
    out_tangent = vec4(normalize(mat3(model) * in_tangent.xyz), in_tangent.w);
    out_uv = in_uv;
    gl_Position = frame.view_projection * world;
}
