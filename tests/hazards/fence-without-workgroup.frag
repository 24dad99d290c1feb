#version 460
// A fragment shader has no workgroup, and Direct3D refuses a barrier for that memory there.
// order hlsl: \bDeviceMemoryBarrier\b \bInterlockedAdd\b
// unsupported: wgsl
#extension GL_KHR_memory_scope_semantics : require
layout(set = 0, binding = 0) buffer Flag { uint count; } flag;

void main()
{
    atomicAdd(flag.count, 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer | gl_StorageSemanticsShared,
              gl_SemanticsRelease);
}
