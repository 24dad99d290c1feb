const uint MESHLETS_PER_TASK = 32u;

struct Meshlet {
    vec4 bounds;
    vec4 cone; // an axis, and the cosine beyond which every triangle faces away
    uint first_vertex;
    uint vertex_count;
    uint first_triangle;
    uint triangle_count;
};

struct Survivors {
    uint meshlets[MESHLETS_PER_TASK];
};

layout(set = 1, binding = 0) readonly buffer Meshlets { Meshlet meshlets[]; };
taskPayloadSharedEXT Survivors survivors;
