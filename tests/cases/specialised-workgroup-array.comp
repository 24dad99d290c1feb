#version 450
// The workgroup's size, and with it a shared array's length, can be specialised.
// expect: 3 2 1 0 4 5 6 7 8 9 10 11 12 13 14 15

layout(local_size_x = 4, local_size_x_id = 0) in;
layout(binding = 0) buffer Data { uint words[]; };

shared uint tile[gl_WorkGroupSize.x];

void main()
{
    uint lane = gl_LocalInvocationIndex;
    tile[lane] = words[lane];
    barrier();
    words[lane] = tile[gl_WorkGroupSize.x - 1u - lane] + tile[0];
}
