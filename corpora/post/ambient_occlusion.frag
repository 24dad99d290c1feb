#version 460
// Darkens creases by how much nearby geometry rises above each point.
#include "frame.glsl"
#include "math.glsl"
#include "noise.glsl"

layout(location = 0) in vec2 in_uv;
layout(location = 0) out float out_openness;

layout(constant_id = 0) const int TAPS = 16;
layout(constant_id = 1) const float RADIUS = 0.6;

layout(set = 1, binding = 0) uniform sampler2D depth_buffer;
layout(set = 1, binding = 1) uniform sampler2D normal_buffer;

vec3 position_at(vec2 uv) { return world_position(uv, textureLod(depth_buffer, uv, 0.0).r); }

void main()
{
    vec3 centre = position_at(in_uv);
    vec3 normal = decode_normal(texture(normal_buffer, in_uv).xy);
    float reach = RADIUS * frame.projection[0][0] / distance(centre, frame.eye);
    float rotation = 2.0 * PI * cell_noise(ivec2(gl_FragCoord.xy) + int(frame.index));
    float blocked = 0.0;
    for (int i = 0; i < TAPS; i++) {
        vec3 offset = position_at(in_uv + reach * spiral_point(i, TAPS, rotation)) - centre;
        float nearness = saturate(1.0 - dot(offset, offset) / square(RADIUS));
        blocked += nearness *
                   saturate(dot(normal, offset) * inversesqrt(dot(offset, offset) + 1e-4) - 0.1);
    }
    out_openness = square(saturate(1.0 - 2.0 * blocked / float(TAPS)));
}
