#version 460
// Plain stores that a release makes available to other workgroups need coherent memory.
// holds glsl: \bcoherent buffer Data\b
// holds glsl: \bcoherent .*\bpicture\b
// holds hlsl: \bgloballycoherent .*\bdata\b
// holds hlsl: \bgloballycoherent .*\bpicture\b
// holds msl: \bcoherent\(device\) .*\bdata\b
// holds msl: \bmemory_coherence_device> picture\b
// unsupported: wgsl
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) nonprivate buffer Data { uint words[]; } data;
layout(set = 0, binding = 1) buffer Flag { uint count; } flag;
layout(set = 0, binding = 2, r32f) nonprivate uniform image2D picture;

void main()
{
    data.words[gl_WorkGroupID.x] = 1u;
    imageStore(picture, ivec2(0), vec4(1.0));
    atomicAdd(flag.count, 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer | gl_StorageSemanticsImage,
              gl_SemanticsRelease | gl_SemanticsMakeAvailable);
}
