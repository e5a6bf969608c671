#version 450 core
#extension GL_GOOGLE_include_directive : require
// One point a bullet, seen from above in the glow map.
#include "bullet_instance.glsl"

layout(location = 0) flat out vec3 light;

void main() {
    float glow_radius_m = max(4.0, 2.0 * frame.glow_texel_m);
    vec2 at = (to_camera_space(position_q16) - frame.glow_corner) / frame.glow_reach_m;
    gl_Position = vec4(at * 2.0 - 1.0, 0.0, 1.0);
    gl_PointSize = 2.0 * glow_radius_m / frame.glow_texel_m;

    // A coarse map spreads the light further, but adds none.
    float radius_m = bullet_radius_m() * bullet_presence();
    float spread = 4.0 / glow_radius_m;
    light = bullet_colour() * (radius_m * radius_m * spread * spread * 0.5 * frame.glow_strength);
}
