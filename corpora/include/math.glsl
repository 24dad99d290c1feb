// Small helpers that most shaders need.
#ifndef MATH_GLSL
#define MATH_GLSL

const float PI = 3.14159265;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float luminance(vec3 colour) { return dot(colour, vec3(0.2126, 0.7152, 0.0722)); }

// Any two axes that are perpendicular to a unit vector, which becomes the third.
mat3 basis_around(vec3 axis)
{
    vec3 helper = abs(axis.z) < 0.99 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
    vec3 tangent = normalize(cross(helper, axis));
    return mat3(tangent, cross(axis, tangent), axis);
}

// Points that cover the unit disc evenly, whatever their number.
vec2 spiral_point(int index, int count, float rotation)
{
    float angle = float(index) * 2.3999632 + rotation;
    return sqrt((float(index) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}

vec2 fold_octahedron(vec2 p)
{
    return (1.0 - abs(p.yx)) * mix(vec2(-1.0), vec2(1.0), greaterThanEqual(p, vec2(0.0)));
}

vec2 encode_normal(vec3 normal)
{
    vec2 p = normal.xy / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    return normal.z < 0.0 ? fold_octahedron(p) : p;
}

vec3 decode_normal(vec2 p)
{
    float z = 1.0 - abs(p.x) - abs(p.y);
    return normalize(vec3(z < 0.0 ? fold_octahedron(p) : p, z));
}

#endif
