// The inputs that the fragment shaders of meshes share.
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec4 in_tangent;
layout(location = 3) in vec2 in_uv;

mat3 tangent_frame()
{
    vec3 normal = normalize(gl_FrontFacing ? in_normal : -in_normal);
    vec3 tangent = normalize(in_tangent.xyz - normal * dot(normal, in_tangent.xyz));
    return mat3(tangent, cross(normal, tangent) * in_tangent.w, normal);
}

vec3 unpack_normal(vec2 texel, float strength)
{
    vec2 slope = (texel * 2.0 - 1.0) * strength;
    return vec3(slope, sqrt(max(1.0 - dot(slope, slope), 0.0)));
}
