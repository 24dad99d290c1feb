#version 460
// Sends each triangle to those faces of a lamp's cube map that it may touch.
layout(triangles, invocations = 6) in;
layout(triangle_strip, max_vertices = 3) out;

layout(location = 0) out vec3 out_position;

layout(set = 0, binding = 0) uniform Lamp { mat4 faces[6]; };

void main()
{
    vec4 clip[3];
    bvec4 outside = bvec4(true);
    for (int i = 0; i < 3; i++) {
        clip[i] = faces[gl_InvocationID] * gl_in[i].gl_Position;
        outside =
            mix(bvec4(false), outside, greaterThan(vec4(clip[i].xy, -clip[i].xy), clip[i].wwww));
    }
    if (any(outside)) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        gl_Layer = gl_InvocationID;
        gl_Position = clip[i];
        out_position = gl_in[i].gl_Position.xyz;
        EmitVertex();
    }
    EndPrimitive();
}
