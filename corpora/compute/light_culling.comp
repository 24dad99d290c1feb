#version 460
// Lists, for each tile of the screen, the lamps that reach what it shows.
#include "frame.glsl"
#include "lights.glsl"

layout(local_size_x = 16, local_size_y = 16) in;

layout(set = 1, binding = 0) uniform sampler2D depth_buffer;
layout(set = 1, binding = 1) writeonly buffer Tiles { Tile tiles[]; };

// The bits of positive floats sort as the floats do.
shared uint nearest;
shared uint farthest;
shared uint found;

void main()
{
    if (gl_LocalInvocationIndex == 0u) {
        nearest = 0xffffffffu;
        farthest = 0u;
        found = 0u;
    }
    barrier();
    uint depth = floatBitsToUint(texelFetch(depth_buffer, ivec2(gl_GlobalInvocationID.xy), 0).r);
    atomicMin(nearest, depth);
    atomicMax(farthest, depth);
    barrier();

    vec3 low = vec3(1e30);
    vec3 high = -low;
    for (uint corner = 0u; corner < 8u; corner++) {
        uvec2 pixel =
            (gl_WorkGroupID.xy + uvec2(corner & 1u, bitfieldExtract(corner, 1, 1))) * TILE_PIXELS;
        vec3 point = world_position(vec2(pixel) / frame.resolution,
                                    uintBitsToFloat(corner < 4u ? nearest : farthest));
        low = min(low, point);
        high = max(high, point);
    }
    uint tile = gl_WorkGroupID.y * tiles_across + gl_WorkGroupID.x;
    for (uint i = gl_LocalInvocationIndex; i < light_count; i += TILE_PIXELS * TILE_PIXELS) {
        Light light = lights[i];
        if (light.kind == LIGHT_DIRECTIONAL ||
            distance(light.position, clamp(light.position, low, high)) < light.range) {
            uint slot = atomicAdd(found, 1u);
            if (slot >= LIGHTS_PER_TILE) {
                break;
            }
            tiles[tile].lights[slot] = i;
        }
    }
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        tiles[tile].count = min(found, LIGHTS_PER_TILE);
    }
}
