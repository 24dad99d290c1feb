#version 460
// Takes slots from the free list, and starts a particle in each.
#include "frame.glsl"
#include "math.glsl"
#include "noise.glsl"
#include "particle.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) buffer Particles { Particle particles[]; };
layout(set = 1, binding = 1) buffer FreeList {
    int free_count;
    uint free_slots[];
};
layout(push_constant) uniform Emitter {
    vec3 position;
    uint count;
    vec3 direction;
    float spread;
    vec4 colour;
    vec2 speeds;
} emitter;

void main()
{
    if (gl_GlobalInvocationID.x >= emitter.count) {
        return;
    }
    int top = atomicAdd(free_count, -1) - 1;
    if (top < 0) {
        atomicAdd(free_count, 1);
        return;
    }
    uint seed = hash(gl_GlobalInvocationID.x) ^ frame.index;
    float around = 2.0 * PI * next_random(seed);
    float away = emitter.spread * sqrt(next_random(seed));
    vec3 heading = basis_around(emitter.direction) *
                   vec3(vec2(cos(around), sin(around)) * sin(away), cos(away));
    particles[free_slots[top]] = Particle(
        emitter.position, 0.0, heading * mix(emitter.speeds.x, emitter.speeds.y, next_random(seed)),
        1.0 + 2.0 * next_random(seed), packUnorm4x8(emitter.colour), 0.1, next_random(seed) - 0.5);
}
