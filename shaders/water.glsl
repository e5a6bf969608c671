#ifndef WATER_GLSL
#define WATER_GLSL
#include "atmosphere.glsl"

// Water reflects only the sky's gradient. `sunlight` is 0 in shadow.
vec3 water_colour(vec3 position, float depth_m, float sunlight) {
    vec3 from_eye = position - frame.eye;
    float distance_m = length(from_eye);
    vec3 ray = from_eye / distance_m;

    // Two trains of ripples, bent by a slow swell. They calm with distance, before they could alias.
    vec2 at = position.xz + vec2(frame.camera_q16) / 65536.0;
    float swell = sin(at.x * 0.043 + at.y * 0.021 + frame.time_s * 0.3);
    float ripple = sin(at.y * 0.55 + swell * 2.6 + frame.time_s * 1.1) / (1.0 + distance_m / 160.0) +
                   sin(at.y * 0.13 - at.x * 0.03 + swell * 1.7 - frame.time_s * 0.5) / (1.0 + distance_m / 1200.0);
    float steepness = max(-ray.y + ripple * 0.018, 0.0);

    float grazing = 1.0 - min(steepness, 1.0);
    float mirrored = 0.04 + 0.9 * grazing * grazing * grazing * grazing;
    vec3 reflection = sky_gradient(vec3(ray.x, steepness * 0.45, ray.z)) * mix(0.7, 1.0, sunlight);
    vec3 body = mix(SRGB(0x2A6670), SRGB(0x0C1C34), smoothstep(0.0, 5.0, depth_m)) * 0.8;
    float foam = (1.0 - smoothstep(0.0, 0.35 + 0.1 * ripple, depth_m)) * 0.07;
    return mix(body, reflection, mirrored * mix(0.5, 1.0, smoothstep(0.0, 2.0, depth_m))) + foam * vec3(0.7, 0.9, 1.0);
}

#endif
