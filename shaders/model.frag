#version 450 core
#extension GL_GOOGLE_include_directive : require
#include "atmosphere.glsl"
#include "lighting.glsl"

#define VARYING in
#include "model_varyings.glsl"

layout(binding = 4) uniform sampler2DArray model_textures;

layout(location = 0) out vec4 pixel;

void main() {
    vec3 colour = steady_light + sun_light * sunlit(shadow_at);
#ifdef TEXTURED_MODELS
    vec4 painted = mix(texture(model_textures, texel), vec4(1.0), bvec4(texel.z < -0.5));
    if (painted.a < 0.5) {
        discard;
    }
    colour *= painted.rgb;
#endif
    pixel = vec4(apply_fog(colour, veil), 0.0);
}
