#version 460
// Every feature of the material system in one shader, switched by flags at run time.
#include "lighting.glsl"
#include "material.glsl"
#include "noise.glsl"

layout(location = 0) out vec4 out_colour;

layout(constant_id = 1) const bool DEBUG_VIEWS = true;

const uint PARALLAX = 1u << 0;
const uint DETAIL = 1u << 1;
const uint DISSOLVE = 1u << 2;
const uint DECALS = 1u << 3;
const uint WETNESS = 1u << 4;
const uint CLEAR_COAT = 1u << 5;
const uint SHEEN = 1u << 6;
const uint ANISOTROPY = 1u << 7;
const uint SUBSURFACE = 1u << 8;
const uint IRIDESCENCE = 1u << 9;
const uint TRANSMISSION = 1u << 10;
const uint FOG = 1u << 11;

struct Decal {
    mat4 from_world;
    vec4 tint;
    float layer;
    float roughness;
    uint blend;
};

struct Probe {
    vec3 low;
    float fade;
    vec3 high;
    vec3 harmonics[4];
};

layout(set = 2, binding = 0) uniform Features {
    uint flags;
    uint debug_view;
    float parallax_depth;
    float dissolve;
    mat3x2 uv_transform;
    vec3 sheen_colour;
    float detail_scale;
    vec3 subsurface_colour;
    float thickness;
    vec3 fog_colour;
    float fog_density;
    float wetness;
    float coat_roughness;
    float anisotropy;
    float film_thickness;
    float refraction_index;
} features;
layout(set = 2, binding = 1) readonly buffer Decals { Decal decals[]; };
layout(set = 2, binding = 2) readonly buffer Probes { Probe probes[]; };
layout(set = 2, binding = 3) uniform sampler2D height_map;
layout(set = 2, binding = 4) uniform sampler2D detail_map;
layout(set = 2, binding = 5) uniform sampler2DArray decal_pictures;
layout(set = 2, binding = 6) uniform sampler2D scene_colour;

bool has(uint flag) { return (features.flags & flag) != 0u; }

// Walks down the line of sight until it passes under the height field.
vec2 displaced(vec2 uv, vec3 to_eye)
{
    vec2 across = dFdx(uv);
    vec2 down = dFdy(uv);
    float stride = 1.0 / mix(32.0, 8.0, abs(to_eye.z));
    vec2 shift = to_eye.xy / max(to_eye.z, 0.1) * features.parallax_depth * stride;
    float ray = 1.0;
    float gap_before = 1.0;
    float gap;
    while (true) {
        gap = ray - textureGrad(height_map, uv, across, down).r;
        if (gap <= 0.0 || ray <= 0.0) {
            break;
        }
        gap_before = gap;
        ray -= stride;
        uv -= shift;
    }
    return uv + shift * gap / (gap - gap_before);
}

void add_detail(inout Surface surface, vec2 uv)
{
    vec4 detail = texture(detail_map, uv * features.detail_scale);
    surface.normal = normalize(surface.normal + tangent_frame() * vec3(detail.xy * 2.0 - 1.0, 0.0));
    surface.albedo *= detail.z * 2.0;
    surface.roughness = saturate(surface.roughness + detail.w - 0.5);
}

void add_decals(inout Surface surface)
{
    for (int i = 0; i < decals.length(); i++) {
        vec3 local = (decals[i].from_world * vec4(surface.position, 1.0)).xyz;
        if (any(greaterThan(abs(local), vec3(0.5)))) {
            continue;
        }
        vec4 texel = textureLod(decal_pictures, vec3(local.xy + 0.5, decals[i].layer), 0.0);
        texel *= decals[i].tint;
        switch (decals[i].blend) {
        case 0u: // paint
            surface.metallic *= 1.0 - texel.a;
            surface.albedo = mix(surface.albedo, texel.rgb, texel.a);
            break;
        case 1u: // stain
            surface.albedo *= mix(vec3(1.0), texel.rgb, texel.a);
            continue;
        }
        surface.roughness = mix(surface.roughness, decals[i].roughness, texel.a);
    }
}

void add_water(inout Surface surface)
{
    float level = features.wetness - fractal_noise(surface.position.xz * 0.5, 4);
    float puddle = saturate(level * 8.0) * saturate(in_normal.y * 10.0 - 9.0);
    surface.albedo *=
        mix(1.0, 0.4, features.wetness * surface.roughness * (1.0 - surface.metallic));
    surface.roughness = mix(surface.roughness, 0.03, max(puddle, features.wetness * 0.5));
    surface.normal = normalize(mix(surface.normal, in_normal, puddle));
}

vec3 film_colour(float cosine)
{
    float path = 2.66 * features.film_thickness * sqrt(1.0 - (1.0 - square(cosine)) / 1.77);
    return 0.5 + 0.5 * cos(2.0 * PI * path / vec3(650.0, 540.0, 450.0));
}

float brushed_lobe(Surface surface, vec3 halfway)
{
    vec2 alpha =
        max(square(surface.roughness) * (1.0 + vec2(1.0, -1.0) * features.anisotropy), 0.002);
    vec3 local = halfway * tangent_frame();
    local.xy /= alpha;
    return 1.0 / (4.0 * PI * alpha.x * alpha.y * square(dot(local, local)));
}

vec3 layered_light(Surface surface, vec3 to_eye, vec3 to_light)
{
    vec3 halfway = normalize(to_eye + to_light);
    float facing = saturate(dot(surface.normal, to_light));
    vec3 colour = reflected_light(surface, to_eye, to_light);
    if (has(ANISOTROPY)) {
        vec3 brushed =
            fresnel(reflectance_of(surface), dot(to_eye, halfway)) * brushed_lobe(surface, halfway);
        colour = mix(colour, brushed * facing, surface.metallic);
    }
    if (has(SHEEN)) {
        float grazing = 1.0 - square(dot(surface.normal, halfway));
        colour +=
            features.sheen_colour * pow(grazing, 0.5 / max(surface.roughness, 0.05)) * facing / PI;
    }
    if (has(SUBSURFACE)) {
        float through = saturate(dot(to_eye, -normalize(to_light + surface.normal * 0.3)));
        colour += features.subsurface_colour * pow(through, 6.0) * exp(-features.thickness);
    }
    if (has(CLEAR_COAT)) {
        vec3 coat =
            vec3(specular_lobe(normalize(in_normal), to_eye, to_light, features.coat_roughness));
        colour = mix(colour, coat * facing, fresnel(vec3(0.04), dot(to_eye, halfway)));
    }
    return colour;
}

// The probes around a point, nearest first; the environment fills what they leave.
vec3 indirect_light(Surface surface, vec3 to_eye)
{
    vec4 sum = vec4(0.0);
    for (int i = 0; i < probes.length() && sum.a < 0.99; i++) {
        vec3 inside = min(surface.position - probes[i].low, probes[i].high - surface.position);
        float weight = saturate(min(inside.x, min(inside.y, inside.z)) / probes[i].fade);
        if (weight > 0.0) {
            vec3 light = probes[i].harmonics[0];
            for (int axis = 0; axis < 3; axis++) {
                light += probes[i].harmonics[axis + 1] * surface.normal[axis];
            }
            sum += vec4(max(light, 0.0) * surface.albedo, 1.0) * weight * (1.0 - sum.a);
        }
    }
    return sum.rgb + ambient_light(surface, to_eye) * (1.0 - sum.a);
}

vec3 transmitted_light(Surface surface, vec3 to_eye)
{
    vec3 colour;
    for (int channel = 0; channel < 3; channel++) {
        float index = features.refraction_index + 0.01 * float(channel - 1);
        vec3 ray = refract(-to_eye, surface.normal, 1.0 / index) * features.thickness;
        vec2 uv = screen_position(frame.view_projection, surface.position + ray).xy;
        colour[channel] = textureLod(scene_colour, uv, surface.roughness * 6.0)[channel];
    }
    return colour * pow(surface.albedo, vec3(features.thickness));
}

vec3 debug_colour(Surface surface, vec3 lit)
{
    switch (features.debug_view) {
    case 1u: return surface.albedo;
    case 2u: return surface.normal * 0.5 + 0.5;
    case 3u: return vec3(surface.metallic, surface.roughness, 0.0);
    case 4u: return vec3(float(tiles[current_tile()].count) / float(LIGHTS_PER_TILE));
    default: return any(isnan(lit)) ? vec3(1.0, 0.0, 1.0) : lit;
    }
}

void main()
{
    vec3 to_eye = normalize(frame.eye - in_position);
    vec2 uv = features.uv_transform * vec3(in_uv, 1.0);
    if (has(PARALLAX)) {
        uv = displaced(uv, to_eye * tangent_frame());
    }
    float alpha, occlusion;
    Surface surface = sample_material(uv, alpha, occlusion);
    if (has(DETAIL)) {
        add_detail(surface, uv);
    }
    vec3 colour = material.emission;
    if (has(DISSOLVE)) {
        float margin = value_noise(uv * 20.0) - features.dissolve;
        alpha *= step(0.0, margin);
        colour += vec3(8.0, 2.0, 0.3) * saturate(1.0 - margin * 25.0);
    }
    if (alpha < material.alpha_cutoff) {
        discard;
    }
    if (has(DECALS)) {
        add_decals(surface);
    }
    if (has(WETNESS)) {
        add_water(surface);
    }
    if (has(IRIDESCENCE)) {
        surface.albedo *=
            mix(vec3(1.0), film_colour(dot(surface.normal, to_eye)), surface.metallic);
    }

    colour += indirect_light(surface, to_eye) * occlusion;
    colour += layered_light(surface, to_eye, frame.sun_direction) * frame.sun_colour *
              sun_visibility(surface.position, SHADOW_TAPS);
    uint tile = current_tile();
    for (uint i = 0u; i < tiles[tile].count; i++) {
        vec3 to_light;
        vec3 light = incoming_light(lights[tiles[tile].lights[i]], surface.position, to_light);
        if (luminance(light) > 1e-4) {
            colour += light * layered_light(surface, to_eye, to_light);
        }
    }

    if (has(TRANSMISSION)) {
        colour = mix(transmitted_light(surface, to_eye), colour, alpha);
        alpha = 1.0;
    }
    if (has(FOG)) {
        float thickness = features.fog_density * exp(-0.05 * max(in_position.y, 0.0));
        colour =
            mix(features.fog_colour, colour, exp(-thickness * distance(frame.eye, in_position)));
    }
    out_colour = vec4(DEBUG_VIEWS ? debug_colour(surface, colour) : colour, alpha);
}
