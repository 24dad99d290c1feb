#version 460
// Under Vulkan's memory model each access says that it is coherent, and the image does not.
// holds glsl: \bcoherent .*\bseen\b
// holds hlsl: \bgloballycoherent .*\bseen\b
// holds msl: \bmemory_coherence_device> seen\b
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, r32f) coherent uniform image2D seen;

void main()
{
    imageStore(seen, ivec2(0), imageLoad(seen, ivec2(1)));
}
