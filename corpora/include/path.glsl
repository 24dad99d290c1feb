// What a ray brings back.
struct Bounce {
    vec3 emitted;
    vec3 albedo;
    vec3 normal;
    float distance; // negative for the sky
};
