#version 460
// Moves a flat grid as a sum of trochoidal waves.
#include "math.glsl"
#include "mesh_vertex.glsl"

struct Wave {
    vec2 direction;
    float wavelength;
    float steepness;
};

layout(set = 2, binding = 0) uniform Sea { Wave waves[6]; };

void main()
{
    vec3 position = in_position;
    vec3 normal = vec3(0.0, 1.0, 0.0);
    for (int i = 0; i < waves.length(); i++) {
        Wave wave = waves[i];
        float number = 2.0 * PI / wave.wavelength;
        float phase =
            number * dot(wave.direction, in_position.xz) - sqrt(9.81 * number) * frame.time;
        vec3 orbit = wave.steepness * vec3(wave.direction * cos(phase), sin(phase)).xzy;
        position += orbit / number;
        normal -= orbit;
    }
    emit_vertex(mat4(1.0), position, normal);
}
