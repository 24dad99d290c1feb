// What stays the same throughout a frame: the camera, the sun and the clock.
#ifndef FRAME_GLSL
#define FRAME_GLSL

layout(set = 0, binding = 0) uniform Frame {
    mat4 view;
    mat4 projection;
    mat4 view_projection;
    mat4 clip_to_world;
    mat4 previous_view_projection;
    vec4 frustum[6];
    vec3 eye;
    float time;
    vec3 sun_direction;
    float delta_time;
    vec3 sun_colour;
    uint index;
    vec2 resolution;
    float near;
    float far;
} frame;

vec3 world_position(vec2 uv, float depth)
{
    vec4 position = frame.clip_to_world * vec4(uv * 2.0 - 1.0, depth, 1.0);
    return position.xyz / position.w;
}

// Texture coordinates and depth.
vec3 screen_position(mat4 to_clip, vec3 position)
{
    vec4 clip = to_clip * vec4(position, 1.0);
    return vec3(clip.xy / clip.w * 0.5 + 0.5, clip.z / clip.w);
}

float linear_depth(float depth)
{
    return frame.near * frame.far / mix(frame.far, frame.near, depth);
}

bool on_screen(vec2 uv) { return all(equal(uv, clamp(uv, 0.0, 1.0))); }

bool in_frustum(vec4 sphere)
{
    for (int i = 0; i < 6; i++) {
        if (dot(frame.frustum[i], vec4(sphere.xyz, 1.0)) < -sphere.w) {
            return false;
        }
    }
    return true;
}

#endif
