#version 450 core
#extension GL_GOOGLE_include_directive : require
// A disc of light or shade, seen from above in the glow map.
#include "frame.glsl"

layout(location = 0) in vec3 disc;  // x, z and radius.
layout(location = 1) in vec4 colour_and_darkness;

layout(location = 0) out vec2 from_centre;
layout(location = 1) flat out vec4 light;

void main() {
    from_centre = quad_corner(gl_VertexID);
    vec2 at = (disc.xy + from_centre * disc.z - frame.glow_corner) / frame.glow_reach_m;
    gl_Position = vec4(at * 2.0 - 1.0, 0.0, 1.0);
    light = colour_and_darkness;
}
