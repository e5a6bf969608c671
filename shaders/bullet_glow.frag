#version 450 core
#extension GL_GOOGLE_include_directive : require

layout(location = 0) flat in vec3 light;

layout(location = 0) out vec4 pixel;

void main() {
    vec2 from_centre = gl_PointCoord * 2.0 - 1.0;
    float falloff = max(1.0 - dot(from_centre, from_centre), 0.0);
    pixel = vec4(light * falloff * falloff, 0.0);
}
