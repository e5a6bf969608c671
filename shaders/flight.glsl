// Where flying things are drawn. The game is flat; this lifts it onto the hover field.
#ifndef FLIGHT_GLSL
#define FLIGHT_GLSL
#include "frame.glsl"

layout(binding = 0) uniform sampler2D hover_field;

vec3 lift(vec2 ground) {
    float level = textureLod(hover_field, ground * frame.hover_mapping.xy + frame.hover_mapping.zw, 0.0).r;
    return vec3(ground.x, frame.hover_heights.x + level * frame.hover_heights.y, ground.y);
}

// Nothing may hide what is near the craft, so there the depth moves to the near plane.
vec4 keep_in_sight(vec4 clip, vec2 ground) {
    const float fair_radius_m = 45.0;
    vec2 from_craft = ground - frame.focus.xz;
    return dot(from_craft, from_craft) < fair_radius_m * fair_radius_m ? vec4(clip.xy, clip.w * 0.999, clip.w) : clip;
}

#endif
