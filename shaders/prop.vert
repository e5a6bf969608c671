#version 450 core
#extension GL_GOOGLE_include_directive : require
#include "model_vertex.glsl"

layout(location = 5) in ivec2 foot_q16;
layout(location = 6) in vec2 height_and_scale;
layout(location = 7) in uint traits;  // From the low bits: yaw (16), shade (8), scattered (8).

void main() {
    vec2 ground = to_camera_space(foot_q16);
    mat3 turn = turn_about_y(float(traits & 0xFFFFu) * (tau / 65536.0));
    vec3 offset = turn * model_position * height_and_scale.y;
    vec3 foot = vec3(ground.x, height_and_scale.x, ground.y);
    bool is_scattered = traits >> 24 != 0u;
    if (is_scattered) {  // When they are thinned, each shrinks away at a share of its own.
        offset *= clamp((frame.prop_share * 1.1 - hash(uvec2(foot_q16))) * 10.0, 0.0, 1.0);
    }

#ifdef DEPTH_ONLY
    gl_Position = frame.view_projection * vec4(foot + offset, 1.0);
#else
    // The craft flies over scattered props, which duck below it and so never hide it.
    float nearness = is_scattered ? 1.0 - smoothstep(7.0, 22.0, distance(ground, frame.focus.xz)) : 0.0;
    offset.y = mix(offset.y, min(offset.y, 1.0 + offset.y * 0.08), nearness);
    vec3 position = foot + offset;
    gl_Position = frame.view_projection * vec4(position, 1.0);

    vec3 normal = turn * model_normal.xyz;
    float shade = float((traits >> 16) & 255u) / 128.0;
    vec3 fire = glow_at(position.xz + normal.xz * 2.0).rgb * 2.5 / (1.0 + max(offset.y, 0.0) * 0.15);
    shade_vertex(position, normal, ground_grade(distance(position, frame.eye)) * shade, fire, 1.0);
    veil = fog_at(position, is_scattered ? 1.0 : 0.55);
#endif
}
