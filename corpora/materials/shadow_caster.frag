#version 460
// Lets translucent casters throw a dithered shadow.
layout(location = 0) in vec2 in_uv;

layout(set = 1, binding = 0) uniform texture2D albedo_map;
layout(set = 1, binding = 1) uniform sampler repeating;

const float THRESHOLDS[16] = float[](0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5);

void main()
{
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    float alpha = texture(sampler2D(albedo_map, repeating), in_uv).a;
    if (alpha * 16.0 <= THRESHOLDS[cell.y * 4 + cell.x]) {
        discard;
    }
}
