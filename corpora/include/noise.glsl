// Hashes, random numbers and value noise.
#ifndef NOISE_GLSL
#define NOISE_GLSL

uint hash(uint x)
{
    x = (x ^ (x >> 16)) * 0x85ebca6bu;
    x = (x ^ (x >> 13)) * 0xc2b2ae35u;
    return x ^ (x >> 16);
}

float to_unit(uint bits) { return uintBitsToFloat(0x3f800000u | (bits >> 9)) - 1.0; }

float next_random(inout uint state)
{
    state += 0x9e3779b9u;
    return to_unit(hash(state));
}

float cell_noise(ivec2 cell) { return to_unit(hash(uint(cell.x) + hash(uint(cell.y)))); }

float value_noise(vec2 p)
{
    ivec2 cell = ivec2(floor(p));
    vec2 t = smoothstep(0.0, 1.0, fract(p));
    float low = mix(cell_noise(cell), cell_noise(cell + ivec2(1, 0)), t.x);
    float high = mix(cell_noise(cell + ivec2(0, 1)), cell_noise(cell + 1), t.x);
    return mix(low, high, t.y);
}

float fractal_noise(vec2 p, int octaves)
{
    const mat2 turn_and_double = mat2(1.6, 1.2, -1.2, 1.6);
    float sum = 0.0;
    float weight = 0.5;
    for (int i = 0; i < octaves; i++) {
        sum += weight * value_noise(p);
        p = turn_and_double * p;
        weight *= 0.5;
    }
    return sum;
}

#endif
