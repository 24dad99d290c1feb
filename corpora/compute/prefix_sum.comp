#version 460
// Replaces each number with the sum of those before it in its workgroup, and notes the total.
#extension GL_KHR_shader_subgroup_arithmetic : require

layout(local_size_x = 256) in;

layout(set = 0, binding = 0) buffer Numbers { uint numbers[]; };
layout(set = 0, binding = 1) writeonly buffer Totals { uint totals[]; };

shared uint subgroup_sums[64];

void main()
{
    uint own = numbers[gl_GlobalInvocationID.x];
    uint before = subgroupExclusiveAdd(own);
    uint subgroup = gl_LocalInvocationIndex / gl_SubgroupSize;
    if (gl_SubgroupInvocationID == gl_SubgroupSize - 1u) {
        subgroup_sums[subgroup] = before + own;
    }
    barrier();
    for (uint i = 0u; i < subgroup; i++) {
        before += subgroup_sums[i];
    }
    numbers[gl_GlobalInvocationID.x] = before;
    if (gl_LocalInvocationIndex == gl_WorkGroupSize.x - 1u) {
        totals[gl_WorkGroupID.x] = before + own;
    }
}
