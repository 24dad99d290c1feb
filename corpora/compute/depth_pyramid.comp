#version 460
// Keeps the farthest of every four depths.
layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0) uniform sampler2D finer;
layout(set = 0, binding = 1, r32f) uniform writeonly image2D coarser;

void main()
{
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(coarser);
    if (all(lessThan(texel, size))) {
        vec4 depths = textureGather(finer, (vec2(texel) + 0.5) / vec2(size));
        vec2 pairs = max(depths.xy, depths.zw);
        imageStore(coarser, texel, vec4(max(pairs.x, pairs.y)));
    }
}
