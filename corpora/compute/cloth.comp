#version 460
// One step of a grid of masses and springs.
#include "frame.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

struct Knot {
    vec3 position;
    float inverse_mass;
    vec3 velocity;
};

layout(set = 1, binding = 0) readonly buffer Before { Knot before[]; };
layout(set = 1, binding = 1) writeonly buffer After { Knot after[]; };
layout(push_constant) uniform Cloth {
    ivec2 size;
    float spacing;
    float stiffness;
    vec3 wind;
    float damping;
} cloth;

bool on_grid(ivec2 cell) { return all(lessThan(uvec2(cell), uvec2(cloth.size))); }
int index_of(ivec2 cell) { return cell.y * cloth.size.x + cell.x; }

void main()
{
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (!on_grid(cell)) {
        return;
    }
    Knot knot = before[index_of(cell)];
    vec3 force = vec3(0.0, -9.81, 0.0) + (cloth.wind - knot.velocity) * cloth.damping;
    for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1;
        if (offset == ivec2(0) || !on_grid(cell + offset)) {
            continue;
        }
        vec3 spring = before[index_of(cell + offset)].position - knot.position;
        force += normalize(spring) * cloth.stiffness *
                 (length(spring) - cloth.spacing * length(vec2(offset)));
    }
    knot.velocity += force * knot.inverse_mass * frame.delta_time;
    knot.position += knot.velocity * frame.delta_time;
    after[index_of(cell)] = knot;
}
