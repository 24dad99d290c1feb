#version 460
// Moves particles through swirling air, bounces them off spheres, and frees those that expire.
#include "frame.glsl"
#include "noise.glsl"
#include "particle.glsl"

layout(local_size_x = 64) in;

layout(set = 1, binding = 0) buffer Particles { Particle particles[]; };
layout(set = 1, binding = 1) buffer FreeList {
    int free_count;
    uint free_slots[];
};
layout(set = 1, binding = 2) uniform Forces {
    vec3 gravity;
    float drag;
    vec4 spheres[8];
    int sphere_count;
} forces;

vec3 swirl(vec2 p)
{
    float here = value_noise(p);
    return vec3(value_noise(p + vec2(0.0, 0.1)) - here, 0.0,
                here - value_noise(p + vec2(0.1, 0.0))) *
           10.0;
}

void bounce(inout Particle particle, vec4 sphere)
{
    vec3 outward = particle.position - sphere.xyz;
    if (length(outward) < sphere.w && dot(outward, particle.velocity) < 0.0) {
        particle.position = sphere.xyz + normalize(outward) * sphere.w;
        particle.velocity = 0.6 * reflect(particle.velocity, normalize(outward));
    }
}

void main()
{
    uint slot = gl_GlobalInvocationID.x;
    if (slot >= particles.length() || particles[slot].age >= particles[slot].lifetime) {
        return;
    }
    Particle particle = particles[slot];
    vec3 air = swirl(particle.position.xz + frame.time * 0.3);
    particle.velocity +=
        (forces.gravity + (air - particle.velocity) * forces.drag) * frame.delta_time;
    particle.position += particle.velocity * frame.delta_time;
    for (int i = 0; i < forces.sphere_count; i++) {
        bounce(particle, forces.spheres[i]);
    }
    particle.age += frame.delta_time;
    particles[slot] = particle;
    if (particle.age >= particle.lifetime) {
        free_slots[atomicAdd(free_count, 1)] = slot;
    }
}
