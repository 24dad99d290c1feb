#version 460
// Counts pixels by the logarithm of their brightness, for automatic exposure.
#include "math.glsl"

layout(local_size_x = 16, local_size_y = 16) in;

layout(set = 0, binding = 0) uniform sampler2D picture;
layout(set = 0, binding = 1) buffer Histogram { uint bins[256]; };
layout(push_constant) uniform Range {
    float darkest;
    float stops;
} range;

shared uint local_bins[256];

void main()
{
    local_bins[gl_LocalInvocationIndex] = 0u;
    barrier();
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, textureSize(picture, 0)))) {
        float level = log2(max(luminance(texelFetch(picture, pixel, 0).rgb), 1e-6));
        atomicAdd(local_bins[uint(saturate((level - range.darkest) / range.stops) * 255.0)], 1u);
    }
    barrier();
    uint count = local_bins[gl_LocalInvocationIndex];
    if (count > 0u) {
        atomicAdd(bins[gl_LocalInvocationIndex], count);
    }
}
