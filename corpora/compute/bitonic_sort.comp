#version 460
// Sorts blocks of 512 pairs by their key, in shared memory.
layout(local_size_x = 256) in;

layout(set = 0, binding = 0) buffer Pairs { uvec2 pairs[]; };

const uint BLOCK = 2u * gl_WorkGroupSize.x;

shared uvec2 block[BLOCK];

void order(inout uvec2 first, inout uvec2 second, bool rising)
{
    if ((first.x > second.x) == rising) {
        uvec2 kept = first;
        first = second;
        second = kept;
    }
}

void main()
{
    uint lane = gl_LocalInvocationID.x;
    uint base = gl_WorkGroupID.x * BLOCK;
    for (uint i = lane; i < BLOCK; i += gl_WorkGroupSize.x) {
        block[i] = pairs[base + i];
    }
    for (uint run = 2u; run <= BLOCK; run <<= 1) {
        for (uint gap = run >> 1; gap > 0u; gap >>= 1) {
            barrier();
            uint low = 2u * lane - (lane & (gap - 1u));
            order(block[low], block[low + gap], (low & run) == 0u);
        }
    }
    barrier();
    for (uint i = lane; i < BLOCK; i += gl_WorkGroupSize.x) {
        pairs[base + i] = block[i];
    }
}
