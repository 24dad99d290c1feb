struct Particle {
    vec3 position;
    float age;
    vec3 velocity;
    float lifetime;
    uint colour;
    float size;
    float spin;
};
