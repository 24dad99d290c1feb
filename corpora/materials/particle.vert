#version 460
// Turns each particle into a spinning square that faces the camera.
#include "frame.glsl"
#include "particle.glsl"

layout(location = 0) out vec2 out_uv;
layout(location = 1) out vec4 out_colour;

layout(set = 1, binding = 0) readonly buffer Particles { Particle particles[]; };

void main()
{
    Particle particle = particles[gl_InstanceIndex];
    float life = clamp(particle.age / particle.lifetime, 0.0, 1.0);
    float angle = particle.spin * particle.age;
    out_uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    out_colour = unpackUnorm4x8(particle.colour);
    out_colour.a *= 4.0 * life * (1.0 - life);
    vec4 centre = frame.view * vec4(particle.position, 1.0);
    centre.xy +=
        mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * (out_uv - 0.5) * particle.size;
    gl_Position = frame.projection * centre;
}
