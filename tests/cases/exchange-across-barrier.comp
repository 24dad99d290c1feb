#version 460
// Each invocation loads a shared word that its neighbour overwrites after the barrier.
// expect: 10 20 30 40 50 60 70 0 107 106 105 104 103 102 101 100
layout(local_size_x = 8) in;
layout(set = 0, binding = 0) buffer Data { uint words[]; };

shared uint ring[8];

void main()
{
    uint lane = gl_LocalInvocationIndex;
    ring[lane] = words[lane] * 10u;
    barrier();
    uint before = ring[(lane + 1u) % 8u];
    barrier();
    ring[lane] = lane + 100u;
    barrier();
    words[lane] = before;
    words[8u + lane] = ring[7u - lane];
}
