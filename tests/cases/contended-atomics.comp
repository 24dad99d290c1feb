#version 460
// Sixteen invocations update the same words, whose other accesses are plain.
// expect: 120 27 2 3 244 245 246 247 8 9 10 11 12 13 14 15
layout(local_size_x = 4, local_size_y = 4) in;
layout(set = 0, binding = 0) buffer Data { uint words[]; };

shared int lowest;

void main()
{
    uint lane = gl_LocalInvocationIndex;
    if (lane == 0u) {
        lowest = 0;
    }
    barrier();
    atomicAdd(words[0], lane);
    atomicOr(words[4u + gl_LocalInvocationID.y], 16u << gl_LocalInvocationID.x);
    atomicMin(lowest, 3 - int(lane));
    barrier();
    if (lane == 15u) {
        words[1] = uint(-lowest) + words[15];
    }
}
