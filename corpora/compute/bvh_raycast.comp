#version 460
// Finds the nearest triangle along each ray, walking a tree of boxes with a stack.
layout(local_size_x = 32) in;

struct Node {
    vec3 low;
    uint first; // a child, or for a leaf a triangle
    vec3 high;
    uint triangle_count;
};

struct Ray {
    vec3 origin;
    float reach;
    vec3 direction;
    int triangle;
};

layout(set = 0, binding = 0) readonly buffer Nodes { Node nodes[]; };
layout(set = 0, binding = 1) readonly buffer Triangles { mat3 triangles[]; };
layout(set = 0, binding = 2) buffer Rays { Ray rays[]; };

bool meets_box(Ray ray, Node node)
{
    vec3 a = (node.low - ray.origin) / ray.direction;
    vec3 b = (node.high - ray.origin) / ray.direction;
    vec3 enters = min(a, b);
    vec3 leaves = max(a, b);
    return max(max(enters.x, enters.y), max(enters.z, 0.0)) <=
           min(min(leaves.x, leaves.y), min(leaves.z, ray.reach));
}

void clip_to_triangle(inout Ray ray, uint index)
{
    mat3 corners = triangles[index];
    mat3 system = mat3(corners[1] - corners[0], corners[2] - corners[0], -ray.direction);
    if (abs(determinant(system)) < 1e-9) {
        return;
    }
    vec3 hit = inverse(system) * (ray.origin - corners[0]);
    if (all(greaterThanEqual(hit, vec3(0.0))) && hit.x + hit.y <= 1.0 && hit.z < ray.reach) {
        ray.reach = hit.z;
        ray.triangle = int(index);
    }
}

void main()
{
    Ray ray = rays[gl_GlobalInvocationID.x];
    uint stack[24];
    int height = 0;
    stack[height++] = 0u;
    while (height > 0) {
        Node node = nodes[stack[--height]];
        if (!meets_box(ray, node)) {
            continue;
        }
        for (uint i = 0u; i < node.triangle_count; i++) {
            clip_to_triangle(ray, node.first + i);
        }
        if (node.triangle_count == 0u && height + 2 <= stack.length()) {
            stack[height++] = node.first + 1u;
            stack[height++] = node.first;
        }
    }
    rays[gl_GlobalInvocationID.x] = ray;
}
