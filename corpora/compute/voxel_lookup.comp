#version 460
// Finds each probe's voxel in an open-addressed hash table, and marches a distance field from it.
// Both loops compute a value that is needed, more than once, after they end.

layout(local_size_x = 64) in;

struct Voxel {
    uint key;
    uint colour;
    float density;
    float age;
};

struct Probe {
    vec3 position;
    float clearance;
    vec4 colour;
};

layout(binding = 0) readonly buffer Voxels { Voxel voxels[]; };
layout(binding = 1) buffer Probes { Probe probes[]; };
layout(binding = 2) uniform sampler3D distanceField;

layout(push_constant) uniform Grid {
    vec3 towardsSun;
    float cellSize;
    vec3 inverseExtent;
    uint slotMask;
} grid;

const uint EMPTY = 0xFFFFFFFFu;
const uint MAX_COLLISIONS = 16u;
const float MAX_DISTANCE = 64.0;

uint keyOf(vec3 position)
{
    uvec3 cell = uvec3(ivec3(floor(position / grid.cellSize)) & 1023);
    return cell.x | cell.y << 10 | cell.z << 20;
}

void main()
{
    uint index = gl_GlobalInvocationID.x;
    if (index >= probes.length()) {
        return;
    }
    vec3 position = probes[index].position;
    uint key = keyOf(position);

    uint slot;
    uint collisions = 0u;
    while (true) {
        slot = (key * 2654435761u + collisions * collisions) & grid.slotMask;
        uint found = voxels[slot].key;
        if (found == key || found == EMPTY || collisions == MAX_COLLISIONS) {
            break;
        }
        collisions++;
    }

    float travelled = grid.cellSize;
    float clearance;
    do {
        vec3 point = position + grid.towardsSun * travelled;
        clearance = textureLod(distanceField, point * grid.inverseExtent, 0.0).r;
        travelled += max(clearance, 0.01);
    } while (clearance > 0.01 && travelled < MAX_DISTANCE);

    float light = smoothstep(0.0, 0.5, clearance) * exp(-voxels[slot].density);
    vec4 colour = voxels[slot].key == key ? unpackUnorm4x8(voxels[slot].colour) : vec4(0.0);
    probes[index].colour = colour * light;
    probes[index].clearance = clearance;
}
