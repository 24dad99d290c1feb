// A pass that reads the picture so far and writes one colour per pixel.
layout(location = 0) in vec2 in_uv;
layout(location = 0) out vec4 out_colour;

layout(set = 1, binding = 0) uniform sampler2D source;

vec3 source_at(vec2 uv) { return textureLod(source, uv, 0.0).rgb; }
vec2 source_texel() { return 1.0 / vec2(textureSize(source, 0)); }
