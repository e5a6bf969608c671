#version 450 core
#extension GL_GOOGLE_include_directive : require
// Blurs a level into the next larger one, to which it is added.

layout(binding = 5) uniform sampler2D source;

layout(location = 0) in vec2 uv;

layout(location = 0) out vec4 pixel;

vec4 tap(float x, float y) { return textureLod(source, uv + vec2(x, y) / vec2(textureSize(source, 0)), 0.0); }

void main() {
    const float falloff = 0.8;
    pixel = (tap(0.6, 0.6) + tap(-0.6, 0.6) + tap(0.6, -0.6) + tap(-0.6, -0.6)) * (0.25 * falloff);
}
